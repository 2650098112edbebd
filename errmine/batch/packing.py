"""An Analysis as bytes, for the cache and for the way back from a worker. Unpacking runs no code.

The bytes are a line of JSON and then an array of numbers, compressed together. The long columns, which have a value
for each token, go in the array: a word as its place in a vocabulary. That loads several times faster than JSON does.
"""

import json
import zlib
from array import array
from collections import defaultdict
from dataclasses import fields
from itertools import count, pairwise
from operator import attrgetter, methodcaller
from typing import Any

from errmine.records import Analysis, Document, Finding, Tokens

_TOKEN_FIELDS = [field.name for field in fields(Tokens)]
_PACKED_APART = ("tokens", "findings")
_NOT_PACKED = ("document", "user_codes", "displaced")  # the last two are set by Settings.select, after unpacking
_OTHER_FIELDS = [field.name for field in fields(Analysis) if field.name not in _PACKED_APART + _NOT_PACKED]
_TYPES = {field.name: field.type for record in (Tokens, Analysis) for field in fields(record)}
_WORD_COLUMNS = [name for name in _TOKEN_FIELDS + _OTHER_FIELDS if _TYPES[name] == list[str]]
_NUMBER_COLUMNS = [name for name in _TOKEN_FIELDS + _OTHER_FIELDS if _TYPES[name] == list[int]]
_finding_values = attrgetter(*(field.name for field in fields(Finding)))


def pack(analysis: Analysis) -> bytes:
    """All of an analysis but its document."""
    values = {name: getattr(analysis.tokens, name) for name in _TOKEN_FIELDS}
    values |= {name: getattr(analysis, name) for name in _OTHER_FIELDS}
    vocabulary = defaultdict[str, int](count().__next__)
    numbers, bounds = list[int](), [0]
    for name in _WORD_COLUMNS + _NUMBER_COLUMNS:
        column = values.pop(name)
        numbers += map(vocabulary.__getitem__, column) if name in _WORD_COLUMNS else column
        bounds.append(len(numbers))
    body = _narrowest_array(numbers)
    finding_columns = list(zip(*map(_finding_values, analysis.findings), strict=True))
    parts = [list(vocabulary), body.typecode, bounds, finding_columns, values]
    header = json.dumps(parts, separators=(",", ":"), default=methodcaller("item"))  # item() unwraps a NumPy number
    return zlib.compress(header.encode() + b"\n" + body.tobytes(), 1)


def unpack(document: Document, packed: bytes) -> Analysis:
    """The analysis that `pack` made these bytes of, joined to its document."""
    header, _, body = zlib.decompress(packed).partition(b"\n")
    vocabulary, typecode, bounds, finding_columns, others = json.loads(header.decode())
    values = {name: _with_tuples(value) for name, value in others.items()}
    numbers = array(typecode, body)
    for name, (start, stop) in zip(_WORD_COLUMNS + _NUMBER_COLUMNS, pairwise(bounds), strict=True):
        column = numbers[start:stop]
        values[name] = [vocabulary[number] for number in column] if name in _WORD_COLUMNS else column.tolist()
    tokens = Tokens(*map(values.pop, _TOKEN_FIELDS))
    findings = list(map(Finding, *map(_with_tuples, finding_columns))) if finding_columns else []
    return Analysis(document, tokens, findings, **values)


def _narrowest_array(numbers: list[int]) -> "array[int]":
    """Two bytes a number serve any essay, and halve the work of compressing it."""
    try:
        return array("H", numbers)
    except OverflowError:
        return array("q", numbers)


def _with_tuples(column: Any) -> Any:
    """JSON gives lists back for tuples, and within a record's list every sequence is a tuple."""
    holds_lists = isinstance(column, list) and list in set(map(type, column))
    return [tuple(value) if type(value) is list else value for value in column] if holds_lists else column
