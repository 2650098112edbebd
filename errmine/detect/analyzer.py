"""Texts -> Analyses: runs the detectors that the settings need, and loads no others."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from errmine.detect.overlaps import in_order, settled
from errmine.detect.spelling.checker import speller
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Document, Finding, Prose
from errmine.settings import Settings


def analyze(
    texts: Sequence[Prose], settings: Settings, languagetool_url: str | None = None, threads: int = 1
) -> list[Analysis]:
    """Every finding, whatever `only` and `ignore` say: Settings.select applies those, after the cache.

    Each step takes all the texts before the next begins, so that its tables stay in the processor's cache.
    """
    spelt = [_spelt(text, settings) for text in texts]
    if settings.spelling_only:
        return spelt

    from errmine.detect.grammar import flags, tagger
    from errmine.detect.reading import reading

    readings = [reading(analysis.tokens, analysis.findings) for analysis in spelt]
    tagged = [
        tagger.tagger()(analysis.tokens, read, settings.min_confidence, threads)
        for analysis, read in zip(spelt, readings, strict=True)
    ]
    analyses = []
    for partial, read, (tags, roles, raised, doubts) in zip(spelt, readings, tagged, strict=True):
        analysis = replace(partial, reading=read, tags=tags, roles=roles, doubts=doubts)
        found = _findings(analysis, flags.findings(analysis, raised), settings, languagetool_url)
        analyses.append(replace(analysis, findings=found))
    return analyses


def _spelt(prose: Prose, settings: Settings) -> Analysis:
    tokens = tokenize(prose.text, prose.markup)
    misspelt = speller().proofread(prose.text, tokens, settings).findings if tokens else []
    return Analysis(Document("", prose.text, markup=prose.markup), tokens, in_order(misspelt))


def _findings(
    analysis: Analysis, learned: list[Finding], settings: Settings, languagetool_url: str | None
) -> list[Finding]:
    from errmine.detect import style
    from errmine.detect.grammar import backstops, rules

    detectors: list[Iterable[Finding]] = [
        rules.findings(analysis, rules.RULES),
        [finding for finding in learned if finding.suggestion is not None],
        rules.findings(analysis, backstops.RULES),
        [finding for finding in learned if finding.suggestion is None],
    ]
    if languagetool_url and analysis.tokens:
        from errmine.detect.languagetool import matches

        detectors.append(matches(analysis.document.text, analysis.tokens, languagetool_url))
    sure = ([finding for finding in found if finding.confidence >= settings.min_confidence] for found in detectors)
    errors = settled(analysis.tokens, analysis.findings, *sure)
    return in_order([*errors, *style.notes(analysis, settings)])
