// Any two groups side by side: a scatter plot of every type, and the same as a table.
//
// A row here is { type, sides, ratio, q, isSure }, where `sides` has the two groups' own rows.
import { make } from "./dom.js";
import { sentencesAddress } from "./profile-address.js";
import { UNTESTED_Q, data, fixed, headingOf, pairTests, rowOf, unitOf, valueOf } from "./profile-data.js";
import { headed } from "./profile-headings.js";
import { MOST_POINTS, scatterDrawing } from "./profile-scatter.js";
import { byKind, nothingFound, typesOf } from "./profile-search.js";
import { FONT, shape } from "./profile-svg.js";
import {
  TYPE_COLUMN, csvRows, firstRows, sortableTable, sortedRows, tableColumn, testColumns,
} from "./profile-tables.js";

const NO_TEST = { ratio: null, q: null, isSure: false };

/** One group's count and rate. These columns carry the `group`, so that their cells lead to its sentences alone. */
function sideColumns(group, side, kind) {
  const prefix = side ? "other-" : "";
  const own = row => row.sides[side];
  const count = tableColumn(`${prefix}count`, `${group.name}: count`, row => own(row).count);
  const rateTitle = `${group.name}: ${unitOf(kind)}`;
  const rate = tableColumn(`${prefix}rate`, rateTitle, row => valueOf(own(row)), { format: fixed });
  return [{ ...count, group }, { ...rate, group }];
}

function pairColumns(pair, kind, isTested) {
  const columns = [TYPE_COLUMN, ...pair.flatMap((group, side) => sideColumns(group, side, kind))];
  if (!isTested) return columns;
  const ratioTitle = data.control ? `Log ratio within ${data.control}` : "Log ratio";
  return [...columns, ...testColumns(ratioTitle, "More in", row => pair[row.ratio > 0 ? 0 : 1].name)];
}

function scatterCaption(pair, rowCount, isTested) {
  const within = data.control && ` within each ${data.control}`;
  return [
    `Above the diagonal is more in ${pair[0].name}, and below it more in ${pair[1].name}.`,
    isTested ? `Large, coloured points have q < ${data.significant}${within}.` : "",
    rowCount > MOST_POINTS ? `The plot has the first ${MOST_POINTS.toLocaleString("en")} rows.` : "",
  ].join(" ");
}

/** The heading, the plot and the table for the types of one kind. */
function pairSection(view, pair, kind, rows, isTested) {
  const columns = pairColumns(pair, kind, isTested);
  const sorted = sortedRows(rows, columns, view);
  const [shown, restNote] = firstRows(sorted, view);
  const linkOf = (row, column) => sentencesAddress(view, row.type, column?.group ? [column.group] : pair);
  const heading = headed({
    tag: "h3",
    title: headingOf(kind),
    fullTitle: `${pair[0].name} and ${pair[1].name}: ${headingOf(kind)}`,
    caption: scatterCaption(pair, rows.length, isTested),
    csv: () => csvRows(sorted, columns),
    drawing: () => scatterDrawing(rows, pair, unitOf(kind)),
  });
  const { width, height, shapes } = scatterDrawing(rows, pair, unitOf(kind), linkOf);
  const description = { role: "img", "aria-label": "A plot of the table below" };
  const plot = shape("svg", { class: "scatter", viewBox: `0 0 ${width} ${height}`, ...description, ...FONT }, shapes);
  const table = sortableTable({ id: `pair-${kind}`, rows: shown, columns, view, linkOf });
  return [...heading, make("div", { class: "scroll" }, plot), table, ...restNote];
}

function pairSummary(pair, tests) {
  if (pair[0] === pair[1]) return "Choose two different groups.";
  if (tests) return `The surest differences come first. A positive log ratio is more in ${pair[0].name}.`;
  return (
    "This pair was not tested: the page has tests for the largest groups of two writers or more" +
    `${data.control && ` that share a ${data.control}`}. For others, run errmine profile with --against.`
  );
}

/** The elements of the view of two groups. */
export function pairPage(view, pair) {
  const tests = pairTests(...pair);
  const rowFor = type => ({ type, sides: pair.map(group => rowOf(group, type)), ...(tests?.get(type) ?? NO_TEST) });
  const countOf = row => row.sides[0].count + row.sides[1].count;
  const surestFirst = (a, b) => (a.q ?? UNTESTED_Q) - (b.q ?? UNTESTED_Q) || countOf(b) - countOf(a);
  const sections = byKind(view, typesOf(view)).flatMap(([kind, typesOfKind]) => {
    const rows = typesOfKind.map(rowFor).filter(row => countOf(row) && (!view.only || row.isSure));
    if (!view.search) rows.sort(surestFirst);
    return rows.length ? pairSection(view, pair, kind, rows, Boolean(tests)) : [];
  });
  return [
    make("h2", {}, `${pair[0].title} and ${pair[1].title}`),
    make("p", { class: "soft" }, pairSummary(pair, tests)),
    ...(sections.length ? sections : [nothingFound(view)]),
  ];
}
