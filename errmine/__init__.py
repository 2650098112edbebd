"""Tag the errors in learners' English, profile them by native language, and tell that language from a text."""

from errmine.api import (
    analyze,
    classify,
    evaluate,
    experiment,
    gold,
    load_model,
    profile,
    read,
    read_languages,
    save_model,
    tag,
    train,
)
from errmine.classifier.recipe import Recipe
from errmine.evaluation.report import Plan
from errmine.profiles.design import Design
from errmine.records import Analysis, Document, Edit, ErrmineError, Failure, Finding, Prediction
from errmine.settings import Resources, Settings

__all__ = [
    "Analysis", "Design", "Document", "Edit", "ErrmineError", "Failure", "Finding", "Plan", "Prediction", "Recipe",
    "Resources", "Settings", "analyze", "classify", "evaluate", "experiment", "gold", "load_model", "profile", "read",
    "read_languages", "save_model", "tag", "train",
]  # fmt: skip
