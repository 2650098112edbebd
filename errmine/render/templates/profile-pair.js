// Any two groups side by side: a scatter plot of every type, and the same as a table.
import { make } from "./dom.js";
import { sentencesAddress } from "./profile-address.js";
import { data, fixed, headingOf, pairTests, rowOf, shownQ, unitOf, valueOf } from "./profile-data.js";
import { BLUE, FONT, GREY, ORANGE, headed, shape, textWidth } from "./profile-figures.js";
import { byKind, nothingFound, typesOf } from "./profile-search.js";
import { TYPE_COLUMN, csvRows, figureColumn, firstRows, sortableTable, sortedRows } from "./profile-tables.js";

const PLOT = { width: 880, height: 560, left: 60, right: 20, top: 12, bottom: 46 };
const [MOST_POINTS, MOST_LABELS] = [1200, 200];
const CODE_BEFORE_PAIR = /^[^:]+: (?=.*( as |"))/; // 'missing "the"' says enough without "Article: "
const UNTESTED = { ratio: null, q: null, isSure: false };

/** A logarithmic axis from 0 to 1, with its ticks. Zero, which has no logarithm, is set at its start. */
function logAxis(values) {
  const positive = values.filter(value => value > 0);
  const [low, high] = [Math.min(...positive, 1) / 2, Math.max(...positive, 1) * 1.4];
  const place = value => Math.log(Math.max(value, low) / low) / Math.log(high / low);
  const round = [0.001, 0.01, 0.1, 1, 10, 100].flatMap(power => [1, 2, 5].map(times => times * power));
  return { place, ticks: [0, ...round.filter(tick => place(tick) > 0.04 && tick < high)] };
}

const boxesOverlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** Name as many points as there is room for, in the order given. Only a contrast's name may cover a grey point. */
function pointLabels(points) {
  const dotBox = ({ x, y }) => ({ x: x - 3, y: y - 3, width: 6, height: 6 });
  const [taken, greyDots] = [true, false].map(isSure => points.filter(({ row }) => row.isSure === isSure).map(dotBox));
  return points.slice(0, MOST_LABELS).flatMap(({ x, y, row }) => {
    const text = row.type.kind === "usage" ? row.type.detail : row.type.label.replace(CODE_BEFORE_PAIR, "");
    const weight = row.isSure ? "bold" : "normal";
    const width = textWidth(text, weight);
    const corners = [
      [x + 7, y - 7],
      [x - 7 - width, y - 7],
      [x - width / 2, y - 20],
      [x - width / 2, y + 6],
    ];
    const boxes = corners.map(([left, top]) => ({ x: left, y: top, width: width + 4, height: 13 }));
    const obstacles = row.isSure ? taken : [...taken, ...greyDots];
    const isInside = box => box.x > PLOT.left && box.x + width < PLOT.width && box.y < PLOT.height - PLOT.bottom;
    const free = boxes.find(box => isInside(box) && !obstacles.some(other => boxesOverlap(box, other)));
    if (!free) return [];
    taken.push(free);
    return shape("text", { x: free.x, y: free.y + 11, "font-weight": weight, "pointer-events": "none" }, text);
  });
}

/** `linkOf` makes each point a link, for the page. A saved figure has none. */
function scatterDrawing(rows, pair, unit, linkOf) {
  const plotted = rows.slice(0, MOST_POINTS);
  const axis = logAxis(plotted.flatMap(row => row.sides.map(valueOf)));
  const xOf = value => PLOT.left + axis.place(value) * (PLOT.width - PLOT.left - PLOT.right);
  const yOf = value => PLOT.height - PLOT.bottom - axis.place(value) * (PLOT.height - PLOT.top - PLOT.bottom);
  const [right, bottom] = [PLOT.width - PLOT.right, PLOT.height - PLOT.bottom];
  const rule = (x1, y1, x2, y2, width = 1) =>
    shape("line", { x1, y1, x2, y2, stroke: "#d9dee5", "stroke-width": width });
  const frame = axis.ticks.flatMap(tick => [
    rule(xOf(tick), PLOT.top, xOf(tick), bottom, 0.5),
    rule(PLOT.left, yOf(tick), right, yOf(tick), 0.5),
    shape("text", { x: xOf(tick), y: bottom + 18, "text-anchor": "middle" }, String(tick)),
    shape("text", { x: PLOT.left - 8, y: yOf(tick) + 4, "text-anchor": "end" }, String(tick)),
  ]);
  const axisName = (group, transform) =>
    shape("text", { transform, "text-anchor": "middle", "font-weight": "bold" }, `${group.name}, ${unit}`);
  frame.push(
    rule(PLOT.left, bottom, right, PLOT.top, 2),
    axisName(pair[0], `translate(14 ${bottom / 2}) rotate(-90)`),
    axisName(pair[1], `translate(${(PLOT.left + right) / 2} ${PLOT.height - 6})`),
  );

  const points = plotted.map(row => ({ row, x: xOf(valueOf(row.sides[1])), y: yOf(valueOf(row.sides[0])) }));
  const dots = points.toReversed().map(({ row, x, y }) => {
    const look = row.ratio > 0 ? { class: "more", fill: ORANGE } : { class: "less", fill: BLUE };
    const style = row.isSure ? { r: 5, ...look } : { r: 3.5, fill: GREY, "fill-opacity": 0.55 };
    const dot = shape("circle", { cx: x, cy: y, ...style }, shape("title", {}, row.type.label));
    return linkOf ? shape("a", { href: linkOf(row), tabindex: -1 }, dot) : dot;
  });
  return { width: PLOT.width, height: PLOT.height, shapes: [...frame, ...dots, ...pointLabels(points)] };
}

function pairColumns(pair, kind, isTested) {
  const sides = pair.flatMap((group, side) =>
    [
      figureColumn(`${side ? "other-" : ""}count`, `${group.name}: count`, row => row.sides[side].count),
      figureColumn(
        `${side ? "other-" : ""}rate`,
        `${group.name}: ${unitOf(kind)}`,
        row => valueOf(row.sides[side]),
        fixed,
      ),
    ].map(column => Object.assign(column, { group })),
  );
  const tests = [
    figureColumn(
      "ratio",
      data.control ? `Log ratio within ${data.control}` : "Log ratio",
      row => row.ratio,
      ratio => fixed(ratio, 2),
    ),
    figureColumn("q", "q", row => row.q, shownQ, true),
    figureColumn(
      "contrast",
      "More in",
      row => (row.isSure ? pair[row.ratio > 0 ? 0 : 1].name : null),
      name => name ?? "",
      true,
    ),
  ];
  return [TYPE_COLUMN, ...sides, ...(isTested ? tests : [])];
}

function pairSection(view, pair, kind, rows, isTested) {
  const columns = pairColumns(pair, kind, isTested);
  const sorted = sortedRows(rows, columns, view);
  const [shown, rest] = firstRows(sorted, view);
  const linkOf = (row, column) => sentencesAddress(view, row.type, column?.group ? [column.group] : pair);
  const caption = [
    `Above the diagonal is more in ${pair[0].name}, and below it more in ${pair[1].name}.`,
    isTested
      ? `Large, coloured points have q < ${data.significant}${data.control && ` within each ${data.control}`}.`
      : "",
    rows.length > MOST_POINTS ? `The plot has the first ${MOST_POINTS.toLocaleString("en")} rows.` : "",
  ].join(" ");
  const heading = headed({
    tag: "h3",
    title: headingOf(kind),
    fullTitle: `${pair[0].name} and ${pair[1].name}: ${headingOf(kind)}`,
    caption,
    csv: () => csvRows(sorted, columns),
    drawing: () => scatterDrawing(rows, pair, unitOf(kind)),
  });
  const { width, height, shapes } = scatterDrawing(rows, pair, unitOf(kind), linkOf);
  const plot = shape(
    "svg",
    {
      class: "scatter",
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": "A plot of the table below",
      ...FONT,
    },
    shapes,
  );
  const table = sortableTable({ id: `pair-${kind}`, rows: shown, columns, view, linkOf });
  return [...heading, make("div", { class: "scroll" }, plot), table, ...rest];
}

function pairSummary(pair, tests) {
  if (pair[0] === pair[1]) return "Choose two different groups.";
  if (tests) return `The surest differences come first. A positive log ratio is more in ${pair[0].name}.`;
  return (
    "This pair was not tested: the page has tests for the largest groups of two writers or more" +
    `${data.control && ` that share a ${data.control}`}. For others, run errmine profile with --against.`
  );
}

export function pairPage(view, pair) {
  const tests = pairTests(...pair);
  const rowFor = type => ({ type, sides: pair.map(group => rowOf(group, type)), ...(tests?.get(type) ?? UNTESTED) });
  const countOf = row => row.sides[0].count + row.sides[1].count;
  const sections = byKind(view, typesOf(view)).flatMap(([kind, own]) => {
    const rows = own.map(rowFor).filter(row => countOf(row) && (!view.only || row.isSure));
    if (!view.search) rows.sort((a, b) => (a.q ?? 2) - (b.q ?? 2) || countOf(b) - countOf(a));
    return rows.length ? pairSection(view, pair, kind, rows, Boolean(tests)) : [];
  });
  return [
    make("h2", {}, `${pair[0].title} and ${pair[1].title}`),
    make("p", { class: "soft" }, pairSummary(pair, tests)),
    ...(sections.length ? sections : [nothingFound(view)]),
  ];
}
