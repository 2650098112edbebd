"""The profile page. It carries the profile as data, which its own scripts lay out."""

from collections import Counter
from collections.abc import Iterator

from errmine import lexicons
from errmine.profiles.profile import Profile
from errmine.profiles.rows import SIGNIFICANT, SMALL_GROUP
from errmine.profiles.types import Type
from errmine.render import profile_terms
from errmine.render.html import page
from errmine.render.plain import visible
from errmine.render.profile_data import packed
from errmine.render.provenance import Provenance
from errmine.render.review_rows import earlier_rows
from errmine.taxonomy import CODES, label

_MAX_ROWS = 60_000  # beyond this, the types that fewest writers have are left to the CSV
_LEAST_WRITERS_TO_TRY = (1, 2, 3, 5, 10, 20)
_LEVELS_ALWAYS_SHOWN = ("code", "rollup", "letters")


def report(profile: Profile, provenance: Provenance) -> Iterator[str]:
    """The page, in pieces."""
    types, least_writers = _shown_types(profile)
    codes = [*CODES, *(kind.code for kind in types if kind.level == "code")]  # the user's own codes too
    data = {
        "per": profile.design.per,
        "errorUnit": profile_terms.error_unit(profile),
        "significant": SIGNIFICANT,
        "smallGroup": SMALL_GROUP,
        "writers": len({entry.writer for entry in profile.tally.entries}),
        "control": visible(" and ".join(profile.design.control_columns)),
        "comparison": visible(profile_terms.comparison(profile)),
        "source": visible(f"{provenance.corpus()} {provenance.method()}"),
        "codeNames": {code: label(code) for code in codes},
        "earlier": earlier_rows(provenance.review),
    }
    return page(
        "profile.html",
        data=data | packed(profile, types),
        profile=profile,
        provenance=provenance,
        size=profile_terms.size(profile),
        least_writers=least_writers,
        accuracy=lexicons.rows("grammar/accuracy.tsv"),
    )


def _shown_types(profile: Profile) -> tuple[list[Type], int]:
    """The types that the page has room for, and how many writers a word or a word-class pair needs to be one."""
    writers, rows = Counter[Type](), Counter[Type]()
    for row in profile.rows:
        writers[row.type] += row.writers
        rows[row.type] += 1
    for least in _LEAST_WRITERS_TO_TRY:
        shown = [kind for kind, count in writers.items() if count >= least or kind.level in _LEVELS_ALWAYS_SHOWN]
        if sum(rows[kind] for kind in shown) <= _MAX_ROWS:
            break
    return shown, least
