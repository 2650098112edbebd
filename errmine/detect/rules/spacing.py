"""Spaces round punctuation, and the full-width marks of an East Asian keyboard, which bring their own space."""

from collections.abc import Iterator

from errmine.detect.identifiers import opens_sentence_plainly
from errmine.detect.lines import is_within_paragraph
from errmine.detect.rules.sentence import word_set
from errmine.detect.tokens import STAND_IN
from errmine.records import Finding, Tokens

_MARKS = word_set(", . ; : ! ? ( )")
_FULL_WIDTH = frozenset("，。、．；：！？（）")
_CLOSERS = word_set(") ] %")
_CONFIDENCE, _FULL_WIDTH_CONFIDENCE = 0.85, 0.6


def spacing_findings(text: str, tokens: Tokens) -> Iterator[Finding]:
    """Each finding covers the mark and any space too many, and its suggestion has the spaces that are wanted."""
    marks = _Marks(text, tokens)
    for at in [at for at, form in enumerate(tokens.forms) if form in _MARKS]:
        if finding := marks.finding(at):
            yield finding


class _Marks:
    def __init__(self, text: str, tokens: Tokens) -> None:
        self._text, self._tokens = text, tokens
        self._forms = [*tokens.forms, "", ""]  # so that the tokens before the first and after the last are empty

    def finding(self, at: int) -> Finding | None:
        mark, written = self._forms[at], self._text[self._tokens.starts[at] : self._tokens.ends[at]]
        is_full_width = written in _FULL_WIDTH
        if is_full_width and not (self._forms[at - 1].isascii() and self._forms[at + 1].isascii()):
            return None  # in a quotation of Chinese or Japanese
        start, end, suggestion = (self._opening if mark == "(" else self._closing)(at, is_full_width)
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
        return start, self._tokens.ends[at], self._forms[at] + " " * lacks_space

    def _has_stray_space(self, at: int) -> bool:
        before, mark, after = (self._forms[near] for near in (at - 1, at, at + 1))
        if not self._is_spaced(at) or not (self._is_word(at - 1) or before in _CLOSERS):
            return False
        if before == STAND_IN or mark == after == ".":  # a space keeps a mark out of an address; spaced dots
            return False
        if mark == ":" and before[-1].isdigit() and after[:1].isdigit():  # a ratio
            return False
        if not self._touches(at + 1):
            return True
        is_emoticon = mark in ":;" and len(after) == 1 and after not in "aI"
        return not is_emoticon and (mark != "." or not self._is_word(at + 1) or opens_sentence_plainly(after))

    def _needs_space(self, at: int) -> bool:
        before, mark, after = (self._forms[near] for near in (at - 1, at, at + 1))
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
        """`Rome(the capital)`, but not `student(s)` or `f(x)`."""
        before, first, second = (self._forms[near] for near in (at - 1, at + 1, at + 2))
        return len(before) > 3 and len(first) > 1 and f"{before}{first}{second}".isalpha()

    def _is_word(self, at: int) -> bool:
        first = self._forms[at][:1]
        return first.isalnum() and first.isascii()

    # Where markup lies between two tokens, they neither touch nor are spaced, so nothing is flagged.
    def _touches(self, at: int) -> bool:
        return 0 < at < len(self._tokens) and self._tokens.ends[at - 1] == self._tokens.starts[at]

    def _is_spaced(self, at: int) -> bool:
        if not 0 < at < len(self._tokens):
            return False
        gap = self._text[self._tokens.ends[at - 1] : self._tokens.starts[at]]
        return bool(gap) and is_within_paragraph(gap)
