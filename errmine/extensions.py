"""What a file's extension promises, so that no output is given a name that lies about it."""

import mimetypes
from functools import cache
from pathlib import Path

from errmine.records import ErrmineError

_BINARY_FORMATS = {"docx", "model", "pdf", "png", "spacy", "xlsx"}
_ANY_TEXT = {"log", "markdown", "md", "text", "txt"}
_ANYTHING = {"bin", "dat", "out", "tmp"}
# Most formats are named after their extension. These are not.
_FORMAT_OF = {"errmine": "model", "htm": "html", "ndjson": "jsonl", "patch": "diff", "zip": "model"}
# Extensions with a fixed meaning that Python's own table lacks, in some or all of its versions.
_ALSO_KNOWN = """
    7z ann arff arrow bz2 conll conllu db diff docm docx dta epub feather gz heic ipynb joblib jsonl key m2 mat npy npz
    numbers odg odp ods odt onnx pages parquet pickle pkl pptx pt rar rda rdata rds rtf safetensors sav spacy sqlite
    sqlite3 tgz toml webp xhtml xlsb xlsm xlsx xz yaml yml zst
"""


def extension(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def promised_format(path: Path) -> str | None:
    """The one format that a file of this name must hold. None for `.txt`, and for a name that promises nothing."""
    suffix = extension(path)
    if suffix in _FORMAT_OF:
        return _FORMAT_OF[suffix]
    return suffix if suffix in _known() - _ANY_TEXT - _ANYTHING else None


def names_a_file(path: Path) -> bool:
    """Whether the name has an extension that would be a lie on a folder."""
    return promised_format(path) is not None or extension(path) in _ANY_TEXT


def check_extension(path: Path, format: str) -> None:
    """Raise if a file of this name would not be expected to hold this format."""
    is_binary_as_text = format in _BINARY_FORMATS and extension(path) in _ANY_TEXT
    if is_binary_as_text or promised_format(path) not in (None, format):
        fitting = {"model": "errmine", "text": "txt"}.get(format, format)
        raise ErrmineError(f"{path}: this output is not a {path.suffix} file: end its name with .{fitting}")


@cache
def _known() -> set[str]:
    _, built_in = mimetypes.MimeTypes().types_map  # without the system's additions, which vary by machine
    return {suffix.removeprefix(".") for suffix in built_in} | set(_ALSO_KNOWN.split())
