"""A cache for functions that are called on every word of a text. A hit costs about half of what `lru_cache`'s does."""

from collections.abc import Callable
from typing import TypeVar

_Result = TypeVar("_Result")
_MAX_ENTRIES = 100_000


class _Memo(dict[str, _Result]):
    def __init__(self, function: Callable[[str], _Result]) -> None:
        self._function = function

    def __missing__(self, word: str) -> _Result:
        if len(self) >= _MAX_ENTRIES:
            self.clear()
        result = self[word] = self._function(word)
        return result


def memoized(function: Callable[[str], _Result]) -> Callable[[str], _Result]:
    """The function, remembering its results. When it has too many, it forgets them all."""
    return _Memo(function).__getitem__
