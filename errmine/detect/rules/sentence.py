"""A tagged sentence as the rules see it, and the questions that several of them ask of it."""

from collections.abc import Iterator
from typing import NamedTuple

from errmine.detect.lines import is_within_paragraph
from errmine.records import Analysis


def word_set(words: str) -> frozenset[str]:
    """The words of a string, as a set."""
    return frozenset(words.split())


SUBJECT_PRONOUNS = word_set("he i it she there they we you")
OBJECT_PRONOUNS = word_set("her him it me them us you")
MODALS = word_set("can cannot can't could couldn't may might must shall should shouldn't will won't would wouldn't")
BE = word_set("am are aren't is isn't was wasn't were weren't")
HAVE = word_set("had hadn't has hasn't have haven't")
DO = word_set("did didn't do does doesn't don't")
AUXILIARIES = MODALS | BE | HAVE | DO
SUBORDINATORS = word_set("although because if since though unless until when whenever whereas which while")
WH_WORDS = word_set("how what when where which who why")
CLAUSE_OPENERS = SUBORDINATORS | WH_WORDS | word_set("after as before even once that whatever whether")
CLAUSE_ENDS = word_set("! , . ... ; ? and because but or so") | {""}

_FINITE_TAGS = word_set("MD VBD VBP VBZ")
_SUBJECT_ROLES = word_set("expl nsubj nsubjpass")
_CONTRACTED_HOSTS = SUBJECT_PRONOUNS | word_set("here that what who")
_DETERMINER_TAGS = word_set("DT PDT PRP$")
_MODIFIER_TAGS = word_set("CD JJ JJR JJS RBS")
_LONGEST_PHRASE = 10
_PADDING = [""] * 12


class Sentence(NamedTuple):
    """One sentence's tokens, in columns.

    Each column ends in empty strings, so a rule may look a few tokens past the end, or at negative places before it.
    """

    offset: int  # of its first token in the text's tokens
    length: int
    forms: list[str]
    words: list[str]  # in lower case
    tags: list[str]
    roles: list[str]
    is_heading: bool
    follows: str  # the last token of the sentence before, if that is in the same paragraph

    def is_finite(self, at: int) -> bool:
        """Whether the token is a verb with a tense, or a contraction that holds one, such as `it's`."""
        if self.tags[at] in _FINITE_TAGS:
            return True
        if self.tags[at] == "VBN":
            return self._follows_bare_subject(at)
        word = self.words[at]
        return "'" in word and word.partition("'")[0] in _CONTRACTED_HOSTS

    def _follows_bare_subject(self, at: int) -> bool:
        """Whether a clause opens like `he never studied`, whose past tense the tagger may take for a participle."""
        subject = at - 2 if self.tags[at - 1] == "RB" else at - 1
        return self.words[subject] in SUBJECT_PRONOUNS and self.opens_clause(subject)

    def has_finite(self, start: int, stop: int) -> bool:
        """Whether any token from `start` up to `stop` is a finite verb."""
        return any(map(self.is_finite, range(start, stop)))

    def is_subject(self, at: int) -> bool:
        """Whether the token is the main word of a subject."""
        return self.roles[at] in _SUBJECT_ROLES

    def is_subject_pronoun(self, at: int) -> bool:
        """Whether the token is a pronoun such as `we`, alone or in a contraction."""
        return self.words[at].partition("'")[0] in SUBJECT_PRONOUNS

    def is_clause(self, start: int, stop: int) -> bool:
        """Whether these tokens have both a subject and a finite verb."""
        return any(map(self.is_subject, range(start, stop))) and self.has_finite(start, stop)

    def opens_clause(self, at: int) -> bool:
        """Whether the token is the first of the sentence, or follows a comma or a conjunction."""
        return self.words[at - 1] in CLAUSE_ENDS or self.words[at - 1] in SUBORDINATORS

    def find(self, words: frozenset[str], start: int, reach: int) -> int | None:
        """The first of the next `reach` tokens that is one of the words."""
        for at in range(start, min(start + reach, self.length)):
            if self.words[at] in words:
                return at
        return None

    def after_adverbs(self, at: int) -> int:
        """The first token from here on that is no adverb, passing two at most."""
        if self.tags[at] != "RB":
            return at
        return at + 2 if self.tags[at + 1] == "RB" else at + 1

    def noun_phrase_end(self, start: int) -> int | None:
        """The token after the pronoun or noun phrase that begins here, if one does. It may have one `of` phrase."""
        stop = self._simple_phrase_end(start)
        if stop is not None and self.words[stop] == "of":
            return self._simple_phrase_end(stop + 1)
        return stop

    def text(self, start: int, stop: int) -> str:
        """The tokens from `start` up to `stop`, joined by spaces."""
        return " ".join(self.forms[start:stop])

    def _simple_phrase_end(self, start: int) -> int | None:
        """Pass over a pronoun, or over determiners, then modifiers, then nouns."""
        if self.tags[start] in ("PRP", "EX"):
            return start + 1
        at, limit = start, start + _LONGEST_PHRASE
        for tags in (_DETERMINER_TAGS, _MODIFIER_TAGS):
            while at < limit and self.tags[at] in tags and not self._is_mistagged_object(at):
                at += 1
        first_noun = at
        while at < limit and self._continues_phrase(at):
            at += 1
        return at if at > first_noun else None

    def _continues_phrase(self, at: int) -> bool:
        """Whether the token is a noun, other than one that tells the time, as in `the shop yesterday`."""
        is_noun = self.tags[at] == "NNP" or (self.tags[at].startswith("NN") and self.roles[at] != "npadvmod")
        return is_noun or self._is_mistagged_object(at)

    def _is_mistagged_object(self, at: int) -> bool:
        """After a misplaced adverb the tagger can take a noun for a verb or an adjective, and still see its role."""
        return self.roles[at] == "dobj" and self.tags[at] in ("JJ", "VB", "VBP") and self.tags[at - 1] == "RB"


def sentences_of(analysis: Analysis) -> Iterator[Sentence]:
    """The sentences of a tagged text."""
    tokens, headings = analysis.tokens, set(analysis.tokens.headings)
    words = list(map(str.lower, tokens.forms))
    for span in tokens.sentences():
        start, stop = span.start, span.stop
        yield Sentence(
            start,
            stop - start,
            tokens.forms[start:stop] + _PADDING,
            words[start:stop] + _PADDING,
            analysis.tags[start:stop] + _PADDING,
            analysis.roles[start:stop] + _PADDING,
            start in headings,
            _previous_in_paragraph(analysis, start),
        )


def _previous_in_paragraph(analysis: Analysis, at: int) -> str:
    """The form of the token before this one. Empty if this one opens a paragraph."""
    if at == 0:
        return ""
    tokens = analysis.tokens
    gap = analysis.document.text[tokens.ends[at - 1] : tokens.starts[at]]
    return tokens.forms[at - 1] if is_within_paragraph(gap) else ""
