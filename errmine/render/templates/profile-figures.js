// Two kinds of figure that a table can be saved as: a coloured grid, and a plot of intervals. Sizes are in pixels.
import { BLUE, LINE_HEIGHT, ORANGE, RULE_COLOUR, shape, textWidth, weightOf } from "./profile-svg.js";

const ROW_HEIGHT = 22;
const NARROWEST_CELL = 26;
const AXIS_LENGTH = 420;
const MOST_STEPS = 6; // between an axis's ticks

const widest = (texts, weight) => texts.reduce((most, text) => Math.max(most, textWidth(text, weight)), 0);

/** The style of a grid's cell on the page: its colour, as opaque as its strength. */
export function tinted({ colour, strength }) {
  const opacity = Math.round(255 * strength).toString(16);
  return `background: ${colour}${opacity.padStart(2, "0")}`;
}

/** A grid. A row is { label, cells }, and a cell { text, colour, strength, isSure }. Long column names are slanted. */
export function gridDrawing(columnNames, rows) {
  const labelWidth = widest(rows.map(row => row.label)) + 10;
  const cellTexts = rows.flatMap(row => row.cells.map(cell => cell.text));
  const cellWidth = Math.max(widest(cellTexts, "bold") + 12, NARROWEST_CELL);
  const isSlanted = widest(columnNames) > cellWidth;
  const overhang = isSlanted ? widest(columnNames) * Math.SQRT1_2 : 0; // how far slanted names reach up and right
  const top = overhang + LINE_HEIGHT + 4;
  const middleOf = column => labelWidth + (column + 0.5) * cellWidth;

  const columnName = (name, column) => {
    const transform = `translate(${middleOf(column)} ${top - 6}) rotate(${isSlanted ? -45 : 0})`;
    return shape("text", { transform, "text-anchor": isSlanted ? "start" : "middle" }, name);
  };
  const cellShapes = ({ text, colour, strength, isSure }, column, y) => {
    const box = { x: labelWidth + column * cellWidth, y, width: cellWidth - 1, height: ROW_HEIGHT - 1 };
    const textPlace = { x: middleOf(column), y: y + LINE_HEIGHT, "text-anchor": "middle" };
    return [
      shape("rect", { ...box, fill: colour, "fill-opacity": strength.toFixed(2) }),
      shape("text", { ...textPlace, "font-weight": weightOf(isSure) }, text),
    ];
  };
  const rowShapes = ({ label, cells }, at) => {
    const y = top + at * ROW_HEIGHT;
    const name = shape("text", { x: 0, y: y + LINE_HEIGHT }, label);
    return [name, ...cells.flatMap((cell, column) => cellShapes(cell, column, y))];
  };
  return {
    width: labelWidth + columnNames.length * cellWidth + overhang,
    height: top + rows.length * ROW_HEIGHT,
    shapes: [...columnNames.map(columnName), ...rows.flatMap(rowShapes)],
  };
}

/** Ticks at round numbers, from 0 to at least `most`. */
function ticksUpTo(most) {
  const power = 10 ** Math.floor(Math.log10(most / 2));
  const step = [1, 2, 5].map(times => times * power).find(size => most / size <= MOST_STEPS);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => Number((at * step).toPrecision(3)));
}

/** A dot, its interval and a stroke for the comparison, for each { label, value, low, high, baseline, isSure }. */
export function intervalDrawing(rows, unit) {
  const labelWidth = widest(rows.map(row => row.label), "bold") + 14;
  const bottom = rows.length * ROW_HEIGHT;
  const highest = rows.reduce((most, row) => Math.max(most, row.value, row.high, row.baseline), 0);
  const ticks = ticksUpTo(highest || 1);
  const xOf = value => labelWidth + (AXIS_LENGTH * value) / ticks.at(-1);

  const tickShapes = tick => [
    shape("line", { x1: xOf(tick), x2: xOf(tick), y1: 0, y2: bottom, stroke: RULE_COLOUR }),
    shape("text", { x: xOf(tick), y: bottom + LINE_HEIGHT, "text-anchor": "middle" }, String(tick)),
  ];
  const rowShapes = ({ label, value, low, high, baseline, isSure }, at) => {
    const y = (at + 0.5) * ROW_HEIGHT;
    const own = [
      shape("text", { x: 0, y: y + 4, "font-weight": weightOf(isSure) }, label),
      shape("line", { x1: xOf(low), x2: xOf(high), y1: y, y2: y, stroke: BLUE, "stroke-width": 2 }),
      shape("circle", { cx: xOf(value), cy: y, r: 4, fill: BLUE }),
    ];
    if (baseline === null) return own;
    return [...own, shape("rect", { x: xOf(baseline) - 1, y: y - 7, width: 2, height: 14, fill: ORANGE })];
  };
  const height = bottom + 2 * LINE_HEIGHT;
  const axisName = shape("text", { x: labelWidth + AXIS_LENGTH / 2, y: height, "text-anchor": "middle" }, unit);
  return {
    width: labelWidth + AXIS_LENGTH + 12,
    height,
    shapes: [...ticks.flatMap(tickShapes), axisName, ...rows.flatMap(rowShapes)],
  };
}
