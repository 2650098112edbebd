// Tables of types that sort by any column, and the note that says when not all rows are shown.
import { make } from "./dom.js";
import { addressOf } from "./profile-address.js";

const ROWS_AT_ONCE = 200;

/** The first `room` items, or all if the view asks, and a note on the rest. No row is ever left out silently. */
export function firstRows(items, view, room = ROWS_AT_ONCE) {
  if (view.rows === "all" || items.length <= room) return [items, []];
  const link = make("a", { class: "screen-only", href: addressOf(view, { rows: "all" }) }, "Show all");
  const text = `These are the first ${room} of ${items.length.toLocaleString("en")} rows; the CSV has all. `;
  return [items.slice(0, room), [make("p", { class: "soft" }, text, link)]];
}

/**
 * A column is { name, title, value(row), text(row), up }: `name` is for the address and the CSV, and `up` says that
 * it sorts from the least at first. Rows without a value come last either way.
 */
export function sortedRows(rows, columns, view) {
  const column = columns.find(({ name }) => name === view.sort);
  if (!column) return rows;
  const sign = view.order === "up" ? 1 : -1;
  const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b) : a - b);
  const keyed = rows.map(row => [column.value(row), row]);
  const known = keyed.filter(([key]) => key !== null).sort(([a], [b]) => sign * compare(a, b));
  return [...known, ...keyed.filter(([key]) => key === null)].map(([, row]) => row);
}

function headerCell({ name, title, up }, view, tableId) {
  const isSorted = view.sort === name;
  const order = (isSorted ? view.order !== "up" : up) ? "up" : "down";
  const state = isSorted ? (view.order === "up" ? "ascending" : "descending") : "none";
  const link = make("a", { id: `${tableId}-${name}`, href: addressOf(view, { sort: name, order }) }, title);
  return make("th", { scope: "col", "aria-sort": state }, link);
}

/** `linkOf(row, column)` is where a cell leads. `plot(row)` fills a last column, and `footer` a last row. */
export function sortableTable({ id, rows, columns, view, linkOf, plot, footer = [] }) {
  const cell = (row, column, at) => {
    // One tab stop is enough for the cells of a row that lead to the same sentences.
    const href = linkOf(row, column);
    const isRepeat = at > 0 && href === linkOf(row, columns[at - 1]);
    const link = make("a", isRepeat ? { href, tabindex: -1 } : { href }, column.text(row));
    return at ? make("td", {}, link) : make("th", { scope: "row" }, link);
  };
  const line = row =>
    make(
      "tr",
      { class: row.isSure ? "sure" : "" },
      columns.map((column, at) => cell(row, column, at)),
      plot ? make("td", {}, plot(row)) : [],
    );
  const body = make("tbody");
  for (const row of rows) body.append(line(row));
  return make(
    "div",
    { class: "scroll" },
    make(
      "table",
      { id, class: "wide rates" },
      make(
        "thead",
        {},
        make(
          "tr",
          {},
          columns.map(column => headerCell(column, view, id)),
          plot ? make("td") : [],
        ),
      ),
      body,
      footer.length
        ? make(
            "tfoot",
            {},
            make(
              "tr",
              {},
              footer.map((text, at) => make(at ? "td" : "th", {}, text)),
            ),
          )
        : [],
    ),
  );
}

/** A column of figures. */
export const figureColumn = (name, title, value, format = String, up = false) => ({
  name,
  title,
  value,
  text: row => format(value(row)),
  up,
});

export const TYPE_COLUMN = figureColumn("type", "Type", row => row.type.label, String, true);

/** A table's rows for a CSV file, with the figures as they are shown. */
export function csvRows(rows, columns) {
  const cell = (row, column) => {
    const text = column.text(row);
    return text && typeof column.value(row) === "number" && !text.startsWith("<") ? Number(text) : text;
  };
  const line = row => [row.type.level, row.type.code, row.type.detail, ...columns.map(column => cell(row, column))];
  return [["level", "code", "detail", ...columns.map(column => column.title)], ...rows.map(line)];
}
