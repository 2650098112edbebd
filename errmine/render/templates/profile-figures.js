// Figures as SVG files for a paper, and the heading that offers a table's downloads.
import { downloadCsv } from "./csv.js";
import { download, make } from "./dom.js";
import { SOURCE } from "./profile-data.js";
import { dismissalNote } from "./profile-review.js";

export const [ORANGE, BLUE, GREY, INK] = ["#d55e00", "#0072b2", "#8a94a3", "#1c2430"];
export const FONT = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 12, fill: INK };
const [MARGIN, LINE, CELL_HEIGHT] = [16, 15, 22];
const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, weight = "normal") {
  ruler.font = `${weight} ${FONT["font-size"]}px ${FONT["font-family"]}`;
  return ruler.measureText(text).width;
}

const widest = (texts, weight) => texts.reduce((most, text) => Math.max(most, textWidth(text, weight)), 0);

/** The style of a grid's cell on the page: its colour, as opaque as its strength. */
export function tinted({ colour, strength }) {
  const opacity = Math.round(255 * strength).toString(16);
  return `background: ${colour}${opacity.padStart(2, "0")}`;
}

/** Like `make`, for SVG. */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) element.append(child);
  return element;
}

function wrapped(text, width) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    if (lines.length && textWidth(`${lines.at(-1)} ${word}`) <= width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

/** A drawing, { width, height, shapes }, under its title and above a caption that says where it came from. */
function svgFile(title, caption, drawing) {
  const inner = Math.max(drawing.width, textWidth(title, "bold") * 1.25, 420);
  const lines = wrapped(`${caption} ${dismissalNote()} ${SOURCE}`, inner);
  const top = MARGIN + 2 * LINE;
  const bottom = top + drawing.height + 1.5 * LINE;
  const [width, height] = [inner + 2 * MARGIN, bottom + lines.length * LINE].map(Math.ceil);
  const svg = shape(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, ...FONT },
    shape("rect", { width, height, fill: "white" }),
    shape("text", { x: MARGIN, y: MARGIN + LINE, "font-size": 15, "font-weight": "bold" }, title),
    shape("g", { transform: `translate(${MARGIN} ${top})` }, drawing.shapes),
    lines.map((line, at) =>
      shape("text", { x: MARGIN, y: bottom + at * LINE, "font-size": 11, fill: "#566070" }, line),
    ),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(svg)}\n`;
}

/** A title with its download buttons and caption. `csv` gives a table's rows, and `drawing` a figure. */
export function headed({ tag = "h2", title, caption = "", fullTitle = title, fullCaption = caption, csv, drawing }) {
  const fileName = fullTitle
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  const button = (name, onclick) => make("button", { class: "action", onclick }, name);
  const saveSvg = () => download(`${fileName}.svg`, "image/svg+xml", svgFile(fullTitle, fullCaption, drawing()));
  const buttons = [
    drawing ? button("Download SVG", saveSvg) : [],
    csv ? button("Download CSV", () => downloadCsv(`${fileName}.csv`, csv())) : [],
  ];
  const heading = make(
    "div",
    { class: "heading" },
    make(tag, {}, title),
    make("span", { class: "downloads" }, ...buttons),
  );
  return caption ? [heading, make("p", { class: "soft" }, caption)] : [heading];
}

/** A grid of cells, each { text, colour, strength, isSure }. Long column names are slanted. */
export function gridDrawing(columnNames, rows) {
  const left = widest(rows.map(row => row.label)) + 10;
  const cellWidth = Math.max(
    widest(
      rows.flatMap(row => row.cells.map(cell => cell.text)),
      "bold",
    ) + 12,
    26,
  );
  const isSlanted = widest(columnNames) > cellWidth;
  const overhang = isSlanted ? widest(columnNames) * Math.SQRT1_2 : 0;
  const top = overhang + LINE + 4;
  const middle = column => left + (column + 0.5) * cellWidth;
  const shapes = columnNames.map((name, column) =>
    shape(
      "text",
      {
        transform: `translate(${middle(column)} ${top - 6}) rotate(${isSlanted ? -45 : 0})`,
        "text-anchor": isSlanted ? "start" : "middle",
      },
      name,
    ),
  );
  rows.forEach(({ label, cells }, at) => {
    const y = top + at * CELL_HEIGHT;
    shapes.push(shape("text", { x: 0, y: y + LINE }, label));
    cells.forEach(({ text, colour, strength, isSure }, column) =>
      shapes.push(
        shape("rect", {
          x: left + column * cellWidth,
          y,
          width: cellWidth - 1,
          height: CELL_HEIGHT - 1,
          fill: colour,
          "fill-opacity": strength.toFixed(2),
        }),
        shape(
          "text",
          { x: middle(column), y: y + LINE, "text-anchor": "middle", "font-weight": isSure ? "bold" : "normal" },
          text,
        ),
      ),
    );
  });
  return { width: left + columnNames.length * cellWidth + overhang, height: top + rows.length * CELL_HEIGHT, shapes };
}

/** Round steps from 0 to at least `most`. */
function ticksUpTo(most) {
  const power = 10 ** Math.floor(Math.log10(most / 2));
  const step = [1, 2, 5].map(times => times * power).find(size => most / size <= 6);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, at) => Number((at * step).toPrecision(3)));
}

/** For each row, { label, value, low, high, baseline, isSure }: a dot, its interval, and a stroke for the comparison. */
export function intervalDrawing(rows, unit) {
  const [left, span, bottom] = [
    widest(
      rows.map(row => row.label),
      "bold",
    ) + 14,
    420,
    rows.length * CELL_HEIGHT,
  ];
  const ticks = ticksUpTo(rows.reduce((most, row) => Math.max(most, row.value, row.high, row.baseline), 0) || 1);
  const xOf = value => left + (span * value) / ticks.at(-1);
  const shapes = ticks.flatMap(tick => [
    shape("line", { x1: xOf(tick), x2: xOf(tick), y1: 0, y2: bottom, stroke: "#d9dee5" }),
    shape("text", { x: xOf(tick), y: bottom + LINE, "text-anchor": "middle" }, String(tick)),
  ]);
  shapes.push(shape("text", { x: left + span / 2, y: bottom + 2 * LINE, "text-anchor": "middle" }, unit));
  rows.forEach(({ label, value, low, high, baseline, isSure }, at) => {
    const y = (at + 0.5) * CELL_HEIGHT;
    shapes.push(
      shape("text", { x: 0, y: y + 4, "font-weight": isSure ? "bold" : "normal" }, label),
      shape("line", { x1: xOf(low), x2: xOf(high), y1: y, y2: y, stroke: BLUE, "stroke-width": 2 }),
      shape("circle", { cx: xOf(value), cy: y, r: 4, fill: BLUE }),
    );
    if (baseline !== null)
      shapes.push(shape("rect", { x: xOf(baseline) - 1, y: y - 7, width: 2, height: 14, fill: ORANGE }));
  });
  return { width: left + span + 12, height: bottom + 2 * LINE, shapes };
}
