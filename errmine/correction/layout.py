"""What surrounds the words of a text, and must survive a correction: spaces, line ends and markup."""

import re
from bisect import bisect_right
from typing import NamedTuple

from errmine.records import Document, Markup

Span = tuple[int, int]
SPACES = " \t\u00a0"
LINE_END = re.compile(r"\r\n|[\n\r]")
_LATEX_COMMAND = re.compile(r"\\[A-Za-z]{3}|}")  # \footnote{ and its } are read as brackets, but are not just brackets


class Splice(NamedTuple):
    """`text[start:end]` becomes `new`."""

    start: int
    end: int
    new: str


class Layout:
    """Answers questions about the spaces and the markup near a place in a text."""

    def __init__(self, document: Document) -> None:
        self.text = document.text
        self._markup = [span for span in document.markup if span.kind != "heading"]
        self._markup_ends = [span.end for span in self._markup]
        # A tag is markup that shows as nothing, such as `<b>` or `**`.
        tags = [span for span in self._markup if span.kind == "skip" and span.start < span.end and not span.reads_as]
        self._tag_end_by_start = {tag.start: tag.end for tag in tags}
        self._tag_start_by_end = {tag.end: tag.start for tag in tags}

    @property
    def has_markup(self) -> bool:
        """Whether the text is in a format where characters such as `*` and `<` have a meaning."""
        return bool(self._markup)

    def markup_within(self, start: int, end: int) -> list[Markup]:
        """The markup in a span that must not be lost: all but what stands for a character, as `&rsquo;` does."""
        found = []
        index = bisect_right(self._markup_ends, start)
        while index < len(self._markup) and self._markup[index].start < end:
            span = self._markup[index]
            if not span.reads_as or _LATEX_COMMAND.match(self.text, span.start, span.end):
                found.append(span)
            index += 1
        return found

    def is_between_tags(self, start: int, end: int) -> bool:
        """Whether a tag touches the span on each side, as in `*the*`."""
        return start in self._tag_start_by_end and end in self._tag_end_by_start

    def before_tags(self, place: int) -> int:
        """The place before the tags that end here. A tag that ends in a space, such as `# `, is not passed."""
        while place in self._tag_start_by_end and not self.text[place - 1].isspace():
            place = self._tag_start_by_end[place]
        return place

    def after_tags(self, place: int) -> int:
        """The place after the tags that start here. A tag that starts with a space is not passed."""
        while place in self._tag_end_by_start and not self.text[place].isspace():
            place = self._tag_end_by_start[place]
        return place

    def before_spaces(self, place: int) -> int:
        """The place before the spaces that end here, within the line."""
        while place and self.text[place - 1] in SPACES:
            place -= 1
        return place

    def after_spaces(self, place: int) -> int:
        """The place after the spaces that start here, within the line."""
        while place < len(self.text) and self.text[place] in SPACES:
            place += 1
        return place

    def neighbours(self, start: int, end: int) -> tuple[str, str]:
        """The character before a span and the one after it. At an end of the text, an empty string."""
        return self.text[max(start - 1, 0) : start], self.text[end : end + 1]
