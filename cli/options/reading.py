"""The options that say which documents a command reads, and how."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import errmine
from errmine.corpus.formats import TrackedChanges
from errmine.languages import bundled_languages

from ..inputs import Inputs
from .groups import Options, panel_option


def inputs(
    metadata: Annotated[Path | None, panel_option("Input", "A sheet that labels the files.", metavar="SHEET")] = None,
    where: Annotated[
        list[str] | None,
        panel_option("Input", "Keep only these documents: l1=es,fr or level!=A1 or 'age>=18'.", metavar="FILTER"),
    ] = None,
    text_column: Annotated[str | None, panel_option("Input", "The column of texts.", metavar="NAME")] = None,
    l1_column: Annotated[
        str | None, panel_option("Input", "The column of native languages, or folder.", metavar="NAME")
    ] = None,
    author_column: Annotated[
        str | None, panel_option("Input", "The column of writers, or folder, or id.", metavar="NAME")
    ] = None,
    tracked_changes: Annotated[
        TrackedChanges,
        panel_option("Input", "Read Word and ODT files as their author wrote them, or with tracked changes accepted."),
    ] = "original",
    encoding: Annotated[
        str | None, panel_option("Input", "The encoding of text files, if it is detected wrongly.")
    ] = None,
    language_table: Annotated[
        Path | None, panel_option("Input", "More languages: name, family, codes.", metavar="SHEET")
    ] = None,
) -> Inputs:
    """Turn the input options into the Inputs that a command reads through."""
    languages = errmine.read_languages(language_table) if language_table else bundled_languages()
    read = partial(
        errmine.read,
        metadata=metadata,
        encoding=encoding,
        languages=languages,
        text_column=text_column,
        l1_column=l1_column,
        author_column=author_column,
        tracked_changes=tracked_changes,
    )
    return Inputs(read, encoding, where or [], languages)


InputOptions = Annotated[Inputs, Options(inputs)]
Paths = Annotated[list[str], typer.Argument(help="Files, folders, zips, or - for standard input.", metavar="PATH...")]
Corpus = Annotated[
    list[str], typer.Argument(help="Files, folders, zips, or - for standard input.", metavar="CORPUS...")
]
