"""The program: its commands, and how any of them ends."""

import gc
import io
import logging
import os
import signal
import sys
from typing import Annotated

import typer

from errmine import ErrmineError

from .commands import COMMANDS
from .options.groups import with_options
from .progress import Messages

log = logging.getLogger("errmine")
app = typer.Typer(
    no_args_is_help=True, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
for command in COMMANDS:
    app.command()(with_options(command))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"errmine {version('errmine')}")
        raise typer.Exit


@app.callback()
def root(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Tag the errors in learners' English, profile them by native language, and tell that language from a text."""


def main() -> None:
    log.addHandler(Messages())
    log.setLevel(logging.INFO)
    log.propagate = False
    gc.set_threshold(100_000)  # millions of small records are made, and hardly any cycles
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    # As exceptions, these unwind the run: workers and servers stop, and partial files are removed.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        app()
    except ErrmineError as error:
        log.error("%s", error)
        sys.exit(2)
    except OSError as error:
        log.error("%s: %s", error.filename or "standard output", error.strerror or error)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try the failed write again as it exits
        sys.exit(2)
    finally:
        gc.freeze()  # spares the interpreter a last search for cycles
