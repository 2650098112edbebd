// The teacher's page: puts its parts together, and keeps them in step with the teacher's verdicts.
import { MarkCard } from "./class-card.js";
import { earlier, errorsIn, isError, marksByName, sheetRows, stands, students } from "./class-data.js";
import { drawOverview } from "./class-overview.js";
import { printableCopy, printAsHandouts, studentHandout } from "./class-print.js";
import { ProblemTable } from "./class-problems.js";
import { rosterTable } from "./class-roster.js";
import { actionButton, counted, make } from "./dom.js";
import { Review } from "./review.js";

const allMarks = [...marksByName.values()];
const review = new Review({ rows: () => allMarks.flatMap(sheetRows), earlier, onChange: onVerdict });
const card = new MarkCard(mark => review.buttons(sheetRows(mark)[0]));
const twoSided = make("input", { type: "checkbox", checked: "" });
let studentToPrint = null; // null for the whole class

/** Show the verdicts on an essay's marks, wherever they appear, and number and count those that stand. */
function showVerdicts(essay) {
  const verdictNow = mark => review.verdict(sheetRows(mark)[0]);
  const changed = essay.marks.filter(mark => mark.verdict !== verdictNow(mark));
  if (!changed.length) return;
  for (const mark of changed) mark.verdict = verdictNow(mark);

  const standing = essay.marks.filter(stands);
  const numbers = new Map(standing.map((mark, at) => [mark, at + 1]));
  const listed = document.getElementById("problems").querySelectorAll("[data-mark]");
  for (const element of [...essay.element.querySelectorAll("[data-mark]"), ...listed]) {
    const mark = marksByName.get(element.dataset.mark);
    element.dataset.verdict = mark.verdict;
    element.querySelector(".number")?.replaceChildren(numbers.get(mark) ?? "–");
  }
  const notes = standing.filter(mark => !isError(mark)).length;
  const marks = counted(errorsIn([essay]).length, "mark");
  essay.element.querySelector(".tally").textContent = notes ? `${marks}, ${counted(notes, "style note")}` : marks;
}

/** Update all that depends on a verdict. `row` is its row in the review sheet. */
function onVerdict(row) {
  const wrote = student => student.essays.some(essay => essay.labels.id === row.id);
  for (const student of students.filter(wrote)) {
    student.essays.forEach(showVerdicts);
    drawOverview(student);
  }
  problems.recount();
  document.getElementById("roster").replaceChildren(rosterTable());
}

/** The class's tables, for `printAsHandouts`. */
function classHandout() {
  const section = document.getElementById("class");
  const content = printableCopy(section);
  content.querySelector("h1").remove();
  content.querySelector(".problems")?.replaceWith(new ProblemTable().element);
  for (const row of content.querySelectorAll("tr[hidden]")) row.remove();
  return { name: document.title, content, footer: section.querySelector(".caveat").textContent };
}

function chosenHandouts() {
  return studentToPrint ? [studentHandout(studentToPrint)] : [classHandout(), ...students.map(studentHandout)];
}

function printButton(text, student) {
  return actionButton(text, () => {
    studentToPrint = student;
    print();
  });
}

/** A link from a sentence to its mark opens the mark's card. */
function openLinkedMark() {
  const name = location.hash.replace("#mark-", "");
  if (marksByName.has(name)) card.open(name);
}

for (const student of students) {
  student.essays.forEach(showVerdicts);
  drawOverview(student);
  const back = make("a", { href: "#class" }, "Back to class");
  student.element.querySelector("header").append(back, printButton("Print this student", student));
}
const problems = new ProblemTable(review);
problems.element.id = "summary";
document.getElementById("problems").replaceChildren(problems.element);
document.getElementById("roster").replaceChildren(rosterTable());

const bothSides = make("label", {}, twoSided, "Both sides");
const printing = make("div", { class: "print-bar" }, bothSides, printButton("Print all", null));
document.querySelector(".toolbar").append(review.bar(), printing);
printAsHandouts(chosenHandouts, () => twoSided.checked);
addEventListener("afterprint", () => { studentToPrint = null; });

card.listen();
addEventListener("hashchange", openLinkedMark);
openLinkedMark();
