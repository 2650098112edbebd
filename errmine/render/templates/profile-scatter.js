// A scatter plot of two groups' rates, with a point for each type. Sizes are in pixels.
import { valueOf } from "./profile-data.js";
import { BLUE, GREY, ORANGE, RULE_COLOUR, shape, textWidth, weightOf } from "./profile-svg.js";

export const MOST_POINTS = 1200;
const MOST_LABELS = 200;
const PLOT = { width: 880, height: 560, left: 60, right: 860, top: 12, bottom: 514 }; // the drawing, and its axes' box
const ROUND_RATES = [0.001, 0.01, 0.1, 1, 10, 100].flatMap(power => [1, 2, 5].map(times => times * power));
const ROOM_FOR_ZERO = 0.04; // the share of an axis in which another tick would collide with the 0
const CODE_BEFORE_PAIR = /^[^:]+: (?=.*( as |"))/; // 'missing "the"' says enough without "Article: "

/** A logarithmic axis for these values. `place(value)` runs from 0 to 1. Zero has no logarithm, and is put at 0. */
function logAxis(values) {
  const positive = values.filter(value => value > 0);
  const low = Math.min(...positive, 1) / 2;
  const high = Math.max(...positive, 1) * 1.4;
  const place = value => Math.log(Math.max(value, low) / low) / Math.log(high / low);
  return {
    ticks: [0, ...ROUND_RATES.filter(tick => place(tick) > ROOM_FOR_ZERO && tick < high)],
    xOf: value => PLOT.left + place(value) * (PLOT.right - PLOT.left),
    yOf: value => PLOT.bottom - place(value) * (PLOT.bottom - PLOT.top),
  };
}

/** The grid lines, their numbers, the diagonal, and the names of the axes. */
function plotFrame({ ticks, xOf, yOf }, pair, unit) {
  const { left, right, top, bottom } = PLOT;
  const rule = (x1, y1, x2, y2, width) => shape("line", { x1, y1, x2, y2, stroke: RULE_COLOUR, "stroke-width": width });
  const tickShapes = tick => [
    rule(xOf(tick), top, xOf(tick), bottom, 0.5),
    rule(left, yOf(tick), right, yOf(tick), 0.5),
    shape("text", { x: xOf(tick), y: bottom + 18, "text-anchor": "middle" }, String(tick)),
    shape("text", { x: left - 8, y: yOf(tick) + 4, "text-anchor": "end" }, String(tick)),
  ];
  const axisName = (group, transform) =>
    shape("text", { transform, "text-anchor": "middle", "font-weight": "bold" }, `${group.name}, ${unit}`);
  return [
    ...ticks.flatMap(tickShapes),
    rule(left, bottom, right, top, 2),
    axisName(pair[0], `translate(14 ${bottom / 2}) rotate(-90)`),
    axisName(pair[1], `translate(${(left + right) / 2} ${PLOT.height - 6})`),
  ];
}

/** A large, coloured dot for a contrast, and a small grey one for any other type. */
function pointDot({ row, x, y }, linkOf) {
  const direction = row.ratio > 0 ? { class: "more", fill: ORANGE } : { class: "less", fill: BLUE };
  const style = row.isSure ? { r: 5, ...direction } : { r: 3.5, fill: GREY, "fill-opacity": 0.55 };
  const dot = shape("circle", { cx: x, cy: y, ...style }, shape("title", {}, row.type.label));
  return linkOf ? shape("a", { href: linkOf(row), tabindex: -1 }, dot) : dot;
}

function boxesOverlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Where a label of this width could go: right of its point, left, above or below, if that is inside the plot. */
function labelBoxes({ x, y }, width) {
  const corners = [[x + 7, y - 7], [x - 7 - width, y - 7], [x - width / 2, y - 20], [x - width / 2, y + 6]];
  return corners
    .filter(([left, top]) => left > PLOT.left && left + width < PLOT.width && top < PLOT.bottom)
    .map(([left, top]) => ({ x: left, y: top, width: width + 4, height: 13 }));
}

/** Name as many points as there is room for, in the order given. Only a contrast's name may cover a grey dot. */
function pointLabels(points) {
  const dotBox = ({ x, y }) => ({ x: x - 3, y: y - 3, width: 6, height: 6 });
  const taken = points.filter(({ row }) => row.isSure).map(dotBox);
  const greyDots = points.filter(({ row }) => !row.isSure).map(dotBox);
  const labels = [];
  for (const point of points.slice(0, MOST_LABELS)) {
    const { type, isSure } = point.row;
    const text = type.kind === "usage" ? type.detail : type.label.replace(CODE_BEFORE_PAIR, "");
    const weight = weightOf(isSure);
    const obstacles = isSure ? taken : [...taken, ...greyDots];
    const isFree = box => !obstacles.some(other => boxesOverlap(box, other));
    const box = labelBoxes(point, textWidth(text, weight)).find(isFree);
    if (!box) continue;
    taken.push(box);
    labels.push(shape("text", { x: box.x, y: box.y + 11, "font-weight": weight, "pointer-events": "none" }, text));
  }
  return labels;
}

/** The first group goes up, and the second across. `linkOf(row)` makes each point a link; a saved figure has none. */
export function scatterDrawing(rows, pair, unit, linkOf) {
  const plotted = rows.slice(0, MOST_POINTS);
  const axis = logAxis(plotted.flatMap(row => row.sides.map(valueOf)));
  const points = plotted.map(row => ({ row, x: axis.xOf(valueOf(row.sides[1])), y: axis.yOf(valueOf(row.sides[0])) }));
  const dots = points.toReversed().map(point => pointDot(point, linkOf)); // the first rows are drawn last, on top
  const shapes = [...plotFrame(axis, pair, unit), ...dots, ...pointLabels(points)];
  return { width: PLOT.width, height: PLOT.height, shapes };
}
