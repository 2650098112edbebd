// The table of the class's problems. A row opens into its types, or into its sentences.
import { allEssays, explanations, isError, ranked, sheetRows, students, tally } from "./class-data.js";
import { headedTable, markedSentence, meter } from "./class-parts.js";
import { counted, make } from "./dom.js";

const SENTENCES_AT_FIRST = 25;
const SHOW_MORE_FACTOR = 4; // each press of the button shows this many times as many
const PROBLEM_HEADINGS = [["Problem"], ["Students"], ["", "roomy"], ["Times"], ["What it means", "left roomy"]];

export class ProblemTable {
  #review;
  #recounts = []; // for each row, a function that updates its numbers

  /** Without a `review`, the table is for paper: its types are shown, and nothing opens. */
  constructor(review = null) {
    this.#review = review;
    const errors = allEssays.flatMap(essay => essay.marks).filter(isError);
    const rows = this.#groups(errors, "problem").flatMap(problem => this.#problemRows(problem));
    if (rows.length) this.element = headedTable("problems", PROBLEM_HEADINGS, rows);
    else this.element = make("p", {}, "No errors were found.");
    this.recount();
  }

  /** Bring the numbers up to date. Rows keep their places, so that none moves from under the reader. */
  recount() {
    for (const recount of this.#recounts) recount();
  }

  /** On paper, a group whose every mark was dismissed is left out. */
  #groups(marks, field) {
    return ranked(marks, field, "students").filter(group => this.#review || group.times);
  }

  /** A problem's own row, and those that it opens into. */
  #problemRows(problem) {
    if (!problem.marks[0].type) return this.#rowAndSentences(problem, "problem");
    const types = this.#groups(problem.marks, "type").map(type => this.#rowAndSentences(type, "type"));
    const showTypes = isOpen => {
      for (const [row, sentences] of types) {
        row.hidden = !isOpen;
        sentences.hidden = !isOpen || row.querySelector("button")?.getAttribute("aria-expanded") !== "true";
      }
    };
    showTypes(!this.#review);
    return [this.#countsRow(problem, "problem", showTypes), ...types.flat()];
  }

  #rowAndSentences(group, className) {
    const cell = make("td", { colspan: PROBLEM_HEADINGS.length });
    const sentences = make("tr", { class: "opened", hidden: "" }, cell);
    const showSentences = isOpen => {
      if (!cell.hasChildNodes()) cell.append(...this.#sentenceList(group.marks));
      sentences.hidden = !isOpen;
    };
    return [this.#countsRow(group, className, showSentences), sentences];
  }

  /** A group's name and numbers. A click calls `onToggle(isOpen)`. */
  #countsRow(group, className, onToggle) {
    const name = this.#review ? make("button", { class: "opener", "aria-expanded": "false" }, group.name) : group.name;
    const [affected, share, times] = [make("td"), make("td", { class: "roomy" }), make("td")];
    const meaning = make("td", { class: "left soft roomy" }, explanations[group.name]);
    const row = make("tr", { class: className }, make("th", { scope: "row" }, name), affected, share, times, meaning);
    row.addEventListener("click", () => {
      const isOpen = name.getAttribute("aria-expanded") !== "true";
      name.setAttribute("aria-expanded", isOpen);
      onToggle(isOpen);
    });
    this.#recounts.push(() => {
      const counts = tally(group.marks);
      affected.textContent = counts.students.toLocaleString("en");
      times.textContent = counts.times.toLocaleString("en");
      share.replaceChildren(meter(counts.students / students.length));
    });
    return row;
  }

  #sentenceList(marks) {
    const list = make("ul", { class: "sentences" });
    const more = make("button", { class: "action" });
    const showMore = () => {
      const shown = list.children.length;
      const next = marks.slice(shown, shown ? SHOW_MORE_FACTOR * shown : SENTENCES_AT_FIRST);
      list.append(...next.map(mark => this.#sentenceItem(mark)));
      more.textContent = `Show more (${counted(marks.length - list.children.length, "sentence")} left)`;
      more.hidden = list.children.length === marks.length;
    };
    more.addEventListener("click", showMore);
    showMore();
    return [list, more];
  }

  #sentenceItem(mark) {
    const source = make("a", { href: `#mark-${mark.name}`, title: mark.essay.title }, mark.essay.student.name);
    const buttons = this.#review.buttons(sheetRows(mark)[0]);
    return make("li", { "data-mark": mark.name, "data-verdict": mark.verdict }, source, markedSentence(mark), buttons);
  }
}
