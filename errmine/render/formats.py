"""The output formats of every command, in one table for each kind of result.

The choices of `--format`, the help, the checks on an output's name and `errmine.write` all follow these tables.
A format's module is imported only when that format is written.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from errmine import extensions
from errmine.records import ErrmineError


@dataclass(frozen=True)
class Format:
    """How to write one kind of result in one format.

    `file` and `folder` each name a renderer: a function in this package, as `module.function`. It is called with the
    results, and with the options in `takes` as keywords. A `file` renderer returns bytes or yields pieces of text.
    A `folder` renderer yields the name and the content of each file.
    """

    name: str
    file: str | None = None
    folder: str | None = None
    takes: tuple[str, ...] = ()
    shows: tuple[Literal["examples", "evidence", "texts"], ...] = ()  # these are gathered only if they are shown
    extensions: tuple[str, ...] = ()  # needed only if the format's name is not its one extension
    is_binary: bool = False
    is_for_spreadsheets: bool = False  # Excel needs a byte-order mark to read a file as UTF-8

    @property
    def file_extensions(self) -> tuple[str, ...]:
        """The extensions that a file in this format may have, the usual one first."""
        return self.extensions or (self.name,)

    def render(self, results: object, options: Mapping[str, object], as_folder: bool = False) -> Any:
        """Call the `file` or the `folder` renderer, with those of the options that it takes."""
        module, _, function = str(self.folder if as_folder else self.file).rpartition(".")
        renderer = getattr(import_module(f"errmine.render.{module}"), function)
        return renderer(results, **{name: options[name] for name in self.takes})


_TEXT, _JSONL, _HTML = ("txt",), ("jsonl", "ndjson"), ("html", "htm")
_MARKING = ("hints", "notes")

# In each table the first format is the default. Besides the options listed, any renderer may take `terminal`.

# `tag`: a stream of Analysis or Failure. Options: hints, notes, provenance.
FINDINGS = [
    Format("text", "text_findings.findings", takes=("terminal", *_MARKING), extensions=_TEXT),
    Format("jsonl", "jsonl.results", extensions=_JSONL),
    Format("csv", "csv.findings", is_for_spreadsheets=True),
    Format("html", "html_class.report", "html_class.student_files", takes=(*_MARKING, "provenance"), extensions=_HTML),
    Format("docx", "docx.only_file", "docx.files", takes=_MARKING, is_binary=True),
    Format("m2", "m2.findings"),
    Format("brat", folder="brat.files"),
    Format("conllu", "conllu.sentences"),
    Format("spacy", "docbin.doc_bin", is_binary=True),
]

# `fix`: a stream of Correction or Failure. Options: encoding, and `paths`, the files and folders that were read.
CORRECTIONS = [
    Format(
        "text", "corrections.only_text", "corrections.files", takes=("terminal", "encoding", "paths"), extensions=_TEXT
    ),
    Format("jsonl", "corrections.json_lines", extensions=_JSONL),
    Format("csv", "corrections.parallel_csv", is_for_spreadsheets=True),
    Format("diff", "corrections.diff", takes=("terminal",), extensions=("diff", "patch")),
]

# `profile`: a Profile. Options: provenance.
PROFILES = [
    Format("text", "text_profile.profile", takes=("terminal", "provenance"), shows=("examples",), extensions=_TEXT),
    Format("jsonl", "jsonl.profile_rows", extensions=_JSONL),
    Format("csv", "csv.profile_rows", is_for_spreadsheets=True),
    Format("html", "html_profile.report", takes=("provenance",), shows=("examples",), extensions=_HTML),
    Format("svg", "profile_figure.as_svg", takes=("provenance",)),
    Format("png", "profile_figure.as_png", takes=("provenance",), is_binary=True),
]

# `search`: a Concordance, which is a stream of Hit or Failure.
HITS = [
    Format("text", "concordances.as_text", takes=("terminal",), extensions=_TEXT),
    Format("jsonl", "concordances.as_jsonl", extensions=_JSONL),
    Format("csv", "concordances.as_csv", is_for_spreadsheets=True),
]

# `classify`: a stream of Prediction or Failure. A format that shows the texts gets Judgements in place of Predictions.
# Options: languages, unit, model, priors.
PREDICTIONS = [
    Format("text", "text_predictions.predictions", takes=("terminal", "unit"), shows=("evidence",), extensions=_TEXT),
    Format("jsonl", "jsonl.results", shows=("evidence",), extensions=_JSONL),
    Format("csv", "csv.predictions", takes=("languages",), is_for_spreadsheets=True),
    Format("html", "html_predictions.report", takes=("model", "priors"), shows=("evidence", "texts"), extensions=_HTML),
]

# `evaluate`: a Report. Options: run.
REPORTS = [
    Format("text", "reports.as_text", takes=("terminal", "run"), extensions=_TEXT),
    Format("json", "reports.as_json", takes=("run",)),
    Format("html", "reports.as_html", takes=("run",), extensions=_HTML),
]

TABLES = (FINDINGS, CORRECTIONS, PROFILES, HITS, PREDICTIONS, REPORTS)


def choose(offered: list[Format], name: str | None, output: Path | None, text_as: Collection[str] = ()) -> Format:
    """The format to write: the one named, or else the one that the output's extension suggests, or else the default.

    Raises if the output's name would misdescribe its content. `text_as` lists more extensions that the default format
    may have, as the corrected text of a `.tex` file does.
    """
    default = offered[0]
    named = None if name is None else _named(offered, name)
    if output is None or output.is_dir():
        return named or default
    extension = extensions.extension(output)
    if extension in text_as and named in (None, default):
        return default

    suggested = next((format for format in offered if extension in format.file_extensions), None)
    if suggested is None and promises_a_format(output):
        raise ErrmineError(f"{output}: {output.suffix} is not one of this command's formats: {listed(offered)}")
    chosen = named or suggested or default
    is_misnamed = promises_a_format(output) or (chosen.is_binary and extensions.promises_text(output))
    if is_misnamed and chosen.file and extension not in chosen.file_extensions:
        raise extensions.misnamed(output, chosen.file_extensions[0])
    return chosen


def promises_a_format(path: Path) -> bool:
    """Whether the extension stands for one format, errmine's or another program's. `.txt` may hold any text format."""
    if extensions.promises_text(path):
        return False
    own = {extension for table in TABLES for format in table if format.file for extension in format.file_extensions}
    return extensions.extension(path) in own or extensions.is_well_known(path)


def names_a_file(path: Path) -> bool:
    """Whether the name has an extension that would be misleading on a folder."""
    return promises_a_format(path) or extensions.promises_text(path)


def listed(formats: Collection[Format], last_separator: str = ", ") -> str:
    """The formats' names, for a message: `text, html and docx`, if the last separator is " and "."""
    *others, last = (format.name for format in formats)
    return f"{', '.join(others)}{last_separator}{last}" if others else last


def _named(offered: list[Format], name: str) -> Format:
    for format in offered:
        if format.name == name:
            return format
    raise ErrmineError(f"the format must be {listed(offered, ' or ')}, not {name!r}")
