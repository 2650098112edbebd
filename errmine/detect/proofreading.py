"""The first step of an analysis, and all of `--only spelling`: tokens, misspellings and missing capitals."""

from collections.abc import Sequence
from typing import NamedTuple

from errmine.detect.allowed import allowed_words
from errmine.detect.rules.capitals import missing_capitals
from errmine.detect.rules.notation import unchecked_tokens
from errmine.detect.spelling.checker import Spelling, speller
from errmine.detect.tokens import outside, tokenize
from errmine.records import Analysis, Document, Prose, Tokens, in_text_order
from errmine.settings import Settings


class Proofread(NamedTuple):
    """A text whose spelling has been checked."""

    analysis: Analysis  # its findings are the spelling errors
    spelling: Spelling  # all that the speller made of the text, including changes that it is unsure of
    unchecked: set[int]  # tokens that are not prose, which no detector may flag


def check_spelling(prose: Prose, settings: Settings) -> Proofread:
    """Tokenize a text, and find the errors that need no parts of speech."""
    return check_spelling_of_all([prose], settings)[0]


def check_spelling_of_all(texts: Sequence[Prose], settings: Settings) -> list[Proofread]:
    """The same for several texts. The speller takes them together, which is quicker and changes no finding."""
    tokenized = [(prose.text, tokenize(prose.text, prose.markup)) for prose in texts]
    spellings = speller().proofread_all(tokenized, settings)
    together = zip(texts, tokenized, spellings, strict=True)
    return [_proofread(prose, tokens, spelling, settings) for prose, (_, tokens), spelling in together]


def _proofread(prose: Prose, tokens: Tokens, spelling: Spelling, settings: Settings) -> Proofread:
    """Keep the speller's findings that lie in prose, and add the missing capitals of sentences."""
    document = Document("", prose.text, markup=prose.markup)
    if not tokens:
        return Proofread(Analysis(document, tokens, []), spelling, set())

    unchecked = unchecked_tokens(prose, tokens)
    findings = outside(unchecked, tokens, spelling.findings)
    if capitals := missing_capitals(prose.text, tokens, unchecked):
        misspelt_starts, allowed = {finding.start for finding in findings}, allowed_words(settings)
        for capital in capitals:
            if capital.start not in misspelt_starts and capital.original.lower() not in allowed:
                findings.append(capital)
    return Proofread(Analysis(document, tokens, in_text_order(findings)), spelling, unchecked)
