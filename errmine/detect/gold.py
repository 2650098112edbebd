"""A corpus's own edits as findings, so that they can be profiled, exported and compared like errmine's."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from errmine.annotations import code_of_type
from errmine.detect.grammar.repairs import code_of_change
from errmine.detect.overlaps import in_order
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.morphology import over_regular
from errmine.detect.spelling.slips import slips
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Document, Edit, Failure, Finding

_OF_A_FORM = {action + part for action in "DI" for part in "JNVY"}


def gold_analysis(document: Document) -> Analysis | Failure:
    if document.edits is None:
        return Failure(document.id, "has no `edits` of its own")
    findings = [finding for edit in document.edits for finding in findings_of(document.text, edit)]
    return Analysis(document, tokenize(document.text, document.markup), in_order(dict.fromkeys(findings)))


def findings_of(text: str, edit: Edit) -> Iterator[Finding]:
    written, meant = text[edit.start : edit.end], edit.correction and edit.correction.strip()
    code = code_of_type(edit.type) if edit.type else _guess_code(written, meant)
    if edit.type in _OF_A_FORM and _is_letter_slip(written.lower(), meant):
        code = "spelling.other"
    # FCE files capitals, apostrophes and spaces inside words under punctuation; errmine, under spelling.
    same_letters = written[:1].isalpha() and meant and meant[0].isalpha() and _letters(written) == _letters(meant)
    if meant and (code.startswith("spelling.") or (code == "grammar.punctuation" and same_letters)):
        for slip in slips(written, meant):
            yield Finding(edit.start, edit.end, written, meant, *slip)
    else:
        detail = None if meant is None else f"{meant}>{' '.join(written.split())}".lower().removesuffix(">")
        yield Finding(edit.start, edit.end, written, meant, code, detail or None)


def _is_letter_slip(written: str, meant: str | None) -> bool:
    """FCE counts `realy` and `writting` as errors of derivation and inflection; Koppel, as letter slips."""
    is_word = written in dictionary().zipf or over_regular(written, [])
    return not is_word and OSA.distance(written, (meant or "").lower()) == 1


def _letters(phrase: str) -> str:
    return phrase.lower().replace(" ", "").replace("'", "")


def _guess_code(written: str, meant: str | None) -> str:
    if meant is None:
        return "grammar.other"
    if written.isalpha() and written.lower() not in dictionary().zipf and OSA.distance(written, meant) <= 3:
        return "spelling.other"
    return code_of_change(written, meant) or ("grammar.word-choice" if meant else "grammar.other")
