"""Document -> Analysis: runs the detectors that the settings need, and loads no others."""

from dataclasses import replace

from errmine.detect.overlaps import in_order, settled
from errmine.detect.spelling.checker import speller
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Document
from errmine.settings import Settings


def analyze(document: Document, settings: Settings, languagetool_url: str | None = None, threads: int = 1) -> Analysis:
    """Every finding, whatever `only` and `ignore` say: Settings.select applies those, after the cache."""
    text = document.text
    tokens = tokenize(text)
    spelling = in_order(speller().check(text, tokens, settings)) if tokens else []
    if settings.spelling_only or not tokens:
        return Analysis(document, tokens, spelling)

    from errmine.detect import style
    from errmine.detect.grammar import flags, rules, tagger
    from errmine.detect.reading import reading

    read = reading(tokens, spelling)
    tags, roles, raised, doubts = tagger.tagger()(tokens, read, settings.min_confidence, threads)
    analysis = Analysis(document, tokens, spelling, read, tags, roles, doubts)
    by_rule = [finding for finding in rules.findings(analysis) if finding.confidence >= settings.min_confidence]
    others = []
    if languagetool_url:
        from errmine.detect.languagetool import matches

        others = [f for f in matches(text, tokens, languagetool_url) if f.confidence >= settings.min_confidence]
    errors = settled(tokens, spelling, by_rule, flags.findings(analysis, raised), others)
    return replace(analysis, findings=in_order([*errors, *style.notes(analysis, settings)]))
