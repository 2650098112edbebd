"""The training corpora, and the one split by writer that every recipe, benchmark and test shares."""

import gzip
import hashlib
import json
import os
import zipfile
from pathlib import Path
from typing import Any

from errmine.records import Document, Edit

FOLDER = Path(os.environ.get("ERRMINE_CORPORA", Path(__file__).parents[3] / "shared" / "corpora"))
WORK = Path(os.environ.get("ERRMINE_WORK", Path(__file__).parents[2] / "build" / "recipes"))


def split_of(author: str) -> str:
    """10% of writers are `test`, which nothing is trained or tuned on; 7% are `dev`, for tuning."""
    bucket = int(hashlib.sha256(author.encode()).hexdigest(), 16) % 100
    return "test" if bucket < 10 else "dev" if bucket < 17 else "train"


def rows(name: str, *splits: str) -> list[dict[str, Any]]:
    with gzip.open(FOLDER / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        found = [row for row in map(json.loads, lines) if not splits or split_of(row["author"]) in splits]
    return [_word_as_document(row, number) if "word" in row else row for number, row in enumerate(found)]


def documents(name: str, *splits: str) -> list[Document]:
    return [
        Document(
            row["id"],
            row["text"],
            row.get("l1"),
            row["author"],
            {"corpus": name, "prompt": str(row.get("prompt"))},
            tuple(Edit(e["start"], e["end"], e["type"], e["correction"]) for e in row["edits"])
            if "edits" in row
            else None,
        )
        for row in rows(name, *splits)
    ]


def correct_web_prose(*splits: str) -> list[dict[str, Any]]:
    """CWEB's sentences that both of its annotators left as they were."""
    return [row for row in rows("cweb", *splits) if set(row["corrected"]) == {row["text"]}]


def corrected(document: Document) -> str:
    """The text with its outermost edits applied."""
    pieces, position = [], 0
    outer_first = (document.edits or ())[::-1]  # of two edits on one span, the corpora list the inner first
    for edit in sorted(outer_first, key=lambda edit: (edit.start, edit.end > edit.start, -edit.end)):
        if edit.start >= position and edit.correction is not None:
            padded = f" {edit.correction} " if edit.start == edit.end else edit.correction
            pieces += [document.text[position : edit.start], padded]
            position = edit.end
    return "".join([*pieces, document.text[position:]])


def tagged_brown() -> list[list[tuple[str, str]]]:
    with zipfile.ZipFile(FOLDER / "brown.zip") as archive:
        texts = [archive.read(name).decode() for name in sorted(archive.namelist()) if name[-2:].isdigit()]
    return [[item.rpartition("/")[::2] for item in text.split()] for text in texts]


def brown() -> list[str]:
    """The Brown corpus as plain text."""
    texts = [" ".join(word for word, _ in text) for text in tagged_brown()]
    # Brown writes quotes as `` and '', and doubles these three marks.
    for old, new in [("``", '"'), ("''", '"'), ("? ?", "?"), ("! !", "!"), ("; ;", ";")]:
        texts = [text.replace(old, new) for text in texts]
    return texts


def _word_as_document(row: dict[str, Any], number: int) -> dict[str, Any]:
    edit = {"start": 0, "end": len(row["word"]), "type": "S", "correction": row["correction"]}
    return {"id": f"word-{number}", "author": row["author"], "text": row["word"], "edits": [edit]}
