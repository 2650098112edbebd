"""Document -> Analysis: runs the detectors that the settings need, and loads no others."""

from collections.abc import Iterable
from dataclasses import replace

from errmine.detect.overlaps import in_order, settled
from errmine.detect.spelling.checker import speller
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Document, Finding
from errmine.settings import Settings


def analyze(document: Document, settings: Settings, languagetool_url: str | None = None, threads: int = 1) -> Analysis:
    """Every finding, whatever `only` and `ignore` say: Settings.select applies those, after the cache."""
    text = document.text
    tokens = tokenize(text)
    spelling = in_order(speller().check(text, tokens, settings)) if tokens else []
    if settings.spelling_only or not tokens:
        return Analysis(document, tokens, spelling)

    from errmine.detect import style
    from errmine.detect.grammar import backstops, flags, rules, tagger
    from errmine.detect.reading import reading

    read = reading(tokens, spelling)
    tags, roles, raised, doubts = tagger.tagger()(tokens, read, settings.min_confidence, threads)
    analysis = Analysis(document, tokens, spelling, read, tags, roles, doubts)
    learned = flags.findings(analysis, raised)
    detectors: list[Iterable[Finding]] = [
        rules.findings(analysis, rules.RULES),
        [finding for finding in learned if finding.suggestion is not None],
        rules.findings(analysis, backstops.RULES),
        [finding for finding in learned if finding.suggestion is None],
    ]
    if languagetool_url:
        from errmine.detect.languagetool import matches

        detectors.append(matches(text, tokens, languagetool_url))
    sure = ([finding for finding in found if finding.confidence >= settings.min_confidence] for found in detectors)
    errors = settled(tokens, spelling, *sure)
    return replace(analysis, findings=in_order([*errors, *style.notes(analysis, settings)]))
