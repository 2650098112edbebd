from pathlib import Path
from typing import Annotated, Literal

import typer

import errmine

from .inputs import split_commas
from .options.reading import InputOptions, Paths
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import chosen_format, terminal, write

Format = Literal["text", "jsonl", "csv", "html"]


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
        bool, typer.Option("--explain", help="Cite the evidence for the two likeliest languages.")
    ] = False,
    by: Annotated[
        str | None, typer.Option(help="Judge together the texts that share this column, such as author.")
    ] = None,
) -> None:
    """Tell each writer's language family, then language, or say why that can't be told."""
    from errmine.classifier.predictions import Judgement, judgements

    chosen = chosen_format(format, output, Format)
    if explain and chosen == "csv":
        raise errmine.ErrmineError("--explain needs the text, jsonl or html format")
    loaded = errmine.load_model(model)
    candidates = [inputs.languages.name(label) for label in split_commas(languages)]
    priors = loaded.priors(candidates, dict(map(_prior, split_commas(prior))))
    if by:
        inputs.expect({by: ()})
    with inputs:
        analyses = inputs.results(paths, loaded.settings, resources)
        results = judgements(analyses, loaded, priors, explain or chosen == "html", by)
        predictions = (result.prediction if isinstance(result, Judgement) else result for result in results)
        match chosen:
            case "text":
                from errmine.render import text_predictions

                unit = "writer" if by else "document"
                write(text_predictions.predictions(predictions, terminal(output), unit), output)
            case "jsonl":
                from errmine.render import jsonl

                write(jsonl.results(predictions), output)
            case "csv":
                from errmine.render import csv

                write(csv.predictions(predictions, loaded.languages), output, is_csv=True)
            case "html":
                from errmine.render import html_predictions

                write(html_predictions.report(results, loaded, priors), output)


def _prior(text: str) -> tuple[str, float]:
    language, _, weight = text.partition("=")
    try:
        return language, float(weight)
    except ValueError:
        raise errmine.ErrmineError(f"a prior looks like Spanish=3, not {text!r}") from None
