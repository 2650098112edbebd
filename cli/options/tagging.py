"""Which errors a command looks for: what the command line says, and otherwise what a settings file says."""

import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from errmine import ErrmineError, Settings, configuration
from errmine.dictionaries import as_dictionary
from errmine.settings import DEFAULT_MIN_CONFIDENCE, Dialect

from ..inputs import split_commas
from .groups import Options, panel_option

log = logging.getLogger("errmine")
LanguageToolUrl = Annotated[
    str | None, panel_option("Tagging", "Add the matches of your own LanguageTool server.", metavar="URL")
]

Rules = Annotated[
    list[Path] | None, panel_option("Tagging", "A file of your own error types, as spaCy patterns.", metavar="FILE")
]
Config = Annotated[
    Path | None, panel_option("Tagging", "Take settings from this TOML file, not the nearest.", metavar="FILE")
]
Isolated = Annotated[bool, panel_option("Tagging", "Take settings from no file.", "--isolated")]


def settings(
    context: typer.Context,
    only: Annotated[list[str] | None, panel_option("Tagging", "Only these codes or prefixes.", metavar="CODES")] = None,
    ignore: Annotated[
        list[str] | None, panel_option("Tagging", "Not these codes or prefixes.", metavar="CODES")
    ] = None,
    dialect: Annotated[
        Dialect | None, panel_option("Tagging", "Which spellings are right.", show_default="any")
    ] = None,
    allow: Annotated[Path | None, panel_option("Tagging", "A file of words to accept.", metavar="WORDLIST")] = None,
    dictionary: Annotated[
        list[Path] | None, panel_option("Tagging", "A file of words to accept and to suggest.", metavar="FILE")
    ] = None,
    rules: Rules = None,
    min_confidence: Annotated[
        float | None,
        panel_option(
            "Tagging",
            "Higher gives fewer, surer grammar flags.",
            min=0,
            max=1,
            show_default=str(DEFAULT_MIN_CONFIDENCE),
        ),
    ] = None,
    languagetool: Annotated[
        bool, panel_option("Tagging", "Add the matches of a local LanguageTool (needs Java).", "--languagetool")
    ] = False,
    languagetool_url: LanguageToolUrl = None,
    config: Config = None,
    isolated: Isolated = False,
) -> Settings:
    """The options of every command that tags texts."""
    given: dict[str, Any] = {"languagetool": languagetool or bool(languagetool_url)}
    if only is not None:  # or a code that the file ignores could not be asked for
        given |= {"only": split_commas(only), "ignore": ()}
    if ignore is not None:
        given["ignore"] = split_commas(ignore)
    if dialect is not None:
        given["dialect"] = dialect
    if allow is not None:
        given["allow"] = configuration.read_word_list(allow)
    if dictionary:
        given["dictionary"] = as_dictionary(dictionary)
    if rules:
        given["rules"] = rules
    if min_confidence is not None:
        given["min_confidence"] = min_confidence
    return chosen_settings(given, config, isolated, context.params.get("paths", ()))


def chosen_settings(
    given: Mapping[str, Any], config: Path | None, isolated: bool, paths: Iterable[str] = ()
) -> Settings:
    """The settings that are `given` on the command line, and the others from the settings file for these paths."""
    if config and isolated:
        raise ErrmineError("--config names a settings file, and --isolated says to use none: give only one")
    if config:
        return configuration.load(config, trusted=True, overrides=given)
    return Settings(**given) if isolated else _from_nearest_file(paths, given)


def _from_nearest_file(paths: Iterable[str], given: Mapping[str, Any]) -> Settings:
    """Each path takes the file nearest to it, or failing that the one nearest the working folder. All must agree."""
    folders = dict.fromkeys(Path(path) if Path(path).is_dir() else Path(path).parent for path in paths or ["-"])
    files = dict.fromkeys(configuration.find(folder) or configuration.find(Path()) for folder in folders)
    by_settings = {configuration.load(file, overrides=given) if file else Settings(**given): file for file in files}
    (chosen, file), *others = by_settings.items()
    if others:
        first, second = (source or "the defaults" for source in (file, others[0][1]))
        raise ErrmineError(
            f"the paths have different settings, from {first} and {second}: run errmine on each, or give --config"
        )
    if file:
        log.info("settings from %s", file)
    return chosen


TaggingOptions = Annotated[Settings, Options(settings)]
Gold = Annotated[bool, typer.Option("--gold", help="Use the corpus's own edits, not errmine's findings.")]
