from pathlib import Path
from typing import Annotated, Literal

import typer

import errmine

from .inputs import split_commas
from .options.reading import InputOptions, Paths
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import chosen_format, terminal, write

Format = Literal["text", "jsonl", "csv"]


def classify(
    paths: Paths,
    inputs: InputOptions,
    resources: WorkOptions,
    format: Annotated[Format | None, FORMAT] = None,
    output: Output = None,
    model: Annotated[Path | None, typer.Option(help="A model from `errmine train`, not the bundled one.")] = None,
    languages: Annotated[list[str] | None, typer.Option(help="The only candidates: es,pt,it.")] = None,
    prior: Annotated[list[str] | None, typer.Option(help="Weigh a language up or down from 1: Spanish=3.")] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Quote the evidence for the two likeliest languages.")
    ] = False,
) -> None:
    """Tell each writer's language family, then language, or say why that can't be told."""
    chosen = chosen_format(format, output, Format)
    if explain and chosen == "csv":
        raise errmine.ErrmineError("--explain needs the text or jsonl format")
    loaded = errmine.load_model(model)
    with inputs:
        predictions = errmine.classify(
            inputs.documents(paths),
            loaded,
            languages=[inputs.languages.name(label) for label in split_commas(languages)],
            priors=dict(map(_prior, split_commas(prior))),
            explain=explain,
            resources=resources,
        )
        results = inputs.watched(predictions, paths)
        match chosen:
            case "text":
                from errmine.render import text_predictions

                write(text_predictions.predictions(results, terminal(output)), output)
            case "jsonl":
                from errmine.render import jsonl

                write(jsonl.results(results), output)
            case "csv":
                from errmine.render import csv

                write(csv.predictions(results, loaded.languages), output, is_csv=True)


def _prior(text: str) -> tuple[str, float]:
    language, _, weight = text.partition("=")
    try:
        return language, float(weight)
    except ValueError:
        raise errmine.ErrmineError(f"a prior looks like Spanish=3, not {text!r}") from None
