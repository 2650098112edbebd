// Verdicts on the profile's marks, and the counts that follow them.
import { make } from "./dom.js";
import { data, examplesOf, markAt, writersOf } from "./profile-data.js";
import { Review } from "./review.js";

const dismissedMarks = new Set();
const shownMarks = new Set();
let judgedBefore = null; // the marks that had a verdict when the page was opened

/** The marks that may have a verdict. All marks are looked through only once, since there are tens of thousands. */
function marksInPlay() {
  judgedBefore ??= data.marks.map((_, number) => markAt(number)).filter(verdictOn);
  return [...new Set([...judgedBefore, ...shownMarks])];
}

export const review = new Review({
  rows: () => marksInPlay().flatMap(mark => mark.sheetRows),
  earlier: data.earlier,
  onChange: () => {
    followVerdicts();
    dispatchEvent(new Event("verdict"));
  },
});

/** "right", "wrong", or "" for none. An example of usage can't be judged. */
export const verdictOn = mark => (mark.sheetRows ? review.verdict(mark.sheetRows[0]) : "");

/** Confirm and Dismiss, for a mark that is about to be shown. */
export function verdictButtons(mark) {
  shownMarks.add(mark);
  return review.buttons(mark.sheetRows[0]);
}

/** Take a mark out of every count that it is in (-1), or put it back (1). */
function recount(mark, change) {
  if (mark.types[0].kind === "error") mark.group.errors += change;
  for (const type of mark.types) {
    const row = mark.group.rows.get(type);
    row.original ??= { count: row.count, documents: row.documents, writers: row.writers };
    row.count += change;
    type.total += change;
    // Documents and writers can be counted again only where the page has every occurrence.
    if (row.examples.length === row.original.count) {
      const kept = examplesOf(row).filter(example => !dismissedMarks.has(example));
      const documents = new Set(kept.map(({ place }) => place.id));
      row.documents = Math.min(documents.size, row.original.documents);
      row.writers = Math.min(writersOf(kept).size, row.original.writers);
    }
  }
}

/** Bring the counts into line with the verdicts, including those kept from an earlier visit. */
export function followVerdicts() {
  const judged = review.sheet();
  if (!judged.length) judgedBefore ??= [];
  for (const mark of marksInPlay()) {
    const isDismissed = verdictOn(mark) === "wrong";
    if (isDismissed === dismissedMarks.has(mark)) continue;
    if (isDismissed) dismissedMarks.add(mark);
    else dismissedMarks.delete(mark);
    recount(mark, isDismissed ? -1 : 1);
  }
  const status = judged.length ? [review.bar(), make("p", { class: "soft small" }, dismissalNote())] : [];
  document.getElementById("review").replaceChildren(...status);
}

/** What a page or a saved figure must say once marks have been dismissed in the browser. */
export function dismissalNote() {
  if (!dismissedMarks.size) return "";
  return (
    `Dismissed marks (${dismissedMarks.size}) are left out of counts and rates. Intervals, comparisons and tests ` +
    "still include them: to renew those, run errmine profile again with --review and the review sheet."
  );
}
