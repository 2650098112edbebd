"""For researchers: the profile as data, which the page's own script lays out."""

from collections import Counter
from collections.abc import Iterator

from errmine import lexicons
from errmine.profiles.profile import SIGNIFICANT, SMALL_GROUP, Profile, Row
from errmine.profiles.types import Type
from errmine.render.html import page
from errmine.settings import Settings

_MIN_WRITERS = 3  # a finer type with fewer in the whole corpus is left to the CSV
_ALWAYS_SHOWN = ("code", "rollup", "letters")


def report(profile: Profile, settings: Settings, gold: bool) -> Iterator[str]:
    writers = Counter[Type]()
    for row in profile.rows:
        writers[row.type] += row.writers
    least = min(_MIN_WRITERS, 1 + sum(group.writers for group in profile.groups) // 30)
    shown = [kind for kind, count in writers.items() if count >= least or kind.level in _ALWAYS_SHOWN]
    types, sentences = {kind: index for index, kind in enumerate(shown)}, dict[tuple[str, str], int]()

    def packed(row: Row) -> list[object]:
        figures = [
            row.per_1000_words,
            row.low,
            row.high,
            row.share_of_errors,
            row.comparison_per_1000_words,
            row.log_ratio,
            row.q,
        ]
        lines = [
            number
            for name, sentence, start, end in profile.examples(row)
            for number in (sentences.setdefault((name, sentence), len(sentences)), start, end)
        ]
        rounded = [None if figure is None else float(f"{figure:.4g}") for figure in figures]
        return [types[row.type], row.count, row.documents, row.writers, *rounded, lines]

    groups = [
        group._asdict()
        | {"small": group.is_small, "rows": [packed(r) for r in profile.rows_by_group[group.name] if r.type in types]}
        for group in profile.groups
    ]
    documents = {name: index for index, name in enumerate(dict.fromkeys(name for name, _ in sentences))}
    data = {
        "groups": groups,
        "types": [[*kind, kind.label, kind.is_error] for kind in types],
        "documents": list(documents),
        "sentences": [[documents[name], sentence] for name, sentence in sentences],
        "significant": SIGNIFICANT,
    }
    return page(
        "profile.html",
        data=data,
        profile=profile,
        settings=settings,
        gold=gold,
        small=SMALL_GROUP,
        least=least,
        accuracy=lexicons.rows("grammar/accuracy.tsv"),
    )
