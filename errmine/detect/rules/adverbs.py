"""Where adverbs stand: after the first auxiliary, before the main verb, and never between a verb and its object."""

from errmine.detect.inflections import inflect, paradigms
from errmine.detect.rules.rule import Match, Rule, swapped
from errmine.detect.rules.sentence import (
    AUXILIARIES,
    BE,
    CLAUSE_ENDS,
    DO,
    HAVE,
    MODALS,
    SUBJECT_PRONOUNS,
    Sentence,
    word_set,
)

# Each rule is triggered only by adverbs that the corpora's annotators move from that place. `It really is` is right.
_ALWAYS_MOVED = word_set("already always never")
_TENTATIVE = word_set("could may might must should would")
_NEVER_MAIN_VERBS = BE | DO | {"be"}
_LIKING = word_set("admire appreciate dislike enjoy hate like love miss")
_DEGREE = {("very", "much"), ("so", "much"), ("a", "lot"), ("very", "well")}


def adverb_before_auxiliary(sentence: Sentence, at: int) -> Match | None:
    """Correct `I always can come` to `I can always come`. With no verb after it, as in `I never will`, it is right."""
    verb = at + 1
    if not sentence.is_subject(at - 1) or not _is_auxiliary(sentence, verb):
        return None
    auxiliary, following = sentence.words[verb : verb + 2]
    is_stressed = following in CLAUSE_ENDS or (following == "been" and sentence.words[verb + 2] in CLAUSE_ENDS)
    is_negative = following == "not" or auxiliary.endswith(("n't", "not"))
    is_idiomatic = sentence.words[at] in ("also", "just") and auxiliary in _TENTATIVE  # it just might work
    if is_stressed or is_negative or is_idiomatic:
        return None
    return swapped(sentence, at, verb, verb + 1)


def adverb_after_second_auxiliary(sentence: Sentence, at: int) -> Match | None:
    """Correct `It will be always there` to `It will always be there`."""
    first, second = sentence.words[at - 2], sentence.words[at - 1]
    is_chain = (first in MODALS and second == "be") or (first in HAVE and second == "been")
    if not is_chain or "'" in first or sentence.words[at + 1] in ("only", "just"):
        return None
    return swapped(sentence, at - 1, at, at + 1)


def adverb_after_main_verb(sentence: Sentence, at: int) -> Match | None:
    """Correct `We eat always fish` to `We always eat fish`."""
    verb = sentence.words[at - 1]
    is_main_verb = sentence.tags[at - 1] in ("VBP", "VBZ", "VBD", "VB") and verb not in _NEVER_MAIN_VERBS
    follows_subject = sentence.is_subject(at - 2) or sentence.words[at - 2] in MODALS
    ends_relative_clause = sentence.roles[at - 1] == "relcl"  # the people I know always help
    if not is_main_verb or not follows_subject or ends_relative_clause or "'" in verb:
        return None
    # The misplaced adverb can make the tagger take a noun for a second main verb.
    is_mistagged = sentence.roles[at - 1] == sentence.roles[at + 1] == "ROOT"
    is_mistagged_noun = is_mistagged and sentence.words[at + 1] in paradigms("noun")
    has_object = is_mistagged_noun or sentence.noun_phrase_end(at + 1) is not None
    # `She goes often to Rome` and `she promised never to tell` are right.
    is_infinitive = sentence.tags[at + 1] == "TO" and verb not in HAVE and sentence.words[at] != "also"
    has_complement = sentence.tags[at + 1] in ("TO", "IN") and sentence.words[at] != "often" and not is_infinitive
    return swapped(sentence, at - 1, at, at + 1) if has_object or has_complement else None


def adverb_before_subject(sentence: Sentence, at: int) -> Match | None:
    """Correct `Always I walk` to `I always walk`, and `Always I am late` to `I am always late`."""
    verb = at + 2
    if not sentence.opens_clause(at) or sentence.words[at + 1] not in SUBJECT_PRONOUNS or not sentence.is_finite(verb):
        return None
    if "'" in sentence.words[verb] or sentence.words[verb + 1] == "not":
        return None
    new_place = verb + 1 if _is_auxiliary(sentence, verb) else verb
    return swapped(sentence, at, at + 1, new_place)


def degree_before_object(sentence: Sentence, at: int) -> Match | None:
    """Correct `I enjoy very much this song` to `I enjoy this song very much`."""
    words, tags = sentence.words, sentence.tags
    if (words[at - 1], words[at]) not in _DEGREE:
        return None
    verb, start = at - 2, at + 1
    is_mistagged_like = tags[verb] == "IN" and sentence.is_subject(verb - 1)
    is_verb = tags[verb].startswith("VB") or is_mistagged_like
    if not is_verb or words[verb] in AUXILIARIES or words[verb] in ("be", "been"):
        return None
    stop = sentence.noun_phrase_end(start)
    if stop is None or sentence.is_finite(stop) or words[start] in ("all", "each", "every"):
        return None
    # Before a bare noun, `much` and `a lot` may count it: `it costs so much money`.
    is_liking = inflect(words[verb], "base") in _LIKING
    may_count = words[at] != "well" and tags[start] not in ("DT", "PRP", "PRP$", "NNP") and not is_liking
    if may_count:
        return None
    is_whole_object = words[stop] in CLAUSE_ENDS or (tags[stop] in ("IN", "WRB") and words[stop] != "that")
    is_list = words[stop] in ("and", "or", ",") and tags[stop + 1].startswith(("NN", "VBG"))
    return swapped(sentence, at - 1, start, stop) if is_whole_object and not is_list else None


def _is_auxiliary(sentence: Sentence, at: int) -> bool:
    word = sentence.words[at]
    return word in MODALS or word in BE or (word in HAVE and sentence.tags[at + 1] == "VBN")


RULES = [
    Rule(adverb_before_auxiliary, _ALWAYS_MOVED | word_set("also even ever just not only"), "grammar.word-order", 0.8),
    Rule(adverb_after_second_auxiliary, _ALWAYS_MOVED | word_set("also not"), "grammar.word-order", 0.85),
    Rule(adverb_after_main_verb, _ALWAYS_MOVED | word_set("also often usually"), "grammar.word-order", 0.85),
    Rule(adverb_before_subject, word_set("always just never"), "grammar.word-order", 0.9),
    Rule(degree_before_object, frozenset(last for _, last in _DEGREE), "grammar.word-order", 0.9),
]
