// A download button for each table that is written in the page itself and has a `data-name`.
import { downloadCsv } from "./csv.js";
import { make } from "./dom.js";

/** A number stays a number, so that a negative one is not guarded as a formula would be. */
function cellValue(cell) {
  const text = cell.textContent.trim();
  return /^-\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

export function offerTables() {
  for (const table of document.querySelectorAll("table[data-name]")) {
    const rows = () => Array.from(table.rows, row => Array.from(row.cells, cellValue));
    const onclick = () => downloadCsv(`${table.dataset.name}.csv`, rows());
    table.after(make("button", { class: "action save", onclick }, "Download CSV"));
  }
}
