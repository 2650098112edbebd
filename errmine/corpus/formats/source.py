"""What a format's reader is given: a file's name and content, and the user's options."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from errmine.corpus.decoding import decode
from errmine.corpus.limits import check_characters
from errmine.records import check_choice

TrackedChanges = Literal["original", "accepted"]
Sibling = Callable[[str], bytes | None]  # from an extension to the content of the file beside this one that has it


def no_sibling(extension: str) -> None:
    """The `Sibling` of a file that stands alone, such as standard input."""


@dataclass(frozen=True)
class Options:
    """The user's options for reading documents."""

    encoding: str | None = None  # detected if None
    tracked_changes: TrackedChanges = "original"

    def __post_init__(self) -> None:
        check_choice("reading of tracked changes", self.tracked_changes, TrackedChanges)


@dataclass(frozen=True)
class Source:
    """A file's name and content. It may have no path, as in a zip."""

    name: str
    data: bytes
    options: Options = field(default_factory=Options)
    sibling: Sibling = no_sibling

    def text(self) -> str:
        """Decode a file that holds one document, and refuse it before any parsing if it is too long."""
        text = decode(self.data, self.options.encoding)
        check_characters(len(text))
        return text
