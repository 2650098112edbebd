// The dialog with the sentences behind a number, each with its correction and the buttons that judge it.
//
// An example is a mark from profile-data.js. One of usage has only its `place`, and so no `sheetRows`.
import { downloadCsv } from "./csv.js";
import { actionButton, counted, make } from "./dom.js";
import { navigate } from "./profile-address.js";
import { examplesOf, groupNamed, groups, rowOf, sum, typeKeyed, writersOf } from "./profile-data.js";
import { review, verdictButtons, verdictOn } from "./profile-review.js";

const MOST_SENTENCES = 300; // from several groups at once
const SENTENCE_COLUMNS = [
  "id", "start", "end", "left", "match", "right", "code", "detail", "suggestion", "l1", "author",
];
const dialog = document.querySelector("dialog");
let showVerdicts = () => {}; // brings the sentences that are open up to date

const closeSentences = () => navigate({ open: "", in: "" });
dialog.addEventListener("cancel", event => {
  event.preventDefault();
  closeSentences();
});
addEventListener("verdict", () => showVerdicts());

function correction({ suggestion, sheetRows }) {
  if (!sheetRows) return [];
  if (suggestion) return make("ins", {}, suggestion);
  return make("ins", { class: "no-correction" }, suggestion === null ? "(no correction)" : "(delete)");
}

/** The class that colours a mark. Usage is no error, so it looks like a style note. */
function markClass({ sheetRows }) {
  if (!sheetRows) return "style";
  const [family] = sheetRows[0].code.split(".");
  return ["spelling", "style"].includes(family) ? family : "grammar";
}

/** One example. Its group is named only if it is given. */
function sentenceItem(example, group) {
  const { id, left, match, right } = example.place;
  const mark = make("mark", { class: markClass(example) });
  if (match) mark.append(example.suggestion === "" ? make("del", {}, match) : match);
  return make("li", {},
    make("span", { class: "soft small" }, group ? `${group.name}: ${id}` : id),
    make("span", {}, left, mark, correction(example), right),
    example.sheetRows ? verdictButtons(example) : []);
}

/** Download the examples as a review sheet. */
function saveSentences(examples) {
  const linesOf = example => {
    const rows = example.sheetRows ?? [example.place];
    return rows.map(row => [...SENTENCE_COLUMNS.map(name => row[name]), verdictOn(example)]);
  };
  downloadCsv("sentences.csv", [[...SENTENCE_COLUMNS, "verdict"], ...examples.flatMap(linesOf)]);
}

function sampleSummary(rows, examples) {
  const kept = examples.filter(example => verdictOn(example) !== "wrong");
  const total = sum(rows.map(row => row.count));
  const sample = kept.length < total ? `A sample of ${kept.length} of ` : "";
  const writers = counted(writersOf(kept).size, "writer");
  const dismissed = kept.length < examples.length ? `; ${examples.length - kept.length} more dismissed` : "";
  const key = examples[0]?.sheetRows ? " A correction follows its mark." : "";
  return `${sample}${counted(total, "occurrence")}, from ${writers}${dismissed}.${key}`;
}

/** Whose sentences to show: the group named by `in`, or else those on view, or else all. */
function groupsToQuote(view) {
  if (groupNamed(view.in)) return [groupNamed(view.in)];
  const onView = [view.group, view.with].map(groupNamed).filter(Boolean);
  return onView.length ? onView : groups;
}

function dialogHeading(type, quotedGroups, examples) {
  const whose = quotedGroups.length > 2 ? "All groups" : quotedGroups.map(group => group.name).join(" and ");
  const buttons = make("span", { class: "downloads" },
    actionButton("Download CSV", () => saveSentences(examples)),
    actionButton("Close", closeSentences, { autofocus: "" }));
  return make("div", { class: "heading" }, make("h2", { id: "sentences-title" }, `${whose}: ${type.label}`), buttons);
}

/** Open the sentences that a view names, or close those that are open. */
export function showSentences(view) {
  const type = view.open && typeKeyed(view.open);
  if (!type) {
    dialog.close();
    return;
  }
  const quotedGroups = groupsToQuote(view);
  const rows = quotedGroups.map(group => rowOf(group, type)).filter(row => row.examples.length);
  const examples = [];
  const items = [];
  for (const row of rows) {
    for (const example of examplesOf(row).slice(0, Math.ceil(MOST_SENTENCES / rows.length))) {
      examples.push(example);
      items.push(sentenceItem(example, quotedGroups.length > 1 ? row.group : null));
    }
  }
  const summary = make("p", { class: "soft", role: "status" });
  showVerdicts = () => {
    summary.textContent = sampleSummary(rows, examples);
    items.forEach((item, at) => item.setAttribute("class", verdictOn(examples[at])));
  };
  showVerdicts();

  const reviewBar = type.kind === "usage" ? [] : review.bar();
  const header = make("header", {}, dialogHeading(type, quotedGroups, examples), summary, reviewBar);
  dialog.replaceChildren(header, make("ul", { class: "sentences" }, items));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}
