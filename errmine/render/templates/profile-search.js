// Which types a view shows: those of its level, or those that its search finds.
import { make } from "./dom.js";
import { KINDS, data, levels, types } from "./profile-data.js";

const [NO_MATCH, PARTLY, AS_A_WORD, EXACTLY] = [0, 1, 2, 3];
const SHORTEST_PREFIX = 3; // "in" is a word, not the start of "information"

const wordsOf = text =>
  text
    .toLowerCase()
    .split(/[\s>]+/)
    .filter(Boolean);

/** A correction may be typed as it is marked, on → in, which is the detail in>on. */
function asDetail(search) {
  const typed = search.toLowerCase().replaceAll("’", "'").trim();
  const sides = typed.split(/→|->/);
  const pair = sides.length === 2 ? sides.reverse() : typed.split(/>| written as /);
  return pair.map(side => side.trim().replace(/^"(.+)"$/, "$1")).join(">");
}

function fitOfTerm(type, term) {
  type.words ??= wordsOf(type.detail);
  type.names ??= [type.code, ...wordsOf(`${type.code.replace(".", " ")} ${data.codeNames[type.code] ?? ""}`)];
  if (type.words.includes(term)) return AS_A_WORD;
  const isPrefix = term.length >= SHORTEST_PREFIX && [...type.words, ...type.names].some(word => word.startsWith(term));
  return isPrefix ? PARTLY : NO_MATCH;
}

function fitOf(type, typed, wanted) {
  const [detail, label] = [type.detail.toLowerCase(), type.label.toLowerCase()];
  if ([detail, label, type.key.toLowerCase()].includes(wanted) || label === typed) return EXACTLY;
  if (wanted.includes(">")) {
    const isHalfTyped = wanted.startsWith(">")
      ? detail.endsWith(wanted)
      : wanted.endsWith(">") && detail.startsWith(wanted);
    return isHalfTyped ? AS_A_WORD : NO_MATCH;
  }
  if (typed.includes(" ") && label.includes(typed)) return AS_A_WORD;
  return Math.min(...wordsOf(wanted).map(term => fitOfTerm(type, term.replace(/^"(.+)"$/, "$1"))));
}

/** A search looks at every level unless one is chosen. Otherwise the codes come first. */
export function levelOf(view) {
  if (levels.some(([level]) => level === view.level)) return view.level;
  return view.level === "all" || view.search.trim() ? "all" : (levels[0]?.[0] ?? "all");
}

/** The best matches first, and among equals the commonest. */
export function typesOf(view) {
  const [level, typed, wanted] = [levelOf(view), view.search.toLowerCase().trim(), asDetail(view.search)];
  const atLevel = types.filter(type => level === "all" || type.level === level);
  const fits = new Map(atLevel.map(type => [type, typed ? fitOf(type, typed, wanted) : EXACTLY]));
  return atLevel.filter(type => fits.get(type)).sort((a, b) => fits.get(b) - fits.get(a) || b.total - a.total);
}

/** Types in a table for each kind: errors, notes and usage are never mixed. The best match's kind comes first. */
export function byKind(view, found) {
  const kinds = view.search ? new Set(found.map(type => type.kind)) : KINDS;
  return [...kinds].map(kind => [kind, found.filter(type => type.kind === kind)]).filter(([, own]) => own.length);
}

export function nothingFound(view) {
  const advice = view.search
    ? " The page has errors, function words and word-class pairs: for any other word, run errmine search."
    : "";
  return make("p", { class: "soft", role: "status" }, `Nothing to show here.${advice}`);
}
