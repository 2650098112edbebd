// All groups side by side: the heat map, and the groups' sizes.
import { make } from "./dom.js";
import { addressOf, sentencesAddress } from "./profile-address.js";
import { data, fixed, groups, headingOf, measured, rowOf, shownQ, sum, unitOf, valueOf } from "./profile-data.js";
import { BLUE, ORANGE, gridDrawing, headed, tinted } from "./profile-figures.js";
import { letterGrid } from "./profile-letters.js";
import { byKind, levelOf, nothingFound, typesOf } from "./profile-search.js";
import { firstRows } from "./profile-tables.js";

const CELLS_AT_ONCE = 6000;
const COLUMNS_ON_PAPER = 16;
const FULL_COLOUR = 1.5; // the log ratio at which a cell's colour is strongest

const brief = value => (value ? fixed(value, value < 1 ? data.digits : 1) : "0");

function heatCell(row) {
  const strength = Math.min(Math.abs(row.ratio) / FULL_COLOUR, 1) * (row.isSure ? 0.7 : 0.15);
  const arrow = row.isSure ? (row.ratio > 0 ? "▲" : "▼") : "";
  return {
    row,
    text: brief(valueOf(row)) + arrow,
    colour: row.ratio > 0 ? ORANGE : BLUE,
    strength,
    isSure: row.isSure,
  };
}

function heatTitle({ group, type, count, baseline, q }) {
  const comparison = baseline === null ? "" : `; ${group.against}: ${fixed(baseline)} ${unitOf(type.kind)}`;
  return `${group.name}, ${type.label}: ${count} in all${comparison}${q === null ? "" : `; q ${shownQ(q)}`}`;
}

/** A heading over each run of groups that share a family. Empty if that would only repeat their names. */
function familyRow(shown) {
  if (shown.every(group => group.family === group.name)) return [];
  const firsts = shown.filter((group, at) => group.family !== shown[at - 1]?.family);
  return make(
    "tr",
    {},
    make("td"),
    firsts.map(({ family, name }) => {
      const colspan = shown.filter(group => group.family === family).length;
      return make("th", { class: "family", colspan }, family === name ? "" : family);
    }),
  );
}

function heatTable(view, shown, shownTypes, withTotal) {
  const cell = (group, type) => {
    const heat = heatCell(rowOf(group, type));
    const href = sentencesAddress(view, type, [group]);
    const content = make(heat.row.examples.length ? "a" : "span", { href, title: heatTitle(heat.row) }, heat.text);
    return make("td", { class: heat.isSure ? "sure" : "", style: tinted(heat) }, content);
  };
  const name = group =>
    make("th", { scope: "col" }, make("a", { href: addressOf(view, { group: group.name, sort: "" }) }, group.title));
  const body = make("tbody");
  for (const type of shownTypes) {
    const label = make("th", { scope: "row" }, make("a", { href: sentencesAddress(view, type, groups) }, type.label));
    body.append(
      make(
        "tr",
        {},
        label,
        shown.map(group => cell(group, type)),
      ),
    );
  }
  const totals = shown.map(group => make("td", {}, make("span", {}, brief(measured(group.errors, group, "error")))));
  return make(
    "table",
    { class: "grid heat wide" },
    make("thead", {}, familyRow(shown), make("tr", {}, make("td"), shown.map(name))),
    body,
    withTotal ? make("tfoot", {}, make("tr", {}, make("th", { scope: "row" }, "All errors"), totals)) : [],
  );
}

/** Paper does not scroll, so more groups than fit across it are printed as several tables. */
function heatTables(view, shown, shownTypes, withTotal, id) {
  const whole = make("div", { class: "scroll", id }, heatTable(view, shown, shownTypes, withTotal));
  if (shown.length <= COLUMNS_ON_PAPER) return [whole];
  whole.classList.add("screen-only");
  const size = Math.ceil(shown.length / Math.ceil(shown.length / COLUMNS_ON_PAPER));
  const parts = shown.filter((_, at) => at % size === 0).map((_, part) => shown.slice(part * size, (part + 1) * size));
  return [
    whole,
    make(
      "div",
      { class: "print-only" },
      parts.map(part => heatTable(view, part, shownTypes, withTotal)),
    ),
  ];
}

function heatMap(view, shown, kind, found, id) {
  const [shownTypes, rest] = firstRows(found, view, Math.max(Math.floor(CELLS_AT_ONCE / shown.length), 40));
  const withTotal = kind === "error" && levelOf(view) === "code" && !view.search && !view.only;
  const key = `Orange ▲ is more than the comparison and blue ▼ is less, where q < ${data.significant}. Pale cells may be chance.`;
  const caption = shown.some(group => group.against) ? key : "";
  const csvLine = type => [
    type.level,
    type.code,
    type.detail,
    type.label,
    ...shown.map(group => fixed(valueOf(rowOf(group, type)))),
  ];
  const figureRow = type => ({ label: type.label, cells: shown.map(group => heatCell(rowOf(group, type))) });
  const heading = headed({
    title: headingOf(kind),
    caption: `${caption} Select a number to read its sentences.`,
    fullCaption: `${data.comparison} ${caption} ${smallGroupsNote(shown)}`,
    csv: () => [["level", "code", "detail", "Type", ...shown.map(group => group.name)], ...found.map(csvLine)],
    drawing: () =>
      gridDrawing(
        shown.map(group => group.title),
        shownTypes.map(figureRow),
      ),
  });
  return [...heading, ...heatTables(view, shown, shownTypes, withTotal, id), ...rest];
}

function smallGroupsNote(shown) {
  const hidden = groups.filter(group => !shown.includes(group)).map(group => group.name);
  const listed =
    hidden.length > 12 ? `${hidden.slice(0, 12).join(", ")} and ${hidden.length - 12} more` : hidden.join(", ");
  if (hidden.length) return `Groups of fewer than ${data.smallGroup} writers are folded away: ${listed}.`;
  return shown.some(group => group.isSmall) ? `† marks groups of fewer than ${data.smallGroup} writers.` : "";
}

function foldingSwitch(view, shown) {
  if (!groups.some(group => group.isFolded)) return [];
  const href = addressOf(view, { small: view.small ? "" : "shown" });
  const link = make("a", { id: "folding", class: "screen-only", href }, view.small ? "Fold them away" : "Show them");
  return [make("p", { class: "soft small" }, `${smallGroupsNote(shown)} `, link)];
}

function inOverviewOrder(found, shown, view) {
  if (view.sort === "type") return found.sort((a, b) => a.label.localeCompare(b.label));
  if (view.sort !== "q") return found;
  const surest = new Map(found.map(type => [type, Math.min(...shown.map(group => group.rows.get(type)?.q ?? 2))]));
  return found.sort((a, b) => surest.get(a) - surest.get(b));
}

function sizesTable() {
  const sizes = ["documents", "writers", "words", "errors"];
  const whole = Object.fromEntries(sizes.map(size => [size, sum(groups.map(group => group[size]))]));
  const rate = group => fixed((1000 * group.errors) / (group.words || 1), 1);
  const header = ["Group", "Documents", "Writers", "Words", "Errors", "Errors per 1,000 words"];
  const rows = [...groups, { ...whole, name: "All", writers: data.writers }].map(group => [
    group.name,
    ...sizes.map(size => group[size]),
    rate(group),
  ]);
  const line = cells =>
    make(
      "tr",
      {},
      cells.map((value, at) => make(at ? "td" : "th", {}, value.toLocaleString("en"))),
    );
  const caption = whole.writers > data.writers ? "A writer who is in several groups counts once in the total." : "";
  return [
    ...headed({ title: "Groups", caption, csv: () => [header, ...rows] }),
    make(
      "div",
      { class: "scroll" },
      make(
        "table",
        { id: "sizes" },
        make(
          "thead",
          {},
          make(
            "tr",
            {},
            header.map(title => make("th", { scope: "col" }, title)),
          ),
        ),
        make("tbody", {}, rows.slice(0, -1).map(line)),
        make("tfoot", {}, line(rows.at(-1))),
      ),
    ),
  ];
}

export function overview(view) {
  const shown = groups.filter(group => view.small || !group.isFolded);
  const found = typesOf(view).filter(type => !view.only || shown.some(group => group.rows.get(type)?.isSure));
  const maps = byKind(view, found).flatMap(([kind, own], at) =>
    heatMap(view, shown, kind, inOverviewOrder(own, shown, view), at ? `heat-map-${kind}` : "heat-map"),
  );
  const more = view.search ? [] : [...letterGrid(view, groups), ...sizesTable()];
  return [...foldingSwitch(view, shown), ...(maps.length ? maps : [nothingFound(view)]), ...more];
}
