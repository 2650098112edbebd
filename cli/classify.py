from pathlib import Path
from typing import Annotated, Any

import typer

import errmine
from errmine.render import formats
from errmine.render.writer import Writer

from .inputs import split_commas
from .options.reading import InputOptions, Paths
from .options.work import WorkOptions
from .options.writing import Force, Output, format_option

FormatName: Any = format_option(formats.PREDICTIONS)


def classify(
    paths: Paths,
    inputs: InputOptions,
    resources: WorkOptions,
    format: FormatName = None,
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
    force: Force = False,
) -> None:
    """Tell each writer's language family, then language, or say why that can't be told."""
    from errmine.classifier.predictions import Judgement, judgements

    chosen = formats.choose(formats.PREDICTIONS, format, output)
    writer = Writer(chosen, output, force)
    if explain and "evidence" not in chosen.shows:
        with_evidence = [offered for offered in formats.PREDICTIONS if "evidence" in offered.shows]
        raise errmine.ErrmineError(f"--explain needs the {formats.listed(with_evidence, ' or ')} format")
    shows_texts = "texts" in chosen.shows  # the evidence is marked in them
    loaded = errmine.load_model(model)
    candidates = [inputs.languages.name(label) for label in split_commas(languages)]
    priors = loaded.priors(candidates, dict(map(_prior, split_commas(prior))))
    if by:
        inputs.expect({by: ()})
    with inputs:
        analyses = inputs.results(paths, loaded.settings, resources)
        results = judgements(analyses, loaded, priors, explain or shows_texts, by)
        predictions = (result.prediction if isinstance(result, Judgement) else result for result in results)
        writer.write(
            results if shows_texts else predictions,
            unit="writer" if by else "document",
            languages=loaded.languages,
            model=loaded,
            priors=priors,
        )


def _prior(text: str) -> tuple[str, float]:
    language, _, weight = text.partition("=")
    try:
        return language, float(weight)
    except ValueError:
        raise errmine.ErrmineError(f"a prior looks like Spanish=3, not {text!r}") from None
