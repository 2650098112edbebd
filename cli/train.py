import logging
from pathlib import Path
from typing import Annotated

import typer

import errmine
from errmine.extensions import check_model_name
from errmine.ownership import check_file

from .options.reading import Corpus, InputOptions
from .options.tagging import TaggingOptions
from .options.training import RecipeOptions
from .options.work import WorkOptions
from .options.writing import Force


def train(
    paths: Corpus,
    inputs: InputOptions,
    recipe: RecipeOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    output: Annotated[Path, typer.Option("--output", "-o", help="The model file to write.")],
    force: Force = False,
) -> None:
    """Train a classifier on documents labelled with their writers' native languages."""
    check_model_name(output)
    check_file(output, force)
    with inputs:
        settings = settings.without_rules()
        model = errmine.train(inputs.analyses(paths, settings, resources), recipe, settings, inputs.languages)
        errmine.save_model(model, output, force=force)
        writers = ", ".join(f"{language} ({count})" for language, count in model.writers.items())
        logging.getLogger("errmine").info("wrote %s, trained on writers of %s", output, writers)
