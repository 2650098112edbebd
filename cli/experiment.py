"""The `experiment` command."""

from pathlib import Path
from typing import Annotated

import typer

import errmine
from errmine.api.evaluating import Experiment
from errmine.classifier.recipe import Preset
from errmine.render.destinations import check_folder, write_file, write_folder
from errmine.render.terminal import Terminal

from .options.reading import Corpus, InputOptions
from .options.tagging import TaggingOptions
from .options.training import Folds, Seed
from .options.work import WorkOptions
from .options.writing import Force
from .progress import steps


def experiment(
    name: Annotated[Experiment, typer.Argument(help="A paper, or one of Koppel's open questions.")],
    paths: Corpus,
    inputs: InputOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A folder for the CSV files and figures; by default errmine-NAME."),
    ] = None,
    preset: Annotated[
        Preset | None, typer.Option(help="For `languages` and `length`, the classifier; by default koppel.")
    ] = None,
    min_writers: Annotated[int, typer.Option(help="Leave out languages with fewer writers.", min=3)] = 10,
    folds: Folds = 10,
    seed: Seed = 0,
    force: Force = False,
) -> None:
    """Repeat the papers' experiments on a labelled corpus."""
    from errmine.render import reports
    from errmine.render.provenance import Provenance

    if preset and name not in ("languages", "length"):
        raise errmine.ErrmineError(f"`{name}` has its own feature sets: --preset is for `languages` and `length`")
    folder = output or Path(f"errmine-{name}")
    check_folder(folder, force)
    recipe = errmine.Recipe(preset or "koppel", "flat", "trivial", min_writers=min_writers)
    plan = errmine.Plan(folds, seed=seed)
    with inputs:
        analyses = inputs.analyses(paths, settings, resources)
        report = errmine.experiment(name, analyses, recipe, plan, languages=inputs.languages, progress=steps)
        write_folder(reports.as_files(report), folder, force)
        report.notes.append(f"The tables and figures are in {folder}.")
        run = reports.Run(Provenance(paths, inputs.filters, settings), recipe, plan, inputs.failures)
        write_file(reports.as_text(report, Terminal.of_standard_output(), "experiment", run), None)
