"""Where the work is done and kept."""

from pathlib import Path
from typing import Annotated

from errmine import Resources

from .groups import Options, panel_option
from .tagging import LanguageToolUrl


def resources(
    jobs: Annotated[
        int | None, panel_option("Work", "Processes to use; by default, one on each core.", "--jobs", "-j", min=1)
    ] = None,
    cache: Annotated[bool, panel_option("Work", "Keep analyses, and reuse them.", envvar="ERRMINE_USE_CACHE")] = True,
    checkpoint: Annotated[
        Path | None, panel_option("Work", "Keep every analysis here, to resume a long run.", metavar="FOLDER")
    ] = None,
    scheduler: Annotated[str | None, panel_option("Work", "Run on this Dask cluster.", metavar="ADDRESS")] = None,
    languagetool_url: LanguageToolUrl = None,
) -> Resources:
    """The options of every command that analyses texts."""
    return Resources(jobs, cache, checkpoint, scheduler, languagetool_url)


WorkOptions = Annotated[Resources, Options(resources)]
