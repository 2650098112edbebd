"""Where the results go, and in which format."""

from pathlib import Path
from typing import Annotated

import typer

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")]
FORMAT = typer.Option("--format", "-f", help="By default text, or what the output file's name suggests.")
