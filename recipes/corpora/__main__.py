"""Convert the corpora from their publishers' forms, and compare them with those that the figures were measured on."""

import gzip
import json
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated
from xml.etree import ElementTree

import typer

from errmine import ErrmineError
from errmine.atomic import replacing
from recipes import corpora
from recipes.corpora import Row
from recipes.corpora.catalogue import CORPORA, Corpus
from recipes.corpora.selection import Selection

IDS_SHOWN = 3

app = typer.Typer(help=__doc__, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
Names = Annotated[list[str] | None, typer.Argument(help=f"Some of {', '.join(CORPORA)}. By default, all.")]


@app.command()
def convert(
    downloads: Annotated[Path, typer.Argument(help="Holds a folder for each corpus.", exists=True, file_okay=False)],
    names: Names = None,
    allow_missing: Annotated[bool, typer.Option("--allow-missing", help="Accept an incomplete corpus.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace converted files whose content differs.")] = False,
) -> None:
    """Convert DOWNLOADS/fce, DOWNLOADS/wi and the others into ERRMINE_CORPORA."""
    has_failed = False
    for name, corpus in _chosen(names).items():
        try:
            _convert(corpus, downloads / name, allow_missing, force)
        except (ErrmineError, OSError) as error:
            typer.echo(f"{name}: {error}", err=True)
            has_failed = True
    raise typer.Exit(int(has_failed))


@app.command()
def check(names: Names = None) -> None:
    """Say whether ERRMINE_CORPORA holds the very documents that the figures were measured on."""
    is_same = []
    for corpus in _chosen(names).values():
        paths = list(map(_path_of, corpus.parts)) or [corpora.FOLDER / corpora.BROWN_FILE]
        if missing := [path for path in paths if not path.is_file()]:
            typer.echo(f"{corpus.title}: {missing[0]} is missing; the corpus is at {corpus.address}")
            is_same.append(False)
        else:
            is_same += [_compare(part, corpora.read_rows(_path_of(part))) for part in corpus.parts]
    raise typer.Exit(int(not all(is_same)))


@app.command()
def record(names: Names = None) -> None:
    """Rewrite ids/ from ERRMINE_CORPORA. Do this only when the project itself takes up other documents."""
    for corpus in _chosen(names).values():
        for part in corpus.parts:
            Selection.of(corpora.read_rows(_path_of(part))).save(part)


def _chosen(names: Sequence[str] | None) -> dict[str, Corpus]:
    if unknown := [name for name in names or () if name not in CORPORA]:
        raise typer.BadParameter(f"there is no corpus {unknown[0]!r}; choose from {', '.join(CORPORA)}")
    return {name: CORPORA[name] for name in names or CORPORA}


def _path_of(part: str) -> Path:
    return corpora.FOLDER / f"{part}.jsonl.gz"


def _convert(corpus: Corpus, folder: Path, allow_missing: bool, force: bool) -> None:
    if corpus.convert is None:
        _copy_brown(corpus, folder, force)
        return
    try:
        found = list(corpus.convert(folder))
    except (KeyError, ValueError, ElementTree.ParseError) as error:
        raise ErrmineError(f"a file in {folder} is not in the publisher's form: {error!r}") from error
    if not found:
        raise ErrmineError(f"found nothing in {folder}; unpack the download from {corpus.address} there")
    rows_of = {part: Selection.load(part).choose_from(found) for part in corpus.parts}
    for part, rows in rows_of.items():
        _compare(part, rows)
    if not allow_missing and any(Selection.load(part).missing_from(rows) for part, rows in rows_of.items()):
        raise ErrmineError("nothing was written; pass --allow-missing to go on, with other figures")
    for part, rows in rows_of.items():
        path = _path_of(part)
        if not path.exists() or corpora.read_rows(path) != rows:
            lines = "".join(json.dumps(row) + "\n" for row in rows)
            _write(path, gzip.compress(lines.encode(), mtime=0), force)


def _copy_brown(corpus: Corpus, folder: Path, force: bool) -> None:
    archive = next(filter(zipfile.is_zipfile, folder.rglob(corpora.BROWN_FILE)), None)
    if archive is None:
        raise ErrmineError(f"found no {corpora.BROWN_FILE} in {folder}; get it from {corpus.address}")
    _write(corpora.FOLDER / corpora.BROWN_FILE, archive.read_bytes(), force)
    typer.echo(f"brown: copied {archive}")


def _compare(part: str, rows: list[Row]) -> bool:
    """Print how the rows stand to the record of their corpus, and return whether they are the same."""
    recorded = Selection.load(part)
    total = len(recorded.ids)
    if missing := recorded.missing_from(rows):
        examples = ", ".join(missing[:IDS_SHOWN])
        typer.echo(f"{part}: {len(missing):,} of {total:,} documents are missing, such as {examples}")
        return False
    if Selection.of(rows) != recorded:
        typer.echo(f"{part}: all {total:,} documents are there, but the content is not as recorded; figures may differ")
        return False
    typer.echo(f"{part}: {total:,} documents, as recorded")
    return True


def _write(path: Path, content: bytes, force: bool) -> None:
    if path.exists() and path.read_bytes() != content and not force:
        raise ErrmineError(f"{path} exists, with other content; pass --force to replace it")
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as new_file:
        new_file.write_bytes(content)


if __name__ == "__main__":
    app(prog_name="python -m recipes.corpora")
