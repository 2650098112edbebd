// The user's verdicts on marks: kept in the browser, and downloaded as a sheet for `--review`.
//
// A row is what the sheet says of one finding:
// { id, l1, author, ...other labels, start, end, left, match, right, code, detail, suggestion }.
// A verdict is "right", "wrong", or "" for none. Errors on one span, such as a word's two slips, share theirs.
import { downloadCsv } from "./csv.js";
import { actionButton, make } from "./dom.js";

const KEY_PREFIX = "errmine-review:";
const CONTEXT_LETTERS = 30;
const SHEET_COLUMNS = ["id", "start", "end", "left", "match", "right", "code", "detail", "suggestion", "verdict"];

/** 64 bits from two 32-bit multiplicative hashes, as text. The browser's own hashes are asynchronous. */
function shortHash(text) {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ text.charCodeAt(at), 0x5bd1e995) ^ (high >>> 15);
  }
  return `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
}

/** The key that a mark's verdict is stored under. It is a hash, as any page opened from disk can read the storage. */
function storageKey(row) {
  const note = row.code?.startsWith("style.") ? row.code : "";
  const [left, match, right] = [row.left, row.match, row.right].map(cell => (cell ?? "").replace(/[^a-z]/gi, ""));
  const nearby = left.slice(-CONTEXT_LETTERS) + match + right.slice(0, CONTEXT_LETTERS);
  return KEY_PREFIX + shortHash([row.id, row.start, row.end, note, nearby].join("\n"));
}

export class Review {
  #allRows;
  #onChange;
  #earlierRows;
  #earlier; // verdicts by storage key, from the sheets
  #decided = new Map(); // and from this browser, which take precedence
  #isStored = true;
  #bars = [];
  #rowOfButtons = new WeakMap();

  /**
   * `rows()` lists every row that the page can show. `earlier` has the rows, with their `verdict`, of the sheets that
   * the page was made with, which a new sheet repeats. `onChange(row)` is called after each decision.
   */
  constructor({ rows, earlier = [], onChange = () => {} }) {
    this.#allRows = rows;
    this.#onChange = onChange;
    this.#earlierRows = earlier;
    this.#earlier = new Map(earlier.map(row => [storageKey(row), row.verdict]));
    try {
      const stored = Object.entries(localStorage);
      this.#decided = new Map(stored.filter(([key]) => key.startsWith(KEY_PREFIX)));
    } catch {
      this.#isStored = false; // a browser may forbid storage
    }
  }

  /** "right", "wrong", or "" for none. */
  verdict(row) {
    if (!this.#decided.size && !this.#earlier.size) return "";
    const key = storageKey(row);
    return this.#decided.get(key) ?? this.#earlier.get(key) ?? "";
  }

  /** Give a verdict, or take it back if the row has it already. */
  toggle(row, verdict) {
    const key = storageKey(row);
    this.#decided.set(key, this.verdict(row) === verdict ? "" : verdict);
    try {
      localStorage.setItem(key, this.#decided.get(key));
    } catch {
      this.#isStored = false;
    }
    for (const buttons of document.querySelectorAll(".verdicts")) this.#showVerdict(buttons);
    this.#bars = this.#bars.filter(bar => bar.isConnected);
    for (const bar of this.#bars) this.#showProgress(bar);
    this.#onChange(row);
  }

  /** The rows that have a verdict, each with it: earlier ones that are not on the page, then those that are. */
  sheet() {
    if (!this.#decided.size && !this.#earlier.size) return [];
    const onPage = [...this.#allRows()];
    const keys = new Set(onPage.map(storageKey));
    const judged = onPage.filter(row => this.verdict(row));
    const offPage = this.#earlierRows.filter(row => !keys.has(storageKey(row)));
    return [...offPage, ...judged.map(row => Object.assign({}, row, { verdict: this.verdict(row) }))];
  }

  /** Save the sheet as review.csv. */
  download() {
    const rows = this.sheet();
    const columns = [...new Set([...SHEET_COLUMNS, "l1", "author", ...rows.flatMap(row => Object.keys(row))])];
    downloadCsv("review.csv", [columns, ...rows.map(row => columns.map(column => row[column]))]);
  }

  /** Confirm and Dismiss, for one row. Pressing one again takes the verdict back. */
  buttons(row) {
    const button = (verdict, name) => actionButton(name, () => this.toggle(row, verdict), { value: verdict });
    const buttons = make("span", { class: "verdicts" }, button("right", "Confirm"), button("wrong", "Dismiss"));
    this.#rowOfButtons.set(buttons, row);
    this.#showVerdict(buttons);
    return buttons;
  }

  /** How many marks have been judged, and the button that downloads the sheet. */
  bar() {
    const save = actionButton("Download review sheet", () => this.download());
    const bar = make("div", { class: "review-bar" }, make("span", { class: "soft", role: "status" }), save);
    this.#bars.push(bar);
    this.#showProgress(bar);
    return bar;
  }

  #showVerdict(buttons) {
    const verdict = this.verdict(this.#rowOfButtons.get(buttons));
    for (const button of buttons.children) button.setAttribute("aria-pressed", button.value === verdict);
  }

  #showProgress(bar) {
    const byMark = new Map(this.sheet().map(row => [storageKey(row), row.verdict])); // two slips are one mark
    const verdicts = [...byMark.values()];
    const dismissed = verdicts.filter(verdict => verdict === "wrong").length;
    const warning = this.#isStored ? "" : ". This browser will not keep them: download the sheet before you leave";
    const [progress, save] = bar.children;
    progress.textContent = `${verdicts.length - dismissed} confirmed, ${dismissed} dismissed${warning}`;
    save.disabled = !verdicts.length;
  }
}
