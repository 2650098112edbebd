"""Which documents a command reads, and how."""

from pathlib import Path
from typing import Annotated

import typer

import errmine
from errmine.languages import bundled_languages

from ..inputs import Inputs
from .groups import Options, panel_option


def inputs(
    metadata: Annotated[Path | None, panel_option("Input", "A sheet that labels the files.", metavar="SHEET")] = None,
    where: Annotated[
        list[str] | None, panel_option("Input", "Keep only these documents: l1=es,fr or level!=A1.", metavar="FILTER")
    ] = None,
    encoding: Annotated[
        str | None, panel_option("Input", "The encoding of text files, if it is not found rightly.")
    ] = None,
    language_table: Annotated[
        Path | None, panel_option("Input", "More languages: name, family, codes.", metavar="SHEET")
    ] = None,
) -> Inputs:
    languages = errmine.read_languages(language_table) if language_table else bundled_languages()
    return Inputs(metadata, where or [], encoding, languages)


InputOptions = Annotated[Inputs, Options(inputs)]
Paths = Annotated[list[str], typer.Argument(help="Files, folders, or - for standard input.", metavar="PATH...")]
Corpus = Annotated[list[str], typer.Argument(help="Files, folders, or - for standard input.", metavar="CORPUS...")]
