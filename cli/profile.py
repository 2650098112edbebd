from pathlib import Path
from typing import Annotated, Literal

import typer

import errmine
from errmine.profiles.design import Unit

from .options.reading import Corpus, InputOptions
from .options.tagging import Gold, TaggingOptions
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import chosen_format, terminal, write

Format = Literal["text", "jsonl", "csv", "html"]


def profile(
    paths: Corpus,
    inputs: InputOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    format: Annotated[Format | None, FORMAT] = None,
    output: Output = None,
    by: Annotated[str, typer.Option(help="Group by l1, family, or any metadata column.")] = "l1",
    against: Annotated[
        str, typer.Option(help="Compare with the rest, native writers (native), or one group.")
    ] = "rest",
    per: Annotated[Unit, typer.Option(help="Compare rates, or shares of all errors.")] = "words",
    matrix: Annotated[Path | None, typer.Option(help="Also write the document-by-feature matrix here, as CSV.")] = None,
    gold: Gold = False,
) -> None:
    """Report each native language's errors, and where it differs from the others."""
    from errmine.render import csv, jsonl

    chosen = chosen_format(format, output, Format)
    if matrix and output and matrix.resolve() == output.resolve():
        raise errmine.ErrmineError("--matrix and --output name the same file")
    with inputs:
        analyses = inputs.analyses(paths, settings, resources, gold)
        report = errmine.profile(
            analyses, errmine.Design(by, against, per), inputs.languages, examples=chosen in ("text", "html")
        )
        if matrix:
            write(csv.matrix(report), matrix, is_csv=True)
        match chosen:
            case "text":
                from errmine.render import text_profile

                write(text_profile.profile(report, terminal(output)), output)
            case "jsonl":
                write(jsonl.profile_rows(report), output)
            case "csv":
                write(csv.profile_rows(report), output, is_csv=True)
            case "html":
                from errmine.render import html_profile

                write(html_profile.report(report, settings, gold), output)
