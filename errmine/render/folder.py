"""What the formats that write a folder share: safe file names, and the list of documents that could not be read."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from errmine.records import Failure
from errmine.render.plain import visible

_UNREAD = "unread"
UNREAD_LISTS = (f"{_UNREAD}.txt", f"{_UNREAD}.log")
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_LONGEST_NAME = 55  # at four bytes a character, this leaves room within the usual limit of 255 bytes


class FileNames:
    """Hands out names, without an extension, that hold no folder, and are valid and distinct on any file system."""

    def __init__(self) -> None:
        self._taken = {_UNREAD}
        self._uses = Counter[str]()

    def take(self, wanted: str) -> str:
        """A safe name like the wanted one. If it is taken, in any letter case, it gets a number: `essay-2`."""
        safe = _NOT_IN_A_NAME.sub("_", unicodedata.normalize("NFC", wanted))
        name = safe[-_LONGEST_NAME:].strip(" ._-") or "essay"
        if _WINDOWS_DEVICE.match(name):
            name = f"_{name}"
        free_name = name
        while free_name.casefold() in self._taken:
            self._uses[name] += 1
            free_name = f"{name}-{self._uses[name] + 1}"
        self._taken.add(free_name.casefold())
        return free_name


def shared_depth(paths: Sequence[tuple[str, ...]]) -> int:
    """How many folders all these paths begin with. Each path is given as its parts."""
    folders_by_depth = zip(*paths, strict=False)
    return len(list(takewhile(lambda folders: len(set(folders)) == 1, folders_by_depth)))


def unread_list(failures: Sequence[Failure], extension: str = "txt") -> Iterator[tuple[str, str]]:
    """The name and content of a file that lists the failures, if there are any."""
    if failures:
        lines = (f"{visible(failure.id)}: {visible(failure.error)}\n" for failure in failures)
        yield f"{_UNREAD}.{extension}", "".join(lines)
