"""Build a profile: count a corpus, sort it into groups, compare them, and lay the figures out in rows."""

import logging
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from errmine import labels
from errmine.languages import Languages
from errmine.profiles.design import Design
from errmine.profiles.groups import Grouping, make_groups
from errmine.profiles.precision import ALL_ERRORS, precisions
from errmine.profiles.profile import Profile
from errmine.profiles.rows import Group, Row, RowMaker
from errmine.profiles.statistics import q_values
from errmine.profiles.strata import make_strata
from errmine.profiles.tally import Entry, count_corpus
from errmine.profiles.types import Type
from errmine.profiles.writers import Compared, WriterCounts
from errmine.records import Analysis, ErrmineError, Failure
from errmine.review.verdicts import Review

log = logging.getLogger("errmine")


def build(
    results: Iterable[Analysis | Failure], design: Design, languages: Languages, review: Review, with_examples: bool
) -> Profile:
    """The profile of these analyses, without the findings that the review calls wrong."""
    tally = count_corpus(review.apply(results), design, languages, with_examples)
    if not tally.entries:
        raise ErrmineError("there are no documents to profile")
    precision = precisions(review.judged)
    # A code whose every finding was dismissed still needs its rows, to show its precision.
    tally.add_types([Type("code", judged.code) for judged in precision if judged.code != ALL_ERRORS])

    grouping = make_groups({entry.cell for entry in tally.entries}, design, languages)
    groups = _sized_groups(tally.entries, grouping)
    strata = make_strata(design.control_columns, [entry.controls for entry in tally.entries])
    group_of_entry = [grouping.names[entry.cell] for entry in tally.entries]
    counts = WriterCounts(tally, group_of_entry, strata.of_documents, design.per)

    compared = _compare_groups(counts, grouping, design)
    compared_with = {name: grouping.comparisons[name].name for name in compared}
    rows = _rows(groups, counts, compared, compared_with, RowMaker(tally.types, design.per, precision))
    return Profile(design, groups, rows, compared_with, strata.names, precision, tally, grouping, counts)


def _sized_groups(entries: list[Entry], grouping: Grouping) -> list[Group]:
    """Each group with its size, in the order in which groups are shown."""
    entries_of = defaultdict[str, list[Entry]](list)
    for entry in entries:
        entries_of[grouping.names[entry.cell]].append(entry)
    return [
        Group(
            name=name,
            family=family,
            documents=len(entries_of[name]),
            writers=len({entry.writer for entry in entries_of[name]}),
            words=sum(entry.words for entry in entries_of[name]),
            errors=sum(entry.errors for entry in entries_of[name]),
        )
        for name, family in grouping.families.items()
    ]


def _compare_groups(counts: WriterCounts, grouping: Grouping, design: Design) -> dict[str, Compared]:
    """Each group against its comparison. A group that shares no stratum with it is left out, with a warning."""
    compared, isolated = {}, []
    for name, comparison in sorted(grouping.comparisons.items()):
        if result := counts.compare(name, comparison.groups):
            compared[name] = result
        else:
            isolated.append(name)
    if isolated and design.control_columns:
        controls = "` and `".join(design.control_columns)
        log.warning("these groups share no `%s` with their comparison: %s", controls, labels.short_list(isolated))
    return compared


def _rows(
    groups: list[Group],
    counts: WriterCounts,
    compared: dict[str, Compared],
    compared_with: dict[str, str],
    maker: RowMaker,
) -> list[Row]:
    """Every group's rows. The false discovery rate is taken over the tests of all groups together."""
    not_compared = Compared.nothing(len(counts.levels))
    comparisons = [compared.get(group.name, not_compared) for group in groups]
    p_by_group = np.array([comparison.p for comparison in comparisons])
    q_by_group = q_values(p_by_group, counts.levels)

    rows: list[Row] = []
    for group, comparison, q in zip(groups, comparisons, q_by_group, strict=True):
        rows += maker.rows(group, counts.totals(group.name), comparison, q, compared_with.get(group.name))
    return rows
