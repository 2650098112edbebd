// The table of students: how much each wrote, how their error rate has moved, and their main problem.
import { allEssays, errorsIn, ranked, rateOf, students, wordsIn } from "./class-data.js";
import { headedTable } from "./class-parts.js";
import { make } from "./dom.js";

const ROSTER_HEADINGS = [
  ["Student"], ["Essays", "roomy"], ["Words", "roomy"], ["Marks"], ["Per 100 words"],
  ["Essay by essay", "left"], ["Main problem", "left roomy"],
];

export function rosterTable() {
  const highestRate = allEssays.reduce((highest, essay) => Math.max(highest, rateOf([essay])), 1);
  return headedTable("roster", ROSTER_HEADINGS, students.map(student => rosterRow(student, highestRate)));
}

function rosterRow(student, highestRate) {
  const errors = errorsIn(student.essays);
  const [mainProblem] = ranked(errors, "problem", "essays");
  return make("tr", {},
    make("th", { scope: "row" }, make("a", { href: `#${student.element.id}` }, student.name)),
    make("td", { class: "roomy" }, student.essays.length),
    make("td", { class: "roomy" }, wordsIn(student.essays).toLocaleString("en")),
    make("td", {}, errors.length.toLocaleString("en")),
    make("td", {}, rateOf(student.essays).toFixed(1)),
    make("td", { class: "left" }, rateColumns(student.essays, highestRate)),
    make("td", { class: "left roomy" }, mainProblem?.name ?? "None"));
}

/** A small column for each essay's rate, on one scale for the whole class. */
function rateColumns(essays, highestRate) {
  const rates = essays.map(essay => rateOf([essay]));
  const label = `Marks per 100 words: ${rates.map(rate => rate.toFixed(1)).join(", ")}`;
  const columns = rates.map(rate => make("span", { style: `height: ${(100 * rate) / highestRate}%` }));
  return make("span", { class: "columns", role: "img", "aria-label": label, title: label }, columns);
}
