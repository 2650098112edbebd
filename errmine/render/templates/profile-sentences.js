// The sentences behind a number, each with its correction and the buttons that judge it.
import { downloadCsv } from "./csv.js";
import { counted, make } from "./dom.js";
import { navigate } from "./profile-address.js";
import { examplesOf, groupNamed, groups, rowOf, sum, typeKeyed } from "./profile-data.js";
import { review, verdictButtons, verdictOn } from "./profile-review.js";

const MOST_SENTENCES = 300; // from several groups at once
const SENTENCE_COLUMNS = [
  "id",
  "start",
  "end",
  "left",
  "match",
  "right",
  "code",
  "detail",
  "suggestion",
  "l1",
  "author",
];
const dialog = document.querySelector("dialog");

const closeSentences = () => navigate({ open: "", in: "" });
dialog.addEventListener("cancel", event => {
  event.preventDefault();
  closeSentences();
});

function correction({ suggestion, sheetRows }) {
  if (!sheetRows) return [];
  if (suggestion === null) return make("ins", { class: "no-correction" }, "(no correction)");
  return suggestion ? make("ins", {}, suggestion) : make("ins", { class: "no-correction" }, "(delete)");
}

function sentenceItem(example, withGroup) {
  const { id, left, match, right } = example.place;
  const family = example.sheetRows ? (example.sheetRows[0].code.match(/^(spelling|style)\./)?.[1] ?? "grammar") : "style";
  const written = example.suggestion === "" && match ? [make("del", {}, match)] : match ? [match] : [];
  return make(
    "li",
    {},
    make("span", { class: "soft small" }, withGroup ? `${withGroup.name}: ${id}` : id),
    make("span", {}, left, make("mark", { class: family }, written), correction(example), right),
    example.sheetRows ? verdictButtons(example) : [],
  );
}

function saveSentences(examples) {
  const rows = examples.flatMap(example =>
    (example.sheetRows ?? [example.place]).map(row => [...SENTENCE_COLUMNS.map(name => row[name]), verdictOn(example)]),
  );
  downloadCsv("sentences.csv", [[...SENTENCE_COLUMNS, "verdict"], ...rows]);
}

function sampleSummary(rows, examples) {
  const kept = examples.filter(example => verdictOn(example) !== "wrong");
  const total = sum(rows.map(row => row.count));
  const writers = counted(new Set(kept.map(({ place }) => place.author || place.id)).size, "writer");
  const size =
    kept.length < total
      ? `A sample of ${kept.length} of ${counted(total, "occurrence")}`
      : counted(total, "occurrence");
  const dismissed = kept.length < examples.length ? `; ${examples.length - kept.length} more dismissed` : "";
  return `${size}, from ${writers}${dismissed}.${examples[0]?.sheetRows ? " A correction follows its mark." : ""}`;
}

let showVerdicts = () => {};
addEventListener("verdict", () => showVerdicts());

/** Open the sentences that a view names, or close those that are open. */
export function showSentences(view) {
  const type = view.open && typeKeyed(view.open);
  if (!type) {
    dialog.close();
    return;
  }
  const pair = [view.group, view.with].map(groupNamed).filter(Boolean);
  const shown = groupNamed(view.in) ? [groupNamed(view.in)] : pair.length ? pair : groups;
  const rows = shown.map(group => rowOf(group, type)).filter(row => row.examples.length);
  const samples = rows.map(row => examplesOf(row).slice(0, Math.ceil(MOST_SENTENCES / rows.length)));
  const examples = samples.flat();
  const items = samples.flatMap((sample, at) =>
    sample.map(one => sentenceItem(one, shown.length > 1 && rows[at].group)),
  );
  const summary = make("p", { class: "soft", role: "status" });
  showVerdicts = () => {
    summary.textContent = sampleSummary(rows, examples);
    items.forEach((item, at) => item.setAttribute("class", verdictOn(examples[at])));
  };
  showVerdicts();

  const whose = shown.length > 2 ? "All groups" : shown.map(group => group.name).join(" and ");
  dialog.replaceChildren(
    make(
      "header",
      {},
      make(
        "div",
        { class: "heading" },
        make("h2", { id: "sentences-title" }, `${whose}: ${type.label}`),
        make(
          "span",
          { class: "downloads" },
          make("button", { class: "action", onclick: () => saveSentences(examples) }, "Download CSV"),
          make("button", { class: "action", autofocus: "", onclick: closeSentences }, "Close"),
        ),
      ),
      summary,
      type.kind === "usage" ? [] : review.bar(),
    ),
    make("ul", { class: "sentences" }, items),
  );
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
}
