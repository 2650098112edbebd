"""The errors that a rule finds better than the network: Koppel's sentence-level types, a or an, and comparatives."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from errmine.detect.casing import cased_like
from errmine.detect.inflections import paradigms
from errmine.detect.spelling.dictionary import dictionary
from errmine.records import Analysis, Finding


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FINITE_TAGS = _set("MD VBD VBP VBZ")
_SUBJECT_ROLES = _set("expl nsubj nsubjpass")
_PRONOUNS = _set("he i it she there they we you")
SUBORDINATORS = _set("although because if since though unless until when whenever whereas which while")
_CLAUSE_OPENERS = SUBORDINATORS | _set("after as before even how once that what whatever where whether who why")
_REPORTING = _set("admit believe guess hope know mean said say says see sure suppose think thought is was are")
_RIGHTLY_DOUBLED = _set("blah bye far ha had her long many more much no really so that very well yes")
_PEOPLE = _set("aunt boy brother daughter father friend friends girl man mother people sister son teacher uncle woman")
_COURTESIES = _set(
    "best congratulations dear good goodbye hello hi kind looking lots love many regards thank thanks with yours"
)
_VOWEL_SOUND = re.compile(
    r"(?!eu|ewe|onc?e\b|uni(?![mnd])|unid[io]|u[bkrstv][aeiour]|unanim)[aeiou]|h(?:eir|onest|onou?r|our)"
)
_USUAL_COMPARATIVE = 3.8  # on the Zipf scale; where it is rarer, as `prouder` is, natives write `more` too


class Sentence(NamedTuple):
    forms: list[str]
    words: list[str]  # in lower case
    tags: list[str]
    roles: list[str]

    def is_finite(self, at: int) -> bool:
        return self.tags[at] in _FINITE_TAGS or self.words[at].partition("'")[0] in _PRONOUNS - {self.words[at]}

    def is_clause(self, span: range) -> bool:
        return any(self.roles[at] in _SUBJECT_ROLES for at in span) and any(map(self.is_finite, span))

    def stretches(self) -> list[range]:
        """The runs of words between commas."""
        commas = [at for at, word in enumerate(self.words) if word == ","]
        return [range(before + 1, after) for before, after in pairwise([-1, *commas, len(self.words)])]


class Match(NamedTuple):
    at: int
    suggestion: str | None
    width: int = 1


# The rule, its code, and a confidence that is a fixed rank among the others, not a measured chance.
Rule = tuple[Callable[[Sentence], Iterator[Match]], str, float]


def indefinite_article(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def repeated_word(sentence: Sentence) -> Iterator[Match]:
    for at, (before, word) in enumerate(pairwise(sentence.words), 1):
        is_name = sentence.forms[at].istitle() and word != "i"
        ends_phrasal_verb = sentence.tags[at - 1] == "RP"  # check in in the morning
        if word == before and word.isalpha() and word not in _RIGHTLY_DOUBLED and not is_name and not ends_phrasal_verb:
            yield Match(at, "")


def that_for_which(sentence: Sentence) -> Iterator[Match]:
    words = sentence.words
    for at in range(2, len(words) - 2):
        if words[at - 1 : at + 1] != [",", "that"] or not sentence.tags[at - 2].startswith("NN"):
            continue
        is_idiom = words[at + 1] in ("is", "was") and words[at + 2] in (",", "all", "how", "to", "what", "why")
        opens_main_clause = words[0] in _CLAUSE_OPENERS
        interrupts_clause = "," in words[at:] and not any(map(sentence.is_finite, range(at)))
        if (sentence.is_finite(at + 1) or interrupts_clause) and not is_idiom and not opens_main_clause:
            yield Match(at, "who" if words[at - 2] in _PEOPLE else "which")


def fragment(sentence: Sentence) -> Iterator[Match]:
    words, tags = sentence.words, sentence.tags
    if words[-1] != "." or len(words) < 4 or not sentence.forms[0].istitle() or not set('":()').isdisjoint(words):
        return
    finite = sum(map(sentence.is_finite, range(len(words))))
    if words[0] in SUBORDINATORS or words[:2] in (["even", "though"], ["even", "if"]):
        subjects = sum(role in _SUBJECT_ROLES for role in sentence.roles)
        if finite == 1 and subjects <= 1 and "," not in words and "please" not in words:
            yield Match(0, None)
    elif not finite and "VB" not in tags and not _may_hide_verb(sentence):
        is_heading_or_address = tags.count("NNP") + tags.count("CD") > 1
        if len(words) > 4 and words[0] not in _COURTESIES and not is_heading_or_address:
            yield Match(0, None)


def _may_hide_verb(sentence: Sentence) -> bool:
    """The tagger can take a verb for a noun, above all when it does not agree: `The dogs barks`."""
    after_nouns = (word for tag, word in zip(sentence.tags, sentence.words[1:], strict=False) if tag.startswith("NN"))
    return any(word in paradigms("verb").get(word, [])[:3] for word in after_nouns)


def comma_splice(sentence: Sentence) -> Iterator[Match]:
    words = sentence.words
    if not set('":;(?').isdisjoint(words):
        return
    waiting_for_main_clause, stretches = False, sentence.stretches()
    for number, (before, after) in enumerate(pairwise(stretches)):
        waiting_for_main_clause |= any(words[at] in _CLAUSE_OPENERS for at in before)
        if waiting_for_main_clause or len(before) < 3 or len(after) < 3 or words[before[-1]] in _REPORTING:
            continue
        opens_with_subject = words[after[0]].partition("'")[0] in _PRONOUNS or sentence.tags[after[0]] == "PRP$"
        is_list = any(words[later[0]] in ("and", "or") for later in stretches[number + 2 : number + 4] if later)
        if opens_with_subject and sentence.is_clause(before) and sentence.is_clause(after[:4]) and not is_list:
            yield Match(before.stop, ";")


def a_or_an(sentence: Sentence) -> Iterator[Match]:
    for at, (word, following) in enumerate(pairwise(sentence.forms)):
        if (word if at else word.lower()) not in ("a", "an") or sentence.tags[at] != "DT":
            continue
        # Acronyms and numbers are not said as they are spelt, and people differ on `an historic`.
        is_plain = (
            len(following) > 2
            and following.isalpha()
            and following[1:].islower()
            and following[:4] not in ("hist", "herb")
        )
        if is_plain and following not in ("and", "are") and indefinite_article(following) != word.lower():
            yield Match(at, indefinite_article(following))


def degree(sentence: Sentence) -> Iterator[Match]:
    """`more easy` and `more easier` for `easier`."""
    words, tags = sentence.words, sentence.tags
    for at, (word, adjective) in enumerate(pairwise(words)):
        if word not in ("more", "most") or not (forms := paradigms("adjective").get(adjective)):
            continue
        positive, comparative, superlative = forms
        before, meant = words[at - 1] if at else "", comparative if word == "more" else superlative
        has_article = before == ("a" if word == "more" else "the")
        may_count = "".join(tags[at + 2 : at + 3]).startswith(("NN", "JJ", "VBN", "VBG"))  # more big shops
        if not tags[at + 1].startswith(("JJ", "RB")) or (may_count and not has_article) or positive in ("far", "well"):
            continue
        # `More and more hot`, `more sad than angry`, `more warm and welcoming` and `most kind` are English.
        is_idiom = before in ("and", "or") or tags[at + 2 : at + 4] in (["IN", "JJ"], ["CC", "JJ"], [",", "JJ"])
        is_usual = dictionary().zipf.get(comparative, 0) >= _USUAL_COMPARATIVE and (word == "more" or has_article)
        if adjective == meant or (adjective == positive and is_usual and not is_idiom):
            yield Match(at, meant, width=2)


RULES: list[Rule] = [
    (repeated_word, "grammar.repeated-word", 0.9),
    (a_or_an, "grammar.article", 0.9),
    (degree, "grammar.word-form", 0.8),
    (that_for_which, "grammar.that-which", 0.7),
    (comma_splice, "grammar.run-on", 0.55),
    (fragment, "grammar.fragment", 0.55),
]


def findings(analysis: Analysis, rules: list[Rule]) -> Iterator[Finding]:
    tokens = analysis.tokens
    for span in tokens.sentences():
        forms, tags, roles = (
            column[span.start : span.stop] for column in (tokens.forms, analysis.tags, analysis.roles)
        )
        sentence = Sentence(forms, [form.lower() for form in forms], tags, roles)
        for rule, code, confidence in rules:
            for at, meant, width in rule(sentence):
                start, end = tokens.starts[span[at]], tokens.ends[span[at + width - 1]]
                suggestion = meant and cased_like(forms[at], meant)
                detail = None if meant is None else f"{meant}>{' '.join(sentence.words[at : at + width])}"
                yield Finding(start, end, analysis.document.text[start:end], suggestion, code, detail, confidence)
