"""Texts -> Analyses: runs the detectors that the settings need, and loads no others."""

from collections.abc import Sequence
from dataclasses import replace

from errmine.detect import rules
from errmine.detect.overlaps import in_order
from errmine.detect.spelling.checker import Spelling, speller
from errmine.detect.tokens import tokenize, touched
from errmine.records import Analysis, Document, Finding, Prose
from errmine.settings import Settings


def analyze(
    texts: Sequence[Prose], settings: Settings, languagetool_url: str | None = None, threads: int = 1
) -> list[Analysis]:
    """Every finding, whatever `only` and `ignore` say: Settings.select applies those, after the cache.

    Each step takes all the texts before the next begins, so that its tables stay in the processor's cache.
    """
    spelt = [check_spelling(prose, settings) for prose in texts]
    if settings.spelling_only:
        return [analysis for analysis, _ in spelt]

    from errmine.detect import style
    from errmine.detect.edits.errors import Evidence, errors
    from errmine.detect.grammar.tagger import tagger
    from errmine.detect.reading import reading

    read = [replace(analysis, reading=reading(analysis.tokens, analysis.findings)) for analysis, _ in spelt]
    tagged = [tagger()(analysis.tokens, analysis.reading, settings.min_confidence, threads) for analysis in read]
    analyses = []
    for partial, (_, spelling), (tags, roles, flags, doubts) in zip(read, spelt, tagged, strict=True):
        analysis = replace(partial, tags=tags, roles=roles, doubts=doubts)
        evidence = Evidence(flags, spelling, _languagetool_matches(analysis, languagetool_url))
        found = errors(analysis, evidence, settings, tagger().calibration)
        notes = style.notes(replace(analysis, findings=found), settings)
        analyses.append(replace(analysis, findings=in_order([*found, *notes])))
    return analyses


def check_spelling(prose: Prose, settings: Settings) -> tuple[Analysis, Spelling]:
    """An Analysis with the misspellings alone, and all that the speller made of the text."""
    document, tokens = Document("", prose.text, markup=prose.markup), tokenize(prose.text, prose.markup)
    if not tokens:
        return Analysis(document, tokens, []), Spelling([], [], set())
    spelling, unchecked = speller().proofread(prose.text, tokens, settings), rules.unchecked(prose, tokens)
    misspelt = [found for found in spelling.findings if unchecked.isdisjoint(touched(tokens, found.start, found.end))]
    starts, allowed = {finding.start for finding in misspelt}, {word.lower() for word in settings.allow}
    capitals = [
        finding
        for finding in rules.missing_capitals(prose, tokens)
        if finding.start not in starts and finding.original.lower() not in allowed
    ]
    return Analysis(document, tokens, in_order([*misspelt, *capitals])), spelling


def _languagetool_matches(analysis: Analysis, url: str | None) -> list[Finding]:
    if not (url and analysis.tokens):
        return []
    from errmine.detect import languagetool

    return languagetool.findings(analysis, url)
