"""Spaces round punctuation, and the full-width marks of an East Asian keyboard, which bring their own space."""

from collections.abc import Iterator

from errmine.detect.identifiers import opens_sentence_plainly
from errmine.detect.lines import is_within_paragraph
from errmine.detect.rules.sentence import word_set
from errmine.detect.tokens import STAND_IN
from errmine.records import Finding, Tokens

_CLOSING_MARKS = word_set(", . ; : ! ? )")
_MARKS = _CLOSING_MARKS | {"("}
_FULL_WIDTH = frozenset("，。、．；：！？（）")
_CLOSERS = word_set(") ] %")
_LONGEST_FUNCTION_NAME = 3  # letters, as in log(x)
# The share of findings that are right, as benchmarks/rules.py measures it.
_CONFIDENCE = 0.85
_FULL_WIDTH_CONFIDENCE = 0.6


def spacing_findings(text: str, tokens: Tokens) -> Iterator[Finding]:
    """Find wrongly spaced marks. A finding covers the mark and any space too many; its suggestion is spaced rightly."""
    places = [at for at, form in enumerate(tokens.forms) if form in _MARKS and not _is_plainly_right(text, tokens, at)]
    if not places:
        return
    marks = _Marks(text, tokens)
    for at in places:
        if finding := marks.finding(at):
            yield finding


def _is_plainly_right(text: str, tokens: Tokens, at: int) -> bool:
    """A quick test that most marks pass: a plain mark, straight after a word, and then a space or the text's end."""
    start = tokens.starts[at]
    if text[start] not in _CLOSING_MARKS or text[start - 1 : start].isspace():
        return False
    return not text[start + 1 : start + 2].strip()


class _Marks:
    """Judges the spaces around the marks of one text."""

    def __init__(self, text: str, tokens: Tokens) -> None:
        self._text, self._tokens, self._touches = text, tokens, tokens.touches_previous
        self._forms = [*tokens.forms, "", ""]  # so that the tokens before the first and after the last are empty

    def finding(self, at: int) -> Finding | None:
        """The finding for the mark at this token, if it is full-width or wrongly spaced."""
        mark = self._forms[at]
        written = self._text[self._tokens.starts[at] : self._tokens.ends[at]]
        is_full_width = written in _FULL_WIDTH
        if is_full_width and not (self._forms[at - 1].isascii() and self._forms[at + 1].isascii()):
            return None  # in a quotation of Chinese or Japanese
        respaced = self._opening if mark == "(" else self._closing
        start, end, suggestion = respaced(at, is_full_width)
        original = self._text[start:end]
        if is_full_width:
            detail = f"{mark}>{written}"
            return Finding(start, end, original, suggestion, "grammar.punctuation", detail, _FULL_WIDTH_CONFIDENCE)
        if original == written and suggestion == mark:
            return None
        return Finding(start, end, original, suggestion, "grammar.spacing", None, _CONFIDENCE)

    def _opening(self, at: int, is_full_width: bool) -> tuple[int, int, str]:
        """The span and the suggestion for a bracket, which has its space before it."""
        has_stray_space = self._is_spaced(at + 1) and self._is_word(at + 1) and self._forms[at - 1] not in (":", "-")
        lacks_space = self._touches(at) and self._is_word(at - 1) and (is_full_width or self._opens_aside(at))
        end = self._tokens.starts[at + 1] if has_stray_space else self._tokens.ends[at]
        return self._tokens.starts[at], end, " (" if lacks_space else "("

    def _closing(self, at: int, is_full_width: bool) -> tuple[int, int, str]:
        """The span and the suggestion for any other mark, which has its space after it."""
        lacks_space = self._touches(at + 1) and self._is_word(at + 1) and (is_full_width or self._needs_space(at))
        start = self._tokens.ends[at - 1] if self._has_stray_space(at) else self._tokens.starts[at]
        return start, self._tokens.ends[at], f"{self._forms[at]} " if lacks_space else self._forms[at]

    def _has_stray_space(self, at: int) -> bool:
        """Whether a space that should not be there stands before the mark."""
        before, mark, after = self._forms[at - 1], self._forms[at], self._forms[at + 1]
        if not self._is_spaced(at) or not (self._is_word(at - 1) or before in _CLOSERS):
            return False
        if before == STAND_IN or mark == after == ".":  # a space keeps a mark out of an address; spaced dots
            return False
        if mark == ":" and before[-1].isdigit() and after[:1].isdigit():  # a ratio
            return False
        if not self._touches(at + 1):
            return True
        is_emoticon = mark in ":;" and len(after) == 1 and after not in "aI"
        opens_a_name = mark == "." and self._is_word(at + 1) and not opens_sentence_plainly(after)  # .NET
        return not is_emoticon and not opens_a_name

    def _needs_space(self, at: int) -> bool:
        """Whether the mark, which touches the next word, should have a space after it."""
        before, mark, after = self._forms[at - 1], self._forms[at], self._forms[at + 1]
        if mark == ")":
            return len(after) > 1 and "(" not in (self._forms[at - 2], before)  # not (re)write or (s)he
        if not (self._is_word(at - 1) or before in _CLOSERS or before in ("!", "?")):
            return False
        if mark in ".!?":
            is_dotted_name = self._forms[at + 2] == "." and self._touches(at + 3) and self._is_word(at + 3)
            return opens_sentence_plainly(after) and not is_dotted_name
        is_symbol = len(after) == 1 and (after not in "aI" or len(before) == 1)  # x,y or a footnote's number
        is_label = mark == ":" and (after[0].isdigit() or (before.isupper() and after.isupper()))  # ISO:9001, R:VERB
        return not is_symbol and not is_label

    def _opens_aside(self, at: int) -> bool:
        """Whether the bracket opens words of its own, as in `Rome(the capital)`, unlike `student(s)` or `f(x)`."""
        before, first, second = self._forms[at - 1], self._forms[at + 1], self._forms[at + 2]
        return len(before) > _LONGEST_FUNCTION_NAME and len(first) > 1 and f"{before}{first}{second}".isalpha()

    def _is_word(self, at: int) -> bool:
        first = self._forms[at][:1]
        return first.isalnum() and first.isascii()

    def _is_spaced(self, at: int) -> bool:
        """Whether only spaces lie before the token. Tokens with markup between them neither touch nor are spaced."""
        if not 0 < at < len(self._tokens):
            return False
        gap = self._text[self._tokens.ends[at - 1] : self._tokens.starts[at]]
        return bool(gap) and is_within_paragraph(gap)
