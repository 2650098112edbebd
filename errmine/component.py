"""errmine as a spaCy component: `nlp.add_pipe("errmine")` puts the findings in `doc.spans["errmine"]`."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory("errmine", default_config={"spans_key": "errmine", "settings": {}}, assigns=["doc.spans"])
def make_component(nlp: Language, name: str, spans_key: str, settings: dict[str, object]) -> Callable[[Doc], Doc]:
    """spaCy's factory. `settings` has the arguments of errmine.Settings."""
    return Component(spans_key, settings)


class Component:
    """Adds a span for each finding, labelled with its code. The group's `attrs["findings"]` has the details."""

    def __init__(self, spans_key: str, settings: dict[str, object]) -> None:
        # spaCy imports this module on every start, whether or not the component is used.
        from errmine.settings import Settings

        self.spans_key, self.settings = spans_key, Settings.from_json(settings)

    def __call__(self, doc: Doc) -> Doc:
        from errmine.api.tagging import tag
        from errmine.spacy_docs import add_findings

        add_findings(doc, tag(doc.text, self.settings), self.spans_key)
        return doc
