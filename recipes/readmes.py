"""Rewrite the pages' tables that copy data: the steps, the corpora, and the tagger's accuracy by code.

A table is found by its first line. The prose around it is left as it is.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from errmine import lexicons
from recipes.corpora import ROOT
from recipes.corpora.catalogue import CORPORA
from recipes.corpora.selection import Selection
from recipes.steps import STEPS

Cells = Sequence[str]


def steps_table() -> Iterator[Cells]:
    """What each step makes, and how long it takes."""
    yield "Step", "Makes", "Minutes on two cores"
    for step in STEPS:
        yield f"`{step.name}`", step.makes, str(step.minutes or "under 1")


def downloads_table() -> Iterator[Cells]:
    """Where each corpus is given out, and how much of it is used."""
    yield "Folder", "Corpus", "Files that are read", "Documents used", "Terms"
    for name, corpus in CORPORA.items():
        sizes = " and ".join(f"{len(Selection.load(part).ids):,}" for part in corpus.parts)
        yield f"`{name}`", f"[{corpus.title}]({corpus.address})", corpus.files, sizes or "All", corpus.terms


def derived_files_table() -> Iterator[Cells]:
    """The files in lexicons/ that a step writes, with their sources."""
    yield "Files", "Recipe", "From"
    for step in STEPS:
        names = [f"`{file.removeprefix('lexicons/')}`" for file in step.writes if file.startswith("lexicons/")]
        if step.sources:
            yield ", ".join(names), f"`{step.name}`", step.sources


def credits_table() -> Iterator[Cells]:
    """Who made each corpus, and its terms."""
    yield "Corpus", "By", "Terms"
    for corpus in CORPORA.values():
        yield corpus.title, corpus.credit, corpus.terms


def accuracy_table() -> Iterator[Cells]:
    """The tagger's scores for each code, as `tagger_accuracy` recorded them."""
    yield "Code", "Tokens flagged", "Precision", "Recall", "F0.5", "Right code", "If typed"
    for code, *scores, _marked in lexicons.rows("grammar/accuracy.tsv"):
        yield f"`{code}`" if "." in code else code, *scores


TABLES = {
    ROOT / "recipes" / "README.md": [steps_table],
    ROOT / "recipes" / "corpora" / "README.md": [downloads_table],
    ROOT / "lexicons" / "README.md": [derived_files_table, credits_table],
    ROOT / "docs" / "figures.md": [accuracy_table],
}


def current_text(page: Path) -> str:
    """A page's text with its tables brought up to date."""
    text = page.read_text(encoding="utf-8")
    for table in TABLES[page]:
        header, *rows = table()
        old = re.search(rf"^{re.escape(_line(header))}(\|.*\n)*", text, re.MULTILINE)
        if old is None:
            raise SystemExit(f"{page} has no table that starts {_line(header)}")
        new = "".join([_line(header), "|---" * len(header) + "|\n", *map(_line, rows)])
        text = text[: old.start()] + new + text[old.end() :]
    return text


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def main() -> None:
    for page in TABLES:
        page.write_text(current_text(page), encoding="utf-8")


if __name__ == "__main__":
    main()
