"""How clauses are joined: by a comma alone, by two conjunctions, or by `that` after a comma."""

from collections.abc import Iterator

from errmine.detect.casing import capitalized, cased_like
from errmine.detect.inflections import inflect
from errmine.detect.rules.rule import Excuse, Match, Rule
from errmine.detect.rules.sentence import CLAUSE_OPENERS, SUBJECT_PRONOUNS, Sentence, word_set

_COMMA = word_set(",")
_PEOPLE = word_set(
    "aunt boy brother daughter father friend friends girl man mother people sister son teacher uncle woman"
)
_GREETINGS = word_set("bye cheers congratulations dear goodbye hello hey hi ok okay sorry thank thanks welcome yes")
_GREETINGS |= word_set("afternoon evening good great many morning night well")  # as the first word: `Many thanks`
_REPORTING = word_set(
    """
    add admit announce answer argue ask believe claim complain conclude continue declare exclaim explain fear
    guess hear hope imagine insist know mean mutter note observe promise reckon recall remark reply report say see
    shout suggest suppose suspect tell think warn whisper write
    """
)
_NEEDLESS_AFTER = dict.fromkeys(["although", "though"], "but") | dict.fromkeys(["because", "since"], "so")
_BEFORE_CONJUNCTION = word_set('" , and but even however')
_BEFORE_ASIDE = word_set("are is sure was")  # the point is, we lost
_MARKS_OF_A_COMPLEX_SENTENCE = word_set('" : ; ( ?')
_AFTER_THAT_IS = word_set(", all how to what when why")  # that is, ...; that is why
# In tokens:
_SHORTEST_CLAUSE = 3
_LONG_CLAUSE = 25
_LONG_SENTENCE = 75
_LONGEST_GREETING = 5
_LONGEST_LINK = 4
_LONGEST_LEAD_IN = 3  # before a conjunction, as in `However, even though`
_CLAUSE_OPENING = 4  # a clause that opens with a pronoun shows its verb within this many
_LONG_CLAUSE_OPENING = 8  # and one that opens with a noun phrase, within this many
_LINKING_WORDS = word_set("besides consequently furthermore however indeed moreover nevertheless otherwise therefore")
_LINKING_WORDS |= {"as a result", "for example", "for instance", "in addition", "in fact", "on the contrary"}


def that_for_which(sentence: Sentence, at: int) -> Match | None:
    """Correct `My bike, that is old, broke` to `which`.

    In `I like the bike, that you sold` the comma is the error, and the network finds that.
    """
    words = sentence.words
    comma, noun, verb = at - 1, at - 2, at + 1
    if words[comma] != "," or not sentence.tags[noun].startswith("NN") or _ends_greeting(sentence, comma):
        return None
    is_copula = words[verb] in ("is", "was")
    if words[0] in CLAUSE_OPENERS or (is_copula and words[verb + 1] in _AFTER_THAT_IS):
        return None

    interrupts_clause = not sentence.has_finite(max(at - _LONG_CLAUSE, 0), at)
    if interrupts_clause:
        has_closing_comma = sentence.find(_COMMA, at, _LONG_CLAUSE) is not None
        is_relative = has_closing_comma and (sentence.is_finite(verb) or words[verb] in SUBJECT_PRONOUNS)
    else:
        is_relative = sentence.is_finite(verb) and (is_copula or sentence.tags[noun].startswith("NNP"))
    if not is_relative:
        return None
    pronoun = "who" if words[noun] in _PEOPLE else "which"
    return Match(at, at + 1, cased_like(sentence.forms[at], pronoun))


def comma_splice(sentence: Sentence, at: int) -> Match | None:
    """Correct `The shop was shut, we left` to two sentences.

    Only the plainest kind is found: the sentence opens with its subject, and a pronoun opens the next clause.
    """
    words = sentence.words
    if not sentence.is_subject_pronoun(at + 1) or not _SHORTEST_CLAUSE <= at <= _LONG_CLAUSE:
        return None
    if sentence.length > _LONG_SENTENCE or _after_opening_subject(sentence) is None:
        return None
    if not _MARKS_OF_A_COMPLEX_SENTENCE.isdisjoint(words) or not CLAUSE_OPENERS.isdisjoint(words[:at]):
        return None
    if _opens_reporting_clause(sentence, at) or _is_reporting(words[at - 1]) or words[at - 1] in _BEFORE_ASIDE:
        return None

    commas = [place for place, word in enumerate(words) if word == ","]
    start = max((comma + 1 for comma in commas if comma < at), default=0)
    is_list = any(comma > at and words[comma + 1] in ("and", "or") for comma in commas)
    is_aside = at - start < _SHORTEST_CLAUSE or at + 2 in commas or at + 3 in commas
    if is_list or is_aside:
        return None
    if not sentence.is_clause(start, at) or not sentence.is_clause(at + 1, at + 1 + _CLAUSE_OPENING):
        return None
    subject = sentence.forms[at + 1]
    if subject[0].isupper():
        return Match(at, at + 1, ".")
    return Match(at, at + 2, f". {capitalized(subject)}")


def splice_with_linking_words(sentence: Sentence, at: int) -> Match | None:
    """Correct `It rained, however, we went` to two sentences. Words like `however` can't join two clauses."""
    words = sentence.words
    second_comma = sentence.find(_COMMA, at + 2, _LONGEST_LINK)
    if second_comma is None or " ".join(words[at + 1 : second_comma]) not in _LINKING_WORDS:
        return None
    verb = _after_opening_subject(sentence)
    if verb is None or verb > at - 2:
        return None
    if not CLAUSE_OPENERS.isdisjoint(words[:at]) or any(map(_is_reporting, words[verb:at])):
        return None
    subject = second_comma + 1
    if not sentence.is_subject_pronoun(subject) or not sentence.is_clause(subject, subject + _CLAUSE_OPENING):
        return None
    return Match(at, at + 2, f". {capitalized(sentence.forms[at + 1])}")


def second_conjunction(sentence: Sentence, at: int) -> Match | None:
    """Delete the second conjunction of `Although it rained, but we went` or `Because it rained, so we left`."""
    words = sentence.words
    if at > _LONGEST_LEAD_IN or not _BEFORE_CONJUNCTION.issuperset(words[:at]):
        return None
    second = sentence.find(word_set(_NEEDLESS_AFTER[words[at]]), at + 2, _LONG_CLAUSE)
    if second is None or words[second - 1] == "and":
        return None
    has_earlier_comma = words[at + 1] == "," or "," in words[at : second - 1]
    if has_earlier_comma or not _opens_main_clause(sentence, sentence.after_adverbs(second + 1)):
        return None

    subject_count = sum(map(sentence.is_subject, range(at, second)))
    may_have_main_clause = subject_count > 1 and words[second - 1] != ","  # because it rained we left so we'd stay dry
    first_verb = sentence.after_adverbs(sentence.noun_phrase_end(at + 1) or at + 1)
    is_preposition = words[at + 1] == "of" or (words[at] == "since" and not sentence.is_finite(first_verb))
    if may_have_main_clause or is_preposition or not sentence.has_finite(at, second):
        return None
    return Match(second, second + 1, "")


def comma_of_greeting_or_report(sentence: Sentence, at: int) -> Iterator[int]:
    """Excuse the commas of `Hi Ann, that is kind` and `It is late, she said`, which are not comma splices."""
    if _opens_reporting_clause(sentence, at) or (sentence.words[at + 1] == "that" and _ends_greeting(sentence, at)):
        yield from (at, at + 1)


def _after_opening_subject(sentence: Sentence) -> int | None:
    """Where the verb phrase starts, if the sentence opens with a subject and its verb. `It's` is both."""
    opens_with_contraction = sentence.is_finite(0) and "'" in sentence.words[0]
    verb = 0 if opens_with_contraction else sentence.noun_phrase_end(0)
    return verb if verb is not None and sentence.is_finite(sentence.after_adverbs(verb)) else None


def _opens_main_clause(sentence: Sentence, at: int) -> bool:
    opens_with_subject = sentence.noun_phrase_end(at) is not None or sentence.is_finite(at)
    return opens_with_subject and sentence.is_clause(at, min(at + _LONG_CLAUSE_OPENING, sentence.length))


def _ends_greeting(sentence: Sentence, comma: int) -> bool:
    return comma <= _LONGEST_GREETING and sentence.words[0] in _GREETINGS and not sentence.has_finite(1, comma)


def _opens_reporting_clause(sentence: Sentence, comma: int) -> bool:
    """Whether `she said`, `the minister told us` or `said Ann` follows, and then a mark."""
    speaker_end = sentence.noun_phrase_end(comma + 1)
    verb = comma + 1 if speaker_end is None else sentence.after_adverbs(speaker_end)
    if not _is_reporting(sentence.words[verb]) or not sentence.is_finite(verb):
        return False
    stop: int | None = verb + 1
    if speaker_end is None or inflect(sentence.words[verb], "base") == "tell":
        stop = sentence.noun_phrase_end(verb + 1)
    return stop is not None and sentence.words[sentence.after_adverbs(stop)] in (".", ",", "")


def _is_reporting(word: str) -> bool:
    return inflect(word, "base") in _REPORTING


RULES = [
    Rule(second_conjunction, frozenset(_NEEDLESS_AFTER), "grammar.other", 0.6),
    Rule(that_for_which, word_set("that"), "grammar.that-which", 0.65),
]
BACKSTOPS = [
    Rule(comma_splice, _COMMA, "grammar.run-on", 0.65),
    Rule(splice_with_linking_words, _COMMA, "grammar.run-on", 0.65),
]
EXCUSES = [Excuse(comma_of_greeting_or_report, _COMMA)]
