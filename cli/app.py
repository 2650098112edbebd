"""The program: its commands, and what is set up before any of them runs."""

import gc
import io
import logging
import sys
from collections.abc import Callable, Iterable
from typing import Annotated

import typer

from errmine.settings import ALLOCATIONS_BETWEEN_COLLECTIONS

from . import endings
from .commands import COMMANDS
from .options.groups import with_options
from .progress import Messages

log = logging.getLogger("errmine")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"errmine {version('errmine')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Tag the errors in learners' English, profile them by native language, and tell that language from a text."""


def _app_with(commands: Iterable[Callable[..., None]]) -> typer.Typer:
    new_app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for command in commands:
        new_app.command()(with_options(command))
    return new_app


app = _app_with(COMMANDS)


def main() -> None:
    """Run the command that the process's arguments name."""
    endings.reopen_closed_streams()
    endings.unwind_on_signals()
    _log_to_standard_error()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")

    # typer prepares every option of every command before it parses any, so it is given only the command that is named.
    named = [command for command in COMMANDS if sys.argv[1:2] == [command.__name__]]
    run = _app_with(named) if named else app
    try:
        with endings.failures_reported(), endings.quiet_if_pipe_closes():
            run()
    finally:
        gc.freeze()  # spares the interpreter a last search for cycles


def _log_to_standard_error() -> None:
    log.addHandler(Messages())
    log.setLevel(logging.INFO)
    log.propagate = False
    logging.getLogger("distributed.client").disabled = True  # it logs tracebacks of what errmine reports in a line
