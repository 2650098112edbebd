"""How a classifier is trained and measured."""

from typing import Annotated

import typer

from errmine import Recipe
from errmine.classifier.recipe import FamilyMethod, Preset, Strategy

from .groups import Options, panel_option


def recipe(
    preset: Annotated[
        Preset, panel_option("Classifier", "errmine's own features and learner, or a paper's.")
    ] = Recipe.preset,
    strategy: Annotated[Strategy, panel_option("Classifier", "How families are used.")] = Recipe.strategy,
    family_method: Annotated[
        FamilyMethod, panel_option("Classifier", "How the family is found.")
    ] = Recipe.family_method,
    mask_names: Annotated[bool, panel_option("Classifier", "Hide names, places and nationalities.")] = True,
    min_writers: Annotated[
        int, panel_option("Classifier", "Leave out languages with fewer writers.", min=3)
    ] = Recipe.min_writers,
) -> Recipe:
    """The options of every command that trains a classifier."""
    return Recipe(preset, strategy, family_method, mask_names, min_writers)


RecipeOptions = Annotated[Recipe, Options(recipe)]
Folds = Annotated[int, typer.Option(help="Folds of cross-validation.", min=2)]
Seed = Annotated[int, typer.Option(help="Seeds the folds and the sampling.", min=0)]
