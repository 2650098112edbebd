"""Notes on what is unusual but no error: abbreviations, coined words, British spellings and rare pairs of tags.

Koppel counted these among a writer's idiosyncrasies.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

from errmine import lexicons
from errmine.detect.allowed import allowed_words
from errmine.detect.names import TITLES
from errmine.detect.spelling import foreign, morphology
from errmine.detect.spelling.checker import speller
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.exemptions import short_forms
from errmine.detect.spelling.words import MAX_LETTERS
from errmine.records import Analysis, Finding
from errmine.settings import Settings

_DOTTED = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]\.?")
_PARTS_OF_SPEECH = {"NN": "noun", "VB": "verb", "JJ": "adjective", "RB": "adverb", "UH": "interjection"}
_SHORTEST_COINAGE = 4  # letters


@cache
def rare_pairs() -> frozenset[tuple[str, str]]:
    """The pairs of Penn tags that hardly ever meet in edited prose."""
    return frozenset((first, second) for first, second, _ in lexicons.rows("rare-pos-bigrams.tsv"))


def notes(analysis: Analysis, settings: Settings) -> Iterator[Finding]:
    """The `style.*` findings of a tagged text whose errors are known."""
    yield from _word_notes(analysis, settings)
    rare = rare_pairs()
    places = [at for at, pair in enumerate(pairwise(analysis.tags)) if pair in rare]
    openings = set(analysis.tokens.sentence_starts) if places else set()
    for at in places:
        if at + 1 not in openings:
            yield _note(analysis, at, "style.rare-pos", " ".join(analysis.tags[at : at + 2]), width=2)


def _word_notes(analysis: Analysis, settings: Settings) -> Iterator[Finding]:
    """Notes on single words. A word that has an error, or that the user allows, gets none."""
    text, tokens = analysis.document.text, analysis.tokens
    unusual = [(at, kind) for at, kind in enumerate(map(_unusual_kind, tokens.forms)) if kind]
    if not unusual:
        return
    error_starts, allowed = {finding.start for finding in analysis.findings}, allowed_words(settings)
    unknown = []
    for at, kind in unusual:
        form = tokens.forms[at]
        if tokens.starts[at] in error_starts or form.lower() in allowed:
            continue
        if kind == "abbreviation":
            is_before_stop = not form.endswith(".") and text.startswith(".", tokens.ends[at])
            yield _note(analysis, at, "style.abbreviation", f"{form}." if is_before_stop else form)
        elif kind == "british" and settings.dialect == "any":
            yield _note(analysis, at, "style.variant", "uk")
        elif kind == "unknown":
            unknown.append(at)
    yield from _coinages(analysis, unknown, settings)


@lru_cache(50_000)
def _unusual_kind(form: str) -> Literal["abbreviation", "british", "unknown"] | None:
    """What is unusual about a word, whatever its context. None for nearly every word."""
    word = form.lower()
    is_title = word in TITLES and form != word
    if word in short_forms() or is_title or _DOTTED.fullmatch(word):
        return "abbreviation"
    if word in dictionary().american:
        return "british"
    is_plain = form.isascii() and form.isalpha() and form.islower() and _SHORTEST_COINAGE <= len(form) <= MAX_LETTERS
    return "unknown" if is_plain and word not in dictionary().zipf else None


def _coinages(analysis: Analysis, unknown: list[int], settings: Settings) -> Iterator[Finding]:
    """Notes on those of the unknown words that are not foreign, and that the speller has no reason to pass over."""
    tokens, tags = analysis.tokens, analysis.tags
    english = [at for at in unknown if tags[at] != "FW" and not foreign.languages_of(tokens.forms[at])]
    if not english:
        return
    words = speller().words(analysis.document.text, tokens, settings)
    exempt_starts = {words.starts[at] for at in words.exempt}
    for at in english:
        if tokens.starts[at] not in exempt_starts:
            yield _note(analysis, at, "style.neologism", _PARTS_OF_SPEECH.get(tags[at][:2], "other"))
            if suffix := morphology.suffix_of(tokens.forms[at]):
                yield _note(analysis, at, "style.suffix", f"-{suffix}")


def _note(analysis: Analysis, at: int, code: str, detail: str, width: int = 1) -> Finding:
    start, end = analysis.tokens.starts[at], analysis.tokens.ends[at + width - 1]
    return Finding(start, end, analysis.document.text[start:end], None, code, detail)
