"""The order of small words within a phrase."""

from errmine.detect.inflections import inflect
from errmine.detect.rules.rule import Match, Rule, swapped
from errmine.detect.rules.sentence import BE, CLAUSE_ENDS, MODALS, Sentence, word_set
from errmine.detect.rules.sounds import indefinite_article

_COMPOUNDED_WITH_ALL = word_set("day night purpose season star terrain time weather")
_ABSOLUTE = word_set("different distinct exceptional extraordinary remarkable separate unique")  # quite = wholly
_AFTER_PREDICATE = (CLAUSE_ENDS - {",", "and"}) | {"for", "to"}
_COPULAS = word_set("are is was were")
_LONGEST_SUBJECT = 12  # tokens
_MOTIONS = word_set("climb come crawl fall get go jump run slide step walk")
_PARTICLES = word_set("away back down off out up")


def all_before_pronoun(sentence: Sentence, at: int) -> Match | None:
    """Correct `All we agree` to `We all agree`. `All we need is time` is right, and shows it by a second verb."""
    verb = at + 2
    if sentence.words[at + 1] not in ("we", "they") or not sentence.opens_clause(at) or not sentence.is_finite(verb):
        return None
    if sentence.find(_COPULAS, verb + 1, _LONGEST_SUBJECT) is not None:
        return None
    has_auxiliary = sentence.words[verb] in BE or sentence.words[verb] in MODALS
    return swapped(sentence, at, at + 1, verb + 1 if has_auxiliary else verb)


def all_after_possessive(sentence: Sentence, at: int) -> Match | None:
    """Correct `my all friends` to `all my friends`."""
    is_possessive = sentence.words[at - 1] in ("my", "our", "your", "their", "his", "the")
    stop = sentence.noun_phrase_end(at + 1)
    is_compound = sentence.words[at + 1] in _COMPOUNDED_WITH_ALL or sentence.tags[at + 1] == "JJ"
    if not is_possessive or stop is None or is_compound or sentence.forms[at] != "all":
        return None
    return swapped(sentence, at - 1, at, at + 1)


def article_before_quite(sentence: Sentence, at: int) -> Match | None:
    """Correct `a quite good film` to `quite a good film`."""
    follows_article = at >= 2 and sentence.words[at - 1] == "a"
    precedes_gradable = sentence.tags[at + 1] == "JJ" and sentence.words[at + 1] not in _ABSOLUTE
    if not (follows_article and precedes_gradable):
        return None
    return Match(at - 1, at + 1, f"quite {indefinite_article(sentence.forms[at + 1])}")


def enough_before_adjective(sentence: Sentence, at: int) -> Match | None:
    """Correct `enough old to drive` to `old enough to drive`."""
    is_last = sentence.words[at + 2] in _AFTER_PREDICATE  # in `enough good players` a noun follows
    if sentence.tags[at + 1] == "JJ" and is_last and sentence.tags[at - 1] != "JJ":
        return swapped(sentence, at, at + 1, at + 2)
    return None


def pronoun_after_particle(sentence: Sentence, at: int) -> Match | None:
    """Correct `pick up me` to `pick me up`."""
    is_phrasal = sentence.tags[at - 1].startswith("VB") and sentence.roles[at] == "prt"
    is_object = sentence.words[at + 1] in ("him", "it", "me", "them", "us", "you") and sentence.roles[at + 1] == "dobj"
    is_path = inflect(sentence.words[at - 1], "base") in _MOTIONS  # she ran up it
    if is_phrasal and is_object and not is_path and sentence.noun_phrase_end(at + 2) is None:
        return swapped(sentence, at, at + 1, at + 2)
    return None


RULES = [
    Rule(all_before_pronoun, word_set("all"), "grammar.word-order", 0.8),
    Rule(all_after_possessive, word_set("all"), "grammar.word-order", 0.8),
    Rule(article_before_quite, word_set("quite"), "grammar.word-order", 0.65),
    Rule(enough_before_adjective, word_set("enough"), "grammar.word-order", 0.65),
    Rule(pronoun_after_particle, _PARTICLES, "grammar.word-order", 0.75),
]
