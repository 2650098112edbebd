"""Koppel's idiosyncrasies: abbreviations, coined words, British spellings and rare part-of-speech pairs."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from errmine import lexicons
from errmine.detect.spelling import foreign, morphology
from errmine.detect.spelling.checker import speller
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.exemptions import short_forms
from errmine.detect.spelling.words import MAX_LETTERS
from errmine.detect.tokens import TITLES
from errmine.records import Analysis, Finding
from errmine.settings import Settings

_DOTTED = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]\.?")
_PARTS_OF_SPEECH = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb", "UH": "interjection"}


@cache
def rare_pairs() -> frozenset[tuple[str, str]]:
    return frozenset((first, second) for first, second, _ in lexicons.rows("rare-pos-bigrams.tsv"))


def notes(analysis: Analysis, settings: Settings) -> Iterator[Finding]:
    text, tokens, known = analysis.document.text, analysis.tokens, dictionary()
    misspelt, allowed = {finding.start for finding in analysis.findings}, {word.lower() for word in settings.allow}

    def note(first: int, last: int, code: str, detail: str) -> Finding:
        start, end = tokens.starts[first], tokens.ends[last]
        return Finding(start, end, text[start:end], None, code, detail)

    @cache
    def exempt_starts() -> set[int]:
        words = speller().words(text, tokens)
        return {words.starts[at] for at in words.exempt}

    abbreviations, rare = short_forms(), rare_pairs()
    for at, form in enumerate(tokens.forms):
        word = form.lower()
        if tokens.starts[at] in misspelt or word in allowed:
            continue
        if word in abbreviations or (word in TITLES and form != word) or ("." in word and _DOTTED.fullmatch(word)):
            dotted = form[-1] != "." and text.startswith(".", tokens.ends[at])
            yield note(at, at, "style.abbreviation", form + "." * dotted)
        elif word in known.american and settings.dialect == "any":
            yield note(at, at, "style.variant", "uk")
        elif word not in known.zipf and _is_coined(analysis, at) and tokens.starts[at] not in exempt_starts():
            yield note(at, at, "style.neologism", _PARTS_OF_SPEECH.get(analysis.tags[at][:2], "other"))
            if suffix := morphology.suffix_of(word):
                yield note(at, at, "style.suffix", f"-{suffix}")
    openings = set(tokens.sentence_starts)
    for at, pair in enumerate(pairwise(analysis.tags)):
        if pair in rare and at + 1 not in openings:
            yield note(at, at + 1, "style.rare-pos", " ".join(pair))


def _is_coined(analysis: Analysis, at: int) -> bool:
    word = analysis.tokens.forms[at]
    plain = word.isascii() and word.isalpha() and word.islower() and 3 < len(word) <= MAX_LETTERS
    return plain and analysis.tags[at] != "FW" and not foreign.languages_of(word)
