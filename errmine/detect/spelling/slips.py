"""Name a misspelling's slips, by Koppel's types: what was done to the intended word to give the written one."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import OSA, Postfix, Prefix

MAX_SLIPS = 3  # past this the writer had another word in mind, and the letters say nothing
_MAX_LETTERS = 60
_MARGIN = 2  # of shared letters around a difference, in which a doubling can be seen
_COST, _COST_OF_DOUBLING = 10, 7  # doubling is cheapest, because it is the likeliest explanation


class Slip(NamedTuple):
    """One thing wrong with a word: its code, and the letters concerned."""

    code: str
    detail: str | None = None


class _Step(NamedTuple):
    """One move in an alignment: how many letters of each word it uses, its cost, and its slip if it is one."""

    written: int
    intended: int
    cost: int
    slip: Slip | None


def slips(written: str, intended: str) -> list[Slip]:
    """The slips in a misspelling, from left to right. A detail with two parts reads intended>written.

    >>> slips("dissapear", "disappear")
    [Slip(code='spelling.doubled', detail='s'), Slip(code='spelling.undoubled', detail='p')]
    """
    written, intended = written.replace("’", "'"), intended.replace("’", "'")
    if written == intended:
        return []
    if written.lower() == intended.lower():
        return [Slip("spelling.capitalization")]
    found = []
    spaces_lost = len(intended.split()) - len(written.split())
    if spaces_lost:
        found.append(Slip("spelling.conflation" if spaces_lost > 0 else "spelling.split"))
    bare_written, bare_intended = ("".join(filter(str.isalnum, word.lower())) for word in (written, intended))
    misplaced = bare_written == bare_intended and written.find("'") != intended.find("'")
    if written.count("'") != intended.count("'") or (misplaced and not spaces_lost):
        found.append(Slip("spelling.apostrophe"))
    if max(len(bare_written), len(bare_intended)) > _MAX_LETTERS:
        return [Slip("spelling.other")]
    letters = _align(*_differing_parts(bare_written, bare_intended))
    if len(letters) > MAX_SLIPS:
        return [Slip("spelling.other")]
    return list(dict.fromkeys(found + letters)) or [Slip("spelling.other")]


def _differing_parts(written: str, intended: str) -> tuple[str, str]:
    """The two words without the letters that both begin and end with, apart from a margin."""
    opening = max(Prefix.similarity(written, intended) - _MARGIN, 0)
    closing = max(Postfix.similarity(written[opening:], intended[opening:]) - _MARGIN, 0)
    return written[opening : len(written) - closing], intended[opening : len(intended) - closing]


def _align(written: str, intended: str) -> list[Slip]:
    """The cheapest series of slips that turns one word into the other.

    This is a shortest path. `best[i, j]` holds the cost and the slips that account for `i` written and `j` intended
    letters. No path is followed past the cost of the ordinary edit distance, which is always enough.
    """
    most_cost = _COST * OSA.distance(written, intended)
    best: dict[tuple[int, int], tuple[int, tuple[Slip, ...]]] = {(0, 0): (0, ())}
    for i, j in product(range(len(written) + 1), range(len(intended) + 1)):
        if (i, j) not in best:
            continue
        cost, path = best[i, j]
        for step in _steps(written[i : i + 2], intended[j : j + 2]):
            reached, total = (i + step.written, j + step.intended), cost + step.cost
            if total <= most_cost and (reached not in best or total < best[reached][0]):
                best[reached] = (total, (*path, step.slip) if step.slip else path)
    _, cheapest = best[len(written), len(intended)]
    return list(cheapest)


@lru_cache(20_000)
def _steps(written: str, intended: str) -> list[_Step]:
    """The moves that are possible, given the next two letters of each word."""
    wrote, meant = written[:1], intended[:1]
    steps = []
    if wrote and wrote == meant:
        steps.append(_Step(1, 1, 0, None))
        if written == 2 * meant:
            steps.append(_Step(2, 1, _COST_OF_DOUBLING, Slip("spelling.doubled", meant)))
        if intended == 2 * wrote:
            steps.append(_Step(1, 2, _COST_OF_DOUBLING, Slip("spelling.undoubled", meant)))
    elif wrote and meant:
        steps.append(_Step(1, 1, _COST, Slip("spelling.substitution", f"{meant}>{wrote}")))
        if written == intended[::-1]:
            steps.append(_Step(2, 2, _COST, Slip("spelling.inversion", f"{intended}>{written}")))
    if wrote:
        steps.append(_Step(1, 0, _COST, Slip("spelling.insertion", wrote)))
    if meant:
        steps.append(_Step(0, 1, _COST, Slip("spelling.omission", meant)))
    return steps
