"""Sort documents into groups, and decide whom each group is compared with."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from errmine import columns, labels
from errmine.languages import Languages
from errmine.ordering import natural_order
from errmine.profiles.design import Design
from errmine.records import Document, ErrmineError

log = logging.getLogger("errmine")
EVERYONE, UNLABELLED, REST, NATIVE = "all", "unlabelled", "rest", "English"
Values = tuple[str, ...]  # one for each column that documents are grouped by; "" for a missing one
_NEVER_SHARED_WITH_NATIVES = ("l1", "family")
_MOST_NAMES_IN_A_MESSAGE = 30


class Cell(NamedTuple):
    """All that decides a document's group. The groups themselves are known only once the whole corpus is seen."""

    values: Values
    is_native: bool = False  # set only if native writers are the comparison
    folder: str = ""  # set only if it may have to stand in for a missing language


class Comparison(NamedTuple):
    """Whom a group is compared with."""

    name: str  # "rest", or a group's name
    groups: frozenset[str]  # for the rest, every group: the one being compared is taken out later


@dataclass
class Grouping:
    """A corpus's groups."""

    columns: tuple[str, ...]  # empty if the corpus is one group
    names: dict[Cell, str]  # the group of each cell
    families: dict[str, str]  # the heading of each group, in the order in which groups are shown
    comparisons: dict[str, Comparison]  # a group that is compared with nobody is absent


def cell_of(document: Document, design: Design, languages: Languages) -> Cell:
    """The cell that a document falls in."""
    values = tuple(labels.value(document, column, languages) for column in design.group_columns)
    is_native = design.against == "native" and document.l1 == NATIVE
    folder = labels.outer_folder(document) if design.is_by_language and not document.l1 else ""
    return Cell(values, is_native, folder)


def make_groups(cells: Collection[Cell], design: Design, languages: Languages) -> Grouping:
    """Name the group of each of a corpus's cells, and find each group's comparison."""
    by, values_of = _columns_and_values(cells, design)
    natives = [cell for cell in cells if cell.is_native]
    labelled = {values_of[cell] for cell in cells if all(values_of[cell]) and not cell.is_native}
    if not (labelled or natives):
        raise ErrmineError(f"no document has a value for both `{'` and `'.join(by)}`")

    names = {cell: _name(values) if values in labelled else UNLABELLED for cell, values in values_of.items()}
    labelled_names = frozenset(map(_name, labelled))
    if natives:
        shared = _columns_shared_with_natives(by, [cell.values for cell in natives], labelled)
        names |= {cell: _native_name(cell.values, shared) for cell in natives}
        counterparts = {_name(values): _native_name(values, shared) for values in labelled}
        comparisons = _one_to_one(counterparts, present={names[cell] for cell in natives})
    elif design.against != REST:
        counterparts = _named_counterparts(design.against, by, labelled, languages)
        comparisons = _one_to_one(counterparts, present=labelled_names)
    elif len(labelled_names) > 1:
        comparisons = dict.fromkeys(labelled_names, Comparison(REST, labelled_names))
    else:
        comparisons = {}

    if UNLABELLED in names.values():
        missing = "` or `".join(by)
        log.warning("some documents have no `%s`: they are shown as unlabelled, and compared with no group", missing)
    return Grouping(by, names, _families(names, values_of, by, languages), comparisons)


def _columns_and_values(cells: Collection[Cell], design: Design) -> tuple[tuple[str, ...], dict[Cell, Values]]:
    """The columns to group by, and each cell's values. A corpus without languages goes by folder, or is one group."""
    if not design.is_by_language or any(cell.values[0] for cell in cells):
        return design.group_columns, {cell: cell.values for cell in cells}
    if any(cell.folder for cell in cells):
        return ("folder",), {cell: (cell.folder,) for cell in cells}
    return (), dict.fromkeys(cells, (EVERYONE,))


def _name(values: Iterable[str]) -> str:
    return " / ".join(values)


def _columns_shared_with_natives(by: Sequence[str], natives: list[Values], learners: set[Values]) -> list[int]:
    """The indices of the columns, such as a prompt, in which natives have values that learners have too."""
    return [
        at
        for at, column in enumerate(by)
        if columns.resolve(column) not in _NEVER_SHARED_WITH_NATIVES
        and {values[at] for values in natives} & {values[at] for values in learners}
    ]


def _native_name(values: Values, shared_columns: list[int]) -> str:
    """The name of the native group that has these values in the shared columns, such as `English / travel`."""
    return _name([NATIVE, *(values[at] or UNLABELLED for at in shared_columns)])


def _named_counterparts(against: str, by: Sequence[str], groups: set[Values], languages: Languages) -> dict[str, str]:
    """The name of the group that each group is compared with, given the user's `against`.

    If that is a value of one column, each group's counterpart has that value and agrees with it in the other columns.
    If it is a whole group's name, that group is everyone's counterpart.
    """
    for at, column in enumerate(by):
        for value in sorted({values[at] for values in groups}):
            if labels.is_match(against, value, column, languages):
                return {_name(values): _name((*values[:at], value, *values[at + 1 :])) for values in groups}

    names = sorted(map(_name, groups), key=natural_order)
    wanted = labels.comparable(_name(re.split(r"\s*[/,]\s*", against)))
    for name in names:
        if labels.comparable(name) == wanted:
            return dict.fromkeys(names, name)
    if against == "native":
        raise ErrmineError("there are no native writers to compare with: no document's `l1` is English")
    listed = labels.short_list(names, _MOST_NAMES_IN_A_MESSAGE)
    raise ErrmineError(f"there is no {against!r} group to compare with, only {listed}")


def _one_to_one(counterparts: dict[str, str], present: Collection[str]) -> dict[str, Comparison]:
    """Compare each group with its counterpart, if that is another group and is present in the corpus."""
    if lacking := sorted(group for group, counterpart in counterparts.items() if counterpart not in present):
        log.warning("these groups have no counterpart, and are compared with nobody: %s", labels.short_list(lacking))
    return {
        group: Comparison(counterpart, frozenset([counterpart]))
        for group, counterpart in counterparts.items()
        if counterpart in present and counterpart != group
    }


def _families(
    names: dict[Cell, str], values_of: dict[Cell, Values], by: Sequence[str], languages: Languages
) -> dict[str, str]:
    """The heading that each group stands under: a language's family, or else the value in the first column."""
    is_by_language = [columns.resolve(column) for column in by] == ["l1"]
    groups_under = defaultdict[str, set[str]](set)
    for cell, name in names.items():
        first_value = NATIVE if cell.is_native else values_of[cell][0]
        if name == UNLABELLED:
            first_value = UNLABELLED
        heading = languages.family(first_value) if is_by_language else first_value
        groups_under[heading].add(name)
    headings = sorted(groups_under, key=lambda heading: (heading == UNLABELLED, natural_order(heading)))
    return {name: heading for heading in headings for name in sorted(groups_under[heading], key=natural_order)}
