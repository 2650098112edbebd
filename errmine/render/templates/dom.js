// Building elements and saving files. Users' text only ever enters a page as text nodes, through `make`.

/** An element. Attributes named `on…` are event handlers, and a child may be a list of children. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

/** "1 essay", "1,200 words". */
export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** Hand the user a file. */
export function download(fileName, mediaType, content) {
  const address = URL.createObjectURL(new Blob([content], { type: mediaType }));
  make("a", { href: address, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** A table. `head`, `body` and `foot` are each a row or a list of rows, and the foot may be left out. */
export function makeTable(attributes, { head, body, foot }) {
  const tableBody = make("tbody");
  for (const row of body) tableBody.append(row); // there may be more rows than a call can take as arguments
  return make("table", attributes, make("thead", {}, head), tableBody, foot ? make("tfoot", {}, foot) : []);
}

/** A row of texts, whose first cell is its heading. */
export function textRow(texts) {
  return make("tr", {}, texts.map((text, at) => make(at ? "td" : "th", {}, text)));
}

/** A button in the pages' usual style. */
export function actionButton(text, onclick, attributes = {}) {
  return make("button", { class: "action", ...attributes, onclick }, text);
}
