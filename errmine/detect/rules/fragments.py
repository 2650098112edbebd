"""Sentences without a main clause, and the headings and captions that need none."""

from collections.abc import Iterator

from errmine.detect.rules.rule import OPENING, Excuse, Match, Rule
from errmine.detect.rules.sentence import Sentence, word_set
from errmine.detect.sentences import SENTENCE_ENDS

# Annotators seldom mark a sentence of one `if`, `when` or `since` clause, so those are left alone.
_OPENERS = word_set("although because even whereas which while")
# In tokens:
_LONGEST_HEADING = 14
_SHORTEST_CLAUSE = 4
_MARKS_OF_A_SECOND_PART = word_set('" : ( ) ,')


def subordinate_fragment(sentence: Sentence, at: int) -> Match | None:
    """Find a subordinate clause on its own. The repair joins it to the sentence before, if the paragraph has one."""
    words = sentence.words
    is_subordinate = words[0] != "even" or words[1] in ("if", "though")
    answers_question = sentence.follows == "?"
    if at > 0 or not is_subordinate or answers_question or sentence.is_heading:
        return None
    stop_is_stray = sentence.forms[0] in ("because", "which") and sentence.follows == "."
    if not stop_is_stray and not _is_one_clause(sentence):
        return None
    if sentence.follows != ".":
        return Match(0, 1, None)
    return Match(-1, 1, f", {words[0]}")


def heading(sentence: Sentence, _: int) -> Iterator[int]:
    """Excuse a missing stop in a heading, caption or list item, and anything in a short one that has no verb."""
    if not sentence.is_heading:
        return
    span = range(sentence.length)
    has_verb = any(sentence.is_finite(at) or sentence.tags[at] == "VB" for at in span)
    if len(span) <= _LONGEST_HEADING and not has_verb:
        yield from span
    if sentence.words[span[-1]] not in SENTENCE_ENDS:
        yield sentence.length  # a missing stop is flagged at the token after it


def _is_one_clause(sentence: Sentence) -> bool:
    """Whether the sentence is whole and plain, with one verb, so that it can't also hold a main clause."""
    words, span = sentence.words, range(sentence.length)
    if words[span[-1]] != "." or len(span) < _SHORTEST_CLAUSE or not sentence.forms[0].istitle():
        return False
    if not _MARKS_OF_A_SECOND_PART.isdisjoint(words) or "please" in words or words[1] == "of":
        return False
    return sum(map(sentence.is_finite, span)) == 1 and sum(map(sentence.is_subject, span)) <= 1


RULES = [Rule(subordinate_fragment, _OPENERS, "grammar.fragment", 0.85)]
EXCUSES = [Excuse(heading, OPENING)]
