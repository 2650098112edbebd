"""Options that several commands share, declared once.

A group of options is a function. A command that has a parameter annotated `Annotated[T, Options(group)]` is given
all of the group's options on the command line, and the group's result as that argument.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

import errmine
from errmine import ErrmineError, Recipe, Resources, Settings
from errmine.classifier.recipe import FamilyMethod, Preset, Strategy
from errmine.languages import bundled_languages
from errmine.settings import DEFAULT_MIN_CONFIDENCE, Dialect

from .inputs import Inputs, split_commas
from .output import refuse_overwriting


@dataclass(frozen=True)
class Options:
    group: Callable[..., object]


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    own = inspect.signature(command).parameters
    groups = {
        name: mark.group
        for name, parameter in own.items()
        for mark in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(mark, Options)
    }
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    flat = {name: p for name, p in own.items() if name not in groups} | {
        n: p for m in members.values() for n, p in m.items()
    }

    @wraps(command)
    def expanded(**given: Any) -> None:
        _protect_inputs(given)
        results = {name: group(**{option: given[option] for option in members[name]}) for name, group in groups.items()}
        command(**{name: results[name] if name in groups else given[name] for name in own})

    expanded.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat.values()])  # type: ignore[attr-defined]
    expanded.__annotations__ = {name: parameter.annotation for name, parameter in flat.items()}
    return expanded


def _protect_inputs(given: dict[str, Any]) -> None:
    """Whichever option names a file to read, no output may be that file."""
    named = [given.get(option) for option in ("metadata", "language_table", "allow", "model", "test")]
    for option in ("output", "matrix"):
        refuse_overwriting(given.get(option), [*given.get("paths", ()), *filter(None, named)])


def _option(panel: str, text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, **more)


LanguageToolUrl = Annotated[
    str | None, _option("Tagging", "Add the matches of your own LanguageTool server.", metavar="URL")
]


def inputs(
    metadata: Annotated[Path | None, _option("Input", "A sheet that labels the files.", metavar="SHEET")] = None,
    where: Annotated[
        list[str] | None, _option("Input", "Keep only these documents: l1=es,fr or level!=A1.", metavar="FILTER")
    ] = None,
    encoding: Annotated[str | None, _option("Input", "The encoding of text files, if it is not found rightly.")] = None,
    language_table: Annotated[
        Path | None, _option("Input", "More languages: name, family, codes.", metavar="SHEET")
    ] = None,
) -> Inputs:
    languages = errmine.read_languages(language_table) if language_table else bundled_languages()
    return Inputs(metadata, where or [], encoding, languages)


def settings(
    only: Annotated[list[str] | None, _option("Tagging", "Only these codes or prefixes.", metavar="CODES")] = None,
    ignore: Annotated[list[str] | None, _option("Tagging", "Not these codes or prefixes.", metavar="CODES")] = None,
    dialect: Annotated[Dialect, _option("Tagging", "Which spellings are right.")] = "any",
    allow: Annotated[Path | None, _option("Tagging", "A file of words to accept.", metavar="WORDLIST")] = None,
    min_confidence: Annotated[
        float, _option("Tagging", "Higher gives fewer, surer grammar flags.", min=0, max=1)
    ] = DEFAULT_MIN_CONFIDENCE,
    languagetool: Annotated[
        bool, _option("Tagging", "Add the matches of a local LanguageTool (needs Java).", "--languagetool")
    ] = False,
    languagetool_url: LanguageToolUrl = None,
) -> Settings:
    words = _word_list(allow) if allow else ()
    return Settings(
        split_commas(only), split_commas(ignore), dialect, words, min_confidence, languagetool or bool(languagetool_url)
    )


def resources(
    jobs: Annotated[
        int | None, _option("Work", "Processes to use; by default, one on each core.", "--jobs", "-j", min=1)
    ] = None,
    cache: Annotated[bool, _option("Work", "Keep analyses, and reuse them.", envvar="ERRMINE_USE_CACHE")] = True,
    checkpoint: Annotated[
        Path | None, _option("Work", "Keep every analysis here, to resume a long run.", metavar="FOLDER")
    ] = None,
    scheduler: Annotated[str | None, _option("Work", "Run on this Dask cluster.", metavar="ADDRESS")] = None,
    languagetool_url: LanguageToolUrl = None,
) -> Resources:
    return Resources(jobs, cache, checkpoint, scheduler, languagetool_url)


def recipe(
    preset: Annotated[
        Preset, _option("Classifier", "errmine's own features and learner, or a paper's.")
    ] = Recipe.preset,
    strategy: Annotated[Strategy, _option("Classifier", "How families are used.")] = Recipe.strategy,
    family_method: Annotated[FamilyMethod, _option("Classifier", "How the family is found.")] = Recipe.family_method,
    mask_names: Annotated[bool, _option("Classifier", "Hide names, places and nationalities.")] = True,
    min_writers: Annotated[
        int, _option("Classifier", "Leave out languages with fewer writers.", min=3)
    ] = Recipe.min_writers,
) -> Recipe:
    return Recipe(preset, strategy, family_method, mask_names, min_writers)


def _word_list(path: Path) -> tuple[str, ...]:
    from errmine.corpus.text import decode
    from errmine.detect.tokens import tokenize

    try:
        return tuple(form for form in tokenize(decode(path.read_bytes())).forms if form[0].isalnum())
    except ErrmineError as error:
        raise ErrmineError(f"{path}: {error}") from error


InputOptions = Annotated[Inputs, Options(inputs)]
TaggingOptions = Annotated[Settings, Options(settings)]
WorkOptions = Annotated[Resources, Options(resources)]
RecipeOptions = Annotated[Recipe, Options(recipe)]
Paths = Annotated[list[str], typer.Argument(help="Files, folders, or - for standard input.", metavar="PATH...")]
Corpus = Annotated[list[str], typer.Argument(help="Files, folders, or - for standard input.", metavar="CORPUS...")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")]
Gold = Annotated[bool, typer.Option("--gold", help="Use the corpus's own edits, not errmine's findings.")]
Folds = Annotated[int, typer.Option(help="Folds of cross-validation.", min=2)]
Seed = Annotated[int, typer.Option(help="Seeds the folds and the sampling.", min=0)]
FORMAT = typer.Option("--format", "-f", help="By default text, or what the output file's name suggests.")
