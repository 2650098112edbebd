"""Helpers for a stream of results, in which a Failure takes the place of each document that was not read."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TypeVar

from errmine.records import Failure

Result = TypeVar("Result")


def split_failures(results: Iterable[Result | Failure]) -> tuple[list[Result], list[Failure]]:
    """Read a whole stream, and return its results and its failures apart."""
    readable, failures = list[Result](), list[Failure]()
    for result in results:
        if isinstance(result, Failure):
            failures.append(result)
        else:
            readable.append(result)
    return readable, failures


def first_readable(results: Iterable[Result | Failure]) -> tuple[Result | None, Iterator[Result | Failure]]:
    """The first result that is not a Failure (None if there is none), and the whole stream from its start."""
    remaining = iter(results)
    failures: list[Failure] = []
    for result in remaining:
        if not isinstance(result, Failure):
            return result, chain(failures, [result], remaining)
        failures.append(result)
    return None, iter(failures)
