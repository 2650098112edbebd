"""The model file: a zip of one JSON description and plain arrays. Opening it runs no code.

An estimator is stored as its class, parameters and fitted attributes, so those names are part of the format:
a name that changes in the code keeps its old one in the file, through _STORED_AS.
"""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from errmine import lexicons
from errmine.classifier.estimator import Classifier
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.model import Model
from errmine.classifier.ridge import RidgeScores
from errmine.classifier.scope import Scope
from errmine.classifier.scorer import LanguageScorer
from errmine.classifier.softmax import Softmax
from errmine.classifier.svm import SupportVectorMachine
from errmine.extensions import check_extension
from errmine.features.frequencies import CommonestFrequencies
from errmine.features.weights import GroupWeights
from errmine.ownership import writing
from errmine.records import Analysis, Document, ErrmineError, Tokens
from errmine.settings import Settings

FORMAT = 1
BUNDLED = lexicons.FOLDER / "native-language.errmine"
_DESCRIPTION = "errmine.json"
_MAX_UNPACKED_BYTES = 2_000_000_000
_STORED_AS = {"LanguageScorer": "Scorer", "group_scales_": "say_"}
_NAME_IN_CODE = {stored: name for name, stored in _STORED_AS.items()}
_CLASSES = {
    kind.__name__: kind
    for kind in (
        CommonestFrequencies,
        GroupWeights,
        Hierarchy,
        Classifier,
        RidgeScores,
        Scope,
        LanguageScorer,
        Softmax,
        SupportVectorMachine,
    )
}


def save(model: Model, path: Path, force: bool = False) -> None:
    from importlib.metadata import version

    check_extension(path, "model")
    arrays: list[Any] = []
    description = {
        "format": FORMAT,
        "errmine": version("errmine"),
        "settings": model.settings.to_json(),
        "mask_names": model.mask_names,
        "writers": model.writers,
        "estimator": _describe(model.estimator, arrays),
        "scope": _describe(model.scope, arrays),
    }
    with writing(path, force) as partial, zipfile.ZipFile(partial, "w") as archive:  # weights hardly compress
        with archive.open(_DESCRIPTION, "w") as entry:
            entry.write(json.dumps(description, indent=1).encode())
        for number, array in enumerate(arrays):
            with archive.open(f"{number}.npy", "w") as entry:
                np.save(entry, array, allow_pickle=False)


@cache
def bundled() -> Model:
    return load(BUNDLED)


def load(path: Path) -> Model:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise ErrmineError(f"{path}: unpacks to more than 2 GB, which no model does")
            stored = json.loads(archive.read(_DESCRIPTION))
            if stored["format"] > FORMAT:
                raise ErrmineError(f"{path}: was saved by a newer errmine ({stored['errmine']}): upgrade to open it")
            estimator, scope = (_restore(stored[name], archive) for name in ("estimator", "scope"))
        model = Model(estimator, scope, Settings.from_json(stored["settings"]), stored["mask_names"], stored["writers"])
        next(model.predict([Analysis(Document("", ""), Tokens([], [], [], []), [])]))  # parts that do not fit fail here
    except OSError as error:
        raise ErrmineError(f"{path}: can't be read: {error.strerror or error}") from error
    except MemoryError as error:
        raise ErrmineError(f"{path}: does not fit in memory, or is damaged") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        RuntimeError,
    ) as error:
        raise ErrmineError(f"{path}: is not an errmine model, or is damaged") from error
    return model


def _describe(value: Any, arrays: list[Any]) -> Any:
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": f"{len(arrays) - 1}.npy"}
    if type(value).__name__ in _CLASSES:
        kind = type(value).__name__
        parameters = {field.name: getattr(value, field.name) for field in fields(value)}
        fitted = {_STORED_AS.get(name, name): part for name, part in vars(value).items() if name.endswith("_")}
        return {
            "class": _STORED_AS.get(kind, kind),
            "parameters": _describe(parameters, arrays),
            "fitted": _describe(fitted, arrays),
        }
    if isinstance(value, Mapping):
        return {"map": {name: _describe(part, arrays) for name, part in value.items()}}
    return [_describe(part, arrays) for part in value] if isinstance(value, list | tuple) else value


def _restore(value: Any, archive: zipfile.ZipFile) -> Any:
    match value:
        case {"array": name}:
            with archive.open(name) as entry:
                return np.load(entry, allow_pickle=False)
        case {"class": name, "parameters": parameters, "fitted": fitted}:
            estimator: Any = _CLASSES[_NAME_IN_CODE.get(name, name)](**_restore(parameters, archive))
            for attribute, part in _restore(fitted, archive).items():
                vars(estimator)[_NAME_IN_CODE.get(attribute, attribute)] = part
            return estimator
        case {"map": parts}:
            return {name: _restore(part, archive) for name, part in parts.items()}
        case list():
            return [_restore(part, archive) for part in value]
    return value
