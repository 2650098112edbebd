"""Load the converted corpora, with the one split by writer that every recipe, benchmark and test uses.

README.md in this folder says where to get each corpus, and how to convert it.
"""

import gzip
import hashlib
import json
import os
import zipfile
from pathlib import Path
from typing import Any

from errmine.records import Document, Edit, ErrmineError

Row = dict[str, Any]  # a line of JSON Lines

ROOT = Path(__file__).parents[2]
FOLDER = Path(os.environ.get("ERRMINE_CORPORA") or ROOT.parent / "shared" / "corpora")
WORK = Path(os.environ.get("ERRMINE_WORK") or ROOT / "build" / "recipes")
BROWN_FILE = "brown.zip"
TEST_PERCENT, DEV_PERCENT = 10, 7

MODEL_MADE = ROOT / "recipes" / "model_made"
_IMITATIONS = MODEL_MADE / "imitations.jsonl.gz"
# Brown writes quotation marks as `` and '', and doubles three other marks.
_BROWN_MARKS = {"``": '"', "''": '"', "? ?": "?", "! !": "!", "; ;": ";"}


def split_of(author: str) -> str:
    """Assign a writer to `test` (only measured on), `dev` (tuned on) or `train`, by a hash of the writer's id."""
    percentile = int(hashlib.sha256(author.encode()).hexdigest(), 16) % 100
    if percentile < TEST_PERCENT:
        return "test"
    return "dev" if percentile < TEST_PERCENT + DEV_PERCENT else "train"


def read_rows(path: Path) -> list[Row]:
    """Read a .jsonl or .jsonl.gz file."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def rows(name: str, *splits: str) -> list[Row]:
    """A corpus's rows in the given splits, or in all. Each of TOEFL-Spell's words becomes a text with one edit."""
    path = _IMITATIONS if name == "imitations" else _existing_file(f"{name}.jsonl.gz")
    chosen = [row for row in read_rows(path) if not splits or split_of(row["author"]) in splits]
    return [_word_as_text(row, number) if "word" in row else row for number, row in enumerate(chosen)]


def documents(name: str, *splits: str) -> list[Document]:
    """The same rows as `rows` gives, as Documents labelled with their corpus and prompt."""
    return [_document(name, row) for row in rows(name, *splits)]


def correct_web_prose(*splits: str) -> list[Row]:
    """CWEB's sentences that both of its annotators left as they were."""
    return [row for row in rows("cweb", *splits) if set(row["corrected"]) == {row["text"]}]


def corrected(document: Document) -> str:
    """The text with its edits applied. Of nested edits, only the outermost is applied."""
    outer_first = (document.edits or ())[::-1]  # of two edits on one span, the corpora list the inner first
    pieces, position = [], 0
    for edit in sorted(outer_first, key=_order_of_application):
        if edit.start >= position and edit.correction is not None:
            is_insertion = edit.start == edit.end
            pieces.append(document.text[position : edit.start])
            pieces.append(f" {edit.correction} " if is_insertion else edit.correction)
            position = edit.end
    return "".join([*pieces, document.text[position:]])


def tagged_brown() -> list[list[tuple[str, str]]]:
    """Each text of the Brown corpus, as pairs of a word and its tag."""
    with zipfile.ZipFile(_existing_file(BROWN_FILE)) as archive:
        names = [name for name in sorted(archive.namelist()) if name[-2:].isdigit()]  # such as brown/ca01
        texts = [archive.read(name).decode() for name in names]
    return [[_word_and_tag(item) for item in text.split()] for text in texts]


def brown() -> list[str]:
    """Each text of the Brown corpus, with spaces between its tokens."""
    texts = [" ".join(word for word, _ in text) for text in tagged_brown()]
    for written, usual in _BROWN_MARKS.items():
        texts = [text.replace(written, usual) for text in texts]
    return texts


def _existing_file(name: str) -> Path:
    path = FOLDER / name
    if not path.is_file():
        raise ErrmineError(f"{path} is missing: make it as recipes/corpora/README.md says, or set ERRMINE_CORPORA")
    return path


def _document(corpus: str, row: Row) -> Document:
    metadata = {"corpus": corpus, "prompt": str(row.get("prompt"))}
    edits = None
    if "edits" in row:
        edits = tuple(Edit(edit["start"], edit["end"], edit["type"], edit["correction"]) for edit in row["edits"])
    return Document(row["id"], row["text"], row.get("l1"), row["author"], metadata, edits)


def _word_as_text(row: Row, number: int) -> Row:
    edit = {"start": 0, "end": len(row["word"]), "type": "S", "correction": row["correction"]}
    return {"id": f"word-{number}", "author": row["author"], "text": row["word"], "edits": [edit]}


def _order_of_application(edit: Edit) -> tuple[int, bool, int]:
    """Order edits by their start. At one place an insertion comes first, and then the widest edit."""
    return edit.start, edit.end > edit.start, -edit.end


def _word_and_tag(item: str) -> tuple[str, str]:
    word, _, tag = item.rpartition("/")
    return word, tag
