// The profile page: its controls, and drawing whichever view the address names.
import { make } from "./dom.js";
import { addressOf, currentView, navigate } from "./profile-address.js";
import { groupNamed, groups, levels } from "./profile-data.js";
import { groupPage } from "./profile-group.js";
import { overview } from "./profile-overview.js";
import { pairPage } from "./profile-pair.js";
import { followVerdicts } from "./profile-review.js";
import { levelOf } from "./profile-search.js";
import { showSentences } from "./profile-sentences.js";
import { offerTables } from "./tables.js";

const MOST_GROUP_LINKS = 24; // with more, the menu serves better
const TYPING_PAUSE = 150; // milliseconds
const UNSORTED = { sort: "", order: "", rows: "" };
const main = document.querySelector("main");

function menu(options, change) {
  const choices = options.map(([value, text]) => make("option", { value }, text));
  return make("select", { onchange: event => navigate(change(event.target.value)) }, choices);
}

let typing;
function searchSoon({ target }) {
  clearTimeout(typing);
  typing = setTimeout(() => {
    const isRefining = Boolean(currentView().search && target.value);
    navigate({ search: target.value, rows: "", ...(isRefining ? {} : { level: "" }) }, isRefining);
  }, TYPING_PAUSE);
}

const groupChoices = groups.map(group => [group.name, group.title]);
const inputs = {
  search: make("input", { type: "search", placeholder: "word, code, or pair: in>on", oninput: searchSoon }),
  level: menu([...levels, ["all", "All levels"]], level => ({ level, rows: "" })),
  group: menu([["", "All groups"], ...groupChoices], group => ({ group, ...UNSORTED, ...(group ? {} : { with: "" }) })),
  with: menu([["", "choose a group"], ...groupChoices], other => ({ with: other, ...UNSORTED })),
  sort: menu(
    [
      ["", "Commonest"],
      ["q", "Surest contrast"],
      ["type", "Name"],
    ],
    sort => ({ sort, order: sort && "up" }),
  ),
  only: make("input", {
    type: "checkbox",
    onchange: event => navigate({ only: event.target.checked ? "contrasts" : "" }),
  }),
};
const CONTROL_NAMES = {
  search: "Search",
  level: "Level",
  group: "Group",
  with: "Compare with",
  sort: "Sort by",
  only: "Only contrasts",
};
document.getElementById("controls").append(
  ...Object.entries(inputs).map(([part, input]) => {
    input.id = `choose-${part}`;
    return make("span", {}, make("label", { for: input.id }, CONTROL_NAMES[part]), " ", input);
  }),
);

function showControls(view, group, other) {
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

function showNavigation(view, group, other) {
  const link = (text, changes, isCurrent) =>
    make(
      "a",
      {
        href: addressOf(view, { with: "", open: "", in: "", ...UNSORTED, ...changes }),
        ...(isCurrent ? { "aria-current": "page" } : {}),
      },
      text,
    );
  const largest = groups.toSorted((a, b) => b.writers - a.writers);
  const first = group ?? largest[0];
  const second = other ?? largest.find(candidate => candidate !== first);
  document
    .querySelector("nav")
    .replaceChildren(
      link("Overview", { group: "" }, !group),
      link("Compare two", { group: first.name, with: second.name }, other),
      ...(groups.length > MOST_GROUP_LINKS
        ? []
        : groups.map(one => link(one.title, { group: one.name }, one === group && !other))),
    );
}

function markTablesThatFit() {
  for (const holder of main.querySelectorAll(".scroll")) {
    holder.classList.toggle("fits", holder.scrollWidth <= holder.clientWidth + 1);
  }
}

/** Draw the view afresh, keeping the focus and how far each table was scrolled. */
function drawView() {
  const view = { ...currentView(), open: "", in: "" };
  const group = groups.length === 1 ? groups[0] : groupNamed(view.group);
  const other = group && groups.length > 1 ? groupNamed(view.with) : undefined;
  const focused = main.contains(document.activeElement) && document.activeElement.id;
  const scrolled = Array.from(main.querySelectorAll(".scroll"), holder => holder.scrollLeft);
  showControls(view, group, other);
  if (groups.length > 1) showNavigation(view, group, other);
  main.replaceChildren(...(other ? pairPage(view, [group, other]) : group ? groupPage(view, group) : overview(view)));
  markTablesThatFit();
  main.querySelectorAll(".scroll").forEach((holder, at) => holder.scrollTo(scrolled[at] ?? 0, 0));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  document.title = ["Error profiles", [group?.name, other?.name].filter(Boolean).join(" and ")]
    .filter(Boolean)
    .join(": ");
}

let drawn = { address: null, group: currentView().group };
function route() {
  const view = currentView();
  const address = addressOf(view, { open: "", in: "" });
  if (view.group !== drawn.group) {
    // Another group's page keeps none of this one's scrolling.
    main.replaceChildren();
    scrollTo(0, 0);
  }
  if (address !== drawn.address) drawView();
  drawn = { address, group: view.group };
  showSentences(view);
}

// The address is the view's, so this link scrolls without changing it.
document.querySelector("a[href='#methods']").onclick = event => {
  event.preventDefault();
  document.getElementById("methods").scrollIntoView();
};
document.querySelector("nav").hidden = groups.length === 1;
addEventListener("hashchange", route);
addEventListener("verdict", drawView);
addEventListener("resize", markTablesThatFit);
offerTables();
followVerdicts();
route();
