"""`errmine fix`: apply the suggestions, and write the corrected texts."""

import logging
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

import errmine
from errmine import Correction, ErrmineError, Failure, extensions
from errmine.api.correcting import MOST_PASSES
from errmine.corpus.formats import format_of
from errmine.render import formats
from errmine.render.plain import counted
from errmine.render.writer import Writer
from errmine.streams import first_readable

from .options.reading import InputOptions, Paths
from .options.review import ReviewOptions
from .options.tagging import TaggingOptions
from .options.work import WorkOptions
from .options.writing import Force, Output, format_option

FormatName: Any = format_option(formats.CORRECTIONS)
Results = Iterable[Correction | Failure]
log = logging.getLogger("errmine")


def fix(
    paths: Paths,
    inputs: InputOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    review: ReviewOptions,
    format: FormatName = None,
    output: Output = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Replace each text file with its correction.")] = False,
    passes: Annotated[
        int, typer.Option(help="Read the result again and correct that, so many times in all.", min=1, max=MOST_PASSES)
    ] = 1,
    force: Force = False,
) -> None:
    """Correct each document, and keep its spacing, line ends and markup."""
    if in_place and (output or format):
        raise ErrmineError("--in-place writes the files themselves: leave out --output and --format")
    chosen = formats.choose(formats.CORRECTIONS, format, output, text_as=_extensions_of_text_files(paths))
    writer = Writer(chosen, output, force)
    totals = _Totals()
    with inputs:
        corrections = errmine.corrections(inputs.documents(paths), settings, resources, passes=passes, review=review)
        if in_place:
            corrections = _saved_in_place(corrections, inputs.encoding)
        results = totals.count(inputs.watched(corrections, paths))
        if in_place:
            for _ in results:
                pass
        else:
            first, results = first_readable(results)
            if first and not (format or output):
                writer = replace(writer, format=_format_like_the_input(first))
            writer.write(results, encoding=inputs.encoding, paths=paths)
        log.info("%s", totals)


@dataclass
class _Totals:
    """The figures of the closing line."""

    documents: int = 0
    applied: int = 0
    left: int = 0

    def count(self, results: Results) -> Iterator[Correction | Failure]:
        """Pass the results on, and add each to the totals."""
        for result in results:
            if isinstance(result, Correction):
                self.documents += 1
                self.applied += result.applied
                self.left += result.left
            yield result

    def __str__(self) -> str:
        done = f"{counted(self.applied, 'edit')} in {counted(self.documents, 'document')}"
        return f"{done}; {counted(self.left, 'error')} left, which `errmine tag` shows"


def _extensions_of_text_files(paths: list[str]) -> list[str]:
    """The corrected text of `paper.tex` may be saved as a `.tex` file, but that of `essay.docx` is no Word file."""
    return [extensions.extension(Path(path)) for path in paths if (found := format_of(path)) and found.is_text]


def _saved_in_place(results: Generator[Correction | Failure], encoding: str | None) -> Generator[Correction | Failure]:
    from errmine.correction import saving

    with closing(results):
        for result in results:
            yield result if isinstance(result, Failure) else saving.overwrite(result, encoding)


def _format_like_the_input(correction: Correction) -> formats.Format:
    """A text comes back as text, and a table as a table of the same kind."""
    table = correction.document.table
    if not table:
        name = "text"
    elif table == "-" or "json" in table.lower():
        name = "jsonl"
    else:
        name = "csv"
    return formats.choose(formats.CORRECTIONS, name, output=None)
