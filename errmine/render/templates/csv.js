// CSV as errmine writes it: no cell can run as a formula, and Excel reads it as UTF-8.
import { download } from "./dom.js";

const FORMULA = /^\s*[=+\-@＝＋－＠]/;

function csvCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  const guarded = FORMULA.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]|^ /.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** Save a table. `rows` are lists of cells, the header first. */
export function downloadCsv(fileName, rows) {
  const lines = rows.map(row => `${row.map(csvCell).join(",")}\r\n`);
  download(fileName, "text/csv", `\ufeff${lines.join("")}`);
}
