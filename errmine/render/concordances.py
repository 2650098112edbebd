"""A search's hits: lined up on the match for a reader, as JSON Lines, or as a review sheet."""

import json
import re
from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len, set_cell_size

from errmine.profiles.hits import RESERVED, Concordance, Hit
from errmine.records import Failure
from errmine.render import csv
from errmine.render.plain import counted, visible
from errmine.render.terminal import Terminal, bar

_COMMONEST = 10
_NARROWEST_SIDE = 28
_SPACE = re.compile(r"\s+")


def as_jsonl(concordance: Concordance) -> Iterator[str]:
    return (json.dumps(_record(item)) + "\n" for item in concordance)


def as_csv(concordance: Concordance) -> Iterator[str]:
    return csv.labelled_table([*RESERVED, "l1", "author"], map(_record, concordance))


def _record(item: Hit | Failure) -> dict[str, Any]:
    return {"id": item.id, "error": item.error} if isinstance(item, Failure) else item._asdict()


def as_text(concordance: Concordance, terminal: Terminal) -> Iterator[str]:
    failures, shown, side, last_place = [], 0, 0, None
    for item in concordance:
        if isinstance(item, Failure):
            failures.append(item)
        elif last_place != (
            place := (item.id, item.start, item.end, item.left, item.suggestion)
        ):  # two slips share a line
            source = visible(f"{item.id} ({item.l1})" if item.l1 else item.id)
            side = side or max((terminal.width - cell_len(source) - 2) // 2, _NARROWEST_SIDE)
            yield f"{keyword_in_context(item, side, terminal)}  {terminal.paint(source, 'dim')}\n"
            shown, last_place = shown + 1, place
    if not (concordance.by_language or failures):
        return
    if shown:
        yield "[as written] {correction}\n\n" if concordance.query.is_for_findings else "\n"
        yield from _frequencies(concordance, terminal)
    for failure in failures:
        yield terminal.paint(f"Not read: {failure.id}: {failure.error}", "red") + "\n"
    total = concordance.total
    hits = counted(total.hits, "hit") if shown >= total.hits else f"{shown:,} shown of {counted(total.hits, 'hit')}"
    spread = f"{counted(total.documents, 'document')} by {counted(len(total.writers), 'writer')}"
    yield f"errmine search: {hits} in {spread}; {counted(total.words, 'word')} searched\n"


def keyword_in_context(hit: Hit, side: int, terminal: Terminal) -> str:
    """The match starts in the middle column. The context gives way to it, so that it is never cut."""
    left, match, right = (visible(_SPACE.sub(" ", part)) for part in (hit.left, hit.match, hit.right))
    marked, correction = f"[{match or '‸'}]", braced(hit.suggestion)
    before = set_cell_size(left[::-1], side)[::-1]
    after = set_cell_size(right, max(side - cell_len(marked + correction), 0))
    return before + terminal.paint(marked, "bold red") + terminal.paint(correction, "green") + after


def braced(suggestion: str | None) -> str:
    """A correction, as it follows its match."""
    return "" if suggestion is None else f"{{{visible(suggestion) or 'delete'}}}"


def _frequencies(concordance: Concordance, terminal: Terminal) -> Iterator[str]:
    if len(concordance.kinds) > 1:
        commonest = concordance.kinds.most_common(_COMMONEST)
        kinds = [(count, bar(count / commonest[0][1], 20), kind) for kind, count in commonest]
        yield terminal.table(f"Commonest, of {counted(len(concordance.kinds), 'kind')}", ["hits", "", ""], kinds)
    if len(concordance.by_language) > 1:
        ranked = sorted(concordance.by_language.items(), key=lambda item: -item[1].per_1000_words)
        highest = ranked[0][1].per_1000_words or 1
        rows = []
        for language, found in ranked:
            rate, name = found.per_1000_words, language or "unlabelled"
            rows.append((name, found.hits, len(found.writers), f"{rate:.2f}", bar(rate / highest, 20)))
        yield terminal.table("By native language", ["", "hits", "writers", "per 1,000 words", ""], rows)
