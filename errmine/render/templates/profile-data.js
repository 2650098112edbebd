// The profile, unpacked from what profile_data.py wrote, and the units that its figures are shown in.
//
// A row is one group's figures for one type. Its `baseline` is the comparison's figure, `ratio` the log ratio, and
// `isSure` says that the difference is significant. `low`, `high`, `baseline`, `ratio` and `q` may be null.

const dataElement = document.getElementById("data");
export const data = JSON.parse(dataElement.textContent);
export const SOURCE = `${data.source} errmine ${dataElement.dataset.version}.`;

const LEVEL_NAMES = {
  code: "Codes",
  rollup: "Letter roll-ups",
  letters: "Letters",
  words: "Words",
  transfer: "Transfer hints",
  "function-word": "Function words",
  "pos-bigram": "Word-class pairs",
};

/** Everything that is counted. `kind` is "error", "note" or "usage", and `key` names the type in an address. */
export const types = data.types.map(([family, detail, label], number) => {
  const [level, code, isError] = data.typeFamilies[family];
  const otherKind = code.startsWith("usage.") ? "usage" : "note";
  const kind = isError ? "error" : otherKind;
  return { number, level, code, detail, label, kind, key: detail ? `${code}:${detail}` : code, total: 0 };
});

/** The levels that this profile has, each as [name, title]. */
export const levels = Object.entries(LEVEL_NAMES).filter(([level]) => types.some(type => type.level === level));

function unpackRow(group, [number, count, documents, writers, examples, low, high, baseline, ratio, q = null, sure]) {
  const type = types[number];
  type.total += count;
  return { group, type, count, documents, writers, examples, low, high, baseline, ratio, q, isSure: Boolean(sure) };
}

export const groups = data.groups.map((packed, number) => {
  const group = { ...packed, number, title: packed.isSmall ? `${packed.name} †` : packed.name };
  group.rows = new Map(packed.rows.map(row => [types[row[0]], unpackRow(group, row)]));
  return group;
});

export const groupNamed = name => groups.find(group => group.name === name);
export const typeKeyed = key => types.find(type => type.key === key);

export const UNTESTED_Q = 2; // sorts after every real q

/** A group's row for a type. The data has none for a type that the group never has, so one is made up. */
export function rowOf(group, type) {
  const counts = { count: 0, documents: 0, writers: 0, examples: [] };
  const figures = { low: null, high: null, baseline: null, ratio: null, q: null, isSure: false };
  return group.rows.get(type) ?? { group, type, ...counts, ...figures };
}

/** The tests of one group against another, by type. Null if that pair was not tested. */
export function pairTests(first, second) {
  const isAsStored = first.number < second.number; // each pair is stored once, with the earlier group first
  const pair = data.pairs[isAsStored ? `${first.number},${second.number}` : `${second.number},${first.number}`];
  if (!pair) return null;
  const sign = isAsStored ? 1 : -1;
  const sure = new Set(pair.sure);
  const test = (number, at) => ({ ratio: sign * pair.ratios[at], q: pair.q[at], isSure: sure.has(number) });
  return new Map(pair.types.map((number, at) => [types[number], test(number, at)]));
}

/** A place: a span with its sentence and its document's labels. Its `start` and `end` are offsets in the document. */
function inSentence(sentence, start, end) {
  const [source, offset, text] = data.sentences[sentence];
  const [, id, l1, author] = data.documents[source];
  // Python's offsets count code points, and JavaScript's count an emoji as two.
  const letters = /[\ud800-\udbff]/.test(text) ? Array.from(text) : null;
  const part = (from, to) => (letters ? letters.slice(from, to).join("") : text.slice(from, to));
  const [left, match, right] = [part(0, start), part(start, end), part(end)];
  return { id, l1, author, start: offset + start, end: offset + end, left, match, right };
}

const unpackedMarks = new Map();

/** An error or a note: its place, its correction, the types it counts toward, and its rows in a review sheet. */
export function markAt(number) {
  if (!unpackedMarks.has(number)) {
    const [sentence, start, end, kind] = data.marks[number];
    const [suggestion, typeNumbers, findings] = data.markKinds[kind];
    const place = inSentence(sentence, start, end);
    const [source] = data.sentences[sentence];
    const [groupNumber] = data.documents[source];
    unpackedMarks.set(number, {
      place,
      suggestion,
      group: groups[groupNumber],
      types: typeNumbers.map(at => types[at]),
      sheetRows: findings.map(([code, detail]) => Object.assign({ code, detail, suggestion }, place)),
    });
  }
  return unpackedMarks.get(number);
}

/** A row's sample of marks. For usage, each has only a `place`. */
export function examplesOf(row) {
  if (row.type.kind !== "usage") return row.examples.map(markAt);
  const examples = [];
  for (let at = 0; at < row.examples.length; at += 3) {
    const [sentence, start, end] = row.examples.slice(at, at + 3);
    examples.push({ place: inSentence(sentence, start, end) });
  }
  return examples;
}

/** The set of these examples' writers. A document without an author is its own writer. */
export const writersOf = examples => new Set(examples.map(({ place }) => place.author || place.id));

const KIND_NAMES = { error: "Errors", note: "Style notes", usage: "Usage" };
export const KINDS = Object.keys(KIND_NAMES);
const isShare = kind => kind === "error" && data.per === "errors";
export const unitOf = kind => (isShare(kind) ? "% of errors" : "per 1,000 words");
export const headingOf = kind => `${KIND_NAMES[kind]} ${kind === "error" ? data.errorUnit : "per 1,000 words"}`;

/** A count of one kind in the unit that it was compared in. */
export function measured(count, group, kind) {
  return isShare(kind) ? (100 * count) / (group.errors || 1) : (1000 * count) / (group.words || 1);
}

export const valueOf = row => measured(row.count, row.group, row.type.kind);
export const fixed = (value, digits = data.digits) => (value === null ? "" : value.toFixed(digits));
export const shownQ = q => (q !== null && q < 0.001 ? "<0.001" : fixed(q, 3));
export const sum = values => values.reduce((total, value) => total + value, 0);
