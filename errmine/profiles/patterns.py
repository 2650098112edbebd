"""spaCy Matcher patterns, run over errmine's tokens and tags."""

import json
import re
from pathlib import Path
from typing import Any

from errmine.records import Analysis, ErrmineError
from errmine.spacy_tokens import english_vocab, token_doc

Pattern = list[dict[str, Any]]
_FROM_THE_TAGGER = {"TAG", "POS", "DEP"}
# spaCy would match nothing on most of these, and not say why.
_LACKING = {"LEMMA", "MORPH", "ENT_TYPE", "ENT_IOB", "ENT_ID", "ENT_KB_ID", "SPACY", "_"}
_EXAMPLE = '[{"LOWER": "depend"}, {"TAG": "IN"}]'


class Patterns:
    def __init__(self, given: object) -> None:
        """`given` is a pattern, a list of them, or entries with a `pattern`, as in an EntityRuler's file."""
        from spacy.matcher import Matcher

        patterns = _unwrapped(given)
        attributes = {str(name).upper() for pattern in patterns for token in pattern for name in token}
        if lacking := sorted(attributes & _LACKING):
            raise ErrmineError(f"errmine's tokens have no {lacking[0]}: use LOWER, TEXT, TAG, POS or DEP")
        self.need_tags = bool(attributes & _FROM_THE_TAGGER)
        self._matcher = Matcher(english_vocab(), validate=True)
        try:
            self._matcher.add("hit", patterns)
        except (ValueError, re.error) as error:
            raise ErrmineError(f"spaCy can't use the pattern: {' '.join(str(error).split())}") from error

    @classmethod
    def read(cls, path: Path) -> "Patterns":
        """From JSON, or from JSON Lines with a pattern on each line."""
        try:
            return cls(_parsed(path.read_bytes()))
        except (ValueError, RecursionError) as error:
            raise ErrmineError(f"{path}: is not JSON, such as {_EXAMPLE}: {error}") from error
        except ErrmineError as error:
            raise ErrmineError(f"{path}: {error}") from error

    def spans(self, analysis: Analysis) -> list[range]:
        """The tokens of each match that lies within a sentence, and not within a longer match."""
        if not analysis.tokens:
            return []
        if self.need_tags and not analysis.tags:
            raise ErrmineError("the pattern needs tags, and there are none with --gold or with spelling alone")
        doc, spans = token_doc(analysis), list[range]()
        for sentence in analysis.tokens.sentences():
            matches = self._matcher(doc[sentence.start : sentence.stop], as_spans=True)
            for match in sorted(matches, key=lambda span: (span.start, -span.end)):
                if len(match) and not (spans and match.end <= spans[-1].stop):
                    spans.append(range(match.start, match.end))
        return spans


def _parsed(content: bytes) -> object:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return [json.loads(line) for line in content.splitlines() if line.strip()]


def _unwrapped(given: object) -> list[Pattern]:
    if isinstance(given, dict) and "pattern" in given:
        return _unwrapped(given["pattern"])
    if not (isinstance(given, list) and given):
        raise ErrmineError(f"a pattern is a list with an entry for each token, such as {_EXAMPLE}")
    if all(isinstance(token, dict) and "pattern" not in token for token in given):
        return [given]
    return [pattern for part in given for pattern in _unwrapped(part)]
