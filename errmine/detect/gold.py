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

# FCE's types for the Derivation or Inflection of an adjective (J), a noun, a verb or an adverb (Y).
_WORD_FORM_TYPES = {action + part for action in "DI" for part in "JNVY"}
_MOST_SLIPS = 3


def gold_analysis(document: Document) -> Analysis | Failure:
    """An untagged Analysis whose findings are the document's own edits. A Failure if it was never marked."""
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
    its_slips = slips(written, meant) if meant and code.startswith("spelling.") else []
    is_own_code = edit.type in CODES
    if its_slips and (not is_own_code or code in (slip.code for slip in its_slips)):
        for slip in its_slips:
            yield Finding(edit.start, edit.end, written, meant, *slip)
    elif code.startswith("grammar.") and meant is not None:
        detail = f"{meant.strip()}>{' '.join(written.split())}".lower().removesuffix(">")
        yield Finding(edit.start, edit.end, written, meant, code, detail or None)
    elif is_own_code or not meant:
        yield Finding(edit.start, edit.end, written, meant, code)


def _code(corpus_type: str | None, written: str, meant: str | None) -> str:
    """errmine's code for an edit. Misspellings get `spelling.other`, and are typed by their letters later."""
    if corpus_type in _WORD_FORM_TYPES and _is_letter_slip(written.lower(), meant):
        return "spelling.other"
    if corpus_type is None or corpus_type in MIXED_TYPES:
        code = _guess_code(written, meant)
    else:
        code = code_of_type(corpus_type)
    # FCE files capitals, apostrophes and spaces inside words under punctuation. errmine calls them spelling.
    same_letters = written[:1].isalpha() and meant and meant[0].isalpha() and _letters(written) == _letters(meant)
    if code == "grammar.punctuation" and same_letters and corpus_type not in CODES:
        return "spelling.other"
    return code


def _is_letter_slip(written: str, meant: str | None) -> bool:
    """FCE counts `realy` and `writting` as errors of derivation and inflection. Koppel calls them letter slips."""
    is_word = written in dictionary().zipf or over_regular(written, [])
    return not is_word and OSA.distance(written, (meant or "").lower()) == 1


def _letters(phrase: str) -> str:
    return phrase.lower().replace(" ", "").replace("'", "")


def _guess_code(written: str, meant: str | None) -> str:
    """The code that an edit's correction shows, where the corpus gives no useful type."""
    if meant is None:
        return "grammar.other"
    is_unknown_word = written.isalpha() and written.lower() not in dictionary().zipf
    if is_unknown_word and OSA.distance(written, meant) <= _MOST_SLIPS:
        return "spelling.other"
    return code_of_change(written, meant) or ("grammar.word-choice" if meant else "grammar.other")
