"""Tell what kind of file something is, from its name and its first bytes."""

import re
from typing import Literal

from errmine.corpus import formats, tables
from errmine.corpus.files import File, type_of

# `unreadable` looks like someone's writing, in a format that errmine lacks. `other` is a picture or a program, say.
Kind = Literal["document", "table", "unreadable", "other"]

# The extensions of formats that errmine does not read, under the advice that the user gets.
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
    """A file's kind. An unknown extension means plain text if the user named the file, and `other` in a folder."""
    if not was_named and type_of(file.path) == "stream":
        return "other"  # opening a pipe would wait for ever
    if _is_a_document(file):
        return "document"
    if tables.is_table(file):
        return "table"
    if file.suffix in _UNREADABLE or file.suffix in formats.FORMATS:
        return "unreadable"
    if was_named:
        return "document"
    lacks_extension = not _EXTENSION.fullmatch(file.suffix) and not _PROJECT_FILES.match(file.base.name)
    return "unreadable" if lacks_extension or file.suffix in _OTHER_MARKUP else "other"


def why_unreadable(file: File) -> str:
    """The message for a file that is neither a document nor a table, with advice on how to save it."""
    if not type_of(file.path):
        return "does not exist"
    if not _EXTENSION.fullmatch(file.suffix) and file.suffix not in _UNREADABLE:
        return "has no extension to say what it is: add one, such as .txt or .docx"
    advice = _UNREADABLE.get(file.suffix, "save its text as .txt or .csv")
    return f"is in a format that errmine does not read ({file.suffix}): {advice}"


def is_companion(file: File, all_names: set[str]) -> bool:
    """Whether a file only accompanies documents beside it, as brat's .ann and .conf files do."""
    if file.suffix == ".conf":
        return True
    stem = file.name.removesuffix(file.base.suffix)
    extensions = [extension for extension, known in formats.FORMATS.items() if known.companion == file.suffix]
    return any(stem + extension in all_names for extension in extensions)


def _is_a_document(file: File) -> bool:
    file_format = formats.FORMATS.get(file.suffix)
    if file_format and file_format.signature:
        return file_format.has_signature(file.first_bytes(formats.OPENING_BYTES))
    return file_format is not None
