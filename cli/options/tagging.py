"""Which errors a command looks for."""

from pathlib import Path
from typing import Annotated

import typer

from errmine import ErrmineError, Settings
from errmine.settings import DEFAULT_MIN_CONFIDENCE, Dialect

from ..inputs import split_commas
from .groups import Options, panel_option

LanguageToolUrl = Annotated[
    str | None, panel_option("Tagging", "Add the matches of your own LanguageTool server.", metavar="URL")
]


def settings(
    only: Annotated[list[str] | None, panel_option("Tagging", "Only these codes or prefixes.", metavar="CODES")] = None,
    ignore: Annotated[
        list[str] | None, panel_option("Tagging", "Not these codes or prefixes.", metavar="CODES")
    ] = None,
    dialect: Annotated[Dialect, panel_option("Tagging", "Which spellings are right.")] = "any",
    allow: Annotated[Path | None, panel_option("Tagging", "A file of words to accept.", metavar="WORDLIST")] = None,
    min_confidence: Annotated[
        float, panel_option("Tagging", "Higher gives fewer, surer grammar flags.", min=0, max=1)
    ] = DEFAULT_MIN_CONFIDENCE,
    languagetool: Annotated[
        bool, panel_option("Tagging", "Add the matches of a local LanguageTool (needs Java).", "--languagetool")
    ] = False,
    languagetool_url: LanguageToolUrl = None,
) -> Settings:
    words = _word_list(allow) if allow else ()
    return Settings(
        split_commas(only), split_commas(ignore), dialect, words, min_confidence, languagetool or bool(languagetool_url)
    )


def _word_list(path: Path) -> tuple[str, ...]:
    from errmine.corpus.text import decode
    from errmine.detect.tokens import tokenize

    try:
        return tuple(form for form in tokenize(decode(path.read_bytes())).forms if form[0].isalnum())
    except ErrmineError as error:
        raise ErrmineError(f"{path}: {error}") from error


TaggingOptions = Annotated[Settings, Options(settings)]
Gold = Annotated[bool, typer.Option("--gold", help="Use the corpus's own edits, not errmine's findings.")]
