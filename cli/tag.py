"""`errmine tag`: find the errors, and write them in the chosen format."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import typer

from errmine import Analysis, Failure
from errmine.render import formats
from errmine.render.provenance import Provenance
from errmine.render.writer import Writer, check_hints, formats_for_students

from .options.reading import InputOptions, Paths
from .options.review import ReviewOptions
from .options.tagging import Gold, TaggingOptions
from .options.work import WorkOptions
from .options.writing import Force, Output, format_option

FormatName: Any = format_option(formats.FINDINGS)
Hints = Annotated[bool, typer.Option("--hints", help=f"In {formats_for_students()}, hide the corrections.")]
Notes = Annotated[bool, typer.Option("--notes", help=f"In {formats_for_students()}, show style notes too.")]
_ERRORS_FOUND = 3  # the exit status


def tag(
    paths: Paths,
    inputs: InputOptions,
    settings: TaggingOptions,
    resources: WorkOptions,
    review: ReviewOptions,
    format: FormatName = None,
    output: Output = None,
    hints: Hints = False,
    notes: Notes = False,
    check: Annotated[bool, typer.Option("--check", help="Exit with status 3 if there is an error.")] = False,
    gold: Gold = False,
    force: Force = False,
) -> None:
    """Find the errors in each document."""
    chosen = formats.choose(formats.FINDINGS, format, output)
    check_hints(chosen, hints)
    writer = Writer(chosen, output, force)
    only_names_notes = bool(settings.only) and any(code.startswith("style.") for code in settings.codes)
    provenance = Provenance(paths, inputs.filters, settings, gold, review)

    inputs.allows_empty = check  # an empty file hides no error, so it must not fail a commit
    # If a document could not be read, this block exits with status 1, even with --check: the check was not complete.
    with inputs:
        results = _ErrorWatcher(review.apply(inputs.results(paths, settings, resources, gold)))
        writer.write(results, hints=hints, notes=notes or only_names_notes, provenance=provenance)
    if check and results.has_error:
        raise typer.Exit(_ERRORS_FOUND)


class _ErrorWatcher:
    """Passes results on, and remembers whether any had an error."""

    def __init__(self, results: Iterable[Analysis | Failure]) -> None:
        self._results = results
        self.has_error = False

    def __iter__(self) -> Iterator[Analysis | Failure]:
        for result in self._results:
            if not self.has_error and isinstance(result, Analysis):
                self.has_error = bool(result.errors)
            yield result
