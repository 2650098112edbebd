"""Sort documents into groups, and decide whom each group is compared with."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from errmine import columns, labels
from errmine.languages import Languages
from errmine.profiles.design import Design
from errmine.records import Document, ErrmineError

log = logging.getLogger("errmine")
EVERYONE, UNLABELLED, REST, NATIVE = "all", "unlabelled", "rest", "English"
Values = tuple[str, ...]
_NOT_SHARED_WITH_NATIVES = ("l1", "family")


class Cell(NamedTuple):
    """All that decides a document's group. Groups can be named only once the whole corpus has been seen."""

    values: Values  # in the columns that documents are grouped by; empty strings for missing ones
    is_native: bool = False  # only where natives are the comparison
    folder: str = ""  # only where it may have to stand in for a language


class Comparison(NamedTuple):
    name: str  # "rest", or a group's name
    groups: frozenset[str]  # against the rest, the group itself is among these, and is then left out


@dataclass
class Grouping:
    columns: tuple[str, ...]  # empty if the corpus is one group
    names: dict[Cell, str]
    families: dict[str, str]  # by group, in the order that groups are shown
    comparisons: dict[str, Comparison]  # a group that is compared with nobody is absent


def cell_of(document: Document, design: Design, languages: Languages) -> Cell:
    values = tuple(labels.value(document, column, languages) for column in design.group_columns)
    folder = labels.outer_folder(document) if design.is_by_language and not document.l1 else ""
    return Cell(values, design.against == "native" and document.l1 == NATIVE, folder)


def grouping(cells: Collection[Cell], design: Design, languages: Languages) -> Grouping:
    by, values = design.group_columns, {cell: cell.values for cell in cells}
    if design.is_by_language and not any(cell.values[0] for cell in cells):
        by = ("folder",) if any(cell.folder for cell in cells) else ()
        values = {cell: (cell.folder if by else EVERYONE,) for cell in cells}
    natives = [cell for cell in cells if cell.is_native]
    labelled = {values[cell] for cell in cells if all(values[cell]) and not cell.is_native}
    if not (labelled or natives):
        raise ErrmineError(f"no document has a value for both `{'` and `'.join(by)}`")

    names = {cell: _name(values[cell]) if values[cell] in labelled else UNLABELLED for cell in cells}
    if natives:
        shared = _shared_with_natives(by, [cell.values for cell in natives], labelled)
        names |= {cell: _native_name(cell.values, shared) for cell in natives}
        references = {_name(group): _native_name(group, shared) for group in labelled}
        comparisons = _one_to_one(references, {names[cell] for cell in natives})
    elif design.against == REST:
        everyone = frozenset(map(_name, labelled))
        comparisons = dict.fromkeys(everyone if len(everyone) > 1 else (), Comparison(REST, everyone))
    else:
        references = _named_references(design.against, by, labelled, languages)
        comparisons = _one_to_one(references, set(map(_name, labelled)))
    if UNLABELLED in names.values():
        missing = "` or `".join(by)
        log.warning("some documents have no `%s`: they are shown as unlabelled, and compared with no group", missing)
    return Grouping(by, names, _families(names, values, by, languages), comparisons)


def _name(values: Iterable[str]) -> str:
    return " / ".join(values)


def _shared_with_natives(by: Sequence[str], natives: list[Values], learners: set[Values]) -> list[int]:
    """The columns, such as a prompt, in which natives have values that learners have too."""
    return [
        at
        for at, column in enumerate(by)
        if columns.resolve(column) not in _NOT_SHARED_WITH_NATIVES
        and {values[at] for values in natives} & {values[at] for values in learners}
    ]


def _native_name(values: Values, shared: list[int]) -> str:
    return _name([NATIVE, *(values[at] or UNLABELLED for at in shared)])


def _named_references(against: str, by: Sequence[str], groups: set[Values], languages: Languages) -> dict[str, str]:
    """Each group's reference. Naming a value of one column compares groups that agree in the other columns."""
    for at, column in enumerate(by):
        for value in sorted({values[at] for values in groups}):
            if labels.is_match(against, value, column, languages):
                return {_name(values): _name((*values[:at], value, *values[at + 1 :])) for values in groups}
    names = sorted(map(_name, groups), key=_natural_order)
    wanted = labels.comparable(_name(re.split(r"\s*[/,]\s*", against)))
    if reference := next((name for name in names if labels.comparable(name) == wanted), None):
        return dict.fromkeys(names, reference)
    if against == "native":
        raise ErrmineError("there are no native writers to compare with: no document's `l1` is English")
    raise ErrmineError(f"there is no {against!r} group to compare with, only {labels.short_list(names, 30)}")


def _one_to_one(references: dict[str, str], present: set[str]) -> dict[str, Comparison]:
    if lacking := sorted(group for group, reference in references.items() if reference not in present):
        log.warning("these groups have no counterpart, and are compared with nobody: %s", labels.short_list(lacking))
    return {
        group: Comparison(reference, frozenset([reference]))
        for group, reference in references.items()
        if reference in present and reference != group
    }


def _families(
    names: dict[Cell, str], values: dict[Cell, Values], by: Sequence[str], languages: Languages
) -> dict[str, str]:
    """The heading that each group stands under: a language's family, or the first of two columns' value."""
    is_language = [columns.resolve(column) for column in by] == ["l1"]
    members = defaultdict[str, set[str]](set)
    for cell, name in names.items():
        first = UNLABELLED if name == UNLABELLED else NATIVE if cell.is_native else values[cell][0]
        members[languages.family(first) if is_language else first].add(name)
    headings = sorted(members, key=lambda heading: (heading == UNLABELLED, _natural_order(heading)))
    return {name: heading for heading in headings for name in sorted(members[heading], key=_natural_order)}


def _natural_order(name: str) -> tuple[list[str | int], str]:
    """Week 2 comes before week 10."""
    parts = re.split(r"(\d{1,9})", name.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], name
