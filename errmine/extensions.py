"""What a file's extension tells about its content, so that no output is given a misleading name."""

from functools import cache
from pathlib import Path

from errmine.records import ErrmineError

_MODEL = ("errmine", "zip")
_ANY_TEXT = {"log", "markdown", "md", "text", "txt"}
_ANY_CONTENT = {"bin", "dat", "out", "tmp"}
# Extensions with a fixed meaning that Python's own table lacks, in some or all of its versions.
_MISSING_FROM_MIMETYPES = """
    7z ann arff arrow bz2 conll conllu db diff docm docx dta epub errmine feather gz heic ipynb joblib jsonl key m2 mat
    ndjson npy npz numbers odg odp ods odt onnx pages parquet patch pickle pkl pptx pt rar rda rdata rds rtf safetensors
    sav spacy sqlite sqlite3 tgz toml webp xhtml xlsb xlsm xlsx xz yaml yml zst
"""


def extension(path: Path) -> str:
    """The extension in lower case, without its dot."""
    return path.suffix.lower().removeprefix(".")


def promises_text(path: Path) -> bool:
    """Whether the extension says only that the file holds text, as `.txt` and `.log` do."""
    return extension(path) in _ANY_TEXT


def is_well_known(path: Path) -> bool:
    """Whether other programs take the extension to mean one particular format, as they do `.xlsx`."""
    return extension(path) in _well_known()


def check_model_name(path: Path) -> None:
    """Raise if a file of this name would be expected to hold something other than a model."""
    if extension(path) not in _MODEL and (is_well_known(path) or promises_text(path)):
        raise misnamed(path, _MODEL[0])


def misnamed(path: Path, right_extension: str) -> ErrmineError:
    """The error for an output whose extension does not fit its content."""
    return ErrmineError(f"{path}: this output is not a {path.suffix} file: end its name with .{right_extension}")


@cache
def _well_known() -> set[str]:
    import mimetypes

    _, built_in = mimetypes.MimeTypes().types_map  # without the system's additions, which vary by machine
    known = {suffix.removeprefix(".") for suffix in built_in} | set(_MISSING_FROM_MIMETYPES.split())
    return known - _ANY_TEXT - _ANY_CONTENT
