// The page's students, essays and marks, and all that is counted from them. html_class.py writes the data.
const pageData = JSON.parse(document.getElementById("data").textContent);

export const { students, explanations, earlier } = pageData;
export const marksByName = new Map();

// Link each record to its parent, and give it the name that its elements have.
for (const [studentAt, student] of students.entries()) {
  student.element = document.getElementById(`student-${studentAt + 1}`);
  for (const [essayAt, essay] of student.essays.entries()) {
    const essayName = `${studentAt + 1}-${essayAt + 1}`;
    Object.assign(essay, { student, element: document.getElementById(`essay-${essayName}`) });
    for (const [markAt, mark] of essay.marks.entries()) {
      Object.assign(mark, { essay, name: `${essayName}-${markAt}`, verdict: "" });
      marksByName.set(mark.name, mark);
    }
  }
}

export const allEssays = students.flatMap(student => student.essays);
export const isError = mark => mark.kind !== "style";
/** Whether the teacher has not dismissed the mark. */
export const stands = mark => mark.verdict !== "wrong";

/** The marks that count in these essays: errors that have not been dismissed. */
export function errorsIn(essays) {
  return essays.flatMap(essay => essay.marks).filter(mark => isError(mark) && stands(mark));
}

export function wordsIn(essays) {
  return essays.reduce((total, essay) => total + essay.words, 0);
}

/** Marks per 100 words. */
export function rateOf(essays) {
  return (100 * errorsIn(essays).length) / (wordsIn(essays) || 1);
}

/** How often these marks occur, and how widely, leaving out the dismissed. */
export function tally(marks) {
  const standing = marks.filter(stands);
  return {
    times: standing.length,
    essays: new Set(standing.map(mark => mark.essay)).size,
    students: new Set(standing.map(mark => mark.essay.student)).size,
  };
}

/**
 * Group marks by a `field`, "problem" or "type". A group is { name, marks, times, essays, students }. The groups are
 * sorted by `reach`, "students" or "essays", highest first.
 */
export function ranked(marks, field, reach) {
  const groups = new Map();
  for (const mark of marks) {
    if (!groups.has(mark[field])) groups.set(mark[field], []);
    groups.get(mark[field]).push(mark);
  }
  return [...groups]
    .map(([name, members]) => Object.assign(tally(members), { name, marks: members }))
    .toSorted((a, b) => b[reach] - a[reach] || b.times - a.times || a.name.localeCompare(b.name));
}

/** A mark's rows in a review sheet: one for each of its slips. */
export function sheetRows(mark) {
  const { start, end, left, match, right, correction } = mark;
  const shared = { ...mark.essay.labels, start, end, left, match, right };
  return mark.slips.map(slip => ({ ...shared, ...slip, suggestion: correction }));
}
