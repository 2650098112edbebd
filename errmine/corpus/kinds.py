"""What a file is, by its name and its first bytes: a document, a table, one that errmine can't read, or none."""

import re
from typing import Literal

from errmine.corpus import formats, tables
from errmine.corpus.files import File, type_of

Kind = Literal["document", "table", "unreadable", "other"]
BUNDLES = (".pages", ".numbers", ".rtfd")

# What people keep writing in, by what to do about it.
_ADVICE = {
    "save it as .docx or .txt": ".doc .docm .dot .dotx .dotm .pages .wps .wpd .hwp .hwpx .abw .sxw .fodt .ott .lyx "
    ".rtfd .epub .xps .oxps .djvu .mht .mhtml .webarchive .eml .msg .one .ppt .pptx .odp .key",
    "save it as .xlsx or .csv": ".numbers .xlsb .fods .parquet .sav",
    "download it first": ".gdoc .gsheet .icloud",
    "unpack it first": ".rar .7z .tar .tgz .gz .bz2 .xz",
}
_UNREADABLE = {suffix: advice for advice, suffixes in _ADVICE.items() for suffix in suffixes.split()}
_OTHER_MARKUP = (".rst", ".adoc", ".org", ".typ", ".rmd", ".qmd", ".mdx")
_PROJECT_FILES = re.compile(r"(read_?me|licen[cs]e|copying|notice|authors|changelog|\w*file)$", re.IGNORECASE)
_EXTENSION = re.compile(r"\.[a-z][a-z\d]*|\.\d[a-z]\w*")  # not the end of `J. Smith` or `draft 1.2`


def kind_of(file: File, was_named: bool) -> Kind:
    """Any other file that the user names is taken for plain text. Found in a folder, it is passed over."""
    if not was_named and type_of(file.path) == "stream":
        return "other"  # opening a pipe would wait for ever
    if format_of(file):
        return "document"
    if tables.is_table(file):
        return "table"
    if file.suffix in _UNREADABLE or file.suffix in formats.FORMATS:
        return "unreadable"
    if was_named:
        return "document"
    lacks_extension = not _EXTENSION.fullmatch(file.suffix) and not _PROJECT_FILES.match(file.base.name)
    return "unreadable" if lacks_extension or file.suffix in _OTHER_MARKUP else "other"


def format_of(file: File) -> formats.Format | None:
    found = formats.format_of(file.base.name)
    if found and found.signature:
        return formats.format_of(file.base.name, file.opening(formats.OPENING_BYTES))
    return found


def why_unreadable(file: File) -> str:
    if not type_of(file.path):
        return "does not exist"
    if not _EXTENSION.fullmatch(file.suffix) and file.suffix not in _UNREADABLE:
        return "has no extension to say what it is: add one, such as .txt or .docx"
    advice = _UNREADABLE.get(file.suffix, "save its text as .txt or .csv")
    return f"is in a format that errmine does not read ({file.suffix}): {advice}"


def is_companion(file: File, names: set[str]) -> bool:
    """Whether a file belongs to documents beside it, as brat's .ann and .conf files do. `names` are all the files'."""
    stem = file.name.removesuffix(file.base.suffix)
    owners = (suffix for suffix, known in formats.FORMATS.items() if known.companion == file.suffix)
    return file.suffix == ".conf" or any(stem + suffix in names for suffix in owners)
