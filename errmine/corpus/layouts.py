"""Licensed corpora as they are distributed, recognised from the folder alone."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from errmine.corpus import limits
from errmine.corpus.decoding import decode
from errmine.corpus.files import File
from errmine.corpus.metadata import Cells, Metadata, read_metadata, sheet_rows
from errmine.labels import short_list

# An ICLE file's name opens with the code of its national subcorpus. These are the codes that a public source confirms:
# Martin Schweinberger's scripts for ICLE, Coquery's installer (CN), Åbo Akademi's page (FI) and essays' headers (BR).
ICLE_LANGUAGES = {
    "BG": "Bulgarian", "BR": "Portuguese", "CN": "Chinese", "CZ": "Czech", "DB": "Dutch", "DN": "Dutch",
    "FI": "Finnish", "FR": "French", "GE": "German", "IT": "Italian", "PO": "Polish", "RU": "Russian",
    "SP": "Spanish", "SW": "Swedish",
}  # fmt: skip
# ICNALE records a region, not a language. A region without one first language keeps its name.
ICNALE_LANGUAGES = {
    "BGD": "Bengali", "BRN": "Brunei", "CHN": "Chinese", "ENS": "English", "HKG": "Chinese", "IDN": "Indonesian",
    "IND": "India", "JPN": "Japanese", "KHM": "Khmer", "KOR": "Korean", "LAO": "Lao", "MMR": "Burmese",
    "MNG": "Mongolian", "MYS": "Malaysia", "NPL": "Nepali", "PAK": "Pakistan", "PHL": "Filipino", "SIN": "Singapore",
    "THA": "Thai", "TWN": "Chinese", "VNM": "Vietnamese",
}  # fmt: skip
_ICLE_NAME = re.compile(r"[A-Z]{3}[A-Z\d]{2}\d{3}", re.IGNORECASE)
_ICNALE_NAME = re.compile(r"(W|WE|WEP)_([A-Z]{3})_([A-Z]{3})\d_(\d{3})_([A-Z\d]{2}_\d)(_ORIG)?")
_ICNALE_COPIES = re.compile(r"(?<!un)merged|(?<!un)tagged", re.IGNORECASE)
_TAGGED = re.compile(rb"\w[_\t][A-Z]{2,4}\s")
_TOEFL11_INDEX = re.compile(r"index(-\w+)?\.csv")
_OPENING_BYTES = 300


class Layout(NamedTuple):
    files: list[File]  # the essays, each once
    metadata: Metadata | None = None
    warning: str | None = None


def recognize(files: list[File]) -> Layout | None:
    texts = [file for file in files if file.suffix == ".txt"]
    return _toefl11(files, texts) or _icle(files, texts) or _icnale(texts) or _pelic(files)


def _toefl11(files: list[File], texts: list[File]) -> Layout | None:
    indexes = [file for file in files if _TOEFL11_INDEX.fullmatch(file.base.name)]
    originals = [file for file in texts if file.folders[-1:] == ("original",)]
    tokenized = [file for file in texts if file.folders[-1:] == ("tokenized",)]
    if not indexes or not (tokenized or any("responses" in file.folders for file in originals)):
        return None
    whole = [file for file in indexes if file.base.name == "index.csv"]
    rows = (row for index in whole or indexes for row in _toefl11_rows(index))
    warning = None if originals else "has only tokenized essays, whose spacing is not the writers' own"
    return Layout(originals or tokenized, Metadata((whole or indexes)[0].name, rows), warning)


def _toefl11_rows(index: File) -> Iterator[Cells]:
    rows = [cells for cells in csv.reader(decode(index.read(limits.TEXT_BYTES)).splitlines()) if cells]
    if rows and not rows[0][0].endswith(".txt"):
        return sheet_rows(index, "id")
    return (dict(zip(("id", "prompt", "l1", "level"), cells, strict=False)) for cells in rows)


def _icle(files: list[File], texts: list[File]) -> Layout | None:
    essays = [file for file in texts if _ICLE_NAME.fullmatch(file.base.stem)]
    if 2 * len(essays) <= len(texts):
        return None
    has_header = any(b"<ICLE" in file.opening(_OPENING_BYTES) for file in essays[:5])
    sheet = next((file for file in files if file.base.name.lower() == "metadata.csv"), None)
    if sheet and (has_header or essays[0].folders[-1:] == ("texts",)):
        in_texts = [file for file in texts if file.folders[-1:] == ("texts",)]
        return Layout(in_texts if essays[0] in in_texts else essays, read_metadata(sheet))
    if not has_header:
        return None
    codes = {file.name: file.base.name[:2].upper() for file in essays}
    rows = ({"id": name, "l1": ICLE_LANGUAGES.get(code), "subcorpus": code} for name, code in codes.items())
    unknown = sorted(set(codes.values()) - set(ICLE_LANGUAGES))
    warning = f"ICLE's file names give no language for {short_list(unknown)}: add its metadata.csv" if unknown else None
    return Layout(essays, Metadata("ICLE file names", rows), warning)


def _icnale(texts: list[File]) -> Layout | None:
    """The merged, tagged and classified folders repeat the essays: each is taken once, untagged."""
    essays = dict[tuple[object, ...], tuple[File, Cells]]()
    for file in texts:
        name = _ICNALE_NAME.fullmatch(file.base.stem)
        if not name or _ICNALE_COPIES.search("/".join(file.folders)) or _is_tagged(file):
            continue
        module, region, topic, number, level, is_original = name.groups()
        writer = f"WEP_{region}_{number}" if module == "WEP" else f"{region}_{number}"
        if (writer, topic) not in essays or is_original:
            row = {"id": file.name, "l1": ICNALE_LANGUAGES.get(region), "author": writer, "region": region}
            essays[writer, topic] = file, row | {"prompt": topic, "level": level}
    others = [file for file in texts if not file.base.name.startswith("W")]
    if len(essays) < max(len(others), 1):
        return None
    chosen, rows = zip(*essays.values(), strict=True)
    return Layout(list(chosen), Metadata("ICNALE file names", rows))


def _is_tagged(file: File) -> bool:
    return len(_TAGGED.findall(file.opening(_OPENING_BYTES))) >= 5


def _pelic(files: list[File]) -> Layout | None:
    """corpus_files/answer.csv repeats the essays of the compiled table, without their writers' languages."""
    tables = [file for file in files if file.suffix == ".csv"]
    if not any(file.base.name == "answer.csv" for file in tables):
        return None
    for table in tables:
        header = set(re.findall(rb"\w+", table.opening(_OPENING_BYTES).partition(b"\n")[0]))
        if {b"answer_id", b"anon_id", b"L1"} <= header and table.base.name != "answer.csv":
            return Layout([table])
    return None
