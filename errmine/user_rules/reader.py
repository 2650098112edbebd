"""Turn rules files, or rules given as dicts, into UserRules. A fault is reported with its file and its rule."""

import json
import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from os import PathLike
from pathlib import Path

from errmine.patterns.files import read_data
from errmine.patterns.matching import Patterns
from errmine.patterns.syntax import Pattern, as_patterns
from errmine.records import ErrmineError
from errmine.taxonomy import FAMILIES
from errmine.user_rules.rule import Example, UserRule
from errmine.user_rules.suggestions import entries_used

_KEYS = ("code", "message", "pattern", "suggestion", "mark", "examples", "wrong", "right")
_SYNONYMS = {"label": "code", "patterns": "pattern", "example": "examples"}  # spaCy's EntityRuler has `label`
_IGNORED_KEYS = ("comment", "id")
_LIST_KEYS = ("rule", "rules")
_CODE = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:[-_.][A-Za-z0-9]+)*")
_LONGEST_CODE = 60


def as_rules(given: object) -> tuple[UserRule, ...]:
    """The rules in whatever `Settings(rules=...)` was given: a file's path, a rule as a dict, or a list of either."""
    rules: list[UserRule] = []
    for number, item in enumerate(given if isinstance(given, list | tuple) else [given], 1):
        if isinstance(item, UserRule):
            rules.append(item)
        elif isinstance(item, str | PathLike):
            rules += read_rules(Path(item))
        else:
            rules += (_numbered_rule(number, entry) for entry in _entries(item))
    return tuple(dict.fromkeys(rules))


def read_rules(path: Path) -> list[UserRule]:
    """The rules of a TOML, JSON or JSON Lines file."""
    try:
        entries = list(_entries(read_data(path)))
        return [_numbered_rule(number, entry) for number, entry in enumerate(entries, 1)]
    except ErrmineError as error:
        raise ErrmineError(f"{path}: {error}") from error
    except RecursionError as error:
        raise ErrmineError(f"{path}: has lists within lists too deep to be rules") from error


def _entries(data: object) -> Iterator[object]:
    """Each rule's table. They may stand alone, in a list, in a list named `rule` or `rules`, or under their codes."""
    if isinstance(data, list):
        yield from data
    elif not isinstance(data, Mapping):
        yield data
    elif all(key in _LIST_KEYS for key in data):
        for listed in data.values():
            yield from _entries(listed)
    elif all(isinstance(value, Mapping) for value in data.values()):
        for name, table in data.items():
            yield from _entries_under_code(name, table)
    else:
        yield data


def _entries_under_code(code: str, table: Mapping[str, object]) -> Iterator[object]:
    """TOML reads the heading `[grammar.make-do]` as one table within another, so the names are joined again."""
    inner_tables = {name: value for name, value in table.items() if isinstance(value, Mapping)}
    if not table or len(inner_tables) < len(table):
        yield {"code": code, **table}
        return
    for name, inner in inner_tables.items():
        yield from _entries_under_code(f"{code}.{name}", inner)


def _numbered_rule(number: int, entry: object) -> UserRule:
    name = f"rule {number}"
    try:
        fields = _fields(entry)
        code = _code(fields)
        name += f" ({code})"
        return _rule(code, fields)
    except ErrmineError as error:
        raise ErrmineError(f"{name}: {error}") from error


def _fields(entry: object) -> dict[str, object]:
    """A rule's values under their usual keys. A null counts as left out."""
    if not isinstance(entry, Mapping):
        raise ErrmineError(f"a rule is a table with a code, a message and a pattern, not {entry!r:.60}")
    fields: dict[str, object] = {}
    for written, value in entry.items():
        key = str(written).strip().lower()
        key = _SYNONYMS.get(key, key)
        if key in _IGNORED_KEYS:
            continue
        if key not in _KEYS:
            close = get_close_matches(key, _KEYS, 1)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(_KEYS)}"
            raise ErrmineError(f"unknown key {written!r}: {advice}")
        if key in fields:
            raise ErrmineError(f"has its {key} twice, once as {written!r}")
        fields[key] = value
    return {key: value for key, value in fields.items() if value is not None}


def _rule(code: str, fields: Mapping[str, object]) -> UserRule:
    message = " ".join(_text(fields, "message").split())
    if not message:
        raise ErrmineError("has an empty message")
    if "pattern" not in fields:
        raise ErrmineError("has no pattern")
    patterns = as_patterns(fields["pattern"])
    patterns_json = _compilable_json(patterns)
    suggestion = _text(fields, "suggestion").strip() if "suggestion" in fields else None
    mark = _mark(fields.get("mark"))

    entry_count = min(map(len, patterns))
    for key, numbers in (("suggestion", entries_used(suggestion or "")), ("mark", mark or ())):
        for number in numbers:
            if not 1 <= number <= entry_count:
                raise ErrmineError(f"the {key} refers to entry {number}, and the pattern has 1 to {entry_count}")
    return UserRule(code, message, patterns_json, suggestion, mark, tuple(_examples(fields)))


def _text(fields: Mapping[str, object], key: str) -> str:
    if key not in fields:
        raise ErrmineError(f"has no {key}")
    value = fields[key]
    if not isinstance(value, str):
        raise ErrmineError(f"the {key} must be one string, not {value!r:.60}")
    return value.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair, which no file can hold


def _code(fields: Mapping[str, object]) -> str:
    code = _text(fields, "code").strip()
    if not _CODE.fullmatch(code) or len(code) > _LONGEST_CODE:
        raise ErrmineError(
            f"the code {code!r:.80} must be up to {_LONGEST_CODE} letters and digits, "
            "joined by hyphens or stops, such as grammar.make-or-do"
        )
    if code.lower() in FAMILIES or code.lower().startswith("usage."):  # profiles name function words `usage.`
        raise ErrmineError(f"the code {code!r} is reserved: choose one such as grammar.make-or-do")
    return code


def _compilable_json(patterns: list[Pattern]) -> str:
    """The patterns as JSON, once spaCy has accepted them."""
    try:
        as_json = json.dumps(patterns, sort_keys=True)
    except (TypeError, ValueError) as error:
        raise ErrmineError(f"the pattern may hold only strings, numbers, lists and tables: {error}") from error
    Patterns(patterns)
    return as_json


def _mark(given: object) -> tuple[int, int] | None:
    match given:
        case None:
            return None
        case int(entry) | [int(entry)]:
            return entry, entry
        case [int(first), int(last)] if first <= last:
            return first, last
    raise ErrmineError(f"mark must be an entry's number, or a first and a last such as [2, 3], not {given!r:.60}")


def _examples(fields: Mapping[str, object]) -> Iterator[Example]:
    """The examples under `examples`, and then those under the rule's own `wrong` and `right`."""
    listed = fields.get("examples", [])
    for entry in listed if isinstance(listed, list | tuple) else [listed]:
        if isinstance(entry, str):
            yield Example(wrong=entry)
        elif isinstance(entry, Mapping) and set(entry) <= set(Example._fields):
            yield from _examples_of_table(entry)
        else:
            raise ErrmineError(f"an example is a table with `wrong`, `right` or both, not {entry!r:.60}")
    yield from _examples_of_table(fields)


def _examples_of_table(table: Mapping[str, object]) -> Iterator[Example]:
    """Two strings are a text and its correction. In lists, each text stands alone."""
    wrong, right = table.get("wrong"), table.get("right")
    if isinstance(wrong, str) and isinstance(right, str):
        yield Example(wrong, right)
        return
    yield from (Example(wrong=text) for text in _texts(wrong))
    yield from (Example(right=text) for text in _texts(right))


def _texts(given: object) -> list[str]:
    match given:
        case None:
            return []
        case str(text):
            return [text]
        case [*texts] if all(isinstance(text, str) for text in texts):
            return list(map(str, texts))
    raise ErrmineError(f"`wrong` and `right` are each a sentence or a list of sentences, not {given!r:.60}")
