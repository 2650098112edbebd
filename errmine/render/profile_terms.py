"""The wording and units that a profile's text, page and figure share, so that the three agree."""

from typing import NamedTuple

from errmine.labels import short_list
from errmine.profiles.groups import REST
from errmine.profiles.profile import Profile
from errmine.profiles.rows import Group, Row
from errmine.render.plain import counted

_COLUMN_NAMES = {"l1": "native language", "family": "language family"}
_MOST_COUNTERPARTS_NAMED = 3


class Measure(NamedTuple):
    """A row in the unit that it was compared in: per 1,000 words, or per cent of errors."""

    value: float
    low: float
    high: float
    comparison: float | None


def measure(row: Row) -> Measure:
    """The row's value and interval, and its comparison's value, in the unit that they were compared in."""
    if row.per == "words":
        return Measure(row.per_1000_words, row.low, row.high, row.comparison_per_1000_words)
    value, low, high = (100 * (share or 0) for share in (row.share_of_errors, row.share_low, row.share_high))
    comparison = row.comparison_share_of_errors
    return Measure(value, low, high, None if comparison is None else 100 * comparison)


def error_unit(profile: Profile) -> str:
    """The unit of the error rows, for a heading."""
    return "per 1,000 words" if profile.design.per == "words" else "as % of all errors"


def _grouped_by(profile: Profile) -> str:
    """What the groups go by, in words. Empty if the corpus is one group."""
    return " and ".join(_COLUMN_NAMES.get(column, column) for column in profile.grouping.columns)


def size(profile: Profile) -> str:
    """How many documents, writers, words and groups the profile has, in words."""
    entries = profile.tally.entries
    documents, writers = counted(len(entries), "document"), counted(len({entry.writer for entry in entries}), "writer")
    words = counted(sum(group.words for group in profile.groups), "word")
    groups = f"{counted(len(profile.groups), 'group')} by {by}" if (by := _grouped_by(profile)) else "1 group"
    return f"{documents}, {writers} and {words}, in {groups}"


def reference(profile: Profile, group: str) -> str | None:
    """Whom a group was compared with: "the rest", another group, or None."""
    name = profile.compared_with.get(group)
    return "the rest" if name == REST and profile.design.against == REST else name


def comparison(profile: Profile) -> str:
    """Sentences that say whom the groups were compared with, how, and which groups were not compared."""
    references = {reference(profile, group) for group in profile.compared_with}
    if not references:
        return "Nothing was compared."
    uncompared = [group.name for group in profile.groups if group.name not in {*profile.compared_with, *references}]
    names = sorted(map(str, references))
    whom = names[0] if len(names) == 1 else f"their counterparts ({short_list(names, _MOST_COUNTERPARTS_NAMED)})"
    sentence = f"Groups are compared with {whom}"
    if profile.strata:
        controls = " and ".join(profile.design.control_columns)
        sentence += f", within each {controls} ({short_list(profile.strata)})"
    sentence += ", per word." if profile.design.per == "words" else ", on each error's share of all their errors."
    return f"{sentence} Not compared: {short_list(uncompared)}." if uncompared else sentence


def folded(profile: Profile) -> list[Group]:
    """The small groups that an overview hides at first. None are hidden if fewer than two groups would remain."""
    small = [group for group in profile.groups if group.is_small and group.name not in profile.compared_with.values()]
    return small if len(profile.groups) - len(small) >= 2 else []
