// Small things that the class's tables and a student's overview are both made of.
import { make, makeTable } from "./dom.js";

/** A mark in its sentence, followed by its correction. */
export function markedSentence(mark) {
  const marked = make("mark", { class: mark.correction === "" ? `${mark.kind} deleted` : mark.kind }, mark.match);
  let correction = [];
  if (mark.correction) {
    correction = make("ins", { class: "correction" }, mark.correction);
  } else if (mark.lacksCorrection || mark.correction === "") {
    correction = make("span", { class: "aside" }, mark.lacksCorrection ? "no correction" : "delete");
  }
  return make("span", { class: "sentence" }, mark.left, marked, correction, mark.right);
}

/** A bar that fills this share of its track. */
export function meter(share) {
  const bar = make("span", { class: "bar", style: `width: ${100 * share}%` });
  return make("span", { class: "meter", "aria-hidden": "true" }, bar);
}

/** A table with a row of headings, each a pair of its text and its class. */
export function headedTable(className, headings, rows) {
  const cells = headings.map(([text, name = ""]) => make(text ? "th" : "td", { scope: "col", class: name }, text));
  return makeTable({ class: `wide ${className}` }, { head: make("tr", {}, cells), body: rows });
}
