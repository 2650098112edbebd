"""What a student is told about each marked span, in the terminal, on a page and in a Word comment alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from errmine.records import Analysis, Finding, grouped_by_mark, in_text_order
from errmine.render.without_markup import WithoutMarkup
from errmine.taxonomy import CODES, describe, family, label, meaning


class Problem(NamedTuple):
    """A kind of error, as a teacher would name it."""

    name: str
    explanation: str


_NO_CORRECTION = "No correction to offer: check this yourself."
_PUNCTUATION = {",": "comma", ".": "full stop", ";": "semicolon", ":": "colon", "?": "question mark", "-": "hyphen"}
_SPELLING = Problem("Spelling", "A word is misspelt, or has a wrong capital, apostrophe or space.")
_SPELLING_HINT = Problem("Spelling", "Check letters, capitals, apostrophes, spaces.")
_WORDING_HINT = Problem("Wording", "Read aloud, then rewrite.")
# A code's own label and meaning may hold the answer ("That or which"), so hints only say where to look.
_HINTS = {
    "grammar.agreement": Problem("Agreement", "Check what this word goes with."),
    "grammar.article": Problem("Article", "Check what this noun needs."),
    "grammar.fragment": Problem("Sentence structure", "Check your sentence boundaries."),
    "grammar.missing-word": Problem("Missing word", "Check what belongs here."),
    "grammar.number": Problem("Noun form", "Check how many you mean."),
    "grammar.preposition": Problem("Preposition", "Check what these words need between them."),
    "grammar.punctuation": Problem("Punctuation", "Check marks, capitals, spaces."),
    "grammar.run-on": Problem("Sentence structure", "Check your sentence boundaries."),
    "grammar.spacing": Problem("Punctuation", "Check marks, capitals, spaces."),
    "grammar.tense": Problem("Tense", "Check when this happens."),
    "grammar.that-which": Problem("Relative clause", "Check how this clause begins."),
    "grammar.verb-form": Problem("Verb form", "Check what form this verb needs here."),
    "grammar.word-choice": Problem("Word choice", "Look up this word."),
    "grammar.word-form": Problem("Word form", "Check what job this word does here."),
    "grammar.word-order": Problem("Word order", "Check where each word belongs."),
}


@dataclass(frozen=True, slots=True)
class Mark:
    """One marked span. A misspelling with two slips is one mark.

    With hints, only `findings` holds anything that gives the answer away.
    """

    start: int
    end: int
    original: str
    findings: tuple[Finding, ...]
    problem: Problem  # all spelling is one problem
    what_is_wrong: str  # 'Preposition: "of"'
    what_is_right: str  # 'Write "on".'; with hints, what to check
    correction: str | None  # None where there is none to show; "" for a deletion
    is_hint: bool

    @property
    def kind(self) -> str:
        """`spelling`, `grammar` or `style`."""
        return family(self.findings[0].code)

    @property
    def is_error(self) -> bool:
        """False for a style note."""
        return self.findings[0].severity == "error"

    @property
    def lacks_correction(self) -> bool:
        """Whether the reader should be told that errmine has no correction for this error."""
        return self.is_error and self.correction is None and not self.is_hint

    @property
    def comment(self) -> str:
        """What is wrong and what is right, as one line."""
        return f"{self.what_is_wrong}. {self.what_is_right}"


def marks(analysis: Analysis, hints: bool = False, notes: bool = False) -> list[Mark]:
    """A mark for each of `analysis.distinct_errors`, and with `notes` for each style note, in text order."""
    text = WithoutMarkup(analysis.document)
    shown = in_text_order(analysis.findings if notes else analysis.errors)
    return [_mark(findings, text[findings[0].start : findings[0].end], hints) for findings in grouped_by_mark(shown)]


def problem(code: str, hints: bool = False, message: str = "") -> Problem:
    """The kind of error that a code belongs to. `message` explains a code of the user's own."""
    if code.startswith("spelling."):
        return _SPELLING_HINT if hints else _SPELLING
    if hints and family(code) == "grammar":
        return _HINTS.get(code, _WORDING_HINT)
    return Problem(label(code), CODES[code].meaning if code in CODES else message)


def _mark(findings: Sequence[Finding], written: str, hints: bool) -> Mark:
    first = findings[0]
    its_problem = problem(first.code, hints, first.message or "")
    if hints:
        what_is_wrong, what_is_right = its_problem
    else:
        what_is_wrong = "; ".join(_diagnosis(finding, written) for finding in findings)
        what_is_right = _advice(first, written)
        if first.message:
            what_is_right = first.message if first.suggestion is None else f"{what_is_right} {first.message}"
    return Mark(
        start=first.start,
        end=first.end,
        original=first.original,
        findings=tuple(findings),
        problem=its_problem,
        what_is_wrong=what_is_wrong,
        what_is_right=what_is_right,
        correction=None if hints else first.suggestion,
        is_hint=hints,
    )


def _diagnosis(finding: Finding, written: str) -> str:
    """What is wrong. A slip's detail names the letters, but a grammar error's would only repeat the advice."""
    if family(finding.code) != "grammar":
        return describe(finding.code, finding.detail)
    name = label(finding.code)
    is_named_by_advice = not written.strip() or finding.suggestion == "" or _is_respacing(written, finding.suggestion)
    return name if is_named_by_advice else f"{name}: {_named(written, 'the')}"


def _advice(finding: Finding, written: str) -> str:
    """What to write, add or delete."""
    suggestion = finding.suggestion
    if suggestion is None:
        return meaning(finding) if finding.severity == "note" else _NO_CORRECTION
    if not suggestion:
        return f"Delete {_named(written, 'the')}."
    if _is_respacing(written, suggestion):
        return _spacing_advice(written, suggestion)
    return f"{'Write' if written else 'Add'} {_named(suggestion, 'a')}."


def _is_respacing(written: str, suggestion: str | None) -> bool:
    """Whether the suggestion changes only the spaces around the written words or mark."""
    return suggestion is not None and suggestion.strip() == written.strip() != ""


def _spacing_advice(written: str, suggestion: str) -> str:
    """Advice on spaces in words, such as `Leave a space after the comma (,).`, since quoted spaces are hard to see."""
    changes = []
    for side, edge in (("before", 0), ("after", -1)):
        wants_a_space = suggestion[edge].isspace()
        if wants_a_space != written[edge].isspace():
            changes.append(f"a space {side}" if wants_a_space else f"no space {side}")
    return f"Leave {' and '.join(changes) or 'one space beside'} {_named(written, 'the')}."


def _named(text: str, article: str) -> str:
    """Words in quotes, or the name of a space or a small mark."""
    words = " ".join(text.split())
    if words in _PUNCTUATION:
        return f"{article} {_PUNCTUATION[words]} ({words})"
    return f'"{words}"' if words else f"{article} space"
