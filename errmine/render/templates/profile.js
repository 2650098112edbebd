"use strict";
// Users' text only ever enters the page as text nodes, through `make`.
const data = JSON.parse(document.getElementById("data").textContent);
const types = data.types.map(([level, code, detail, label, isError]) => ({ level, code, detail, label, isError }));
const LEVELS = {
  code: "Codes", rollup: "Letter roll-ups", letters: "Letters", words: "Words", transfer: "Transfer hints",
  "function-word": "Function words", "pos-bigram": "Word-class pairs",
};
const ROWS_AT_ONCE = 60;
for (const group of data.groups) {
  group.title = group.name + (group.small ? " †" : "");
  group.rows = group.rows.map(([type, count, documents, writers, rate, low, high, share, baseline, ratio, q, lines]) =>
    ({ group, type: types[type], count, documents, writers, rate, low, high, share, baseline, ratio, q, lines }));
  group.rowOf = new Map(group.rows.map(row => [row.type, row]));
}

function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat());
  return element;
}

const isSure = row => row.q !== null && row.q < data.significant;
const fixed = (value, digits) => (value === null ? "" : value.toFixed(digits));
const sum = values => values.reduce((total, value) => total + value, 0);
const note = text => make("p", { class: "soft" }, text);
const linked = (text, rows, more = {}) => make("button", { onclick: () => showLines(rows), ...more }, text);

function showLines(rows) {
  const dialog = document.querySelector("dialog");
  const lines = rows.flatMap(row => row.lines.filter((_, at) => at % 3 === 0).map((sentence, at) => {
    const [source, text] = data.sentences[sentence];
    const letters = Array.from(text); // offsets count code points
    const [start, end] = row.lines.slice(3 * at + 1, 3 * at + 3);
    const part = (from, to) => letters.slice(from, to).join("");
    return make("tr", {}, make("td", {}, data.documents[source]),
      make("td", {}, part(0, start), make("mark", {}, part(start, end)), part(end)));
  }));
  dialog.replaceChildren(
    make("button", { class: "action", onclick: () => dialog.close() }, "Close"),
    make("h2", { id: "lines-title" }, `${rows.length > 1 ? "All groups" : rows[0].group.name}: ${rows[0].type.label}`),
    note(`${lines.length} of ${sum(rows.map(row => row.count))} occurrences`),
    make("table", { class: "wide" }, make("tbody", {}, lines)));
  dialog.showModal();
}

function levelMenu(onchange) {
  const present = Object.entries(LEVELS).filter(([level]) => types.some(type => type.level === level));
  return make("label", {}, "Level ", make("select", { onchange: event => onchange(event.target.value) },
    present.map(([value, name]) => make("option", { value }, name))));
}

function heatCell(row) {
  if (!row) return make("td", { class: "soft" }, "0");
  const strength = Math.min(Math.abs(row.ratio ?? 0) / 1.5, 1) * (isSure(row) ? 0.7 : 0.15);
  const colour = row.ratio > 0 ? "213 94 0" : "0 114 178";
  const arrow = isSure(row) ? (row.ratio > 0 ? "▲" : "▼") : "";
  const title = `${row.group.name}, ${row.type.label}: ${row.low} to ${row.high} per 1,000 words`;
  return make("td", { class: isSure(row) ? "sure" : "", style: `background: rgb(${colour} / ${strength})` },
    linked(fixed(row.rate, row.rate < 1 ? 2 : 1) + arrow, [row], { title }));
}

function heatMap(level) {
  const total = type => sum(data.groups.map(group => group.rowOf.get(type)?.count ?? 0));
  const shown = types.filter(type => type.level === level).map(type => [type, total(type)])
    .sort((a, b) => b[0].isError - a[0].isError || b[1] - a[1]).slice(0, 40);
  const families = [...new Set(data.groups.map(group => group.family))].map(family => {
    const members = data.groups.filter(group => group.family === family);
    return make("th", { class: "family", colspan: members.length }, members[0].name === family ? "" : family);
  });
  const names = data.groups.map((group, at) => make("th", { scope: "col" }, make("a", { href: `#${at}` }, group.title)));
  return make("table", { class: "grid wide", id: "heat-map" },
    make("thead", {}, make("tr", {}, make("td"), families), make("tr", {}, make("td"), names)),
    make("tbody", {}, shown.map(([type]) => make("tr", {}, make("th", { scope: "row" }, type.label),
      data.groups.map(group => heatCell(group.rowOf.get(type)))))));
}

function letterGrid(groups) {
  const rows = groups.flatMap(group => group.rows)
    .filter(row => row.count && row.type.level === "letters" && row.type.code === "spelling.substitution");
  if (!rows.length) return [];
  const [meant, written] = [0, 1].map(side => [...new Set(rows.map(row => row.type.detail.split(">")[side]))].sort());
  const cells = meant.map(a => written.map(b => rows.filter(row => row.type.detail === `${a}>${b}`)));
  const count = cell => sum(cell.map(row => row.count));
  const most = Math.max(...cells.flat().map(count));
  const draw = cell => (!cell.length ? make("td") :
    make("td", { style: `background: rgb(0 114 178 / ${0.08 + 0.55 * Math.sqrt(count(cell) / most)})` },
      linked(String(count(cell)), cell, { title: cell[0].type.label })));
  return [make("h2", {}, "Letter confusions"), note("The letter meant is down the side, and the one written along the top."),
    make("div", { class: "scroll" }, make("table", { class: "grid letters" },
      make("thead", {}, make("tr", {}, make("td"), written.map(letter => make("th", { scope: "col" }, letter)))),
      make("tbody", {}, meant.map((letter, at) => make("tr", {}, make("th", { scope: "row" }, letter), cells[at].map(draw))))))];
}

function intervalPlot(row, top) {
  const at = value => `${100 * value / top}%`;
  return make("span", { class: "interval", "aria-hidden": "true" },
    make("span", { class: "range", style: `left: ${at(row.low)}; width: ${at(row.high - row.low)}` }),
    row.baseline === null ? [] : make("span", { class: "baseline", style: `left: ${at(row.baseline)}` }),
    make("span", { class: "point", style: `left: ${at(row.rate)}` }));
}

const COLUMNS = [
  ["Type", row => row.type.label, row => row.type.label],
  ["Count", row => row.count, row => row.count],
  ["Documents", row => row.documents, row => row.documents],
  ["Writers", row => row.writers, row => row.writers],
  ["Per 1,000 words", row => row.rate, row => fixed(row.rate, 2)],
  ["95% interval", row => row.low, row => `${fixed(row.low, 2)}–${fixed(row.high, 2)}`],
  ["Comparison", row => row.baseline ?? -1, row => fixed(row.baseline, 2)],
  ["Share of errors", row => row.share ?? -1, row => (row.share === null ? "" : `${fixed(100 * row.share, 1)}%`)],
  ["Log ratio", row => row.ratio ?? 0, row => fixed(row.ratio, 2)],
  ["q", row => row.q ?? 2, row => (row.q !== null && row.q < 0.001 ? "<0.001" : fixed(row.q, 3))],
];

function ratesTable(rows, sortedBy, descending) {
  const body = make("tbody");
  let limit = ROWS_AT_ONCE;
  const more = make("button", { class: "action", onclick: () => { limit += 5 * ROWS_AT_ONCE; draw(); } }, "Show more");
  const heads = COLUMNS.map(([name], column) => make("th", { scope: "col" }, make("button", {
    onclick: () => { descending = column === sortedBy ? !descending : column > 0; sortedBy = column; draw(); },
  }, name)));
  function draw() {
    const key = COLUMNS[sortedBy][1];
    const shown = rows.sort((a, b) => ((key(a) > key(b)) - (key(a) < key(b))) * (descending ? -1 : 1)).slice(0, limit);
    const top = Math.max(...shown.map(row => Math.max(row.high, row.baseline ?? 0)));
    heads.forEach((head, at) => head.setAttribute("aria-sort", at !== sortedBy ? "none" : descending ? "descending" : "ascending"));
    // One tab stop a row is enough: every cell in it leads to the same lines.
    body.replaceChildren(...shown.map(row => make("tr", { class: isSure(row) ? "sure" : "" },
      COLUMNS.map(([, , text], column) => make("td", {}, linked(String(text(row)), [row], column ? { tabindex: -1 } : {}))),
      make("td", {}, intervalPlot(row, top)))));
    more.style.display = rows.length > limit ? "" : "none";
  }
  draw();
  return make("div", { class: "scroll" },
    make("table", { class: "wide rates" }, make("thead", {}, make("tr", {}, heads, make("td"))), body), more);
}

function withLevels(draw) {
  const holder = make("div", { class: "scroll" }, draw("code"));
  return [make("p", { class: "controls" }, levelMenu(level => holder.replaceChildren(draw(level)))), holder];
}

function overview() {
  return [make("h2", {}, "Errors per 1,000 words"),
    note(`Orange ▲ is more than the comparison and blue ▼ is less, where q < ${data.significant}. Pale cells may be chance.`),
    ...withLevels(heatMap), ...letterGrid(data.groups)];
}

function groupPage(group) {
  const sizes = ["documents", "writers", "words", "errors"].map(size => `${group[size].toLocaleString("en")} ${size}`);
  const distinctive = group.rows.filter(row => isSure(row) && row.ratio > 0 && row.type.isError);
  return [make("h2", {}, group.title), note(sizes.join(", ") + (group.small ? ". A small group: read with care." : ".")),
    make("h3", {}, "Distinctive errors"),
    distinctive.length ? ratesTable(distinctive, COLUMNS.length - 1, false) : note("None stands out."),
    make("h3", {}, "All rates"), note("The dot and line are the rate and its interval; the upright stroke is the comparison."),
    ...withLevels(level => ratesTable(group.rows.filter(row => row.type.level === level), 1, true)), ...letterGrid([group])];
}

function route() {
  const group = data.groups[location.hash.slice(1)];
  for (const link of document.querySelectorAll("nav a")) {
    if (link.hash === (group?.rows ? location.hash : "#overview")) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  document.querySelector("main").replaceChildren(...(group?.rows ? groupPage(group) : overview()));
}

document.querySelector("nav").append(make("a", { href: "#overview" }, "Overview"),
  ...data.groups.map((group, at) => make("a", { href: `#${at}` }, group.title)));
addEventListener("hashchange", route);
route();
