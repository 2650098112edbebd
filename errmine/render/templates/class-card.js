// The card that opens under a mark, by tap or by keyboard, to say what is wrong and what is right.
import { explanations, marksByName } from "./class-data.js";
import { actionButton, make } from "./dom.js";

const CARD_STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const CARD_VERDICTS = { c: "right", d: "wrong" };

export class MarkCard {
  #verdictButtons;
  #element = make("div", { class: "card", role: "dialog", "aria-label": "Mark", tabindex: -1 });
  #inReadingOrder = [...document.querySelectorAll(".essay mark")];
  #openAt = null; // the <mark> whose card is open

  /** `verdictButtons(mark)` gives the buttons that confirm and dismiss. A student's own page has none. */
  constructor(verdictButtons = () => []) {
    this.#verdictButtons = verdictButtons;
  }

  /** Make every mark a button that opens its card. */
  listen() {
    for (const element of this.#inReadingOrder) {
      element.tabIndex = 0;
      element.setAttribute("role", "button");
      element.setAttribute("aria-haspopup", "dialog");
      if (!element.textContent.trim()) element.setAttribute("aria-label", "gap");
    }
    document.body.classList.add("has-cards");
    document.addEventListener("click", event => this.#onClick(event));
    document.addEventListener("keydown", event => this.#onKey(event));
    addEventListener("resize", () => this.#openAt && this.#place());
  }

  /** Open the card of the mark with this name, and give it the focus. */
  open(name) {
    this.close();
    this.#openAt = document.getElementById(`mark-${name}`);
    const note = document.getElementById(`note-${name}`);
    const mark = marksByName.get(name);
    this.#element.replaceChildren(this.#advice(mark, note), this.#controls(mark));
    this.#element.setAttribute("aria-describedby", note.id);
    for (const element of [this.#openAt, note]) element.classList.add("current");

    this.#openAt.closest(".passage").append(this.#element);
    this.#place();
    this.#openAt.scrollIntoView({ block: "nearest" });
    this.#element.scrollIntoView({ block: "nearest" });
    this.#element.focus({ preventScroll: true });
  }

  close() {
    for (const element of this.#openAt?.closest(".passage").querySelectorAll(".current") ?? []) {
      element.classList.remove("current");
    }
    this.#element.remove();
    this.#openAt = null;
  }

  /** What the mark's note says, and the explanation of its type if the note lacks that. */
  #advice(mark, note) {
    const advice = note.querySelector(".says").cloneNode(true);
    const explanation = explanations[mark.type ?? mark.problem];
    if (!advice.textContent.includes(explanation)) advice.append(make("span", { class: "soft" }, explanation));
    return advice;
  }

  #controls(mark) {
    const moves = make("span", { class: "moves" },
      actionButton("‹", () => this.#step(-1), { "aria-label": "Previous mark" }),
      actionButton("›", () => this.#step(1), { "aria-label": "Next mark" }),
      actionButton("×", () => this.#leave(), { "aria-label": "Close" }));
    return make("div", { class: "card-controls" }, this.#verdictButtons(mark), moves);
  }

  /** Put the card under its mark, and never past the edge of its passage. */
  #place() {
    const passage = this.#element.parentElement.getBoundingClientRect();
    const mark = this.#openAt.getBoundingClientRect();
    const left = Math.min(mark.left - passage.left, passage.width - this.#element.offsetWidth);
    this.#element.style.left = `${Math.max(left, 0)}px`;
    this.#element.style.top = `${mark.bottom - passage.top + 6}px`;
  }

  /** Close the card, and give the focus back to its mark. */
  #leave() {
    this.#openAt.focus();
    this.close();
  }

  #step(by) {
    const next = this.#inReadingOrder[this.#inReadingOrder.indexOf(this.#openAt) + by];
    if (next) this.open(next.parentElement.dataset.mark);
  }

  #onClick(event) {
    if (event.composedPath().includes(this.#element)) return;
    const marked = event.target.closest(".passage [data-mark]");
    if (marked) this.open(marked.dataset.mark);
    else this.close();
  }

  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isInCard = this.#element.contains(event.target);
    if (event.target.matches(".essay mark") && ["Enter", " "].includes(event.key)) {
      this.open(event.target.parentElement.dataset.mark);
    } else if (this.#openAt && event.key === "Escape") {
      this.#leave();
    } else if (isInCard && event.key in CARD_STEPS) {
      this.#step(CARD_STEPS[event.key]);
    } else if (isInCard && event.key in CARD_VERDICTS) {
      this.#element.querySelector(`button[value=${CARD_VERDICTS[event.key]}]`)?.click();
    } else {
      return;
    }
    event.preventDefault();
  }
}
