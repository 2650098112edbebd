"""The program: its commands, and what is set up before any of them runs."""

import gc
import io
import logging
import sys
from typing import Annotated

import typer

from . import endings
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
    endings.reopen_closed_streams()
    endings.unwind_on_signals()
    log.addHandler(Messages())
    log.setLevel(logging.INFO)
    log.propagate = False
    logging.getLogger("distributed.client").disabled = True  # it logs tracebacks of what errmine reports in a line
    gc.set_threshold(100_000)  # millions of small records are made, and hardly any cycles
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")
    try:
        with endings.failures_reported(), endings.quiet_if_pipe_closes():
            app()
    finally:
        gc.freeze()  # spares the interpreter a last search for cycles
