"""Read a `--dictionary` file: a word list, a table of words and counts, or pyspellchecker's JSON."""

import csv
import gzip
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from errmine.corpus.decoding import decode
from errmine.dictionaries import Entry
from errmine.records import ErrmineError

MAX_BYTES = 50_000_000  # once unpacked: about four million words
_GZIP_OPENING = b"\x1f\x8b"
_DOCUMENT_OPENINGS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")  # Word, Excel, PDF and RTF
_JSON_OPENING = re.compile(r'\s*(?:\{|\[\s*["\]])')
# What Aspell, LibreOffice and Excel put above the words; and Markdown's fences, and comments in JavaScript's style.
_NOT_WORDS = re.compile(
    r"\A(?:personal_ws-[^\r\n]*|OOoUserDict1\s.*?^---|sep=.)|^(?:```|//)[^\r\n]*", re.MULTILINE | re.DOTALL
)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_LIST_MARKER = re.compile(r"^(?:[-*•]|\d+[.)])\s+")
_HUNSPELL_FLAGS = re.compile(r"/.*")
_NUMBER = r"[-+]?\d(?:[\d.,'’\u00a0\u202f]| (?=\d{3}\b))*(?:[eE][-+]?\d+)?"
_NUMBER_CELL = re.compile(_NUMBER)
_COUNT_LAST = re.compile(rf"(?P<word>[^,]*?[^\s,])[:=]?\s++(?P<count>{_NUMBER})")
_COUNT_FIRST = re.compile(r"(?P<count>\d+) +(?P<word>[^\s,\d][^\s,]*)")  # as `uniq -c` writes it
_WHOLE_NUMBER = re.compile(r"(?P<digits>\d{1,15}|\d{1,3}(?:[,'’ \u00a0\u202f]\d{3}){1,4})(?:[.,]00?)?")
_WITH_EXPONENT = re.compile(r"\d(?:\.\d+)?[eE]\+?\d\d?")
_LAST_LINE_OF_HEADINGS = 6  # that may have a title above them
_MAX_SPACED_LINE = 200  # characters; a longer line is not one entry with its count
_WORD_HEADINGS = frozenset({"entry", "term", "terms", "word", "words"})
_COUNT_HEADINGS = frozenset({"count", "counts", "freq", "frequency", "n", "occurrences"})


class _Columns(NamedTuple):
    """Where a table's headings put its words and their counts."""

    words: int
    counts: int


def read_dictionary(path: Path) -> list[Entry]:
    """The entries of a file, in its own order. A word with no count has 1. An error names the file and the line."""
    try:
        text = _without_wrapping(decode(_contents(path)))
        is_json = _JSON_OPENING.match(text)
        entries = list(_json_entries(text) if is_json else _text_entries(text, path.suffix.lower() == ".dic"))
        if not entries:
            raise ErrmineError("has no words: a dictionary has a word on each line, with an optional count")
    except ErrmineError as error:
        raise ErrmineError(f"{path}: {error}") from error
    return entries


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            is_packed = file.peek(len(_GZIP_OPENING)).startswith(_GZIP_OPENING)
            data = (gzip.GzipFile(fileobj=file) if is_packed else file).read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ErrmineError("is a damaged gzip file") from error
    except OSError as error:
        raise ErrmineError(f"can't be read as a dictionary: {error.strerror}") from error
    if len(data) > MAX_BYTES:
        raise ErrmineError(f"is too large for a dictionary, whose limit is {MAX_BYTES:,} bytes")
    if data.startswith(_DOCUMENT_OPENINGS):
        raise ErrmineError("is a document or a workbook: save the words as plain text (.txt) or CSV")
    return data


def _json_entries(text: str) -> Iterator[Entry]:
    """pyspellchecker's form, which maps words to counts, or a list of words."""
    try:
        parsed = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ErrmineError(f"is not valid JSON: {error}") from error
    for word, count in parsed.items() if isinstance(parsed, dict) else ((word, 1) for word in parsed):
        if not isinstance(word, str) or not isinstance(count, int | float | str):
            raise ErrmineError('JSON must be a list of words, or give each word its count: {"erythrocyte": 12}')
        yield word, _count(str(count), word)


def _text_entries(text: str, is_dic_file: bool) -> list[Entry]:
    lines = text.splitlines()
    is_hunspell = is_dic_file and bool(lines) and lines[0].strip().isdecimal()  # it opens with its number of words
    entries: list[Entry] = []
    columns = None
    for number, line in enumerate(lines, 1):
        try:
            cells = _cells(_HUNSPELL_FLAGS.sub("", line) if is_hunspell else line)
            if headings := _headings(cells):
                if not columns and number <= _LAST_LINE_OF_HEADINGS:
                    entries.clear()  # what came before was the table's title
                columns = headings
            else:
                entries += _row_entries(cells, columns)
        except (ErrmineError, csv.Error) as error:
            raise ErrmineError(f"line {number}: {error}") from error
    return entries


def _without_wrapping(text: str) -> str:
    """The text without what other programs put around the words. Line ends stay, so that lines keep their numbers."""
    return _NOT_WORDS.sub(lambda found: "\n" * found[0].count("\n"), text)


def _cells(line: str) -> list[str]:
    """A line's words and numbers. Tabs, semicolons or commas part them, and a space may part a word from its count."""
    if line.isalpha():
        return [line]
    line = _LIST_MARKER.sub("", _COMMENT.sub("", line).strip(" "))
    if "\N{REPLACEMENT CHARACTER}" in line:
        raise ErrmineError("has a character that can't be read: save the file as UTF-8")
    delimiter = next((mark for mark in "\t;|" if mark in line), ",")
    if delimiter == "," and len(line) <= _MAX_SPACED_LINE:
        spaced = _COUNT_LAST.fullmatch(line) or _COUNT_FIRST.fullmatch(line)
        if spaced:
            return [spaced["word"].strip('"'), spaced["count"]]
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _headings(cells: list[str]) -> _Columns | None:
    """The columns, if this row has a heading for the words and one for their counts."""
    if len(cells) == 1:
        return None
    names = [cell.lower() for cell in cells]
    word = next((at for at, name in enumerate(names) if name in _WORD_HEADINGS), None)
    count = next((at for at, name in enumerate(names) if name in _COUNT_HEADINGS), None)
    return None if word is None or count is None else _Columns(word, count)


def _row_entries(cells: list[str], columns: _Columns | None) -> list[Entry]:
    if columns:
        word, count = (cells[at] if at < len(cells) else "" for at in columns)
        return [(word, _count(count or "1", word))] if word else []
    numbers = [cell for cell in cells if _NUMBER_CELL.fullmatch(cell)]
    words = [cell for cell in cells if any(map(str.isalpha, cell)) and not _NUMBER_CELL.fullmatch(cell)]
    if words and len(numbers) > 1:
        raise ErrmineError("has several numbers: keep one as the count, or head the columns `word` and `count`")
    return [(word, _count(numbers[0], word) if numbers else 1) for word in words]


def _count(written: str, word: str) -> int:
    """A count as people and spreadsheets write it. `1.200` is refused, since it may be a fraction."""
    if match := _WHOLE_NUMBER.fullmatch(written):
        return int(re.sub(r"\D", "", match["digits"]))
    if _WITH_EXPONENT.fullmatch(written):
        return round(float(written))
    raise ErrmineError(f"the count of {word[:40]!r} must be a whole number such as 1200, not {written[:40]!r}")
