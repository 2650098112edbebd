"""Which of a table's columns is the text, which the native language, and so on."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

from errmine import columns, labels
from errmine.corpus.errors import UnreadableError
from errmine.languages import bundled_languages

log = logging.getLogger("errmine")
Cells = Sequence[object]

# A header's claim to be a column. Lower is better, and two equal claims to the text or the language need the user.
CHOSEN, STRONG, WEAK, HINTED = range(4)
_WEAK_NAMES = {
    "answer", "answer_text", "response", "response_text", "composition", "submission", "writing", "body",
    "language", "lang", "home_language",
}  # fmt: skip
_HINTS = {
    "text": re.compile(r"(^|_)(text|essay|answer|response|composition)s?\d*(_|$)"),
    "l1": re.compile(r"(^|_)(l1|native|mother_tongue|(first|native)_?lang(uage)?)(_|$)"),
}
_ABOUT_A_TEXT = re.compile(
    r"(^|_)(id|name|title|topic|prompt|question|task|type|genre|set|number|no|length|words|count|score|mark|grade"
    r"|date|file|corrected|correction|comment|note|feedback|remark|description|meaning|instruction)s?(_|$)"
)
_ABOUT_A_LANGUAGE = re.compile(r"(^|_)(father|mother(?!_tongue)|parent|predicted|guessed|country)s?(_|$)")
_SENTENCE = re.compile(r"\S+\s+\S+\s+\S*[.!]['\"”’)]?(\s|$)")
_NOUNS = {"text": "the text", "l1": "the native language"}
_MAX_LABEL_WORDS = 25


@dataclass(frozen=True)
class Wanted:
    """The column that makes a row a header, and the columns that the user chose."""

    needed: str = "text"
    text: str | None = None
    l1: str | None = None
    author: str | None = None

    def choice(self, column: str) -> str | None:
        return {"text": self.text, "l1": self.l1, "author": self.author}.get(column)

    def claim(self, header: str, column: str) -> int | None:
        """How good a claim a header has to be a column, if any."""
        chosen = self.choice(column)
        if chosen and _words(chosen) == _words(header):
            return CHOSEN
        if chosen and column == "text":
            return None
        known = columns.known_name(header)
        if columns.resolve(header) == column or columns.tidy(header) == column:
            return WEAK if known in _WEAK_NAMES else STRONG
        about = _ABOUT_A_TEXT if column == "text" else _ABOUT_A_LANGUAGE
        is_hinted = column in _HINTS and _HINTS[column].search(_words(header)) and not about.search(_words(header))
        return HINTED if is_hinted else None


class NoSuchColumnError(UnreadableError):
    """A table lacks the needed column. Unless it `holds_prose`, it is probably not a table of texts at all."""

    def __init__(self, wanted: Wanted, header: Sequence[str], sample: Sequence[Cells]) -> None:
        names = [name for name in header if name]
        others = " (or `file`, or `student`)" if wanted.needed == "id" else ""
        message = f"has no `{wanted.choice(wanted.needed) or wanted.needed}` column{others}"
        if names:
            message += f", only {labels.short_list((name[:40] for name in names), 20)}"
        unknown = [i for i, name in enumerate(header) if not _ABOUT_A_TEXT.search(_words(name))]
        is_review_sheet = {"verdict", "start", "end"} <= set(map(columns.tidy, names))
        self.holds_prose = not is_review_sheet and any(is_prose(cell) for i in unknown for cell in values(sample, i))
        if wanted.needed == "text" and self.holds_prose:
            message += ": name the texts' column with --text-column"
        super().__init__(message)


def is_prose(cell: str) -> bool:
    opening = cell[:1000]
    return bool(_SENTENCE.search(opening)) or len(opening.split()) > _MAX_LABEL_WORDS


def values(rows: Sequence[Cells], position: int) -> list[str]:
    """The cells in one column that hold a value."""
    cells = (labels.cell_text(row[position]) for row in rows if position < len(row))
    return [cell for cell in cells if not labels.is_missing(cell)]


def column_positions(table: str, header: Sequence[str], sample: Sequence[Cells], wanted: Wanted) -> dict[str, int]:
    """Where each column is, by the name that it goes by: `l1` for `Native language`, unless another has a better claim.

    `sample` holds the first rows, which show what a column holds.
    """
    own_names = {position: columns.tidy(name) for position, name in enumerate(header) if name}
    positions = dict[str, int]()
    for column in dict.fromkeys((wanted.needed, *columns.ALIASES)):
        if column == "text" and wanted.needed != "text":
            continue
        free = (i for i in own_names if i not in positions.values())
        claims = {i: claim for i in free if (claim := wanted.claim(header[i], column)) is not None}
        winner = _winner(column, claims, header, sample) if claims else None
        if winner is None:
            continue
        positions[column] = winner
        if claims[winner] == HINTED:
            log.warning("%s: took the column `%s` for %s", table, header[winner], _NOUNS[column])
        # A label that the user chose, or that is only hinted at, stays known by its own name too.
        if column == "text" or claims[winner] in (STRONG, WEAK) or own_names[winner] == column:
            del own_names[winner]
    others = {f"other_{name}" if name in positions else name: position for position, name in own_names.items()}
    return dict(sorted((positions | others).items(), key=itemgetter(1)))


def _winner(column: str, claims: dict[int, int], header: Sequence[str], sample: Sequence[Cells]) -> int | None:
    """The position of the header with the best claim to a column."""
    chosen = [i for i, claim in claims.items() if claim == CHOSEN]
    if not chosen and column in _NOUNS:
        return _only_fitting(column, claims, header, sample)
    best, *others = chosen or sorted(claims, key=lambda i: _rank(header[i], column))
    for other in others:
        is_twin = columns.tidy(header[other]) == columns.tidy(header[best])
        if is_twin and values(sample, other) != values(sample, best):
            raise UnreadableError(f"has two `{header[best]}` columns: rename one")
    return best


def _rank(header: str, column: str) -> int:
    """A header's place among a column's names, of which its own, with no remark, is first."""
    if columns.tidy(header) == column:
        return 0
    return 1 + (column, *columns.ALIASES[column]).index(columns.known_name(header) or column)


def _only_fitting(column: str, claims: dict[int, int], header: Sequence[str], sample: Sequence[Cells]) -> int | None:
    """The column that holds the texts or the languages. Raises if two could."""
    contents = {i: values(sample, i) for i in claims}
    if column == "l1":
        contents = {i: [bundled_languages().name(cell) for cell in cells] for i, cells in contents.items()}
    fitting = [i for i in claims if _fits(column, contents[i], claims[i])]
    candidates = fitting or [i for i in claims if claims[i] != HINTED]
    if not candidates:
        return None
    best = min(claims[i] for i in candidates)
    if column == "l1" and best == WEAK:
        best = HINTED  # `language` may be the text's, and has no better claim than `speaker's L1`
    first, *rivals = (i for i in candidates if claims[i] <= best)
    if rival := next((i for i in rivals if contents[i] != contents[first]), None):
        raise UnreadableError(
            f"has two columns that could be {_NOUNS[column]}, `{header[first]}` and `{header[rival]}`: "
            f"choose with --{column}-column"
        )
    return first


def _fits(column: str, cells: Sequence[str], claim: int) -> bool:
    """Whether a column's first cells look like texts, or like languages."""
    if column == "text":
        return any(is_prose(cell) if claim == HINTED else len(cell.split(maxsplit=2)) > 2 for cell in cells)
    if claim == HINTED:
        return any(bundled_languages().find(cell) and cell != "Norwegian" for cell in cells)  # or a column of `no`
    return claim == STRONG or bool(cells)


def _words(header: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", columns.tidy(header)))
