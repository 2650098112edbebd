"""The first step of an analysis, and all of `--only spelling`: tokens, misspellings and missing capitals."""

from typing import NamedTuple

from errmine.detect.allowed import allowed_words
from errmine.detect.rules.capitals import missing_capitals
from errmine.detect.rules.notation import unchecked_tokens
from errmine.detect.spelling.checker import Spelling, speller
from errmine.detect.tokens import outside, tokenize
from errmine.records import Analysis, Document, Prose, in_text_order
from errmine.settings import Settings


class Proofread(NamedTuple):
    """A text whose spelling has been checked."""

    analysis: Analysis  # its findings are the spelling errors
    spelling: Spelling  # all that the speller made of the text, including changes that it is unsure of
    unchecked: set[int]  # tokens that are not prose, which no detector may flag


def check_spelling(prose: Prose, settings: Settings) -> Proofread:
    """Tokenize a text, and find the errors that need no parts of speech."""
    document = Document("", prose.text, markup=prose.markup)
    tokens = tokenize(prose.text, prose.markup)
    if not tokens:
        return Proofread(Analysis(document, tokens, []), Spelling([], [], set()), set())

    spelling = speller().proofread(prose.text, tokens, settings)
    unchecked = unchecked_tokens(prose, tokens)
    findings = outside(unchecked, tokens, spelling.findings)
    if capitals := missing_capitals(prose.text, tokens, unchecked):
        misspelt_starts, allowed = {finding.start for finding in findings}, allowed_words(settings)
        for capital in capitals:
            if capital.start not in misspelt_starts and capital.original.lower() not in allowed:
                findings.append(capital)
    return Proofread(Analysis(document, tokens, in_text_order(findings)), spelling, unchecked)
