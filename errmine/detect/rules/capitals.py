"""The capital at the start of a sentence. This needs no tags, so it is found with spelling alone."""

from bisect import bisect_left, bisect_right

from errmine.detect.casing import capitalized
from errmine.detect.identifiers import opens_sentence_plainly
from errmine.detect.rules.sentence import word_set
from errmine.detect.rules.sounds import is_familiar
from errmine.detect.sentences import SENTENCE_ENDS
from errmine.detect.spelling.dictionary import dictionary
from errmine.records import Finding, Tokens

# These often continue the sentence before, so the error is as likely to be the stop as the capital.
_CONTINUING = word_set("and but or so where whereas while with")
_NEVER_OPENING = word_set("because which")  # the stop before is nearly always the error: see fragments.py
_UNFINISHED = word_set(": ; - a an and are as be by for in is of or that the to with")
# In tokens:
_LONGEST_TITLE = 8
_SHORTEST_WITH_STOP = 3
_SHORTEST_WITHOUT_STOP = 8
# In letters:
_LONGEST_ABBREVIATION = 5
_LONGEST_COMMON_ABBREVIATION = 3  # so many of these are in the dictionary that only familiar words are trusted
# The share of findings that are right; benchmarks/rules.py measures the two together.
_CONFIDENCE = 0.85
_CONFIDENCE_IF_CONTINUING = 0.55


def missing_capitals(text: str, tokens: Tokens, unchecked: set[int]) -> list[Finding]:
    """Findings for sentences that open with a dictionary word in lower case. `i` and misspellings are the speller's."""
    findings: list[Finding] = []
    before = None
    for sentence in tokens.sentences():
        first = sentence.start
        is_suspect = _is_lower_case_word(tokens.forms[first]) and _is_new_sentence(tokens, before, sentence)
        if is_suspect and first not in unchecked and not _is_heading(tokens, first):
            findings.append(_finding(text, tokens, first))
        before = sentence
    return findings


def _is_heading(tokens: Tokens, first: int) -> bool:
    return bisect_left(tokens.headings, first) < bisect_right(tokens.headings, first)


def _is_lower_case_word(form: str) -> bool:
    if not form.islower():
        return False
    word = form.partition("'")[0].partition("-")[0]
    if len(word) <= 1 and form != "a":
        return False
    return word in dictionary().words or form in dictionary().words


def _is_new_sentence(tokens: Tokens, before: range | None, sentence: range) -> bool:
    """Whether a new sentence starts here, rather than a phrase on its own or the rest of an earlier one."""
    forms = tokens.forms
    first_word = forms[sentence.start]
    if forms[sentence.start + 1 : sentence.start + 2] in (["/"], ["="]):  # a folder or a variable
        return False
    shortest = _SHORTEST_WITH_STOP if _has_stop(forms, sentence) else _SHORTEST_WITHOUT_STOP
    looks_whole = len(sentence) >= shortest
    if before is None:
        return looks_whole
    if _has_stop(forms, before):
        return first_word not in _NEVER_OPENING and _has_real_stop(tokens, before)
    follows_title = len(before) <= _LONGEST_TITLE and forms[before[-1]].lower() not in _UNFINISHED
    return looks_whole and follows_title and first_word not in _CONTINUING


def _has_stop(forms: list[str], sentence: range) -> bool:
    """Whether the sentence ends with a stop, perhaps followed by a quote or a bracket."""
    return any(forms[at] in SENTENCE_ENDS for at in sentence[-2:])


def _has_real_stop(tokens: Tokens, sentence: range) -> bool:
    """False if the last mark may belong to an abbreviation, an item's number, a name such as Yahoo! or code."""
    if len(sentence) < 2:
        return False
    word, mark, following = tokens.forms[sentence.stop - 2 : sentence.stop + 1]
    is_only_word = len(sentence) == 2
    if mark != ".":
        return is_only_word or not word.istitle()
    if tokens.touches_previous(sentence.stop) and not opens_sentence_plainly(following):
        return False
    if not word.isalpha():
        return not is_only_word and "." not in word
    if len(word) > _LONGEST_ABBREVIATION:
        return True
    if len(word) > _LONGEST_COMMON_ABBREVIATION:
        return word.lower() in dictionary().zipf
    return len(word) > 1 and is_familiar(word.lower())


def _finding(text: str, tokens: Tokens, at: int) -> Finding:
    start, end, form = tokens.starts[at], tokens.ends[at], tokens.forms[at]
    confidence = _CONFIDENCE_IF_CONTINUING if form in _CONTINUING else _CONFIDENCE
    return Finding(start, end, text[start:end], capitalized(form), "spelling.capitalization", None, confidence)
