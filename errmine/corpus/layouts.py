"""Licensed corpora as they are distributed, recognised from the folder alone."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from errmine.corpus.metadata import Metadata, sheet_rows
from errmine.corpus.tables import Row
from errmine.corpus.text import decode

# An ICLE file name opens with the code of its national subcorpus.
ICLE_LANGUAGES = {
    "BG": "Bulgarian", "BR": "Portuguese", "CN": "Chinese", "CZ": "Czech", "DB": "Dutch", "DN": "Dutch",
    "FI": "Finnish", "FR": "French", "GE": "German", "GR": "Greek", "HU": "Hungarian", "IR": "Persian",
    "IT": "Italian", "JP": "Japanese", "KR": "Korean", "LT": "Lithuanian", "MD": "Macedonian", "NO": "Norwegian",
    "PA": "Punjabi", "PO": "Polish", "RU": "Russian", "SE": "Serbian", "SP": "Spanish", "SW": "Swedish",
    "TR": "Turkish", "TS": "Tswana",
}  # fmt: skip
# ICNALE records a region, not a language. Pakistan and Singapore have no one first language, and keep their names.
ICNALE_LANGUAGES = {
    "CHN": "Chinese", "ENS": "English", "HKG": "Chinese", "IDN": "Indonesian", "JPN": "Japanese", "KOR": "Korean",
    "PAK": "Pakistan", "PHL": "Filipino", "SIN": "Singapore", "THA": "Thai", "TWN": "Chinese",
}  # fmt: skip
_ICLE_NAME = re.compile(r"([A-Z]{2})[A-Z]{2}[A-Z\d]\d{3}")
_ICNALE_NAME = re.compile(r"WE?_([A-Z]{3})_([A-Z]{3})\d_(\d{3})_(\w{2}_\d)")
_TAGGED = re.compile(rb"\w[_\t][A-Z]{2,4}\s")


class Layout(NamedTuple):
    files: list[Path]
    metadata: Metadata


def recognize(folder: Path, files: list[Path]) -> Layout | None:
    texts = [path for path in files if path.suffix.lower() == ".txt"]
    return _toefl11(files) or _icle(files, texts) or _icnale(folder, texts)


def _toefl11(files: list[Path]) -> Layout | None:
    indexes = [path for path in files if re.fullmatch(r"index(-\w+)?\.csv", path.name)]
    essays = [path for path in files if path.parts[-3:-1] == ("responses", "original")]
    if not (indexes and essays):
        return None
    whole = next((path for path in indexes if path.name == "index.csv"), None)
    rows = sheet_rows(whole, "id") if whole else (row for path in indexes for row in _headless_rows(path))
    return Layout(essays, Metadata(str(whole or indexes[0].parent), rows))


def _headless_rows(path: Path) -> Iterator[Row]:
    for cells in filter(None, csv.reader(decode(path.read_bytes()).splitlines())):
        yield dict(zip(("id", "prompt", "l1", "level"), cells, strict=False))


def _icle(files: list[Path], texts: list[Path]) -> Layout | None:
    essays = [path for path in texts if _ICLE_NAME.fullmatch(path.stem.upper())]
    sheet = next((path for path in files if path.name.lower() == "metadata.csv"), None)
    if 2 * len(essays) <= len(texts):
        return None
    if sheet and (essays[0].parent.name == "texts" or b"<ICLE-" in _head(essays[0])):
        return Layout(texts, Metadata(str(sheet), sheet_rows(sheet, "id")))
    if b"<ICLE-" not in _head(essays[0]):
        return None
    rows = ({"id": path.name, "l1": ICLE_LANGUAGES.get(path.name[:2].upper())} for path in essays)
    return Layout(essays, Metadata("ICLE file names", rows))


def _icnale(folder: Path, texts: list[Path]) -> Layout | None:
    """The merged and tagged folders repeat the essays: each is taken once, untagged."""
    essays: dict[str, tuple[Path, Row]] = {}
    for path in texts:
        repeats = re.search("(?<!un)merged|(?<!un)tagged", str(path.parent.relative_to(folder)).lower())
        if (name := _ICNALE_NAME.fullmatch(path.stem)) and not repeats and len(_TAGGED.findall(_head(path))) < 5:
            region, topic, writer, level = name.groups()
            labels = {"l1": ICNALE_LANGUAGES.get(region, region), "author": f"{region}_{writer}", "region": region}
            essays.setdefault(
                f"{region}{topic}{writer}", (path, {"id": path.name, "prompt": topic, "level": level} | labels)
            )
    if not essays:
        return None
    paths, rows = zip(*essays.values(), strict=True)
    return Layout(list(paths), Metadata("ICNALE file names", rows))


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(300)
