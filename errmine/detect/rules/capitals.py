"""The capital at the start of a sentence. This needs no tags, so it is found with spelling alone."""

from errmine.detect.casing import capitalized
from errmine.detect.identifiers import opens_sentence_plainly
from errmine.detect.rules.sentence import word_set
from errmine.detect.rules.sounds import is_familiar
from errmine.detect.sentences import SENTENCE_ENDS
from errmine.detect.spelling.dictionary import dictionary
from errmine.records import Finding, Tokens

# These go on from what came before: annotators mend the stop as often as the capital, and a formula may lie between.
_CONTINUING = word_set("and but or so where whereas while with")
_NEVER_OPENING = word_set("because which")  # the stop before is nearly always the error: see fragments.py
_UNFINISHED = word_set(": ; - a an and are as be by for in is of or that the to with")
_LONGEST_TITLE, _SHORTEST_UNSTOPPED = 8, 8
_CONFIDENCE, _CONFIDENCE_IF_CONTINUING = 0.85, 0.55


def missing_capitals(text: str, tokens: Tokens, unchecked: set[int]) -> list[Finding]:
    """Findings for sentences that open with a dictionary word in lower case. `i` and misspellings are the speller's."""
    sentences = list(tokens.sentences())
    suspects = [
        sentence.start
        for before, sentence in zip([None, *sentences], sentences, strict=False)
        if sentence and _is_lower_case_word(tokens.forms[sentence.start]) and _is_sentence(tokens, before, sentence)
    ]
    if not suspects:
        return []
    exempt = unchecked | set(tokens.headings)
    return [_finding(text, tokens, at) for at in suspects if at not in exempt]


def _is_lower_case_word(form: str) -> bool:
    if not form.islower():
        return False
    word = form.partition("'")[0].partition("-")[0]
    return (len(word) > 1 or form == "a") and (word in dictionary().words or form in dictionary().words)


def _is_sentence(tokens: Tokens, before: range | None, sentence: range) -> bool:
    """Whether a new sentence starts here, rather than a phrase on its own or the rest of an earlier one."""
    forms = tokens.forms
    if forms[sentence.start + 1 : sentence.start + 2] in (["/"], ["="]):  # a folder or a variable
        return False
    has_stop = not SENTENCE_ENDS.isdisjoint(forms[max(sentence.start, sentence.stop - 2) : sentence.stop])
    looks_whole = (has_stop and len(sentence) > 2) or len(sentence) >= _SHORTEST_UNSTOPPED
    if before is None:
        return looks_whole
    if not SENTENCE_ENDS.isdisjoint(forms[max(before.start, before.stop - 2) : before.stop]):
        return forms[sentence.start] not in _NEVER_OPENING and _follows_real_stop(tokens, before)
    is_title = len(before) <= _LONGEST_TITLE and forms[before[-1]].lower() not in _UNFINISHED
    return looks_whole and is_title and forms[sentence.start] not in _CONTINUING


def _follows_real_stop(tokens: Tokens, before: range) -> bool:
    """An unknown abbreviation, an item's number, a name such as Yahoo! or a dot in code may go on in lower case."""
    if len(before) < 2:
        return False
    word, mark, following = tokens.forms[before.stop - 2 : before.stop + 1]
    if mark != ".":
        return not (word.istitle() and len(before) > 2)
    is_unspaced = tokens.ends[before.stop - 1] == tokens.starts[before.stop]
    if is_unspaced and not opens_sentence_plainly(following):
        return False
    if not word.isalpha():
        return len(before) > 2 and "." not in word
    is_known = word.lower() in dictionary().zipf if len(word) > 3 else is_familiar(word.lower())
    return len(word) > 5 or (len(word) > 1 and is_known)


def _finding(text: str, tokens: Tokens, at: int) -> Finding:
    start, end, form = tokens.starts[at], tokens.ends[at], tokens.forms[at]
    confidence = _CONFIDENCE_IF_CONTINUING if form in _CONTINUING else _CONFIDENCE
    return Finding(start, end, text[start:end], capitalized(form), "spelling.capitalization", None, confidence)
