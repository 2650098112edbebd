"""Koppel's orthographic types: what was done to the intended word to give the written one."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

MAX_SLIPS = 3  # past this the writer had another word in mind, and the letters say nothing
_MAX_LETTERS, _MARGIN = 60, 2
_COST, _COST_OF_DOUBLING = 10, 7


class Slip(NamedTuple):
    code: str
    detail: str | None = None


def slips(written: str, intended: str) -> list[Slip]:
    """Type a misspelling, left to right. Details read intended>written.

    >>> slips("dissapear", "disappear")
    [Slip(code='spelling.doubled', detail='s'), Slip(code='spelling.undoubled', detail='p')]
    """
    written, intended = written.replace("’", "'"), intended.replace("’", "'")
    if written == intended:
        return []
    if written.lower() == intended.lower():
        return [Slip("spelling.capitalization")]
    found = []
    if gaps := len(intended.split()) - len(written.split()):
        found.append(Slip("spelling.conflation" if gaps > 0 else "spelling.split"))
    bare_written, bare_intended = ("".join(filter(str.isalnum, word.lower())) for word in (written, intended))
    misplaced = bare_written == bare_intended and written.find("'") != intended.find("'")
    if written.count("'") != intended.count("'") or (misplaced and not gaps):
        found.append(Slip("spelling.apostrophe"))
    if max(len(bare_written), len(bare_intended)) > _MAX_LETTERS:
        return [Slip("spelling.other")]
    letters = _align(*_differing_parts(bare_written, bare_intended))
    if len(letters) > MAX_SLIPS:
        return [Slip("spelling.other")]
    return list(dict.fromkeys(found + letters)) or [Slip("spelling.other")]


def _differing_parts(written: str, intended: str) -> tuple[str, str]:
    """Less the letters that both open and close with, but for a margin in which a doubling can be seen."""
    opening = max(Prefix.similarity(written, intended) - _MARGIN, 0)
    closing = max(Postfix.similarity(written[opening:], intended[opening:]) - _MARGIN, 0)
    return written[opening : len(written) - closing], intended[opening : len(intended) - closing]


def _align(written: str, intended: str) -> list[Slip]:
    """The cheapest run of slips, as a shortest path through (letters written, letters intended)."""
    best: dict[tuple[int, int], tuple[int, tuple[Slip, ...]]] = {(0, 0): (0, ())}
    band = 2 * MAX_SLIPS + abs(len(written) - len(intended))
    for i in range(len(written) + 1):
        for j in range(max(i - band, 0), min(i + band, len(intended)) + 1):
            cost, path = best[i, j]
            for wrote, meant, price, slip in _steps(written[i : i + 2], intended[j : j + 2]):
                known = best.get((i + wrote, j + meant))
                if known is None or cost + price < known[0]:
                    best[i + wrote, j + meant] = (cost + price, (*path, slip) if slip else path)
    return list(best[len(written), len(intended)][1])


def _steps(written: str, intended: str) -> Iterator[tuple[int, int, int, Slip | None]]:
    """Letters used of each word, cost, slip. Doubling is cheapest, because it is the likeliest explanation."""
    wrote, meant = written[:1], intended[:1]
    if wrote and wrote == meant:
        yield 1, 1, 0, None
        if written == 2 * meant:
            yield 2, 1, _COST_OF_DOUBLING, Slip("spelling.doubled", meant)
        if intended == 2 * wrote:
            yield 1, 2, _COST_OF_DOUBLING, Slip("spelling.undoubled", meant)
    elif wrote and meant:
        yield 1, 1, _COST, Slip("spelling.substitution", f"{meant}>{wrote}")
        if written == intended[::-1]:
            yield 2, 2, _COST, Slip("spelling.inversion", f"{intended}>{written}")
    if wrote:
        yield 1, 0, _COST, Slip("spelling.insertion", wrote)
    if meant:
        yield 0, 1, _COST, Slip("spelling.omission", meant)
