"""How the program ends when something outside it goes wrong: with one line or none, and a status that says what."""

import errno
import logging
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from errmine import ErrmineError

FAILED = 2
PIPE_CLOSED = 141  # what a shell reports for a program that SIGPIPE ended
# Libraries written in C report a failed allocation under errors of their own.
_NO_MEMORY = re.compile(
    r"bad_alloc|allocate memory|out of memory|failed to map segment|cannot map zero-fill|can't start new thread"
    r"|pthread_create failed|ThreadPoolBuildError",
    re.IGNORECASE,
)
log = logging.getLogger("errmine")


def reopen_closed_streams() -> None:
    """Otherwise the next file to be opened would take a closed stream's number, and get what was meant for it.

    Standard output is opened for reading, so that writing to it still fails.
    """
    for name, access, mode in (("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, access)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode))


def unwind_on_signals() -> None:
    """As exceptions, these unwind the run: workers and servers stop, and partial files are removed."""
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))


@contextmanager
def quiet_if_pipe_closes() -> Iterator[None]:
    """For `| head`. typer and rich answer a broken pipe with status 1, which here means an unread document."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (BrokenPipeError, SystemExit) as error:
        if not (isinstance(error, BrokenPipeError) or isinstance(error.__context__, BrokenPipeError)):
            raise
        drop_unwritable(sys.stdout)
        sys.exit(PIPE_CLOSED)


@contextmanager
def failures_reported() -> Iterator[None]:
    """Turn what the user can put right into one line. Anything else is a bug, and keeps its traceback."""
    try:
        yield
    except BaseException as error:  # a panic in a Rust library is no Exception
        message = None if isinstance(error, SystemExit | KeyboardInterrupt) else _message(error)
        if message is None:
            raise
        log.error("%s", message)
        drop_unwritable(sys.stdout)
        sys.exit(FAILED)


def drop_unwritable(stream: TextIO) -> None:
    """Discard what a stream can't write, or Python would try again as it exits, complain, and change the status."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _message(error: BaseException) -> str | None:
    if isinstance(error, ErrmineError):
        return str(error)
    if _is_out_of_memory(error):
        return "ran out of memory: try a lower --jobs, or less text at a time"
    if isinstance(error, OSError):
        if error.errno == errno.EBADF and not error.filename:
            return "standard output is closed"
        return f"{error.filename or 'standard output'}: {error.strerror or error}"
    return None


def _is_out_of_memory(error: BaseException | None) -> bool:
    while error is not None:
        if isinstance(error, MemoryError) or _NO_MEMORY.search(str(error)):
            return True
        error = error.__cause__ or error.__context__
    return False
