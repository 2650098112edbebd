import io

import pytest

from errmine.corpus import formats
from errmine.detect.tokens import tokenize


def _read(name, content, siblings=None, **options):
    data = content.encode() if isinstance(content, str) else content
    return list(formats.read(name, io.BytesIO(data), formats.Options(**options), (siblings or {}).get))


@pytest.fixture(scope="session")
def read():
    """A function from a file's name and content to its documents."""
    return _read


@pytest.fixture(scope="session")
def prose():
    """A function from a file to its sentences as the detectors get them: X for a name, and # before a heading."""

    def sentences(name, content, **options):
        document = _read(name, content, **options)[0]
        tokens = tokenize(document.text, document.markup)
        forms = ["X" if at in tokens.stand_ins else form for at, form in enumerate(tokens.forms)]
        return " | ".join(
            "#" * (sentence.start in tokens.headings) + " ".join(forms[sentence.start : sentence.stop])
            for sentence in tokens.sentences()
        )

    return sentences
