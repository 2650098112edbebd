"""Decide which of a table's columns is the text, which the native language, and so on."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from operator import itemgetter

from errmine import columns, labels
from errmine.corpus.errors import UnreadableError
from errmine.languages import bundled_languages

log = logging.getLogger("errmine")
Cells = Sequence[object]  # a row, by position


class Claim(IntEnum):
    """How sure it is that a header names a given column. Lower is surer."""

    CHOSEN = 0  # the user named it in an option
    STRONG = 1  # it is one of the column's names, such as `essay`
    WEAK = 2  # it is one of the column's names, but often means something else, such as `language`
    HINTED = 3  # it only holds a telling word, such as `Student's essay`


Claims = dict[int, Claim]  # by the header's position

_WEAK_NAMES = {
    "answer", "answer_text", "response", "response_text", "composition", "submission", "writing", "body",
    "language", "lang", "home_language",
}  # fmt: skip
_HINTS = {
    "text": re.compile(r"(^|_)(text|essay|answer|response|composition)s?\d*(_|$)"),
    "l1": re.compile(r"(^|_)(l1|native|mother_tongue|(first|native)_?lang(uage)?)(_|$)"),
}
# Words that cancel a hint: `essay title` is not the text, nor `father's L1` the native language.
_COUNTER_HINTS = {
    "text": re.compile(
        r"(^|_)(id|name|title|topic|prompt|question|task|type|genre|set|number|no|length|words|count|score|mark|grade"
        r"|date|file|corrected|correction|comment|note|feedback|remark|description|meaning|instruction)s?(_|$)"
    ),
    "l1": re.compile(r"(^|_)(father|mother(?!_tongue)|parent|predicted|guessed|country)s?(_|$)"),
}
# The columns that are also checked by their contents, as messages call them.
_DESCRIPTIONS = {"text": "the text", "l1": "the native language"}
_END_OF_SENTENCE = re.compile(r"\S\s++\S++\s++\S*[.!]['\"”’)]?(\s|$)")  # at least three words, then a stop
_INSPECTED_CHARACTERS = 1000
_MAX_LABEL_WORDS = 25
_MIN_TEXT_WORDS = 3
_LISTED_NAMES, _LISTED_CHARACTERS = 20, 40  # of a header, in a message


@dataclass(frozen=True)
class WantedColumns:
    """The column that a table must have, and the headers that the user chose for the text, language and writer."""

    needed: str = "text"
    text: str | None = None
    l1: str | None = None
    author: str | None = None

    def choice(self, column: str) -> str | None:
        """The header that the user chose for a column, if any."""
        return {"text": self.text, "l1": self.l1, "author": self.author}.get(column)

    def claim(self, header: str, column: str) -> Claim | None:
        """How sure it is that a header names a column. None if it does not."""
        chosen = self.choice(column)
        if chosen and columns.words(chosen) == columns.words(header):
            return Claim.CHOSEN
        if chosen and column == "text":
            return None
        if column in (columns.resolve(header), columns.tidy(header)):
            return Claim.WEAK if columns.known_name(header) in _WEAK_NAMES else Claim.STRONG
        if column in _HINTS and _holds(header, _HINTS[column]) and not _holds(header, _COUNTER_HINTS[column]):
            return Claim.HINTED
        return None


class NoSuchColumnError(UnreadableError):
    """A table lacks the needed column. Unless it `holds_prose`, it is probably not a table of texts at all."""

    def __init__(self, wanted: WantedColumns, header: Sequence[str], sample: Sequence[Cells]) -> None:
        self.holds_prose = _may_hold_texts(header, sample)
        message = f"has no `{wanted.choice(wanted.needed) or wanted.needed}` column"
        if wanted.needed == "id":
            message += " (or `file`, or `student`)"
        if names := [name[:_LISTED_CHARACTERS] for name in header if name]:
            message += f", only {labels.short_list(names, _LISTED_NAMES)}"
        if wanted.needed == "text" and self.holds_prose:
            message += ": name the texts' column with --text-column"
        super().__init__(message)


def is_prose(cell: str) -> bool:
    """Whether a cell holds a sentence, or too many words for a label."""
    opening = cell[:_INSPECTED_CHARACTERS]
    return _END_OF_SENTENCE.search(opening) is not None or len(opening.split()) > _MAX_LABEL_WORDS


def column_values(rows: Sequence[Cells], position: int) -> list[str]:
    """The cells at one position in some rows, as text, without those that are missing."""
    cells = (labels.cell_text(row[position]) for row in rows if position < len(row))
    return [cell for cell in cells if not labels.is_missing(cell)]


def column_positions(
    table: str, header: Sequence[str], sample: Sequence[Cells], wanted: WantedColumns
) -> dict[str, int]:
    """The position of each column, under errmine's name for it: `l1` for `Native language`. Others keep their own.

    `sample` holds the first rows, which show what each column holds.
    """
    own_names = {position: columns.tidy(name) for position, name in enumerate(header) if name}
    positions: dict[str, int] = {}
    for column in _columns_to_find(wanted):
        free = [position for position in own_names if position not in positions.values()]
        claims = claims_to(column, {position: header[position] for position in free}, wanted)
        best = _best_position(column, claims, header, sample)
        if best is None:
            continue
        positions[column] = best
        if claims[best] == Claim.HINTED:
            log.warning("%s: took the column `%s` for %s", table, header[best], _DESCRIPTIONS[column])
        # A label that the user chose, or that is only hinted at, stays known by its own name too.
        keeps_own_name = column not in ("text", own_names[best]) and claims[best] in (Claim.CHOSEN, Claim.HINTED)
        if not keeps_own_name:
            del own_names[best]
    others = {f"other_{name}" if name in positions else name: position for position, name in own_names.items()}
    return dict(sorted((positions | others).items(), key=itemgetter(1)))


def claims_to(column: str, headers: dict[int, str], wanted: WantedColumns) -> Claims:
    """The claim of each of these headers, by position, that may name a column."""
    claims = {position: wanted.claim(header, column) for position, header in headers.items()}
    return {position: claim for position, claim in claims.items() if claim is not None}


def _columns_to_find(wanted: WantedColumns) -> list[str]:
    """The needed column first, then the other known ones. A sheet of labels has no column of texts."""
    others = [column for column in columns.ALIASES if column not in (wanted.needed, "text")]
    return [wanted.needed, *others]


def _best_position(column: str, claims: Claims, header: Sequence[str], sample: Sequence[Cells]) -> int | None:
    """The position of the header that names a column, if any does."""
    if not claims:
        return None
    chosen = [position for position, claim in claims.items() if claim == Claim.CHOSEN]
    if not chosen and column in _DESCRIPTIONS:
        return _best_by_contents(column, claims, header, sample)
    best, *others = chosen or sorted(claims, key=lambda position: _preference(header[position], column))
    for other in others:
        has_same_name = columns.tidy(header[other]) == columns.tidy(header[best])
        if has_same_name and column_values(sample, other) != column_values(sample, best):
            raise UnreadableError(f"has two `{header[best]}` columns: rename one")
    return best


def _preference(header: str, column: str) -> int:
    """A key that sorts a column's own name first, then that name with a remark, then its aliases in order."""
    if columns.tidy(header) == column:
        return -1
    names = (column, *columns.ALIASES[column])
    return names.index(columns.known_name(header) or column)


def _best_by_contents(column: str, claims: Claims, header: Sequence[str], sample: Sequence[Cells]) -> int | None:
    """The position that holds the texts, or the languages. Raises UnreadableError if two could."""
    contents = {position: column_values(sample, position) for position in claims}
    if column == "l1":  # so that `es` in one column agrees with `Spanish` in another
        contents = {position: list(map(bundled_languages().name, cells)) for position, cells in contents.items()}
    looks_right = _look_like_texts if column == "text" else _look_like_languages
    candidates = [position for position, claim in claims.items() if looks_right(contents[position], claim)]
    candidates = candidates or [position for position, claim in claims.items() if claim != Claim.HINTED]
    if not candidates:
        return None
    best_claim = min(claims[position] for position in candidates)
    if column == "l1" and best_claim == Claim.WEAK:
        best_claim = Claim.HINTED  # `language` may be the text's, so it is no surer than `speaker's L1`
    first, *rivals = (position for position in candidates if claims[position] <= best_claim)
    for rival in rivals:
        if contents[rival] != contents[first]:
            raise UnreadableError(
                f"has two columns that could be {_DESCRIPTIONS[column]}, `{header[first]}` and `{header[rival]}`: "
                f"choose with --{column}-column"
            )
    return first


def _look_like_texts(cells: Sequence[str], claim: Claim) -> bool:
    if claim == Claim.HINTED:
        return any(map(is_prose, cells))
    return any(len(cell.split(maxsplit=_MIN_TEXT_WORDS)) >= _MIN_TEXT_WORDS for cell in cells)


def _look_like_languages(names: Sequence[str], claim: Claim) -> bool:
    if claim == Claim.HINTED:
        # `no` is Norwegian's code, but under `native` it is an answer.
        return any(bundled_languages().find(name) and name != "Norwegian" for name in names)
    return claim == Claim.STRONG or bool(names)


def _may_hold_texts(header: Sequence[str], sample: Sequence[Cells]) -> bool:
    """Whether some column holds sentences that could be documents, and not comments, prompts or quotations."""
    if _lists_spans(header, sample):
        return False
    positions = (position for position, name in enumerate(header) if not _holds(name, _COUNTER_HINTS["text"]))
    return any(is_prose(cell) for position in positions for cell in column_values(sample, position))


def _lists_spans(header: Sequence[str], sample: Sequence[Cells]) -> bool:
    """Whether the rows have offsets under `start` and `end`, and so are annotations of texts that lie elsewhere."""
    names = [columns.tidy(name) for name in header]
    if "start" not in names or "end" not in names:
        return False
    offsets = column_values(sample, names.index("start")) + column_values(sample, names.index("end"))
    return bool(offsets) and all(offset.removesuffix(".0").isdecimal() for offset in offsets)


def _holds(header: str, pattern: re.Pattern[str]) -> bool:
    return pattern.search("_".join(columns.words(header))) is not None
