// One group: its distinctive errors, and all its rates with their intervals.
import { counted, make } from "./dom.js";
import { addressOf, sentencesAddress } from "./profile-address.js";
import { data, fixed, groups, headingOf, measured, shownQ, types, unitOf, valueOf } from "./profile-data.js";
import { headed, intervalDrawing } from "./profile-figures.js";
import { letterGrid } from "./profile-letters.js";
import { byKind, levelOf, nothingFound, typesOf } from "./profile-search.js";
import { TYPE_COLUMN, csvRows, figureColumn, firstRows, sortableTable, sortedRows } from "./profile-tables.js";

const capitalised = text => text[0].toUpperCase() + text.slice(1);
const directionOf = row => (row.isSure ? (row.ratio > 0 ? "▲ more" : "▼ less") : "");

function rateColumns(group, kind) {
  const own = [
    TYPE_COLUMN,
    figureColumn("count", "Count", row => row.count),
    figureColumn("documents", "Documents", row => row.documents),
    figureColumn("writers", "Writers", row => row.writers),
    figureColumn("rate", capitalised(unitOf(kind)), valueOf, fixed),
    figureColumn("low", "95% low", row => row.low, fixed),
    figureColumn("high", "95% high", row => row.high, fixed),
  ];
  const compared = () => [
    figureColumn(
      "comparison",
      capitalised(group.against) + (data.control ? ", adjusted" : ""),
      row => row.baseline,
      fixed,
    ),
    figureColumn(
      "ratio",
      "Log ratio",
      row => row.ratio,
      ratio => fixed(ratio, 2),
    ),
    figureColumn("q", "q", row => row.q, shownQ, true),
    figureColumn(
      "contrast",
      "Contrast",
      row => directionOf(row) || null,
      text => text ?? "",
      true,
    ),
  ];
  return group.against ? [...own, ...compared()] : own;
}

function intervalPlot(row, most) {
  const at = value => `${(100 * value) / most}%`;
  return make(
    "span",
    { class: "interval", "aria-hidden": "true" },
    make("span", { class: "range", style: `left: ${at(row.low)}; width: ${at(row.high - row.low)}` }),
    row.baseline === null ? [] : make("span", { class: "baseline", style: `left: ${at(row.baseline)}` }),
    make("span", { class: "point", style: `left: ${at(valueOf(row))}` }),
  );
}

function ratesSection(view, group, { id, title, caption, kind, rows, footer }) {
  const columns = rateColumns(group, kind);
  const sorted = sortedRows(rows, columns, view);
  const [shown, rest] = firstRows(sorted, view);
  const most = shown.reduce((top, row) => Math.max(top, valueOf(row), row.high, row.baseline), 0) || 1;
  const key = `The dot and line are the figure and its interval${group.against ? `; the upright stroke is ${group.against}` : ""}.`;
  const plotted = row => Object.assign({ label: row.type.label, value: valueOf(row) }, row);
  const heading = headed({
    tag: "h3",
    title,
    caption: `${caption} ${key}`,
    fullTitle: `${group.name}: ${title}`,
    fullCaption: `${key} ${group.against ? `Bold: q < ${data.significant}. ${data.comparison}` : ""}`,
    csv: () => csvRows(sorted, columns),
    drawing: () => intervalDrawing(shown.map(plotted), unitOf(kind)),
  });
  const linkOf = row => sentencesAddress(view, row.type, [group]);
  return [
    ...heading,
    sortableTable({ id, rows: shown, columns, view, linkOf, plot: row => intervalPlot(row, most), footer }),
    ...rest,
  ];
}

function distinctiveSection(view, group) {
  const title = "Distinctive errors";
  const rows = group.strongest.map(number => group.rows.get(types[number]));
  if (!rows.length)
    return [make("h3", {}, title), make("p", { class: "soft" }, `None stands out from ${group.against}.`)];
  const caption =
    `What this group does more or less than ${group.against} (q < ${data.significant}), surest first. ` +
    "Where several rows count the same errors, only the surest is here.";
  return ratesSection(view, group, { id: "distinctive", title, caption, kind: "error", rows });
}

function groupSummary(group) {
  const sizes = ["document", "writer", "word", "error"].map(noun => counted(group[`${noun}s`], noun)).join(", ");
  const role = group.isReference
    ? "This is a reference group, which others are compared with."
    : "It was not compared with any group.";
  const comparison = group.against
    ? `Compared with ${group.against}${data.control && `, within each ${data.control}`}.`
    : role;
  return `${sizes}. ${groups.length > 1 ? comparison : ""}${group.isSmall ? " A small group: read with care." : ""}`;
}

export function groupPage(view, group) {
  const found = typesOf(view).filter(type => group.rows.has(type) && (!view.only || group.rows.get(type).isSure));
  const isOpening = levelOf(view) === "code" && !view.search;
  const total = ["All errors", String(group.errors), "", "", fixed(measured(group.errors, group, "error"))];
  const tables = byKind(view, found).flatMap(([kind, own]) => {
    const rows = own.map(type => group.rows.get(type));
    if (!view.search) rows.sort((a, b) => b.count - a.count);
    const footer = kind === "error" && isOpening && !view.only ? total : [];
    return ratesSection(view, group, { id: `rates-${kind}`, title: headingOf(kind), caption: "", kind, rows, footer });
  });
  const everywhere = make("a", { href: addressOf(view, { group: "", sort: "", order: "" }) }, "Search all groups");
  return [
    make("h2", {}, group.title),
    make("p", { class: "soft" }, groupSummary(group), " ", view.search && groups.length > 1 ? everywhere : []),
    ...(group.against && isOpening ? distinctiveSection(view, group) : []),
    ...(tables.length ? tables : [nothingFound(view)]),
    ...letterGrid(view, [group]),
  ];
}
