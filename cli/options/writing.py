"""Where the results go, and in which format."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from errmine.render.formats import Format

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")]
Force = Annotated[bool, typer.Option("--force", help="Let an output replace a file that errmine did not write.")]


def format_option(offered: list[Format]) -> Any:
    """The annotation of a `--format` option whose choices are the formats in one of render/formats.py's tables."""
    names: Any = Literal[tuple(format.name for format in offered)]
    help_text = f"By default {offered[0].name}, or what the output file's name suggests."
    return Annotated[names | None, typer.Option("--format", "-f", help=help_text)]
