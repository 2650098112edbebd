// The top of a student's section: what to work on, and their error rate from essay to essay.
import { errorsIn, explanations, ranked, rateOf } from "./class-data.js";
import { headedTable, markedSentence, meter } from "./class-parts.js";
import { counted, make } from "./dom.js";

const FEWEST_PROBLEMS = 3;
const MOST_PROBLEMS = 5;
const EXAMPLES_OF_A_PROBLEM = 2;
const PROGRESS_HEADINGS = [["Essay"], ["Words", "roomy"], ["Marks"], ["Per 100 words"], [""]];

export function drawOverview(student) {
  const panels = [workOnPanel(student), progressPanel(student)];
  student.element.querySelector(".overview").replaceChildren(...panels.flat());
}

/** The problems that recur across essays. If those are few, the commonest of the others follow. */
function workOnPanel(student) {
  const problems = ranked(errorsIn(student.essays), "problem", "essays");
  if (!problems.length) return [];
  const recurring = problems.filter(problem => problem.essays > 1).length;
  const shown = problems.slice(0, Math.min(Math.max(recurring, FEWEST_PROBLEMS), MOST_PROBLEMS));
  const items = shown.map(problem => problemItem(problem, student.essays.length));
  return make("div", { class: "work-on" }, make("h3", {}, "What to work on"), make("ol", {}, items));
}

function problemItem(problem, essaysWritten) {
  const spread = essaysWritten > 1 ? `, in ${problem.essays} of ${essaysWritten} essays` : "";
  const heading = make("div", {}, make("b", {}, problem.name), ` ${counted(problem.times, "time")}${spread}. `,
    make("span", { class: "soft" }, explanations[problem.name]));
  return make("li", {}, heading, examplesOf(problem).map(markedSentence));
}

/** Examples from different essays, the latest first. In each essay, a mark with a correction is preferred. */
function examplesOf(problem) {
  const bestOfEssay = new Map();
  for (const mark of problem.marks.toReversed()) {
    if (bestOfEssay.get(mark.essay)?.lacksCorrection ?? true) bestOfEssay.set(mark.essay, mark);
  }
  return [...bestOfEssay.values()].slice(0, EXAMPLES_OF_A_PROBLEM);
}

function progressPanel(student) {
  if (student.essays.length < 2) return [];
  const highest = Math.max(1, ...student.essays.map(essay => rateOf([essay])));
  const rows = student.essays.map(essay => make("tr", {},
    make("th", { scope: "row" }, make("a", { href: `#${essay.element.id}` }, essay.title),
      essay.date ? make("time", { class: "soft" }, essay.date) : []),
    make("td", { class: "roomy" }, essay.words.toLocaleString("en")),
    make("td", {}, errorsIn([essay]).length),
    make("td", {}, rateOf([essay]).toFixed(1)),
    make("td", {}, meter(rateOf([essay]) / highest))));
  return make("div", { class: "progress" },
    make("h3", {}, "Error rate over time"), headedTable("essays", PROGRESS_HEADINGS, rows));
}
