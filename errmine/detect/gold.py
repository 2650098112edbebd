"""A corpus's own edits as findings, so that they can be profiled, exported and compared like errmine's."""

from collections.abc import Iterator

from rapidfuzz.distance import OSA

from errmine.annotations import MIXED_TYPES, code_of_type
from errmine.detect.grammar.repairs import code_of_change
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.morphology import over_regular
from errmine.detect.spelling.slips import slips
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Document, Edit, Failure, Finding, in_text_order
from errmine.taxonomy import CODES

_OF_A_FORM = {action + part for action in "DI" for part in "JNVY"}


def gold_analysis(document: Document) -> Analysis | Failure:
    if document.edits is None:
        return Failure(document.id, "has no `edits` of its own")
    findings = [finding for edit in document.edits for finding in findings_of(document.text, edit)]
    return Analysis(document, tokenize(document.text, document.markup), in_text_order(dict.fromkeys(findings)))


def findings_of(text: str, edit: Edit) -> Iterator[Finding]:
    """An edit as findings: one, or one for each slip in a misspelt word. A code of errmine's own is kept."""
    written = text[edit.start : edit.end]
    keeps_spaces = edit.type == "grammar.spacing"
    meant = edit.correction if keeps_spaces or edit.correction is None else edit.correction.strip()
    code = _code(edit.type, written, meant)
    found = slips(written, meant) if meant and code.startswith("spelling.") else []
    is_own_code = edit.type in CODES
    if found and (not is_own_code or code in (slip.code for slip in found)):
        for slip in found:
            yield Finding(edit.start, edit.end, written, meant, *slip)
    elif code.startswith("grammar.") and meant is not None:
        detail = f"{meant.strip()}>{' '.join(written.split())}".lower().removesuffix(">")
        yield Finding(edit.start, edit.end, written, meant, code, detail or None)
    elif is_own_code or not meant:
        yield Finding(edit.start, edit.end, written, meant, code)


def _code(corpus_type: str | None, written: str, meant: str | None) -> str:
    if corpus_type in _OF_A_FORM and _is_letter_slip(written.lower(), meant):
        return "spelling.other"
    code = (
        _guess_code(written, meant) if corpus_type is None or corpus_type in MIXED_TYPES else code_of_type(corpus_type)
    )
    # FCE files capitals, apostrophes and spaces inside words under punctuation; errmine, under spelling.
    same_letters = written[:1].isalpha() and meant and meant[0].isalpha() and _letters(written) == _letters(meant)
    if code == "grammar.punctuation" and same_letters and corpus_type not in CODES:
        return "spelling.other"
    return code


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
