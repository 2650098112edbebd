// One group: its distinctive errors, and all its rates with their intervals.
import { counted, make } from "./dom.js";
import { addressOf, sentencesAddress } from "./profile-address.js";
import { data, fixed, groups, headingOf, measured, types, unitOf, valueOf } from "./profile-data.js";
import { intervalDrawing } from "./profile-figures.js";
import { headed } from "./profile-headings.js";
import { letterGrid } from "./profile-letters.js";
import { byKind, levelOf, nothingFound, typesOf } from "./profile-search.js";
import {
  TYPE_COLUMN, csvRows, firstRows, sortableTable, sortedRows, tableColumn, testColumns,
} from "./profile-tables.js";

const capitalised = text => text[0].toUpperCase() + text.slice(1);

function rateColumns(group, kind) {
  const own = [
    TYPE_COLUMN,
    tableColumn("count", "Count", row => row.count),
    tableColumn("documents", "Documents", row => row.documents),
    tableColumn("writers", "Writers", row => row.writers),
    tableColumn("rate", capitalised(unitOf(kind)), valueOf, { format: fixed }),
    tableColumn("low", "95% low", row => row.low, { format: fixed }),
    tableColumn("high", "95% high", row => row.high, { format: fixed }),
  ];
  if (!group.against) return own;
  const comparisonTitle = capitalised(group.against) + (data.control ? ", adjusted" : "");
  return [
    ...own,
    tableColumn("comparison", comparisonTitle, row => row.baseline, { format: fixed }),
    ...testColumns("Log ratio", "Contrast", row => (row.ratio > 0 ? "▲ more" : "▼ less")),
  ];
}

/** The small plot at the end of a row, on a scale from 0 to `most`. */
function intervalPlot(row, most) {
  const percent = value => `${(100 * value) / most}%`;
  return make("span", { class: "interval", "aria-hidden": "true" },
    make("span", { class: "range", style: `left: ${percent(row.low)}; width: ${percent(row.high - row.low)}` }),
    row.baseline === null ? [] : make("span", { class: "baseline", style: `left: ${percent(row.baseline)}` }),
    make("span", { class: "point", style: `left: ${percent(valueOf(row))}` }));
}

/** A heading and a table of these rows. */
function ratesSection(view, group, { id, title, caption, kind, rows, footer }) {
  const columns = rateColumns(group, kind);
  const sorted = sortedRows(rows, columns, view);
  const [shown, restNote] = firstRows(sorted, view);
  const most = shown.reduce((top, row) => Math.max(top, valueOf(row), row.high, row.baseline), 0) || 1;

  const strokeKey = group.against ? `; the upright stroke is ${group.against}` : "";
  const key = `The dot and line are the figure and its interval${strokeKey}.`;
  const boldKey = group.against ? `Bold: q < ${data.significant}. ${data.comparison}` : "";
  const plotted = row => Object.assign({ label: row.type.label, value: valueOf(row) }, row);
  const heading = headed({
    tag: "h3",
    title,
    caption: `${caption} ${key}`,
    fullTitle: `${group.name}: ${title}`,
    fullCaption: `${key} ${boldKey}`,
    csv: () => csvRows(sorted, columns),
    drawing: () => intervalDrawing(shown.map(plotted), unitOf(kind)),
  });
  const linkOf = row => sentencesAddress(view, row.type, [group]);
  const table = sortableTable({ id, rows: shown, columns, view, linkOf, plot: row => intervalPlot(row, most), footer });
  return [...heading, table, ...restNote];
}

function distinctiveSection(view, group) {
  const title = "Distinctive errors";
  const rows = group.strongest.map(number => group.rows.get(types[number]));
  if (!rows.length) {
    return [make("h3", {}, title), make("p", { class: "soft" }, `None stands out from ${group.against}.`)];
  }
  const caption =
    `What this group does more or less than ${group.against} (q < ${data.significant}), surest first. ` +
    "Where several rows count the same errors, only the surest is here.";
  return ratesSection(view, group, { id: "distinctive", title, caption, kind: "error", rows });
}

function comparisonSentence(group) {
  if (groups.length === 1) return "";
  if (group.against) return `Compared with ${group.against}${data.control && `, within each ${data.control}`}.`;
  if (group.isReference) return "This is a reference group, which others are compared with.";
  return "It was not compared with any group.";
}

function groupSummary(group) {
  const sizes = ["document", "writer", "word", "error"].map(noun => counted(group[`${noun}s`], noun)).join(", ");
  return `${sizes}. ${comparisonSentence(group)}${group.isSmall ? " A small group: read with care." : ""}`;
}

/** The elements of one group's view. */
export function groupPage(view, group) {
  const found = typesOf(view).filter(type => group.rows.has(type) && (!view.only || group.rows.get(type).isSure));
  const showsCodes = levelOf(view) === "code" && !view.search;
  const total = ["All errors", String(group.errors), "", "", fixed(measured(group.errors, group, "error"))];
  const tables = byKind(view, found).flatMap(([kind, typesOfKind]) => {
    const rows = typesOfKind.map(type => group.rows.get(type));
    if (!view.search) rows.sort((a, b) => b.count - a.count);
    const footer = kind === "error" && showsCodes && !view.only ? total : [];
    return ratesSection(view, group, { id: `rates-${kind}`, title: headingOf(kind), caption: "", kind, rows, footer });
  });
  const searchAll = make("a", { href: addressOf(view, { group: "", sort: "", order: "" }) }, "Search all groups");
  return [
    make("h2", {}, group.title),
    make("p", { class: "soft" }, groupSummary(group), " ", view.search && groups.length > 1 ? searchAll : []),
    ...(group.against && showsCodes ? distinctiveSection(view, group) : []),
    ...(tables.length ? tables : [nothingFound(view)]),
    ...letterGrid(view, [group]),
  ];
}
