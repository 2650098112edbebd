"""The tagger against a corpus's own edits, token by token."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from errmine.annotations import UNSPECIFIC_TYPES
from errmine.detect.gold import findings_of
from errmine.detect.tokens import touched
from errmine.evaluation.report import Table
from errmine.records import Analysis, Finding

# The corpora have no type for these, and mark them as the code on the right.
MARKED_AS = {
    "grammar.fragment": "grammar.punctuation",
    "grammar.run-on": "grammar.punctuation",
    "grammar.repeated-word": "grammar.other",
    "grammar.that-which": "grammar.word-choice",
}
HEADER = ["code", "flagged", "precision", "recall", "f05", "right_code", "right_code_if_typed", "marked"]


class TaggerScores:
    """A flag is right if its token is marked at all. `right_code` is the share of those whose code agrees.

    `right_code_if_typed` is the same over the tokens whose mark names a kind of error.
    """

    def __init__(self) -> None:
        self.documents = 0
        self._counts = defaultdict[str, Counter[str]](Counter)

    def add(self, analysis: Analysis) -> None:
        document = analysis.document
        if document.edits is None:
            return
        self.documents += 1
        specific = [edit for edit in document.edits if edit.type not in UNSPECIFIC_TYPES]
        marked, typed = (
            _codes_by_token(analysis, (finding for edit in edits for finding in findings_of(document.text, edit)))
            for edits in (document.edits, specific)
        )
        flagged = _codes_by_token(analysis, analysis.errors)
        for at, codes in flagged.items():
            agrees = not set(map(_coarse, codes)).isdisjoint(map(_coarse, marked.get(at, ())))
            for row in _rows_of(codes):
                self._counts[row].update(flagged=1, right=int(at in marked), agreed=int(agrees))
                self._counts[row].update(typed=int(at in typed), agreed_typed=int(agrees and at in typed))
        for at, codes in marked.items():
            for row in _rows_of(codes):
                self._counts[row].update(marked=1, found=int(at in flagged))

    def table(self) -> Table:
        rows = []
        for code in sorted(self._counts, key=lambda code: ("." in code, code)):
            n = self._counts[code]
            precision, recall, agreed = (
                _share(n["right"], n["flagged"]),
                _share(n["found"], n["marked"]),
                _share(n["agreed"], n["right"]),
            )
            f05 = (
                None
                if precision is None or recall is None
                else 1.25 * precision * recall / (0.25 * precision + recall or 1)
            )
            rows.append(
                [code, n["flagged"], precision, recall, f05, agreed, _share(n["agreed_typed"], n["typed"]), n["marked"]]
            )
        return Table("tagger", f"Tagger, by token, on {self.documents:,} documents with edits", HEADER, rows)


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _codes_by_token(analysis: Analysis, findings: Iterable[Finding]) -> dict[int, set[str]]:
    codes = defaultdict(set)
    for finding in findings:
        for at in touched(analysis.tokens, finding.start, finding.end):
            codes[at].add(finding.code)
    return codes


def _rows_of(codes: set[str]) -> set[str]:
    return {"all", *codes, *(code.split(".")[0] for code in codes)}


def _coarse(code: str) -> str:
    if code == "spelling.capitalization":
        return "grammar.punctuation"
    return "spelling" if code.startswith("spelling.") else MARKED_AS.get(code, code)
