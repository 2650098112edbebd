"""`errmine profile`: count each group's errors, and compare the groups."""

from pathlib import Path
from typing import Annotated, Any

import typer

from errmine import extensions
from errmine.profiles.design import Design, Unit
from errmine.render import formats
from errmine.render.destinations import write_file
from errmine.render.provenance import Provenance
from errmine.render.writer import Writer

from .options.groups import panel_option
from .options.reading import Corpus, InputOptions
from .options.review import ReviewOptions
from .options.tagging import Gold, TaggingOptions
from .options.work import WorkOptions
from .options.writing import Force, Output, format_option

FormatName: Any = format_option(formats.PROFILES)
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
    format: FormatName = None,
    output: Output = None,
    by: By = None,
    against: Against = "rest",
    per: Per = "words",
    control: Control = None,
    matrix: Annotated[Path | None, typer.Option(help="Also write the document-by-feature matrix here, as CSV.")] = None,
    gold: Gold = False,
    force: Force = False,
) -> None:
    """Report each native language's errors, and where it differs from the others."""
    from errmine.profiles.building import build
    from errmine.render import csv

    writer = Writer(formats.choose(formats.PROFILES, format, output), output, force)
    if matrix and formats.promises_a_format(matrix) and extensions.extension(matrix) != "csv":
        raise extensions.misnamed(matrix, "csv")
    design = Design(by or "l1", against, per, control)
    with inputs:
        inputs.expect(design.needed_columns)
        results = inputs.results(paths, settings, resources, gold)
        report = build(results, design, inputs.languages, review, with_examples="examples" in writer.format.shows)
        if matrix:
            write_file(csv.matrix(report), matrix, force, with_byte_order_mark=True)
        writer.write(report, provenance=Provenance(paths, inputs.filters, settings, gold, review))
