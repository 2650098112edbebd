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
_TIMES_OF_DAY = word_set("afternoon evening morning night")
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
_LONG_CLAUSE = 25
_LINKING_WORDS = word_set("besides consequently furthermore however indeed moreover nevertheless otherwise therefore")
_LINKING_WORDS |= {"as a result", "for example", "for instance", "in addition", "in fact", "on the contrary"}


def that_for_which(sentence: Sentence, at: int) -> Match | None:
    """`that` after a comma. Where a last clause picks out its noun, the comma is at fault, and the network has that."""
    words = sentence.words
    if words[at - 1] != "," or not sentence.tags[at - 2].startswith("NN") or _ends_greeting(sentence, at - 1):
        return None
    is_copula = words[at + 1] in ("is", "was")
    is_idiom = is_copula and words[at + 2] in (",", "all", "how", "to", "what", "when", "why")
    interrupts_clause = not any(map(sentence.is_finite, range(max(at - _LONG_CLAUSE, 0), at)))
    if words[0] in CLAUSE_OPENERS or is_idiom:
        return None
    if interrupts_clause and sentence.find(_COMMA, at, _LONG_CLAUSE) is None:
        return None
    if not sentence.is_finite(at + 1) and not (interrupts_clause and words[at + 1] in SUBJECT_PRONOUNS):
        return None
    if interrupts_clause or is_copula or sentence.tags[at - 2].startswith("NNP"):
        return Match(at, at + 1, cased_like(sentence.forms[at], "who" if words[at - 2] in _PEOPLE else "which"))
    return None


def comma_splice(sentence: Sentence, at: int) -> Match | None:
    """Only the plainest kind: the sentence opens with its subject, and a pronoun opens the next clause."""
    words = sentence.words
    opens_with_pronoun = words[at + 1].partition("'")[0] in SUBJECT_PRONOUNS
    if not opens_with_pronoun or not 3 <= at <= _LONG_CLAUSE or sentence.length > 3 * _LONG_CLAUSE:
        return None
    verb = 0 if sentence.is_finite(0) and "'" in words[0] else sentence.noun_phrase_end(0)
    if verb is None or not sentence.is_finite(sentence.after_adverbs(verb)):
        return None
    if not set('":;(?').isdisjoint(words) or not CLAUSE_OPENERS.isdisjoint(words[:at]):
        return None
    if _opens_reporting_clause(sentence, at) or _is_reporting(words[at - 1]) or words[at - 1] in _BEFORE_ASIDE:
        return None
    start = max((back + 1 for back in range(at) if words[back] == ","), default=0)
    is_list = any(words[later] == "," and words[later + 1] in ("and", "or") for later in range(at + 1, sentence.length))
    is_aside = at - start < 3 or "," in words[at + 2 : at + 4]
    if is_list or is_aside or not sentence.is_clause(range(start, at)) or not sentence.is_clause(range(at + 1, at + 5)):
        return None
    subject = sentence.forms[at + 1]
    return Match(at, at + 1, ".") if subject[0].isupper() else Match(at, at + 2, f". {capitalized(subject)}")


def splice_with_linking_words(sentence: Sentence, at: int) -> Match | None:
    """`It rained, however, we went`: words like these link sentences, and can't join two clauses."""
    words = sentence.words
    second_comma = sentence.find(_COMMA, at + 2, 4)
    if second_comma is None or " ".join(words[at + 1 : second_comma]) not in _LINKING_WORDS:
        return None
    verb = 0 if sentence.is_finite(0) and "'" in words[0] else sentence.noun_phrase_end(0)
    if verb is None or verb > at - 2 or not sentence.is_finite(sentence.after_adverbs(verb)):
        return None
    if not CLAUSE_OPENERS.isdisjoint(words[:at]) or any(map(_is_reporting, words[verb:at])):
        return None
    subject = second_comma + 1
    if words[subject].partition("'")[0] not in SUBJECT_PRONOUNS or not sentence.is_clause(range(subject, subject + 4)):
        return None
    return Match(at, at + 2, f". {capitalized(sentence.forms[at + 1])}")


def second_conjunction(sentence: Sentence, at: int) -> Match | None:
    """`Although it rained, but we went`, `Because it rained, so we left`: one conjunction joins two clauses."""
    words = sentence.words
    if at > 3 or not _BEFORE_CONJUNCTION.issuperset(words[:at]):
        return None
    second = sentence.find(word_set(_NEEDLESS_AFTER[words[at]]), at + 2, _LONG_CLAUSE)
    if second is None or words[at + 1] == "," or "," in words[at : second - 1] or words[second - 1] == "and":
        return None
    subject = sentence.after_adverbs(second + 1)
    opens_with_subject = sentence.noun_phrase_end(subject) is not None or sentence.is_finite(subject)
    if not opens_with_subject or not sentence.is_clause(range(subject, min(subject + 8, sentence.length))):
        return None
    subjects = sum(map(sentence.is_subject, range(at, second)))
    may_have_main_clause = subjects > 1 and words[second - 1] != ","  # because it rained we left so we'd stay dry
    first_verb = sentence.after_adverbs(sentence.noun_phrase_end(at + 1) or at + 1)
    is_preposition = words[at + 1] == "of" or (words[at] == "since" and not sentence.is_finite(first_verb))
    has_verb = any(map(sentence.is_finite, range(at, second)))
    if may_have_main_clause or is_preposition or not has_verb:
        return None
    return Match(second, second + 1, "")


def comma_of_greeting_or_report(sentence: Sentence, at: int) -> Iterator[int]:
    """`Hi Ann, that is kind` and `It is late, she said` are not comma splices."""
    if _opens_reporting_clause(sentence, at) or (sentence.words[at + 1] == "that" and _ends_greeting(sentence, at)):
        yield from (at, at + 1)


def _ends_greeting(sentence: Sentence, comma: int) -> bool:
    words = sentence.words
    is_greeting = words[0] in _GREETINGS or words[0] in _TIMES_OF_DAY or words[0] in ("good", "great", "many", "well")
    return comma <= 5 and is_greeting and not any(map(sentence.is_finite, range(1, comma)))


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
