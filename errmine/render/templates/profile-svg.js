// Drawing in SVG, and saving a drawing as a file for a paper. A drawing is { width, height, shapes }.
export const [ORANGE, BLUE, GREY] = ["#d55e00", "#0072b2", "#8a94a3"];
export const RULE_COLOUR = "#d9dee5";
export const FONT = { "font-family": "Helvetica, Arial, sans-serif", "font-size": 12, fill: "#1c2430" };
export const LINE_HEIGHT = 15;
const TITLE_FONT = { "font-size": 15, "font-weight": "bold" };
const CAPTION_FONT = { "font-size": 11, fill: "#566070" };
const FILE_MARGIN = 16;
const NARROWEST_FILE = 420;
const ruler = document.createElement("canvas").getContext("2d");

/** Like `make`, for SVG. */
export function shape(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat()) element.append(child);
  return element;
}

/** The width of a text in pixels, in the drawings' font. */
export function textWidth(text, weight = "normal") {
  ruler.font = `${weight} ${FONT["font-size"]}px ${FONT["font-family"]}`;
  return ruler.measureText(text).width;
}

/** The label of a contrast is bold. */
export const weightOf = isSure => (isSure ? "bold" : "normal");

/** A text broken at spaces into lines that fit the width. */
function wrapped(text, width) {
  const lines = [];
  for (const word of text.split(" ").filter(Boolean)) {
    const fitsLastLine = lines.length && textWidth(`${lines.at(-1)} ${word}`) <= width;
    lines.push(fitsLastLine ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

/** The content of an SVG file: the title, the drawing, and the caption under it. */
export function svgFile(title, caption, drawing) {
  const titleWidth = (textWidth(title, "bold") * TITLE_FONT["font-size"]) / FONT["font-size"];
  const innerWidth = Math.max(drawing.width, titleWidth, NARROWEST_FILE);
  const captionLines = wrapped(caption, innerWidth);
  const drawingTop = FILE_MARGIN + 2 * LINE_HEIGHT;
  const captionTop = drawingTop + drawing.height + 1.5 * LINE_HEIGHT;
  const width = Math.ceil(innerWidth + 2 * FILE_MARGIN);
  const height = Math.ceil(captionTop + captionLines.length * LINE_HEIGHT);

  const captionLine = (line, at) =>
    shape("text", { x: FILE_MARGIN, y: captionTop + at * LINE_HEIGHT, ...CAPTION_FONT }, line);
  const svg = shape("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...FONT },
    shape("rect", { width, height, fill: "white" }),
    shape("text", { x: FILE_MARGIN, y: FILE_MARGIN + LINE_HEIGHT, ...TITLE_FONT }, title),
    shape("g", { transform: `translate(${FILE_MARGIN} ${drawingTop})` }, drawing.shapes),
    captionLines.map(captionLine));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${new XMLSerializer().serializeToString(svg)}\n`;
}
