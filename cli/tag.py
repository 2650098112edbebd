from typing import Annotated, Literal

import typer

from errmine import ErrmineError

from .options.reading import InputOptions, Paths
from .options.review import ReviewOptions
from .options.tagging import Gold, TaggingOptions
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import check_folder, chosen_format, terminal, write, write_folder

Format = Literal["text", "jsonl", "csv", "html", "m2", "brat"]


def tag(
    paths: Paths,
    inputs: InputOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    review: ReviewOptions,
    format: Annotated[Format | None, FORMAT] = None,
    output: Output = None,
    hints: Annotated[bool, typer.Option("--hints", help="In text and HTML, hide the corrections.")] = False,
    notes: Annotated[bool, typer.Option("--notes", help="In text, show style notes as well as errors.")] = False,
    gold: Gold = False,
) -> None:
    """Find the errors in each document."""
    chosen = chosen_format(format, output, Format)
    if hints and chosen not in ("text", "html"):
        raise ErrmineError("--hints is for the formats that students read: text and html")
    with inputs:
        results = review.apply(inputs.results(paths, settings, resources, gold))
        match chosen:
            case "text":
                from errmine.render import text_findings

                notes |= any(code.startswith("style.") for code in settings.codes) and bool(settings.only)
                write(text_findings.findings(results, terminal(output), hints, notes), output)
            case "jsonl":
                from errmine.render import jsonl

                write(jsonl.results(results), output)
            case "csv":
                from errmine.render import csv

                write(csv.findings(results), output, is_csv=True)
            case "html":
                from errmine.render import html_class

                write(html_class.report(results, hints), output)
            case "m2":
                from errmine.render import m2

                write(m2.findings(results), output)
            case "brat":
                from errmine.render import brat

                if output is None:
                    raise ErrmineError("brat needs two files for each document: name a folder with -o")
                check_folder(output)
                write_folder(brat.files(results), output)
