// The profile page's links to its views, its menus and its search box. Each only changes the address.
import { make } from "./dom.js";
import { addressOf, currentView, navigate } from "./profile-address.js";
import { groups, levels } from "./profile-data.js";
import { levelOf } from "./profile-search.js";

const MOST_GROUP_LINKS = 24; // with more, the menu serves better
const TYPING_PAUSE = 150; // milliseconds
const UNSORTED = { sort: "", order: "", rows: "" };
const CONTROL_NAMES = {
  search: "Search",
  level: "Level",
  group: "Group",
  with: "Compare with",
  sort: "Sort by",
  only: "Only contrasts",
};
const GROUP_CHOICES = groups.map(group => [group.name, group.title]);
const SORT_CHOICES = [["", "Commonest"], ["q", "Surest contrast"], ["type", "Name"]];
let typingTimer;

/** A menu of [value, text] pairs. `changesFor(value)` gives the parts of the view that choosing one changes. */
function menu(choices, changesFor) {
  const options = choices.map(([value, text]) => make("option", { value }, text));
  return make("select", { onchange: event => navigate(changesFor(event.target.value)) }, options);
}

/** Search once typing pauses. A new search looks at every level; one that is being refined keeps its level. */
function searchSoon({ target }) {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => {
    const view = currentView();
    const isRefining = Boolean(view.search && target.value);
    navigate({ search: target.value, rows: "", level: isRefining ? view.level : "" }, isRefining);
  }, TYPING_PAUSE);
}

function changesForGroup(group) {
  return group ? { group, ...UNSORTED } : { group, with: "", ...UNSORTED };
}

const showOnlyContrasts = ({ target }) => navigate({ only: target.checked ? "contrasts" : "" });

const inputs = {
  search: make("input", { type: "search", placeholder: "word, code, or pair: in>on", oninput: searchSoon }),
  level: menu([...levels, ["all", "All levels"]], level => ({ level, rows: "" })),
  group: menu([["", "All groups"], ...GROUP_CHOICES], changesForGroup),
  with: menu([["", "choose a group"], ...GROUP_CHOICES], other => ({ with: other, ...UNSORTED })),
  sort: menu(SORT_CHOICES, sort => ({ sort, order: sort && "up" })),
  only: make("input", { type: "checkbox", onchange: showOnlyContrasts }),
};
for (const [part, input] of Object.entries(inputs)) {
  input.id = `choose-${part}`;
  const label = make("label", { for: input.id }, CONTROL_NAMES[part]);
  document.getElementById("controls").append(make("span", {}, label, " ", input));
}
document.querySelector("nav").hidden = groups.length === 1;

/** Set each control to the view, and hide those that do not apply to it. `group` and `other` are the groups on view. */
export function showControls(view, group, other) {
  if (inputs.search.value !== view.search) inputs.search.value = view.search;
  inputs.level.value = levelOf(view);
  inputs.group.value = group?.name ?? "";
  inputs.with.value = other?.name ?? "";
  inputs.sort.value = ["q", "type"].includes(view.sort) ? view.sort : "";
  inputs.only.checked = Boolean(view.only);
  const hasContrasts = other || (group ? group.against : groups.some(({ against }) => against));
  const isWanted = {
    group: groups.length > MOST_GROUP_LINKS || other,
    with: group && groups.length > 1,
    sort: !group,
    only: hasContrasts || view.only,
  };
  for (const [part, wanted] of Object.entries(isWanted)) inputs[part].parentElement.hidden = !wanted;
}

/** Draw the links to the overview, to a comparison of two groups, and to each group. */
export function showNavigation(view, group, other) {
  if (groups.length === 1) return;
  const link = (text, changes, isCurrent) => {
    const href = addressOf(view, { with: "", open: "", in: "", ...UNSORTED, ...changes });
    return make("a", isCurrent ? { href, "aria-current": "page" } : { href }, text);
  };
  const largestFirst = groups.toSorted((a, b) => b.writers - a.writers);
  const first = group ?? largestFirst[0];
  const second = other ?? largestFirst.find(candidate => candidate !== first);
  const linkedGroups = groups.length > MOST_GROUP_LINKS ? [] : groups;
  document.querySelector("nav").replaceChildren(
    link("Overview", { group: "" }, !group),
    link("Compare two", { group: first.name, with: second.name }, other),
    ...linkedGroups.map(one => link(one.title, { group: one.name }, one === group && !other)));
}
