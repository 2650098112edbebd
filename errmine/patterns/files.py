"""Parse a file of patterns or rules: JSON, JSON Lines or TOML."""

import json
import re
from pathlib import Path

from errmine.records import ErrmineError

MAX_BYTES = 5_000_000
_JSON_EXTENSIONS = (".json", ".jsonl", ".ndjson")
_OPENS_LIKE_JSON = re.compile(r"[\s\[]*\{")  # TOML never has a brace before its first key
_COMMENT_LINE = re.compile(r"^[ \t]*(?://|#).*", re.MULTILINE)  # no JSON string can hold a line break
_BETWEEN_JSON_VALUES = re.compile(r"[\s,]*")


def read_data(path: Path) -> object:
    """The lists, dicts and strings in a file. JSON Lines give a list with an item for each line.

    The extension names the format. Under any other extension, the first characters decide.
    """
    import tomllib

    from errmine.corpus.decoding import decode

    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ErrmineError(f"is larger than the limit of {MAX_BYTES:,} bytes")
    text = re.sub(r"\r+\n?", "\n", decode(content))
    extension, without_comments = path.suffix.lower(), _COMMENT_LINE.sub("", text)
    if not without_comments.strip():
        raise ErrmineError("is empty")
    if extension in (".yaml", ".yml"):
        raise ErrmineError("is YAML, which errmine does not read: write it as TOML or JSON")
    is_json = extension in _JSON_EXTENSIONS or (extension != ".toml" and _OPENS_LIKE_JSON.match(without_comments))
    try:
        return _json_values(without_comments) if is_json else tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        expected = "JSON" if is_json else "TOML" if extension == ".toml" else "JSON or TOML"
        advice = ' Use straight quotes ("), not curly ones.' if "“" in text else ""
        raise ErrmineError(f"is not {expected}: {error}.{advice}") from error


def _json_values(text: str) -> object:
    """The one JSON value in the text, or a list of the values if several follow one another."""
    decoder, values = json.JSONDecoder(), []
    position = _next_value(text, 0)
    while position < len(text):
        value, end = decoder.raw_decode(text, position)
        values.append(value)
        position = _next_value(text, end)
    return values[0] if len(values) == 1 else values


def _next_value(text: str, position: int) -> int:
    gap = _BETWEEN_JSON_VALUES.match(text, position)
    return gap.end() if gap else position
