// The top of a student's section: what to work on, and their error rate from essay to essay.
import { errorsIn, explanations, ranked, rateOf } from "./class-data.js";
import { headedTable, markedSentence, meter } from "./class-parts.js";
import { counted, make } from "./dom.js";

const FEWEST_PROBLEMS = 3;
const MOST_PROBLEMS = 5;
const PROGRESS_HEADINGS = [["Essay"], ["Words", "roomy"], ["Marks"], ["Per\u00a0100 words"], [""]];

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

/** Examples with a correction are preferred, then later ones, and each from another essay if that can be. */
function examplesOf(problem) {
  const bestFirst = problem.marks.toReversed().toSorted((a, b) => a.lacksCorrection - b.lacksCorrection);
  const [best, ...others] = bestFirst;
  const second = others.find(mark => mark.essay !== best.essay) ?? others[0];
  return second ? [best, second] : [best];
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
