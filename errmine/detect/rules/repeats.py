"""Words written twice, by a slip or rightly."""

from collections.abc import Iterator

from errmine.detect.rules.rule import REPEATED, Excuse, Match, Rule
from errmine.detect.rules.sentence import BE, OBJECT_PRONOUNS, SUBJECT_PRONOUNS, Sentence, word_set
from errmine.detect.spelling.dictionary import dictionary

_OFTEN_DOUBLED = word_set(
    """
    aye bang beep blah boo bye cha chop choo din etc far fifty goody ha had hear her hip ho hush knock la long many more
    much night no now really so tap that there tsk tut very well win yada yes yum
    """
)
_CLEFT_OPENERS = word_set("all how what whatever where wherever who whoever why")
_FULL_FORMS = {
    "m": word_set("am"),
    "re": word_set("are"),
    "s": word_set("has is"),
    "ve": word_set("have"),
    "ll": word_set("shall will"),
    "d": word_set("would"),
}
_LONGEST_CLEFT = 7  # tokens from `what` to its verb
_AMOUNTS = word_set("few lots many more no several some")
_HOSTS = SUBJECT_PRONOUNS | word_set("here that what where who")
_CONTRACTIONS = frozenset(f"{host}'{ending}" for host in _HOSTS for ending in _FULL_FORMS)


def repeated_word(sentence: Sentence, at: int) -> Match | None:
    """Delete the second word of `the the`."""
    if not _is_doubled(sentence, at):
        return None
    is_name = sentence.forms[at].istitle() and sentence.words[at] != "i"
    is_symbol = sentence.words[at] not in dictionary().words
    if is_name or is_symbol or _is_rightly_doubled(sentence, at):
        return None
    return Match(at, at + 1, "")


def repeated_pair(sentence: Sentence, at: int) -> Match | None:
    """Delete the second pair of `in the in the`. `On and on and on` and `day by day by day` are idioms."""
    words = sentence.words
    first, second = pair = words[at : at + 2]
    if pair != words[at - 2 : at] or first == second or not (first.isalpha() and second.isalpha()):
        return None
    is_idiom = any(tag.startswith(("CC", "NN", "UH")) for tag in sentence.tags[at : at + 2])
    spans_two_clauses = second in _CLEFT_OPENERS or second == "which" or words[at - 3] in _CLEFT_OPENERS
    goes_on_repeating = words[at + 2] == first
    if is_idiom or spans_two_clauses or goes_on_repeating:
        return None
    return Match(at, at + 2, "")


def verb_after_contraction(sentence: Sentence, at: int) -> Match | None:
    """Correct `I'm am` to `I am`, and `it's was` to `it was`. The contraction already holds a verb."""
    host, _, ending = sentence.forms[at].partition("'")
    verb = sentence.words[at + 1]
    precedes_amount = sentence.words[at + 2] in _AMOUNTS or sentence.tags[at + 2] == "CD"
    if sentence.words[at] == "they're" and precedes_amount:
        return None  # a misspelling of `there`, which the speller finds
    is_another_be = ending.lower() in ("m", "re", "s") and verb in BE
    if (verb in _FULL_FORMS[ending.lower()] or is_another_be) and not _follows_cleft_opener(sentence, at):
        return Match(at, at + 2, f"{host} {sentence.forms[at + 1]}")
    return None


def rightly_doubled(sentence: Sentence, at: int) -> Iterator[int]:
    """Excuse a word that is rightly written twice, as in `he had had enough`."""
    if _is_doubled(sentence, at) and _is_rightly_doubled(sentence, at):
        yield from (at - 1, at)


def _is_doubled(sentence: Sentence, at: int) -> bool:
    return sentence.words[at] == sentence.words[at - 1] and sentence.words[at].isalpha()


def _is_rightly_doubled(sentence: Sentence, at: int) -> bool:
    """Whether the two words belong to different phrases, or the second adds emphasis."""
    word, first_tag = sentence.words[at], sentence.tags[at - 1]
    if word in _OFTEN_DOUBLED or first_tag in ("JJ", "RP", "UH"):  # a big big dog; check in in the morning
        return True
    if word == "do" or (first_tag.startswith("VB") and _follows_cleft_opener(sentence, at - 1)):
        return True  # they do do that; what it is is a trick
    if word in OBJECT_PRONOUNS or word == "this":  # I told you you were right
        return sentence.roles[at - 1] in ("dative", "dobj", "pobj") and sentence.is_subject(at)
    if word in ("to", "for", "in", "on", "with"):  # the man I spoke to to get it
        return any(role == "relcl" for role in sentence.roles[max(at - 3, 0) : at])
    return {first_tag[:2], sentence.tags[at][:2]} in ({"NN", "VB"}, {"NN", "MD"})  # his will will be read


def _follows_cleft_opener(sentence: Sentence, verb: int) -> bool:
    """Whether the verb ends a clause such as `what the problem was`, which is the subject of another."""
    earliest = max(verb - _LONGEST_CLEFT, 0)
    opener = sentence.find(_CLEFT_OPENERS, earliest, verb - 1 - earliest)
    return opener is not None and not sentence.has_finite(opener, verb)


RULES = [
    Rule(repeated_word, REPEATED, "grammar.repeated-word", 0.9),
    Rule(repeated_pair, REPEATED, "grammar.repeated-word", 0.75),
    Rule(verb_after_contraction, _CONTRACTIONS, "grammar.repeated-word", 0.75),
]
EXCUSES = [Excuse(rightly_doubled, REPEATED)]
