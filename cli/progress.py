"""Progress bars and messages, on standard error."""

import logging
import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Any, TypeVar

from errmine.render.plain import visible

from .endings import drop_unwritable

Item = TypeVar("Item")


class Messages(logging.Handler):
    """Prints each log message as one line on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, because a progress bar replaces it to keep messages above the bar.
        try:
            print(f"errmine: {visible(record.getMessage())}", file=sys.stderr)
        except OSError:  # nobody is listening, which is no reason to lose the results
            drop_unwritable(sys.stderr)


def tracked(items: Iterable[Item], name: str, total: Callable[[], int | None]) -> Generator[Item]:
    """Pass the items on, with a progress bar if standard error is a terminal and there is more than one item.

    `total` gives the number of items, or None if that is unknown. It is called only if a bar can be shown.
    """
    expected = total() if sys.stderr.isatty() else 1
    if expected == 1:
        yield from items
        return
    from rich import progress
    from rich.console import Console

    columns: list[Any] = [
        "{task.description}",
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    ]
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(name, total=expected)
        for item in items:
            yield item
            bar.advance(task)


def steps(items: Sequence[Any], name: str) -> Iterable[Any]:
    """Like `tracked`, for a list. This is the `progress` that `evaluate` and `experiment` take."""
    return tracked(items, name, lambda: len(items))
