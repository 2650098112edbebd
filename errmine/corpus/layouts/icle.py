"""ICLE, the International Corpus of Learner English: a text file for each essay, and in version 3 a sheet of labels."""

import re

from errmine.corpus.files import File
from errmine.corpus.layouts import OPENING_BYTES, Layout
from errmine.corpus.metadata import Metadata, read_metadata
from errmine.labels import short_list

# A file's name opens with the code of its national subcorpus. These are the codes that a public source confirms:
# Martin Schweinberger's scripts for ICLE, Coquery's installer (CN), Åbo Akademi's page (FI) and essays' headers (BR).
LANGUAGES = {
    "BG": "Bulgarian", "BR": "Portuguese", "CN": "Chinese", "CZ": "Czech", "DB": "Dutch", "DN": "Dutch",
    "FI": "Finnish", "FR": "French", "GE": "German", "IT": "Italian", "PO": "Polish", "RU": "Russian",
    "SP": "Spanish", "SW": "Swedish",
}  # fmt: skip
_ESSAY_NAME = re.compile(r"[A-Z]{3}[A-Z\d]{2}\d{3}", re.IGNORECASE)  # BGSU1003
_ESSAYS_INSPECTED = 5


def recognize(files: list[File]) -> Layout | None:
    """Most text files must be named as ICLE's are, and either have its header or lie in `texts` beside its sheet."""
    texts = [file for file in files if file.suffix == ".txt"]
    essays = [file for file in texts if _ESSAY_NAME.fullmatch(file.base.stem)]
    if 2 * len(essays) <= len(texts):
        return None
    sheet = next((file for file in files if file.base.name.lower() == "metadata.csv"), None)
    in_texts_folder = [file for file in texts if file.folders[-1:] == ("texts",)]
    if sheet and essays[0] in in_texts_folder:
        return Layout(in_texts_folder, read_metadata(sheet))
    if not any(b"<ICLE" in file.first_bytes(OPENING_BYTES) for file in essays[:_ESSAYS_INSPECTED]):
        return None
    return Layout(essays, read_metadata(sheet)) if sheet else _labelled_by_name(essays)


def _labelled_by_name(essays: list[File]) -> Layout:
    codes = {file.name: file.base.name[:2].upper() for file in essays}
    rows = ({"id": name, "l1": LANGUAGES.get(code), "subcorpus": code} for name, code in codes.items())
    warning = None
    if unknown := sorted(set(codes.values()) - set(LANGUAGES)):
        warning = f"ICLE's file names give no language for {short_list(unknown)}: add its metadata.csv"
    return Layout(essays, Metadata("ICLE file names", rows), warning)
