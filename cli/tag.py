"""`errmine tag`: find the errors, and write them in the chosen format."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from errmine import Analysis, ErrmineError, Failure

from .options.reading import InputOptions, Paths
from .options.review import ReviewOptions
from .options.tagging import Gold, TaggingOptions
from .options.work import WorkOptions
from .options.writing import FORMAT, Output
from .output import chosen_format, is_folder, terminal, write, write_folder

if TYPE_CHECKING:
    from errmine.render.html_class import PageOptions

Format = Literal["text", "jsonl", "csv", "html", "docx", "m2", "brat", "conllu", "spacy"]
Results = Iterable[Analysis | Failure]
_FORMATS_FOR_STUDENTS = ("text", "html", "docx")
_ERRORS_FOUND = 3


def tag(
    paths: Paths,
    inputs: InputOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    review: ReviewOptions,
    format: Annotated[Format | None, FORMAT] = None,
    output: Output = None,
    hints: Annotated[bool, typer.Option("--hints", help="In text, HTML and Word, hide the corrections.")] = False,
    notes: Annotated[bool, typer.Option("--notes", help="In text, HTML and Word, show style notes too.")] = False,
    check: Annotated[bool, typer.Option("--check", help="Exit with status 3 if there is an error.")] = False,
    gold: Gold = False,
) -> None:
    """Find the errors in each document."""
    chosen = chosen_format(format, output, Format)
    if hints and chosen not in _FORMATS_FOR_STUDENTS:
        raise ErrmineError("--hints is for the formats that students read: text, html and docx")
    if chosen in ("brat", "docx") and output is None:
        raise ErrmineError(f"{chosen} is written as files for each document: name a folder with -o")
    asks_for_notes = bool(settings.only) and any(code.startswith("style.") for code in settings.codes)
    notes = notes or asks_for_notes

    # An unread document ends this block with status 1, which so wins over --check: the check was not complete.
    with inputs:
        results = _Watched(review.apply(inputs.results(paths, settings, resources, gold)))
        if chosen == "text":
            from errmine.render import text_findings

            write(text_findings.findings(results, terminal(output), hints, notes), output)
        elif chosen == "html":
            from errmine.render.html_class import PageOptions
            from errmine.render.provenance import Provenance

            provenance = Provenance(paths, inputs.filters, settings, gold, review)
            _write_pages(results, PageOptions(hints, notes, provenance), output)
        elif chosen == "docx" and output:
            _write_word_files(results, hints, notes, output)
        else:
            _write_export(results, chosen, output)
    if check and results.has_error:
        raise typer.Exit(_ERRORS_FOUND)


class _Watched:
    """Passes results on, and remembers whether any had an error."""

    def __init__(self, results: Results) -> None:
        self._results = results
        self.has_error = False

    def __iter__(self) -> Iterator[Analysis | Failure]:
        for result in self._results:
            if not self.has_error and isinstance(result, Analysis):
                self.has_error = bool(result.errors)
            yield result


def _write_pages(results: Results, options: "PageOptions", output: Path | None) -> None:
    from errmine.render import html_class

    if output and is_folder(output):
        write_folder(html_class.student_files(results, options), output)
    else:
        write(html_class.report(results, options), output)


def _write_word_files(results: Results, hints: bool, notes: bool, output: Path) -> None:
    """A folder of files, or for a single document the one file that `output` names."""
    from errmine.render import docx

    files = docx.files(results, hints=hints, notes=notes)
    if is_folder(output):
        write_folder(files, output)
        return
    contents = (content for name, content in files if name.endswith(".docx"))
    only, *others = islice(contents, 2)
    if others:
        raise ErrmineError(f"{output}: each document gets a Word file of its own: name a folder with -o")
    write(only, output)


def _write_export(results: Results, chosen: str, output: Path | None) -> None:
    """Write one of the formats that programs read."""
    match chosen:
        case "jsonl":
            from errmine.render import jsonl

            write(jsonl.results(results), output)
        case "csv":
            from errmine.render import csv

            write(csv.findings(results), output, is_csv=True)
        case "m2":
            from errmine.render import m2

            write(m2.findings(results), output)
        case "conllu":
            from errmine.render import conllu

            write(conllu.sentences(results), output)
        case "spacy":
            from errmine.render import spacy_docs

            write(spacy_docs.doc_bin(results), output)
        case "brat" if output:
            from errmine.render import brat

            write_folder(brat.files(results), output)
