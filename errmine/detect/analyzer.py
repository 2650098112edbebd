"""Analyse texts: check their spelling, run the grammar network, and then the detectors.

Only what the settings need is imported, so `--only spelling` never loads the network.
"""

from collections.abc import Sequence
from dataclasses import replace

from errmine.detect.proofreading import check_spelling_of_all
from errmine.detect.tokens import outside
from errmine.records import Analysis, Prose, in_text_order
from errmine.settings import Settings


def analyze(
    texts: Sequence[Prose], settings: Settings, languagetool_url: str | None = None, threads: int = 1
) -> list[Analysis]:
    """An Analysis of each text with every finding. Settings.select applies `only` and `ignore` later, after the cache.

    Each step takes all the texts before the next begins, so that its tables stay in the processor's cache.
    """
    checked = check_spelling_of_all(texts, settings)
    if settings.spelling_only:
        return [text.analysis for text in checked]

    from errmine.detect.detectors import ADDITIONS
    from errmine.detect.edits.errors import errors
    from errmine.detect.evidence import Evidence
    from errmine.detect.grammar.tagger import tagger
    from errmine.detect.reading import reading

    network = tagger()
    readings = [reading(text.analysis.tokens, text.analysis.findings) for text in checked]
    to_tag = [(text.analysis.tokens, read) for text, read in zip(checked, readings, strict=True)]
    tagged = network(to_tag, settings.min_confidence, threads)

    analyses = []
    for (spelt, spelling, unchecked), read, (tags, roles, flags, doubts) in zip(checked, readings, tagged, strict=True):
        analysis = Analysis(spelt.document, spelt.tokens, spelt.findings, read, tags, roles, doubts)
        evidence = Evidence(analysis, spelling, unchecked, flags, network.calibration, settings, languagetool_url)
        foreign_words = outside(unchecked, spelt.tokens, spelling.foreign)
        analysis = replace(analysis, findings=in_text_order([*errors(evidence), *foreign_words]))
        if added := [finding for addition in ADDITIONS for finding in addition(analysis, settings)]:
            analysis = replace(analysis, findings=in_text_order([*analysis.findings, *added]))
        analyses.append(analysis)
    return analyses
