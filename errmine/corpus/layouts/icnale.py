"""ICNALE's written essays: a text file for each, with its labels in its name, and merged and tagged copies."""

import re

from errmine.corpus.files import File
from errmine.corpus.layouts import OPENING_BYTES, Layout
from errmine.corpus.metadata import Cells, Metadata

# ICNALE records a region, not a language. A region without one first language keeps its name.
LANGUAGES = {
    "BGD": "Bengali", "BRN": "Brunei", "CHN": "Chinese", "ENS": "English", "HKG": "Chinese", "IDN": "Indonesian",
    "IND": "India", "JPN": "Japanese", "KHM": "Khmer", "KOR": "Korean", "LAO": "Lao", "MMR": "Burmese",
    "MNG": "Mongolian", "MYS": "Malaysia", "NPL": "Nepali", "PAK": "Pakistan", "PHL": "Filipino", "SIN": "Singapore",
    "THA": "Thai", "TWN": "Chinese", "VNM": "Vietnamese",
}  # fmt: skip
_ESSAY_NAME = re.compile(  # WE_CHN_PTJ0_001_B1_1
    r"(?P<module>W|WE|WEP)_(?P<region>[A-Z]{3})_(?P<topic>[A-Z]{3})\d_(?P<number>\d{3})_(?P<level>[A-Z\d]{2}_\d)"
    r"(?P<original>_ORIG)?"
)
_FOLDER_OF_COPIES = re.compile(r"(?<!un)merged|(?<!un)tagged", re.IGNORECASE)
_TAGGED_WORD = re.compile(rb"\w[_\t][A-Z]{2,4}\s")
_MIN_TAGGED_WORDS = 5


def recognize(files: list[File]) -> Layout | None:
    """Take each essay once, untagged. The merged, tagged and classified folders repeat them."""
    texts = [file for file in files if file.suffix == ".txt"]
    essays: dict[tuple[str, str], tuple[File, Cells]] = {}  # by writer and topic
    for file in texts:
        name = _ESSAY_NAME.fullmatch(file.base.stem)
        if name and not _is_a_copy(file):
            row = _labels(file, name)
            essay = (row["author"], row["prompt"])
            if essay not in essays or name["original"]:
                essays[essay] = (file, row)
    other_texts = [file for file in texts if not file.base.name.startswith("W")]
    if not essays or len(essays) < len(other_texts):
        return None
    chosen, rows = zip(*essays.values(), strict=True)
    return Layout(list(chosen), Metadata("ICNALE file names", rows))


def _labels(file: File, name: re.Match[str]) -> Cells:
    region = name["region"]
    writer = f"{region}_{name['number']}"
    if name["module"] == "WEP":  # Written Essays Plus numbers its writers afresh
        writer = f"WEP_{writer}"
    return {
        "id": file.name,
        "l1": LANGUAGES.get(region),
        "author": writer,
        "region": region,
        "prompt": name["topic"],
        "level": name["level"],
    }


def _is_a_copy(file: File) -> bool:
    if _FOLDER_OF_COPIES.search("/".join(file.folders)):
        return True
    return len(_TAGGED_WORD.findall(file.first_bytes(OPENING_BYTES))) >= _MIN_TAGGED_WORDS
