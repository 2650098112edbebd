"""End the program cleanly, with the right exit status, after bad input, a signal, a closed pipe or no memory."""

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
_SIGNALLED = 128  # shells add the signal's number to this
# Libraries written in C report a failed allocation under errors of their own.
_NO_MEMORY = re.compile(
    r"bad_alloc|allocate memory|out of memory|failed to map segment|cannot map zero-fill|can't start new thread"
    r"|pthread_create failed|ThreadPoolBuildError",
    re.IGNORECASE,
)
log = logging.getLogger("errmine")


def reopen_closed_streams() -> None:
    """Attach the null device to any standard stream that was closed when the program started.

    Otherwise the next file to be opened would take that stream's number, and get what was meant for the stream.
    Standard output is opened read-only, so that writing to it still fails.
    """
    for name, access, mode in (("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            descriptor = os.open(os.devnull, access)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, os.fdopen(descriptor, mode))


def unwind_on_signals() -> None:
    """Turn SIGTERM and SIGHUP into SystemExit, so that workers and servers are stopped and partial files removed."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(_SIGNALLED + received))


@contextmanager
def quiet_if_pipe_closes() -> Iterator[None]:
    """Exit silently if a reader such as `head` closes the pipe. typer's status for that, 1, means unread input."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (BrokenPipeError, SystemExit) as error:
        is_from_the_pipe = isinstance(error, BrokenPipeError) or isinstance(error.__context__, BrokenPipeError)
        if not is_from_the_pipe:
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
    """What to tell the user about an error. None if it is a bug."""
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
    """Whether this error, or one that led to it, was a failure to allocate memory."""
    while error is not None:
        if isinstance(error, MemoryError) or _NO_MEMORY.search(str(error)):
            return True
        error = error.__cause__ or error.__context__
    return False
