// Which letter is written for which, as a grid.
import { make, makeTable } from "./dom.js";
import { sentencesAddress } from "./profile-address.js";
import { rowOf, sum, types } from "./profile-data.js";
import { gridDrawing, tinted } from "./profile-figures.js";
import { headed } from "./profile-headings.js";
import { levelOf } from "./profile-search.js";
import { BLUE, GREY } from "./profile-svg.js";

const [PALEST, COLOUR_RANGE] = [0.08, 0.55]; // a cell's opacity runs from the first to their sum

/** Each substitution that these groups have, as { type, count, intended, written }. */
function substitutionsIn(shownGroups) {
  return types
    .filter(type => type.level === "letters" && type.code === "spelling.substitution")
    .map(type => {
      const [intended, written] = type.detail.split(">");
      return { type, count: sum(shownGroups.map(group => rowOf(group, type).count)), intended, written };
    })
    .filter(({ count }) => count);
}

/** The grid's column names and its rows, as `gridDrawing` takes them. A cell that is not empty has its `type`. */
function confusionGrid(substitutions) {
  const lettersOn = side => [...new Set(substitutions.map(found => found[side]))].toSorted();
  const most = Math.max(...substitutions.map(({ count }) => count));
  const cell = (intended, written) => {
    const found = substitutions.find(one => one.intended === intended && one.written === written);
    if (!found) return { text: "", colour: GREY, strength: PALEST };
    const strength = PALEST + COLOUR_RANGE * Math.sqrt(found.count / most);
    return { type: found.type, text: String(found.count), colour: BLUE, strength };
  };
  const columns = lettersOn("written");
  const rows = lettersOn("intended").map(label => ({ label, cells: columns.map(written => cell(label, written)) }));
  return { columns, rows };
}

function confusionTable(view, shownGroups, { columns, rows }) {
  const tableCell = cell => {
    if (!cell.type) return make("td");
    const link = make("a", { href: sentencesAddress(view, cell.type, shownGroups), title: cell.type.label }, cell.text);
    return make("td", { style: tinted(cell) }, link);
  };
  const head = make("tr", {}, make("td"), columns.map(letter => make("th", { scope: "col" }, letter)));
  const tableRow = ({ label, cells }) => make("tr", {}, make("th", { scope: "row" }, label), cells.map(tableCell));
  return makeTable({ class: "grid letters" }, { head, body: rows.map(tableRow) });
}

/** The section for these groups added together. Empty during a search, and at levels that are not about letters. */
export function letterGrid(view, shownGroups) {
  if (view.search || !["code", "letters"].includes(levelOf(view))) return [];
  const substitutions = substitutionsIn(shownGroups);
  if (!substitutions.length) return [];
  const grid = confusionGrid(substitutions);
  const csvLine = ({ label, cells }) => [label, ...cells.map(({ text }) => Number(text))];
  const heading = headed({
    title: "Letter confusions",
    fullTitle: `Letter confusions: ${shownGroups.length === 1 ? shownGroups[0].name : "all groups"}`,
    caption: "Counts. The letter intended is down the side, and the one written is along the top.",
    csv: () => [["intended", ...grid.columns], ...grid.rows.map(csvLine)],
    drawing: () => gridDrawing(grid.columns, grid.rows),
  });
  return [...heading, make("div", { class: "scroll" }, confusionTable(view, shownGroups, grid))];
}
