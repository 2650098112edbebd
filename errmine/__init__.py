"""Tag the errors in learners' English, profile them by native language, and tell that language from a text."""

from pathlib import Path

# cli/ and lexicons/ install inside this package. In a clone they lie beside it, so Python is told to look there too.
if not Path(__path__[0], "lexicons").is_dir():
    __path__.append(str(Path(__path__[0]).parent))

from errmine.api.classifying import classify, load_model, save_model, train
from errmine.api.correcting import correct, corrections
from errmine.api.evaluating import evaluate, experiment
from errmine.api.exporting import to_records
from errmine.api.profiling import profile
from errmine.api.reading import read, read_languages
from errmine.api.reviewing import read_review
from errmine.api.rules import check_rules
from errmine.api.searching import search
from errmine.api.tagging import analyze, gold, tag
from errmine.api.writing import write
from errmine.classifier.recipe import Recipe
from errmine.classifier.results import Prediction
from errmine.evaluation.report import Plan
from errmine.profiles.design import Design
from errmine.profiles.hits import Hit
from errmine.records import Analysis, Correction, Document, Edit, ErrmineError, Failure, Finding
from errmine.review.verdicts import Review
from errmine.settings import Resources, Settings

__all__ = [
    "Analysis", "Correction", "Design", "Document", "Edit", "ErrmineError", "Failure", "Finding", "Hit", "Plan",
    "Prediction", "Recipe", "Resources", "Review", "Settings", "analyze", "check_rules",
    "classify", "correct", "corrections",
    "evaluate", "experiment", "gold", "load_model", "profile", "read", "read_languages", "read_review", "save_model",
    "search", "tag", "to_records", "train", "write",
]  # fmt: skip
