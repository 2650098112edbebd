"""The error that says why a file or a row can't be read."""

from collections.abc import Iterator
from contextlib import contextmanager

from errmine.records import ErrmineError

IS_EMPTY = "is empty"
_MAX_REASON_CHARACTERS = 200


class UnreadableError(ErrmineError):
    """A file or a row can't be read. The message is printed after its name, so it starts with a verb: `is empty`."""


@contextmanager
def explaining_errors() -> Iterator[None]:
    """Turn any error in reading a file into an UnreadableError that says why."""
    try:
        yield
    except (ErrmineError, MemoryError):
        raise
    except FileNotFoundError as error:
        raise UnreadableError("does not exist") from error
    except RecursionError as error:
        raise UnreadableError("is nested too deeply to be read") from error
    except Exception as error:  # each library has its own ways of failing on a damaged file
        reason = getattr(error, "strerror", None) or f"it is damaged, locked, or not what its name says ({error})"
        one_line = " ".join(reason.split())
        raise UnreadableError(f"can't be read: {one_line[:_MAX_REASON_CHARACTERS]}") from error
