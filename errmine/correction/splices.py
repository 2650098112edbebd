"""Turn a finding into the exact change to its text: with spaces, in the text's quote style, and around markup."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from statistics import mode
from typing import NamedTuple

from errmine.detect.tokens import normalize, touched
from errmine.records import Analysis, Finding, Markup

_SPACES = " \t\u00a0"
_LINE_END = re.compile(r"\r\n|[\n\r]")
_BROKEN_WORD = re.compile(r"[-‐‑\u00ad][ \t]*(?:\r\n|[\n\r])[ \t]*")
_APOSTROPHE_IN_A_WORD = re.compile(r"(?<=\w)(?:['’]|&rsquo;|&apos;|&#(?:39|8217);)(?=\w)")
_MARKUP_CHARACTERS = frozenset("&<>%$#_*\\{}`")
_COMMAND = re.compile(r"\\[A-Za-z]{3}|}")  # \footnote{ and its } read as brackets, but are more than characters
_CLOSERS = ",.;:!?)]}”"


class Splice(NamedTuple):
    """`text[start:end]` becomes `new`."""

    start: int
    end: int
    new: str


class Splicer:
    def __init__(self, analysis: Analysis) -> None:
        self._text, self._tokens = analysis.document.text, analysis.tokens
        self._markup = [span for span in analysis.document.markup if span.kind != "heading"]
        self._markup_ends = [span.end for span in self._markup]
        unseen = [span for span in self._markup if span.kind == "skip" and span.end > span.start and not span.reads_as]
        self._unseen_from = {span.start: span.end for span in unseen}
        self._unseen_to = {span.end: span.start for span in unseen}
        apostrophes = _APOSTROPHE_IN_A_WORD.findall(self._text) or ["’" if "“" in self._text else "'"]
        self._apostrophe = mode(apostrophes)

    def splices(self, findings: Iterable[Finding]) -> list[Splice]:
        """The changes that carry out the findings, less any that has no suggestion or would harm the markup."""
        joined: list[Finding] = []
        for finding in findings:
            both_delete = joined and joined[-1].suggestion == finding.suggestion == ""
            if both_delete and not self._text[joined[-1].end : finding.start].strip(_SPACES):
                joined[-1] = replace(joined[-1], end=finding.end)  # or each would leave a space for the other
            else:
                joined.append(finding)
        return _without_overlaps(filter(None, map(self._splice, joined)))

    def _splice(self, finding: Finding) -> Splice | None:
        new = finding.suggestion
        if new is None or (self._markup and not _MARKUP_CHARACTERS.isdisjoint(set(new) - set(finding.original))):
            return None
        if not finding.original:
            return self._insertion(finding.start, new.replace("'", self._apostrophe))
        if not new:
            return self._deletion(finding.start, finding.end)
        return self._replacement(finding, new)

    def _insertion(self, place: int, new: str) -> Splice:
        """A word goes before the markup that opens on the next word, and a mark after that which closes the last."""
        if new[0].isalnum():
            while place in self._unseen_to and not self._text[place - 1].isspace():
                place = self._unseen_to[place]
            before, after = self._text[place - 1 : place], self._text[place : place + 1]
            space_before = " " if before and (before.isalnum() or before in _CLOSERS) else ""
            space_after = "" if after.isspace() or after in _CLOSERS else " "
            return Splice(place, place, space_before + new + space_after)
        while place in self._unseen_from and not self._text[place].isspace():
            place = self._unseen_from[place]
        needs_space = self._text[place : place + 1].isalnum() and new[0] in _CLOSERS
        return Splice(place, place, new + " " * needs_space)

    def _deletion(self, start: int, end: int) -> Splice | None:
        """Take one of the spaces beside the words too, but leave line ends where they are."""
        text = self._text
        if self._markup_within(start, end) or (start in self._unseen_to and end in self._unseen_from):
            return None
        line_end = _LINE_END.search(text, start, end)
        before, after = text[start - 1 : start], text[end : end + 1]
        spaces_start, spaces_end = _run_start(text, start), _run_end(text, end)
        starts_line = spaces_start == 0 or text[spaces_start - 1] in "\r\n"
        if starts_line and (own_line_end := _LINE_END.match(text, spaces_end)):
            return Splice(spaces_start, own_line_end.end(), "")  # an empty line would end the paragraph
        if line_end:
            return Splice(spaces_start, spaces_end, line_end[0]) if spaces_end > end else Splice(spaces_start, end, "")
        is_attached_mark = not text[start].isalnum() and before and not before.isspace()
        if is_attached_mark:
            return Splice(start, end, " " * (before.isalnum() and after.isalnum()))
        ends_line = spaces_end == len(text) or text[spaces_end] in "\r\n"
        if spaces_end > end and not ends_line:
            return Splice(start, spaces_end, "")
        return Splice(start if starts_line else spaces_start, end, "")

    def _replacement(self, finding: Finding, new: str) -> Splice | None:
        """Reuse the written form of words that stay, and the written gaps between them."""
        start, end = finding.start, finding.end
        words = [
            (max(self._tokens.starts[at], start), min(self._tokens.ends[at], end))
            for at in touched(self._tokens, start, end)
        ]
        if finding.code == "grammar.spacing" or not words:
            return None if self._markup_within(start, end) else Splice(start, end, new)
        written = {normalize(self._text[first:stop]): self._text[first:stop] for first, stop in words}
        apostrophe = next(iter(_APOSTROPHE_IN_A_WORD.findall(finding.original)), self._apostrophe)
        is_same_mark = normalize(finding.original) == new.strip()  # a full-width comma, or a look-alike letter
        new_words = [
            word if is_same_mark else written.get(word, word.replace("'", apostrophe)) for word in new.split(" ")
        ]
        if len(words) == 1 and words[0] == (start, end):
            return self._within_a_word(start, end, " ".join(new_words))
        if any(self._markup_within(*word) and self._text[slice(*word)] not in new_words for word in words):
            return None
        edges = [(start, start), *words]
        gaps = [(left[1], right[0]) for left, right in pairwise(edges) if left[1] < right[0]]
        return self._across_words(start, end, new_words, gaps)

    def _across_words(self, start: int, end: int, new_words: list[str], gaps: list[tuple[int, int]]) -> Splice | None:
        spacing = [gap for gap in gaps if any(map(str.isspace, self._text[slice(*gap)]))]
        reused = spacing[: len(new_words) - 1]
        left_over = [gap for gap in gaps if gap not in reused]
        if any(self._markup_within(*gap) for gap in left_over):
            return None
        between = [self._text[slice(*gap)] for gap in reused]
        between += [" "] * (len(new_words) - len(between))
        new = "".join(word + gap for word, gap in zip(new_words, between, strict=True))[:-1]
        lost_line_end = next((self._text[slice(*g)] for g in left_over if _LINE_END.search(self._text, *g)), None)
        if lost_line_end and _run_end(self._text, end) > end:
            return Splice(start, _run_end(self._text, end), new + lost_line_end)
        if lost_line_end and _run_start(self._text, start) < start:
            return Splice(_run_start(self._text, start), end, lost_line_end + new)
        return Splice(start, end, new)

    def _within_a_word(self, start: int, end: int, new: str) -> Splice:
        """Keep markup or a line end that falls inside the word, after as many letters as before."""
        kept = [(span.start, span.end) for span in self._markup_within(start, end)]
        kept += [match.span() for match in _BROKEN_WORD.finditer(self._text, start, end)]
        pieces, position = [], start
        for first, stop in sorted(kept):
            if first >= position:
                letters, is_broken = min(first - position, len(new) - 1), self._text[first] in "-‐‑"
                letters = new.index("-") if is_broken and "-" in new else letters
                pieces += [new[:letters], self._text[first:stop]]
                new, position = new[letters:].removeprefix("-" * is_broken), stop
        return Splice(start, end, "".join([*pieces, new]))

    def _markup_within(self, start: int, end: int) -> list[Markup]:
        """The markup in a span that must not be lost: all but what stands for characters, as `&rsquo;` does."""
        found, index = [], bisect_right(self._markup_ends, start)
        while index < len(self._markup) and self._markup[index].start < end:
            found.append(self._markup[index])
            index += 1
        return [span for span in found if not span.reads_as or _COMMAND.match(self._text, span.start, span.end)]


def _without_overlaps(splices: Iterable[Splice]) -> list[Splice]:
    """Findings never overlap, but two changes may each claim the space between them."""
    kept: list[Splice] = []
    for splice in sorted(splices):
        start = max(splice.start, kept[-1].end) if kept else splice.start
        kept.append(Splice(start, max(start, splice.end), splice.new))
    return kept


def _run_start(text: str, end: int) -> int:
    """Where the spaces that end at `end` start."""
    start = end
    while start and text[start - 1] in _SPACES:
        start -= 1
    return start


def _run_end(text: str, start: int) -> int:
    """Where the spaces that start at `start` end."""
    end = start
    while end < len(text) and text[end] in _SPACES:
        end += 1
    return end
