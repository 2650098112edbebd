"""Look at the first result of a stream without losing it."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

from errmine.records import Failure

Result = TypeVar("Result")


def first_readable(results: Iterable[Result | Failure]) -> tuple[Result | None, Iterator[Result | Failure]]:
    """The first result that is not a Failure (None if there is none), and the whole stream from its start."""
    remaining = iter(results)
    failures: list[Failure] = []
    for result in remaining:
        if not isinstance(result, Failure):
            return result, chain(failures, [result], remaining)
        failures.append(result)
    return None, iter(failures)
