"""The `evaluate` command."""

from typing import Annotated, Any

import typer

import errmine
from errmine.render import formats
from errmine.render.provenance import Provenance
from errmine.render.writer import Writer

from .options.reading import Corpus, InputOptions
from .options.tagging import TaggingOptions
from .options.training import Folds, RecipeOptions, Seed
from .options.work import WorkOptions
from .options.writing import Force, Output, format_option
from .progress import steps

FormatName: Any = format_option(formats.REPORTS)


def evaluate(
    paths: Corpus,
    inputs: InputOptions,
    recipe: RecipeOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    format: FormatName = None,
    output: Output = None,
    test: Annotated[
        str | None, typer.Option(help="Test on this corpus, instead of cross-validating.", metavar="CORPUS")
    ] = None,
    folds: Folds = 10,
    group_by: Annotated[str | None, typer.Option(help="Hold out whole groups of this column, such as prompt.")] = None,
    ablation: Annotated[
        bool, typer.Option("--ablation", help="Also try each feature group alone, and left out.")
    ] = False,
    seed: Seed = 0,
    force: Force = False,
) -> None:
    """Measure the classifier on a corpus with labels, and the tagger on one with edits."""
    from errmine.render import reports

    writer = Writer(formats.choose(formats.REPORTS, format, output), output, force)
    if group_by and test:
        raise errmine.ErrmineError("--group-by is for cross-validation, and --test replaces that: give only one")
    if group_by:
        inputs.expect({group_by: ()})
    plan = errmine.Plan(folds, group_by, ablation, seed)
    with inputs:
        report = errmine.evaluate(
            inputs.analyses(paths, settings, resources),
            recipe,
            plan,
            test=inputs.analyses([test], settings, resources) if test else None,
            languages=inputs.languages,
            progress=steps,
        )
        run = reports.Run(Provenance(paths, inputs.filters, settings), recipe, plan, inputs.failures, test)
        writer.write(report, run=run)
