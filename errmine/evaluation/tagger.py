"""Score the tagger against a corpus's own edits, token by token."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from errmine.annotations import UNSPECIFIC_TYPES
from errmine.detect.gold import findings_of
from errmine.detect.tokens import touched
from errmine.evaluation.report import Table
from errmine.records import Analysis, Edit, Finding
from errmine.taxonomy import family

# The corpora have no type for these, and mark them as the code on the right.
MARKED_AS = {
    "grammar.fragment": "grammar.punctuation",
    "grammar.run-on": "grammar.punctuation",
    "grammar.repeated-word": "grammar.other",
    "grammar.that-which": "grammar.word-choice",
}
HEADER = ["code", "flagged", "precision", "recall", "f05", "right_code", "right_code_if_typed", "marked"]


def f05(precision: float, recall: float) -> float:
    """The F-score that weighs precision twice as much as recall, as is usual for error detection."""
    beta_squared = 0.5**2
    if not precision + recall:
        return 0.0
    return (1 + beta_squared) * precision * recall / (beta_squared * precision + recall)


@dataclass
class _TokenCounts:
    """The counts behind one row of the table. The tagger flags tokens, and the corpus marks them."""

    flagged: int = 0
    right: int = 0  # flagged with this code, and marked with any
    right_code: int = 0  # of the right ones, those whose codes agree
    typed: int = 0  # of the right ones, those whose mark names a kind of error
    typed_right_code: int = 0
    marked: int = 0
    found: int = 0  # marked with this code, and flagged with any


class TaggerScores:
    """Precision, recall and F0.5 for all errors, for each group of codes, and for each code.

    A flag is right if the corpus marks its token at all. `right_code` is the share of right flags whose code agrees
    with the mark's. `right_code_if_typed` is the same share among the tokens whose mark names a kind of error.
    """

    def __init__(self) -> None:
        self.documents = 0
        self._counts = defaultdict[str, _TokenCounts](_TokenCounts)

    def add(self, analysis: Analysis) -> None:
        """Count one document's tokens. A document that has no edits to compare with is left out."""
        edits = analysis.document.edits
        if edits is None:
            return
        self.documents += 1
        flagged = _codes_by_token(analysis, analysis.errors)
        marked = _marks_by_token(analysis, edits)
        typed = _marks_by_token(analysis, [edit for edit in edits if edit.type not in UNSPECIFIC_TYPES])
        for at, codes in flagged.items():
            codes_agree = bool(_coarse(codes) & _coarse(marked.get(at, ())))
            for counts in self._rows_for(codes):
                counts.flagged += 1
                counts.right += at in marked
                counts.right_code += codes_agree
                counts.typed += at in typed
                counts.typed_right_code += codes_agree and at in typed
        for at, codes in marked.items():
            for counts in self._rows_for(codes):
                counts.marked += 1
                counts.found += at in flagged

    def table(self) -> Table:
        """The scores under `HEADER`: `all` first, then the groups, then the codes. A share of nothing is None."""
        rows = []
        for name in sorted(self._counts, key=lambda name: ("." in name, name)):
            counts = self._counts[name]
            precision, recall = _share(counts.right, counts.flagged), _share(counts.found, counts.marked)
            f_score = None if precision is None or recall is None else f05(precision, recall)
            right_code = _share(counts.right_code, counts.right)
            right_code_if_typed = _share(counts.typed_right_code, counts.typed)
            rows.append(
                [name, counts.flagged, precision, recall, f_score, right_code, right_code_if_typed, counts.marked]
            )
        return Table("tagger", f"Tagger, by token, on {self.documents:,} documents with edits", HEADER, rows)

    def _rows_for(self, codes: set[str]) -> list[_TokenCounts]:
        """The rows that a token with these codes counts in: `all`, each code, and each code's group."""
        groups = set(map(family, codes))
        return [self._counts[name] for name in {"all", *groups, *codes}]


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _codes_by_token(analysis: Analysis, findings: Iterable[Finding]) -> dict[int, set[str]]:
    codes = defaultdict(set)
    for finding in findings:
        for at in touched(analysis.tokens, finding.start, finding.end):
            codes[at].add(finding.code)
    return codes


def _marks_by_token(analysis: Analysis, edits: Iterable[Edit]) -> dict[int, set[str]]:
    findings = (finding for edit in edits for finding in findings_of(analysis.document.text, edit))
    return _codes_by_token(analysis, findings)


def _coarse(codes: Iterable[str]) -> set[str]:
    """Merge the codes that the corpora's types do not tell apart."""
    merged = MARKED_AS | {"spelling.capitalization": "grammar.punctuation"}
    return {merged.get(code, "spelling" if code.startswith("spelling.") else code) for code in codes}
