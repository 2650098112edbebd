// Which types a view shows: those of its level, or those that its search finds.
import { make } from "./dom.js";
import { KINDS, data, levels, types } from "./profile-data.js";

const [NO_MATCH, PARTLY, AS_A_WORD, EXACTLY] = [0, 1, 2, 3];
const SHORTEST_PREFIX = 3; // "in" is a word, not the start of "information"

const wordsOf = text => text.toLowerCase().split(/[\s>]+/).filter(Boolean);
const unquoted = text => text.replace(/^"(.+)"$/, "$1");

/** A search in the form of a detail. `in>on` may also be typed as `on → in`, or as `"in" written as "on"`. */
function asDetail(search) {
  const typed = search.toLowerCase().replaceAll("’", "'").trim();
  const aroundArrow = typed.split(/→|->/);
  const sides = aroundArrow.length === 2 ? aroundArrow.toReversed() : typed.split(/>| written as /);
  return sides.map(side => unquoted(side.trim())).join(">");
}

/** How well one word of a search fits a type: as a word of its detail, or as the start of a word or of its code. */
function fitOfTerm(type, term) {
  type.words ??= wordsOf(type.detail);
  type.names ??= [type.code, ...wordsOf(`${type.code.replace(".", " ")} ${data.codeNames[type.code] ?? ""}`)];
  if (type.words.includes(term)) return AS_A_WORD;
  const isPrefix = term.length >= SHORTEST_PREFIX && [...type.words, ...type.names].some(word => word.startsWith(term));
  return isPrefix ? PARTLY : NO_MATCH;
}

/** How well a search fits a type. `typed` is the search in lower case, and `wanted` is its `asDetail`. */
function fitOf(type, typed, wanted) {
  const detail = type.detail.toLowerCase();
  const label = type.label.toLowerCase();
  if ([detail, label, type.key.toLowerCase()].includes(wanted) || label === typed) return EXACTLY;
  if (wanted.startsWith(">")) return detail.endsWith(wanted) ? AS_A_WORD : NO_MATCH; // half of a pair
  if (wanted.endsWith(">")) return detail.startsWith(wanted) ? AS_A_WORD : NO_MATCH;
  if (wanted.includes(">")) return NO_MATCH;
  if (typed.includes(" ") && label.includes(typed)) return AS_A_WORD;
  return Math.min(...wordsOf(wanted).map(term => fitOfTerm(type, unquoted(term))));
}

/** The level that a view shows. If none is chosen, a search looks at all, and any other view shows the codes. */
export function levelOf(view) {
  if (levels.some(([level]) => level === view.level)) return view.level;
  if (view.level === "all" || view.search.trim() || !levels.length) return "all";
  const [firstLevel] = levels[0];
  return firstLevel;
}

/** The types that a view shows: the best matches first, and among equals the commonest. */
export function typesOf(view) {
  const level = levelOf(view);
  const typed = view.search.toLowerCase().trim();
  const wanted = asDetail(view.search);
  const atLevel = types.filter(type => level === "all" || type.level === level);
  const fits = new Map(atLevel.map(type => [type, typed ? fitOf(type, typed, wanted) : EXACTLY]));
  return atLevel.filter(type => fits.get(type)).sort((a, b) => fits.get(b) - fits.get(a) || b.total - a.total);
}

/** Pairs of [kind, its types], since errors, notes and usage never share a table. The best match's kind is first. */
export function byKind(view, found) {
  const kinds = view.search ? new Set(found.map(type => type.kind)) : KINDS;
  const pairs = [...kinds].map(kind => [kind, found.filter(type => type.kind === kind)]);
  return pairs.filter(([, typesOfKind]) => typesOfKind.length);
}

/** The message for a view without any type. */
export function nothingFound(view) {
  const advice = view.search
    ? " The page has errors, function words and word-class pairs: for any other word, run errmine search."
    : "";
  return make("p", { class: "soft", role: "status" }, `Nothing to show here.${advice}`);
}
