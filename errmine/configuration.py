"""Settings from a file: `errmine.toml`, or `[tool.errmine]` in pyproject.toml.

A file may have come with a download or a cloned repository, and is read without being asked for. So it can only say
which errors to look for. It cannot name a server or an output, nor a file outside its own folder.
"""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from errmine.records import ErrmineError
from errmine.settings import Settings

FILE_NAMES = (".errmine.toml", "errmine.toml", "pyproject.toml")  # within one folder, the first of these wins
MAX_BYTES = 1_000_000
_EXPECTED = {
    "only": "a list of codes",
    "ignore": "a list of codes",
    "dialect": "a string",
    "allow": "the path of a word list, or a list of words",
    "dictionary": "the path of a file, or a list of paths",
    "rules": "the path of a file, or a list of paths",
    "min-confidence": "a number",
}
_COMMAND_LINE_ONLY = frozenset(
    {"checkpoint", "force", "in-place", "languagetool", "languagetool-url", "output", "scheduler"}
)


def find(start: Path) -> Path | None:
    """The nearest settings file in the folder `start` or above it. A pyproject.toml needs `[tool.errmine]` to count."""
    folder = start.resolve()
    candidates = (parent / name for parent in (folder, *folder.parents) for name in FILE_NAMES)
    return next(filter(_holds_settings, candidates), None)


def load(path: Path, *, trusted: bool = False, overrides: Mapping[str, Any] | None = None) -> Settings:
    """The settings in a file, with any `overrides` in place of its values.

    Only a `trusted` file, one that the user named, may name files outside its own folder.
    """
    values, overrides = _values(path, trusted), dict(overrides or {})
    try:
        return Settings(**values | overrides)
    except ErrmineError as error:
        if _is_fault_of_overrides(error, overrides):
            raise
        raise ErrmineError(f"{path}: {error}") from error


def _is_fault_of_overrides(error: ErrmineError, overrides: Mapping[str, Any]) -> bool:
    """Whether the overrides alone give the same error, which should then not name the file."""
    try:
        Settings(**overrides)
    except ErrmineError as alone:
        return alone.args == error.args
    return False


def _values(path: Path, trusted: bool) -> dict[str, Any]:
    """What a file sets, as arguments for Settings."""
    table = _table(path)
    try:
        if table is None:
            raise ErrmineError("has no [tool.errmine] table")
        values: dict[str, Any] = {}
        for key, value in table.items():
            name = _known_key(key)
            values[name.replace("-", "_")] = _value(name, value, path, trusted)
    except ErrmineError as error:
        raise ErrmineError(f"{path}: {error}") from error
    return values


def read_word_list(path: Path) -> tuple[str, ...]:
    """The words of a text file, however it is laid out."""
    from errmine.corpus.decoding import decode

    try:
        return _words(decode(path.read_bytes()))
    except ErrmineError as error:
        raise ErrmineError(f"{path}: {error}") from error


def _holds_settings(path: Path) -> bool:
    """Whether the file exists and is for errmine. A broken pyproject.toml that never names errmine is passed over."""
    try:
        if not path.is_file():
            return False
        if path.name != "pyproject.toml":
            return True
        return b"errmine" in _opening(path) and _table(path) is not None
    except PermissionError:
        return False


def _opening(path: Path) -> bytes:
    """The file's bytes, up to one more than the limit."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _table(path: Path) -> Mapping[str, object] | None:
    """The file's settings, still unchecked. None for a pyproject.toml without `[tool.errmine]`."""
    import tomllib

    data = _opening(path)
    if len(data) > MAX_BYTES:
        raise ErrmineError(f"{path}: is too large for a settings file, whose limit is {MAX_BYTES:,} bytes")
    try:
        document = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ErrmineError(f"{path}: is not in UTF-8, as TOML must be") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ErrmineError(f"{path}: is not valid TOML: {error}") from error
    if path.name != "pyproject.toml":
        return document
    tools = document.get("tool")
    table = tools.get("errmine") if isinstance(tools, dict) else None
    if not isinstance(table, dict | None):
        raise ErrmineError(f"{path}: tool.errmine must be a table")
    return table


def _known_key(key: str) -> str:
    """The setting that a key names, with hyphens. Any other key is an error that says what to write instead."""
    name = key.replace("_", "-")
    if name in _EXPECTED:
        return name
    if name in _COMMAND_LINE_ONLY:
        raise ErrmineError(f"a settings file may not start or name a server, or write files: give --{name} instead")
    if name in ("tool", "errmine"):
        raise ErrmineError("here the settings stand at the top, under no heading: [tool.errmine] is for pyproject.toml")
    close = get_close_matches(name, _EXPECTED, 1)
    advice = f"did you mean {close[0]}?" if close else f"the settings are {', '.join(_EXPECTED)}"
    raise ErrmineError(f"unknown setting {key!r}: {advice}")


def _value(name: str, value: object, path: Path, trusted: bool) -> object:
    """A value as Settings takes it. Settings itself checks codes, dialects and ranges."""
    match name, value:
        case (("only" | "ignore"), str(codes)):
            return _codes([codes])
        case (("only" | "ignore"), list(codes)) if all(isinstance(code, str) for code in codes):
            return _codes(codes)
        case "dialect", str():
            return value
        case "allow", str(word_list):
            return read_word_list(_named_file(name, word_list, path.parent, trusted))
        case "allow", list(words) if all(isinstance(word, str) for word in words):
            if files := [word for word in words if word.endswith(".txt")]:
                raise ErrmineError(f'a list holds the words themselves: for a file, write allow = "{files[0]}"')
            return _words("\n".join(words))
        case (("dictionary" | "rules"), str(file)):
            return [_named_file(name, file, path.parent, trusted)]
        case (("dictionary" | "rules"), list(files)) if all(isinstance(file, str) for file in files):
            return [_named_file(name, file, path.parent, trusted) for file in files]
        case "min-confidence", (int(number) | float(number)) if not isinstance(number, bool):
            return number
    raise ErrmineError(f"{name} must be {_EXPECTED[name]}, not {value!r}")


def _codes(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(code for value in values for code in value.replace(",", " ").split())


def _named_file(setting: str, name: str, folder: Path, trusted: bool) -> Path:
    """The path of a file that a setting names.

    Reports and model files record such a file's words, so a stranger's settings must not point at a private one.
    """
    path = folder / name
    if not path.is_file():
        raise ErrmineError(f"{setting} names {name!r}, which is no file in {folder}")
    if not trusted and not path.resolve().is_relative_to(folder.resolve()):
        raise ErrmineError(f"{name!r} lies outside this file's folder: to use it, give --config or --{setting}")
    return path


def _words(text: str) -> tuple[str, ...]:
    """The words of a text, without its marks, code and addresses."""
    from errmine.detect.tokens import tokenize

    tokens = tokenize(text)
    stand_ins = set(tokens.stand_ins)
    return tuple(form for at, form in enumerate(tokens.forms) if form[0].isalnum() and at not in stand_ins)
