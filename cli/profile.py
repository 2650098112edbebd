from pathlib import Path
from typing import Annotated, Literal

import typer

from errmine.profiles.design import Design, Unit

from .options.groups import panel_option
from .options.reading import Corpus, InputOptions
from .options.review import ReviewOptions
from .options.tagging import Gold, TaggingOptions
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import chosen_format, terminal, write

Format = Literal["text", "jsonl", "csv", "html", "svg", "png"]
By = Annotated[
    list[str] | None,
    panel_option("Comparison", "Group by l1 (the default), family, any column, or two: l1,level.", metavar="COLUMNS"),
]
Against = Annotated[
    str, panel_option("Comparison", "Compare with the rest, native writers (native), or one group.", metavar="GROUP")
]
Per = Annotated[Unit, panel_option("Comparison", "Compare rates, or shares of all errors.")]
Control = Annotated[
    list[str] | None,
    panel_option("Comparison", "Compare only writers who agree in this, such as level.", metavar="COLUMNS"),
]


def profile(
    paths: Corpus,
    inputs: InputOptions,
    settings: TaggingOptions,
    review: ReviewOptions,
    resources: WorkOptions,
    format: Annotated[Format | None, FORMAT] = None,
    output: Output = None,
    by: By = None,
    against: Against = "rest",
    per: Per = "words",
    control: Control = None,
    matrix: Annotated[Path | None, typer.Option(help="Also write the document-by-feature matrix here, as CSV.")] = None,
    gold: Gold = False,
) -> None:
    """Report each native language's errors, and where it differs from the others."""
    from errmine.profiles.profile import build
    from errmine.render import csv, jsonl
    from errmine.render.provenance import Provenance

    chosen = chosen_format(format, output, Format)
    design = Design(by or "l1", against, per, control)
    provenance = Provenance(paths, inputs.filters, settings, gold, review)
    with inputs:
        inputs.expect(design.needed_columns)
        results = inputs.results(paths, settings, resources, gold)
        report = build(results, design, inputs.languages, review, with_examples=chosen in ("text", "html"))
        if matrix:
            write(csv.matrix(report), matrix, is_csv=True)
        match chosen:
            case "text":
                from errmine.render import text_profile

                write(text_profile.profile(report, provenance, terminal(output)), output)
            case "jsonl":
                write(jsonl.profile_rows(report), output)
            case "csv":
                write(csv.profile_rows(report), output, is_csv=True)
            case "html":
                from errmine.render import html_profile

                write(html_profile.report(report, provenance), output)
            case "svg" | "png":
                from errmine.render import profile_figure

                write(profile_figure.overview(report, provenance, chosen), output)
