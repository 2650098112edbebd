"""errmine as a spaCy component: `nlp.add_pipe("errmine")` puts the findings in `doc.spans["errmine"]`."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup


@Language.factory("errmine", default_config={"spans_key": "errmine", "settings": {}}, assigns=["doc.spans"])
def make_component(nlp: Language, name: str, spans_key: str, settings: dict[str, object]) -> Callable[[Doc], Doc]:
    return Component(spans_key, settings)


class Component:
    """Each span is labelled with its code. `attrs["findings"]` of the group has the exact findings, in step."""

    def __init__(self, spans_key: str, settings: dict[str, object]) -> None:
        # spaCy imports this module on every start, whether or not the component is used.
        from errmine.settings import Settings

        self.spans_key, self.settings = spans_key, Settings.from_json(settings)

    def __call__(self, doc: Doc) -> Doc:
        from errmine.api.tagging import tag
        from errmine.render.jsonl import finding_json

        findings = tag(doc.text, self.settings)
        spans = [_span(doc, finding.start, finding.end, finding.code) for finding in findings]
        attrs = {"findings": [finding_json(finding) for finding in findings]}
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, attrs=attrs, spans=spans)
        return doc


def _span(doc: Doc, start: int, end: int, code: str) -> Span:
    """A span can't be empty, so something missing marks the token after it."""
    first = min(start, len(doc.text) - 1)
    for stop in (max(end, first + 1), first + 2):
        if span := doc.char_span(first, min(stop, len(doc.text)), code, alignment_mode="expand"):
            return span
    return Span(doc, len(doc) - 1, len(doc), code)
