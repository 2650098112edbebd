"""The `evaluate` command."""

from typing import Annotated, Literal

import typer

import errmine

from .options.reading import Corpus, InputOptions
from .options.tagging import TaggingOptions
from .options.training import Folds, RecipeOptions, Seed
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import chosen_format, terminal, write
from .progress import steps

Format = Literal["text", "json", "html"]


def evaluate(
    paths: Corpus,
    inputs: InputOptions,
    recipe: RecipeOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    format: Annotated[Format | None, FORMAT] = None,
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
) -> None:
    """Measure the classifier on a corpus with labels, and the tagger on one with edits."""
    from errmine.render import reports
    from errmine.render.provenance import Provenance

    chosen = chosen_format(format, output, Format)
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
        match chosen:
            case "text":
                write(reports.as_text(report, terminal(output), "evaluate", run), output)
            case "json":
                write(reports.as_json(report, run), output)
            case "html":
                write(reports.as_html(report, run), output)
