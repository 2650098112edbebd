// All groups side by side: the heat map, and the groups' sizes.
import { make, makeTable, textRow } from "./dom.js";
import { addressOf, sentencesAddress } from "./profile-address.js";
import {
  UNTESTED_Q, data, fixed, groups, headingOf, measured, rowOf, shownQ, sum, unitOf, valueOf,
} from "./profile-data.js";
import { gridDrawing, tinted } from "./profile-figures.js";
import { headed } from "./profile-headings.js";
import { letterGrid } from "./profile-letters.js";
import { byKind, levelOf, nothingFound, typesOf } from "./profile-search.js";
import { BLUE, ORANGE } from "./profile-svg.js";
import { firstRows } from "./profile-tables.js";

const CELLS_AT_ONCE = 6000;
const FEWEST_ROWS_AT_ONCE = 40;
const COLUMNS_ON_PAPER = 16;
const MOST_FOLDED_NAMES = 12;
// These colours are the same as in profile_figure.py.
const FULL_COLOUR = 1.5; // the log ratio at which a cell's colour is strongest
const [CONTRAST_OPACITY, CHANCE_OPACITY] = [0.7, 0.15]; // for a significant difference, and for any other

/** A figure short enough for a cell. */
function brief(value) {
  if (!value) return "0";
  return fixed(value, value < 1 ? data.digits : 1);
}

/** A row's cell, as `gridDrawing` and `tinted` take it. */
function heatCell(row) {
  const isMore = row.ratio > 0;
  const arrow = isMore ? "▲" : "▼";
  return {
    text: brief(valueOf(row)) + (row.isSure ? arrow : ""),
    colour: isMore ? ORANGE : BLUE,
    strength: Math.min(Math.abs(row.ratio) / FULL_COLOUR, 1) * (row.isSure ? CONTRAST_OPACITY : CHANCE_OPACITY),
    isSure: row.isSure,
  };
}

/** What a cell says when the pointer rests on it. */
function heatTitle({ group, type, count, baseline, q }) {
  const comparison = baseline === null ? "" : `; ${group.against}: ${fixed(baseline)} ${unitOf(type.kind)}`;
  const test = q === null ? "" : `; q ${shownQ(q)}`;
  return `${group.name}, ${type.label}: ${count} in all${comparison}${test}`;
}

/** A heading over each run of groups that share a family. Empty if that would only repeat their names. */
function familyRow(shownGroups) {
  if (shownGroups.every(group => group.family === group.name)) return [];
  const firstOfEach = shownGroups.filter((group, at) => group.family !== shownGroups[at - 1]?.family);
  const headings = firstOfEach.map(({ family, name }) => {
    const colspan = shownGroups.filter(group => group.family === family).length;
    return make("th", { class: "family", colspan }, family === name ? "" : family);
  });
  return [make("tr", {}, make("td"), headings)];
}

function heatTable(view, shownGroups, shownTypes, withTotal) {
  const cell = (group, type) => {
    const row = rowOf(group, type);
    const heat = heatCell(row);
    const attributes = { href: sentencesAddress(view, type, [group]), title: heatTitle(row) };
    const content = make(row.examples.length ? "a" : "span", attributes, heat.text);
    return make("td", { class: heat.isSure ? "sure" : "", style: tinted(heat) }, content);
  };
  const typeRow = type => {
    const label = make("th", { scope: "row" }, make("a", { href: sentencesAddress(view, type, groups) }, type.label));
    return make("tr", {}, label, shownGroups.map(group => cell(group, type)));
  };
  const groupName = group =>
    make("th", { scope: "col" }, make("a", { href: addressOf(view, { group: group.name, sort: "" }) }, group.title));
  const total = group => make("td", {}, make("span", {}, brief(measured(group.errors, group, "error"))));
  return makeTable({ class: "grid heat wide" }, {
    head: [...familyRow(shownGroups), make("tr", {}, make("td"), shownGroups.map(groupName))],
    body: shownTypes.map(typeRow),
    foot: withTotal && make("tr", {}, make("th", { scope: "row" }, "All errors"), shownGroups.map(total)),
  });
}

/** The table for the screen. Paper does not scroll, so if the groups do not fit across it, also several to print. */
function heatTables(view, shownGroups, shownTypes, withTotal, id) {
  const whole = make("div", { class: "scroll", id }, heatTable(view, shownGroups, shownTypes, withTotal));
  if (shownGroups.length <= COLUMNS_ON_PAPER) return [whole];
  whole.classList.add("screen-only");
  const partCount = Math.ceil(shownGroups.length / COLUMNS_ON_PAPER);
  const partSize = Math.ceil(shownGroups.length / partCount);
  const forPaper = make("div", { class: "print-only" });
  for (let start = 0; start < shownGroups.length; start += partSize) {
    forPaper.append(heatTable(view, shownGroups.slice(start, start + partSize), shownTypes, withTotal));
  }
  return [whole, forPaper];
}

/** The section for the types of one kind. */
function heatMap(view, shownGroups, kind, found, id) {
  const room = Math.max(Math.floor(CELLS_AT_ONCE / shownGroups.length), FEWEST_ROWS_AT_ONCE);
  const [shownTypes, restNote] = firstRows(found, view, room);
  const withTotal = kind === "error" && levelOf(view) === "code" && !view.search && !view.only;
  const key =
    `Orange ▲ is more than the comparison and blue ▼ is less, where q < ${data.significant}. ` +
    "Pale cells may be chance.";
  const caption = shownGroups.some(group => group.against) ? key : "";

  const rowsOf = type => shownGroups.map(group => rowOf(group, type));
  const csvHeader = ["level", "code", "detail", "Type", ...shownGroups.map(group => group.name)];
  const figuresOf = type => rowsOf(type).map(row => fixed(valueOf(row)));
  const csvLine = type => [type.level, type.code, type.detail, type.label, ...figuresOf(type)];
  const figureRow = type => ({ label: type.label, cells: rowsOf(type).map(heatCell) });
  const heading = headed({
    title: headingOf(kind),
    caption: `${caption} Select a number to read its sentences.`,
    fullCaption: `${data.comparison} ${caption} ${smallGroupsNote(shownGroups)}`,
    csv: () => [csvHeader, ...found.map(csvLine)],
    drawing: () => gridDrawing(shownGroups.map(group => group.title), shownTypes.map(figureRow)),
  });
  return [...heading, ...heatTables(view, shownGroups, shownTypes, withTotal, id), ...restNote];
}

function smallGroupsNote(shownGroups) {
  const folded = groups.filter(group => !shownGroups.includes(group)).map(group => group.name);
  if (folded.length) {
    const names = folded.slice(0, MOST_FOLDED_NAMES).join(", ");
    const more = folded.length > MOST_FOLDED_NAMES ? ` and ${folded.length - MOST_FOLDED_NAMES} more` : "";
    return `Groups of fewer than ${data.smallGroup} writers are folded away: ${names}${more}.`;
  }
  return shownGroups.some(group => group.isSmall) ? `† marks groups of fewer than ${data.smallGroup} writers.` : "";
}

/** The note with the link that shows or hides the small groups. */
function foldingSwitch(view, shownGroups) {
  if (!groups.some(group => group.isFolded)) return [];
  const href = addressOf(view, { small: view.small ? "" : "shown" });
  const link = make("a", { id: "folding", class: "screen-only", href }, view.small ? "Fold them away" : "Show them");
  return [make("p", { class: "soft small" }, `${smallGroupsNote(shownGroups)} `, link)];
}

/** The types by name, by their lowest q in any group, or as they came. */
function inOverviewOrder(found, shownGroups, view) {
  if (view.sort === "type") return found.toSorted((a, b) => a.label.localeCompare(b.label));
  if (view.sort !== "q") return found;
  const lowestQOf = type => Math.min(...shownGroups.map(group => group.rows.get(type)?.q ?? UNTESTED_Q));
  const lowestQ = new Map(found.map(type => [type, lowestQOf(type)]));
  return found.toSorted((a, b) => lowestQ.get(a) - lowestQ.get(b));
}

function sizesSection() {
  const sizes = ["documents", "writers", "words", "errors"];
  const totals = Object.fromEntries(sizes.map(size => [size, sum(groups.map(group => group[size]))]));
  const header = ["Group", "Documents", "Writers", "Words", "Errors", "Errors per 1,000 words"];
  const rate = group => fixed((1000 * group.errors) / (group.words || 1), 1);
  const cellsOf = group => [group.name, ...sizes.map(size => group[size]), rate(group)];
  const groupRows = groups.map(cellsOf);
  const totalRow = cellsOf({ ...totals, name: "All", writers: data.writers });

  const line = cells => textRow(cells.map(value => value.toLocaleString("en")));
  const head = make("tr", {}, header.map(title => make("th", { scope: "col" }, title)));
  const table = makeTable({ id: "sizes" }, { head, body: groupRows.map(line), foot: line(totalRow) });
  const caption = totals.writers > data.writers ? "A writer who is in several groups counts once in the total." : "";
  const heading = headed({ title: "Groups", caption, csv: () => [header, ...groupRows, totalRow] });
  return [...heading, make("div", { class: "scroll" }, table)];
}

/** The elements of the view of all groups. */
export function overview(view) {
  const shownGroups = groups.filter(group => view.small || !group.isFolded);
  const isContrastSomewhere = type => shownGroups.some(group => group.rows.get(type)?.isSure);
  const found = typesOf(view).filter(type => !view.only || isContrastSomewhere(type));
  const maps = byKind(view, found).flatMap(([kind, typesOfKind], at) => {
    const id = at ? `heat-map-${kind}` : "heat-map";
    return heatMap(view, shownGroups, kind, inOverviewOrder(typesOfKind, shownGroups, view), id);
  });
  const more = view.search ? [] : [...letterGrid(view, groups), ...sizesSection()];
  return [...foldingSwitch(view, shownGroups), ...(maps.length ? maps : [nothingFound(view)]), ...more];
}
