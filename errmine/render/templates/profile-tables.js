// Tables of types that sort by any column, and the note that says when not all rows are shown.
import { make, makeTable, textRow } from "./dom.js";
import { addressOf } from "./profile-address.js";
import { fixed, shownQ } from "./profile-data.js";

const ROWS_AT_ONCE = 200;

/**
 * A column of a table. `name` stands for it in the address, and `value(row)` is what it sorts by. `format` turns that
 * into text. A column sorts from the highest at first, unless it `ascends`.
 */
export function tableColumn(name, title, value, { format = String, ascends = false } = {}) {
  return { name, title, value, text: row => format(value(row)), ascends };
}

export const TYPE_COLUMN = tableColumn("type", "Type", row => row.type.label, { ascends: true });

/** The columns of a test: its log ratio, its q, and what `contrastOf(row)` says of a significant one. */
export function testColumns(ratioTitle, contrastTitle, contrastOf) {
  const contrast = row => (row.isSure ? contrastOf(row) : null);
  return [
    tableColumn("ratio", ratioTitle, row => row.ratio, { format: ratio => fixed(ratio, 2) }),
    tableColumn("q", "q", row => row.q, { format: shownQ, ascends: true }),
    tableColumn("contrast", contrastTitle, contrast, { format: text => text ?? "", ascends: true }),
  ];
}

/** The first `room` items, or all if the view asks, and the elements of a note that says how many are left out. */
export function firstRows(items, view, room = ROWS_AT_ONCE) {
  if (view.rows === "all" || items.length <= room) return [items, []];
  const link = make("a", { class: "screen-only", href: addressOf(view, { rows: "all" }) }, "Show all");
  const text = `These are the first ${room} of ${items.length.toLocaleString("en")} rows; the CSV has all. `;
  return [items.slice(0, room), [make("p", { class: "soft" }, text, link)]];
}

/** The rows in the order that the view asks for. Those without a value come last either way. */
export function sortedRows(rows, columns, view) {
  const column = columns.find(({ name }) => name === view.sort);
  if (!column) return rows;
  const sign = view.order === "up" ? 1 : -1;
  const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b) : a - b);
  const withValue = rows.filter(row => column.value(row) !== null);
  const without = rows.filter(row => column.value(row) === null);
  return [...withValue.toSorted((a, b) => sign * compare(column.value(a), column.value(b))), ...without];
}

/** A column's heading, which is a link that sorts by it, or reverses the order. */
function headerCell({ name, title, ascends }, view, tableId) {
  let state = "none";
  let willAscend = ascends;
  if (view.sort === name) {
    state = view.order === "up" ? "ascending" : "descending";
    willAscend = view.order !== "up";
  }
  const href = addressOf(view, { sort: name, order: willAscend ? "up" : "down" });
  return make("th", { scope: "col", "aria-sort": state }, make("a", { id: `${tableId}-${name}`, href }, title));
}

/** A table. `linkOf(row, column)` is where a cell leads. `plot(row)` fills a last column, and `footer` a last row. */
export function sortableTable({ id, rows, columns, view, linkOf, plot, footer = [] }) {
  const cell = (row, column, at) => {
    const href = linkOf(row, column);
    // One tab stop is enough for the cells of a row that lead to the same sentences.
    const isRepeat = at > 0 && href === linkOf(row, columns[at - 1]);
    const link = make("a", isRepeat ? { href, tabindex: -1 } : { href }, column.text(row));
    return at ? make("td", {}, link) : make("th", { scope: "row" }, link);
  };
  const bodyRow = row => {
    const cells = columns.map((column, at) => cell(row, column, at));
    return make("tr", { class: row.isSure ? "sure" : "" }, cells, plot ? make("td", {}, plot(row)) : []);
  };
  const head = make("tr", {}, columns.map(column => headerCell(column, view, id)), plot ? make("td") : []);
  const foot = footer.length ? textRow(footer) : null;
  const table = makeTable({ id, class: "wide rates" }, { head, body: rows.map(bodyRow), foot });
  return make("div", { class: "scroll" }, table);
}

/** A table's rows for a CSV file, with the figures as they are shown. */
export function csvRows(rows, columns) {
  const cell = (row, column) => {
    const text = column.text(row);
    const isNumber = text && typeof column.value(row) === "number" && !text.startsWith("<"); // as in "<0.001"
    return isNumber ? Number(text) : text;
  };
  const line = row => [row.type.level, row.type.code, row.type.detail, ...columns.map(column => cell(row, column))];
  return [["level", "code", "detail", ...columns.map(column => column.title)], ...rows.map(line)];
}
