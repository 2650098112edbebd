"""Textbook errors that the network can miss in an otherwise fluent sentence. Where it has a repair, that stands."""

from collections.abc import Iterator
from itertools import pairwise

from errmine.detect.grammar.rules import SUBORDINATORS, Match, Rule, Sentence
from errmine.detect.inflections import inflect

_PLURAL_OF = {"is": "are", "was": "were", "has": "have", "does": "do"}
_PLURAL_OF |= {f"{singular}n't": f"{plural}n't" for singular, plural in _PLURAL_OF.items()}
_SINGULAR_OF = {plural: singular for singular, plural in _PLURAL_OF.items() if "were" not in plural}  # if he were
_AGREEING = dict.fromkeys(["we", "you", "they"], _PLURAL_OF) | dict.fromkeys(["he", "she", "it"], _SINGULAR_OF)
_BEFORE_CLAUSE = SUBORDINATORS | {"but", "so"}


def pronoun_subject(sentence: Sentence) -> Iterator[Match]:
    """Only where the pronoun opens a clause: in `he and I are` or `does she have` it does not decide the verb."""
    for at, (pronoun, verb) in enumerate(pairwise(sentence.words)):
        if pronoun not in _AGREEING or (at and sentence.words[at - 1] not in _BEFORE_CLAUSE):
            continue
        is_bare = inflect(verb, "base") == verb != inflect(verb, "past") and verb != "be"
        if meant := _AGREEING[pronoun].get(verb):
            yield Match(at + 1, meant)
        elif pronoun in ("he", "she") and is_bare and (verb == "like" or sentence.tags[at + 1] in ("VB", "VBP")):
            yield Match(at + 1, inflect(verb, "third-person"))


def plural_subject(sentence: Sentence) -> Iterator[Match]:
    """Only where the sentence opens with the bare subject, as in `The dogs barks`."""
    at = next((at for at, tag in enumerate(sentence.tags) if tag not in ("DT", "JJ", "PRP$")), 0)
    if sentence.tags[at : at + 2] == ["NNS", "VBZ"] and sentence.roles[at] == "nsubj":
        noun, verb = sentence.words[at : at + 2]
        is_plural = inflect(noun, "singular") not in (noun, None) and not noun.endswith(
            ("ics", "news", "data", "media")
        )
        if is_plural and verb not in ("is", "means") and (meant := _PLURAL_OF.get(verb) or inflect(verb, "base")):
            yield Match(at + 1, meant)


def past_after_tomorrow(sentence: Sentence) -> Iterator[Match]:
    at = 2 + (sentence.words[1:2] == [","])
    if sentence.words[0] == "tomorrow" and sentence.tags[at - 1 : at + 1] == ["PRP", "VBD"]:
        yield Match(at, f"will {inflect(sentence.words[at], 'base') or 'be'}")


RULES: list[Rule] = [
    (pronoun_subject, "grammar.agreement", 0.7),
    (plural_subject, "grammar.agreement", 0.7),
    (past_after_tomorrow, "grammar.tense", 0.7),
]
