"""The model file: a zip of one JSON description and plain arrays. Opening it runs no code."""

import json
import logging
import zipfile
import zlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from errmine import lexicons
from errmine.classifier import format_1, schema
from errmine.classifier.model import Model
from errmine.classifier.origin import tagger_version
from errmine.extensions import check_model_name
from errmine.ownership import writing
from errmine.records import Analysis, Document, ErrmineError, Tokens

BUNDLED = lexicons.FOLDER / "native-language.errmine"
_DESCRIPTION = "errmine.json"
_MAX_UNPACKED_BYTES = 2_000_000_000
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, AttributeError, RuntimeError)


def save(model: Model, path: Path, force: bool = False) -> None:
    """Write a model file. Without `force`, it replaces only a file that errmine wrote."""
    check_model_name(path)
    arrays: dict[str, Any] = {}

    def reference_to(array: object) -> dict[str, str]:
        name = f"{len(arrays)}.npy"
        arrays[name] = array
        return {"array": name}

    description = json.dumps(schema.describe(model), indent=1, default=reference_to)
    with writing(path, force) as partial, zipfile.ZipFile(partial, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_DESCRIPTION), description)
        for name, array in arrays.items():
            entry = zipfile.ZipInfo(name)
            # Weights hardly compress, and unpacking them would slow every start.
            entry.compress_type = zipfile.ZIP_DEFLATED if array.dtype.kind == "u" else zipfile.ZIP_STORED
            with archive.open(entry, "w") as file:
                np.save(file, array, allow_pickle=False)


@cache
def bundled() -> Model:
    """The model that errmine ships with, loaded once."""
    return load(BUNDLED)


def load(path: Path) -> Model:
    """Open a model of any format. Warns if it was trained with another tagger than this errmine's."""
    try:
        model = schema.build(_description(path))
        next(model.predict([Analysis(Document("", ""), Tokens([], [], [], []), [])]))  # parts that do not fit fail here
    except OSError as error:
        raise ErrmineError(f"{path}: can't be read: {error.strerror or error}") from error
    except MemoryError as error:
        raise ErrmineError(f"{path}: does not fit in memory, or is damaged") from error
    except _DAMAGE as error:
        raise ErrmineError(f"{path}: is not an errmine model, or is damaged") from error
    except ErrmineError as error:
        raise ErrmineError(f"{path}: {error}") from error
    # The bundled model ships with its tagger, and a test keeps the two in step.
    if path != BUNDLED and model.origin.tagger != tagger_version():
        logging.getLogger("errmine").warning(
            "%s: was trained with another tagger (%s, not %s), so its answers may have shifted: train it again",
            path,
            model.origin.tagger,
            tagger_version(),
        )
    return replace(model, origin=replace(model.origin, path=path.resolve()))


def _description(path: Path) -> schema.Fields:
    """The file's description in the current format, with its arrays in place."""
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise ErrmineError("unpacks to more than 2 GB, which no model does")

        def with_array(fields: schema.Fields) -> Any:
            if list(fields) != ["array"]:
                return fields
            with archive.open(fields["array"]) as file:
                return np.load(file, allow_pickle=False)

        stored: schema.Fields = json.loads(archive.read(_DESCRIPTION), object_hook=with_array)
    if stored["format"] > schema.FORMAT:
        raise ErrmineError(f"was saved by a newer errmine ({stored['errmine']}): upgrade to open it")
    return format_1.migrate(stored) if stored["format"] == 1 else stored
