"""`errmine search`: show words, errors or patterns in their sentences."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from errmine import Analysis, ErrmineError, Failure
from errmine.api.searching import make_query, tokenized
from errmine.profiles.hits import Concordance, Order
from errmine.render import formats
from errmine.render.writer import Writer

from .inputs import split_commas
from .options.groups import panel_option
from .options.reading import Corpus, InputOptions
from .options.review import ReviewOptions
from .options.tagging import Gold, TaggingOptions
from .options.work import WorkOptions
from .options.writing import Force, Output, format_option

FormatName: Any = format_option(formats.HITS)


def search(
    paths: Corpus,
    inputs: InputOptions,
    settings: TaggingOptions,
    review: ReviewOptions,
    resources: WorkOptions,
    word: Annotated[
        list[str] | None, panel_option("Query", "A word or phrase, in any letter case; * is any letters.")
    ] = None,
    code: Annotated[list[str] | None, panel_option("Query", "Findings with this code or prefix.")] = None,
    detail: Annotated[list[str] | None, panel_option("Query", "Findings with this detail, such as 'in>on'.")] = None,
    pattern: Annotated[Path | None, panel_option("Query", "A spaCy Matcher pattern, as JSON.", metavar="FILE")] = None,
    sample: Annotated[
        int | None, typer.Option(help="Keep this many hits, spread over the writers.", min=1, metavar="N")
    ] = None,
    seed: Annotated[int, typer.Option(help="Seeds the sample.", min=0)] = 0,
    sort: Annotated[Order | None, typer.Option(help="Sort by the match, or by the words on one side of it.")] = None,
    format: FormatName = None,
    output: Output = None,
    gold: Gold = False,
    force: Force = False,
) -> None:
    """Show every use of a word, an error or a pattern, each in its sentence."""
    writer = Writer(formats.choose(formats.HITS, format, output), output, force)
    query = make_query(word, split_commas(code), detail, pattern, settings.user_codes)
    if query.codes and not query.codes & settings.codes:
        raise ErrmineError("--only or --ignore leaves out every code that --code asks for")
    with inputs:
        if query.needs_tagging:
            results: Iterator[Analysis | Failure] = review.apply(inputs.results(paths, settings, resources, gold))
        else:
            results = inputs.watched(tokenized(inputs.documents(paths)), paths)
        writer.write(Concordance(results, query, sample, seed, sort))
