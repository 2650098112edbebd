"""`errmine fix`: apply the suggestions, and write the corrected texts."""

import logging
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

import typer

import errmine
from errmine import Correction, ErrmineError, Failure, extensions
from errmine.api.correcting import MOST_PASSES
from errmine.render.plain import counted, visible

from .options.reading import InputOptions, Paths
from .options.review import ReviewOptions
from .options.tagging import TaggingOptions
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import chosen_format, is_folder, write, write_folder

Format = Literal["text", "jsonl", "csv", "diff"]
Results = Iterable[Correction | Failure]
log = logging.getLogger("errmine")


def fix(
    paths: Paths,
    inputs: InputOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    review: ReviewOptions,
    format: Annotated[Format | None, FORMAT] = None,
    output: Output = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Replace each text file with its correction.")] = False,
    passes: Annotated[
        int, typer.Option(help="Read the result again and correct that, so many times in all.", min=1, max=MOST_PASSES)
    ] = 1,
) -> None:
    """Correct each document, and keep its spacing, line ends and markup."""
    from errmine.correction import saving

    if in_place and (output or format):
        raise ErrmineError("--in-place writes the files themselves: leave out --output and --format")
    as_itself = [extensions.extension(Path(path)) for path in paths if _is_a_text_format(path)]
    chosen = chosen_format(format, output, Format, text_as=as_itself)
    totals = Counter[str]()
    with inputs:
        results = errmine.corrections(inputs.documents(paths), settings, resources, passes=passes, review=review)
        if in_place:
            saved = (r if isinstance(r, Failure) else saving.overwrite(r, inputs.encoding) for r in results)
            for _ in _counting(inputs.watched(saved, paths), totals):
                pass
        else:
            watched = _counting(inputs.watched(results, paths), totals)
            _write(watched, format or (None if chosen == "text" else chosen), output, paths, inputs.encoding)
        edits, documents = counted(totals["applied"], "edit"), counted(totals["documents"], "document")
        log.info("%s in %s; %s left, which `errmine tag` shows", edits, documents, counted(totals["left"], "error"))


def _is_a_text_format(path: str) -> bool:
    from errmine.corpus.formats import format_of

    found = format_of(path)
    return found is not None and found.is_text


def _counting(results: Results, totals: Counter[str]) -> Iterator[Correction | Failure]:
    for result in results:
        if isinstance(result, Correction):
            totals.update(documents=1, applied=result.applied, left=result.left)
        yield result


def _write(
    results: Iterator[Correction | Failure],
    chosen: str | None,
    output: Path | None,
    paths: list[str],
    encoding: str | None,
) -> None:
    """`chosen` is None if neither an option nor the output's name says which format to write."""
    from errmine.render import corrections

    if output and is_folder(output) and chosen in (None, "text"):
        write_folder(corrections.files(results, paths, encoding), output)
        return
    opening = _up_to_a_correction(results)
    results = chain(opening, results)
    table = opening[-1].document.table if isinstance(opening[-1], Correction) else None
    if table and not chosen and not output:  # a table comes back as a table
        chosen = "jsonl" if "json" in table.lower() or table == "-" else "csv"
    if chosen == "jsonl":
        write(corrections.json_lines(results), output)
    elif chosen == "csv":
        write(corrections.parallel_csv(results), output, is_csv=True)
    elif chosen == "diff":
        write(_safe_to_show(corrections.diff(results), output), output)
    else:
        _write_one_text(results, output, encoding)


def _up_to_a_correction(results: Iterator[Correction | Failure]) -> list[Correction | Failure]:
    taken = []
    for result in results:
        taken.append(result)
        if isinstance(result, Correction):
            break
    return taken


def _write_one_text(results: Results, output: Path | None, encoding: str | None) -> None:
    from errmine.correction import saving

    texts = (result for result in results if isinstance(result, Correction))
    only = next(texts)
    if next(texts, None):
        raise ErrmineError("there are several documents: name a folder with -o, or give --format jsonl, csv or diff")
    if output is None and sys.stdout.isatty():
        write(_safe_to_show([only.corrected.removesuffix("\n"), "\n"], output), output)
    else:
        write(saving.as_stored(only, encoding), output)


def _safe_to_show(pieces: Iterable[str], output: Path | None) -> Iterable[str]:
    """A terminal must not obey the control characters in a text. A file or a pipe gets them as they are."""
    is_terminal = output is None and sys.stdout.isatty()
    return (visible(piece, keep_lines=True) for piece in pieces) if is_terminal else pieces
