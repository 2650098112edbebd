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

_COMMONEST = 10  # rows in the table of the commonest hits
_NARROWEST_SIDE = 28  # columns on each side of the middle
_BAR_WIDTH = 20
_SPACE = re.compile(r"\s+")


def as_jsonl(concordance: Concordance) -> Iterator[str]:
    """A line for each hit."""
    return (json.dumps(_record(item)) + "\n" for item in concordance)


def as_csv(concordance: Concordance) -> Iterator[str]:
    """A row for each hit, with an empty `verdict` to fill in."""
    return csv.labelled_table([*RESERVED, "l1", "author"], map(_record, concordance))


def as_text(concordance: Concordance, terminal: Terminal) -> Iterator[str]:
    """A line for each hit, and then the totals."""
    failures = []
    lines_shown, side_width, last_place = 0, 0, None
    for item in concordance:
        if isinstance(item, Failure):
            failures.append(item)
            continue
        place = item.id, item.start, item.end, item.left, item.suggestion
        if place == last_place:  # the second slip in a word shares the first one's line
            continue
        source = visible(f"{item.id} ({item.l1})" if item.l1 else item.id)
        if not side_width:  # the first line sets the layout, so that lines can be shown as they are found
            side_width = max((terminal.width - cell_len(f"  {source}")) // 2, _NARROWEST_SIDE)
        yield f"{_keyword_in_context(item, side_width, terminal)}  {terminal.paint(source, 'dim')}\n"
        lines_shown, last_place = lines_shown + 1, place
    if concordance.by_language or failures:
        yield from _summary(concordance, lines_shown, failures, terminal)


def marked_match(match: str, suggestion: str | None, right: str) -> tuple[str, str]:
    """A match and its correction as they are shown: `[frend]` and `{friend}`. `right` is the text that follows."""
    correction = "" if suggestion is None else f"{{{visible(suggestion) or 'delete'}}}"
    would_run_into_a_word = not match and right[:1].isalnum()
    return f"[{match or '‸'}]", f"{correction} " if would_run_into_a_word else correction


def _record(item: Hit | Failure) -> dict[str, Any]:
    return {"id": item.id, "error": item.error} if isinstance(item, Failure) else item._asdict()


def _keyword_in_context(hit: Hit, side_width: int, terminal: Terminal) -> str:
    """A hit as one line, with its match starting in the middle. The context is cut to fit, but never the match."""
    left, match, right = (visible(_SPACE.sub(" ", part)) for part in (hit.left, hit.match, hit.right))
    marked, correction = marked_match(match, hit.suggestion, right)
    before = set_cell_size(left[::-1], side_width)[::-1]  # reversed, so that it is cut or padded at its start
    after = set_cell_size(right, max(side_width - cell_len(marked + correction), 0))
    return before + terminal.paint(marked, "bold red") + terminal.paint(correction, "green") + after


def _summary(concordance: Concordance, shown: int, failures: list[Failure], terminal: Terminal) -> Iterator[str]:
    if shown:
        yield "[as written] {correction}\n\n" if concordance.query.is_for_findings else "\n"
        if len(concordance.kinds) > 1:
            yield _commonest_table(concordance, terminal)
        if len(concordance.by_language) > 1:
            yield _language_table(concordance, terminal)
    yield from terminal.not_read(failures)
    total = concordance.total
    hits = counted(total.hits, "hit") if shown >= total.hits else f"{shown:,} shown of {counted(total.hits, 'hit')}"
    spread = f"{counted(total.documents, 'document')} by {counted(len(total.writers), 'writer')}"
    yield f"errmine search: {hits} in {spread}; {counted(total.words, 'word')} searched\n"


def _commonest_table(concordance: Concordance, terminal: Terminal) -> str:
    commonest = concordance.kinds.most_common(_COMMONEST)
    _, most = commonest[0]
    rows = [(count, bar(count / most, _BAR_WIDTH), kind) for kind, count in commonest]
    return terminal.table(f"Commonest, of {counted(len(concordance.kinds), 'kind')}", ["hits", "", ""], rows)


def _language_table(concordance: Concordance, terminal: Terminal) -> str:
    highest_first = sorted(concordance.by_language.items(), key=lambda item: -item[1].per_1000_words)
    highest_rate = max(frequency.per_1000_words for frequency in concordance.by_language.values()) or 1
    rows = []
    for language, frequency in highest_first:
        rate = frequency.per_1000_words
        counts = frequency.hits, len(frequency.writers)
        rows.append((language or "unlabelled", *counts, f"{rate:.2f}", bar(rate / highest_rate, _BAR_WIDTH)))
    return terminal.table("By native language", ["", "hits", "writers", "per 1,000 words", ""], rows)
