"""Find the tokens that are not ordinary words, such as list markers, elisions, letters and bracketed endings."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from string import ascii_letters, ascii_uppercase

from errmine.detect.lines import marker_length
from errmine.detect.names import TITLES
from errmine.detect.rules.references import reference_entries
from errmine.detect.rules.sentence import word_set
from errmine.detect.sentences import is_abbreviation_stop
from errmine.detect.spelling.dictionary import dictionary
from errmine.records import Prose, Tokens

_CLIPPED_AT_START = word_set("bout cause cept cos em ere fore im n neath nuff round til till tis twas tween twere")
_CLIPPED_AT_END = word_set("an n o ol th")
_ENDINGS = word_set("d e ed en er es ies ing ly men n r ren s ves x")
_ALSO_WORDS = word_set("As Is Us Ms")
_LONGEST_MARKER = 30  # characters
_LONGEST_PREFIX = 5  # letters, as in (inter)national
_DECADE = re.compile(r"\d\ds?")
_AFTER_PLURAL = word_set(", . ! ? ; ) and are at but for from in last next on or this were with")


def unchecked_tokens(prose: Prose, tokens: Tokens) -> set[int]:
    """The tokens that no detector should flag, not even the speller. This needs no tags."""
    found = set(tokens.stand_ins)
    for entry in reference_entries(prose, tokens):
        found.update(entry)
    for first in tokens.headings:
        found.update(range(first, _after_marker(prose.text, tokens, first)))
    for at, form in enumerate(tokens.forms):
        if form in _CHECKS:
            found.update(_CHECKS[form](tokens, at))
    return found


def excused_by_layout(text: str, tokens: Tokens, unchecked: set[int]) -> set[int]:
    """The words that need no capital: those after an abbreviation's stop, and the first of a list item."""
    forms = tokens.forms
    after_stops = {at + 1 for at in unchecked if _is_stop_within_sentence(forms, at)}
    first_words = [_after_marker(text, tokens, first) for first in tokens.headings]
    return after_stops | {at for at in first_words if at < len(forms) and forms[at].islower()}


def _is_stop_within_sentence(forms: list[str], at: int) -> bool:
    """After `min.` or `incl.` the network may wrongly want a capital. After `etc.` and `Mr.` it is usually right to."""
    return is_abbreviation_stop(forms, at) and forms[at - 1].lower() not in TITLES | {"etc"}


def _after_marker(text: str, tokens: Tokens, first: int) -> int:
    """The first token after the bullet, number or label, if the heading that starts at this token has one."""
    start = tokens.starts[first]
    return bisect_left(tokens.starts, start + marker_length(text[start : start + _LONGEST_MARKER]))


def _abbreviation(tokens: Tokens, stop: int) -> Iterator[int]:
    """An abbreviation and its stop. A title such as `Mr` is still checked, since it needs its capital."""
    if is_abbreviation_stop(tokens.forms, stop):
        yield stop
        if tokens.forms[stop - 1].lower() not in TITLES:
            yield stop - 1


def _elision(tokens: Tokens, apostrophe: int) -> Iterator[int]:
    """An apostrophe and the word that it shortens, as in `'til`, `the '90s`, `singin'` and `rock 'n' roll`."""
    if tokens.touches_previous(apostrophe):
        word = tokens.forms[apostrophe - 1].lower()
        if word in _CLIPPED_AT_END or (word.endswith("in") and f"{word}g" in dictionary().words):
            yield from (apostrophe - 1, apostrophe)
    elif tokens.touches_previous(apostrophe + 1):
        word = tokens.forms[apostrophe + 1].lower()
        if word in _CLIPPED_AT_START or _DECADE.fullmatch(word):
            yield from (apostrophe, apostrophe + 1)


def _bracketed_letters(tokens: Tokens, opening: int) -> Iterator[int]:
    """A word with letters in brackets: `city(ies)`, `(re)write`, or in a quotation `[t]he` and `teh [sic]`."""
    closing = opening + 2
    if closing >= len(tokens) or tokens.forms[closing] not in (")", "]"):
        return
    letters = tokens.forms[opening + 1].lower()
    if not (tokens.touches_previous(opening + 1) and tokens.touches_previous(closing) and letters.isalpha()):
        return
    is_square = tokens.forms[opening] == "["
    ends_word = tokens.touches_previous(opening) and (is_square or letters in _ENDINGS)
    keeps_slip = letters == "sic" and opening > 0
    opens_word = (
        tokens.touches_previous(closing + 1) and tokens.forms[closing + 1].isalpha() and len(letters) <= _LONGEST_PREFIX
    )
    if ends_word or keeps_slip:
        yield from range(opening - 1, closing + 1)
    if opens_word:
        yield from range(opening, closing + 2)


def _plural_letter(tokens: Tokens, at: int) -> Iterator[int]:
    """A letter's plural: `three Bs`, `p's and q's`. `As` and `Is` count only where those words could not stand."""
    before = tokens.forms[at - 1] if at > 0 else "."
    after = tokens.forms[at + 1] if at + 1 < len(tokens) else "."
    stands_like_a_noun = before[0].isalnum() and not before.isupper() and after in _AFTER_PLURAL  # all As this year
    if tokens.forms[at] not in _ALSO_WORDS or stands_like_a_noun:
        yield at


_PLURAL_LETTERS = [f"{letter}s" for letter in ascii_uppercase] + [f"{letter}'s" for letter in ascii_letters]
# The function to call at each of these tokens. It yields the tokens to leave unchecked.
_CHECKS = {".": _abbreviation, "'": _elision, "(": _bracketed_letters, "[": _bracketed_letters}
_CHECKS |= dict.fromkeys(_PLURAL_LETTERS, _plural_letter)
