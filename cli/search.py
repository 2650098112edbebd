from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import typer

from errmine import Analysis, ErrmineError, Failure
from errmine.api.searching import make_query, tokenized
from errmine.profiles.hits import Concordance, Order

from .inputs import split_commas
from .options.groups import panel_option
from .options.reading import Corpus, InputOptions
from .options.review import ReviewOptions
from .options.tagging import Gold, TaggingOptions
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import chosen_format, terminal, write

Format = Literal["text", "jsonl", "csv"]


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
    format: Annotated[Format | None, FORMAT] = None,
    output: Output = None,
    gold: Gold = False,
) -> None:
    """Show every use of a word, an error or a pattern, each in its sentence."""
    from errmine.render import concordances

    chosen = chosen_format(format, output, Format)
    query = make_query(word, split_commas(code), detail, pattern, settings.user_codes)
    if query.codes and not query.codes & settings.codes:
        raise ErrmineError("--only or --ignore leaves out every code that --code asks for")
    with inputs:
        if query.needs_tagging:
            results: Iterator[Analysis | Failure] = review.apply(inputs.results(paths, settings, resources, gold))
        else:
            results = inputs.watched(tokenized(inputs.documents(paths)), paths)
        concordance = Concordance(results, query, sample, seed, sort)
        match chosen:
            case "text":
                write(concordances.as_text(concordance, terminal(output)), output)
            case "jsonl":
                write(concordances.as_jsonl(concordance), output)
            case "csv":
                write(concordances.as_csv(concordance), output, is_csv=True)
