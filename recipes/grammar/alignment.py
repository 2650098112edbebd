"""Name the repair that turns the words written into the words meant, in the terms of detect/grammar/steps.py."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from rapidfuzz.distance import Prefix

from errmine.detect.grammar.steps import CONTINUED, SEPARATOR, UNKNOWN, changed_word
from errmine.detect.inflections import FORMS

AUXILIARIES = {"am", "is", "are", "was", "were", "be", "been", "being"}
LONGEST_EDIT = 8  # tokens on either side; a longer one is a rewording, which no repair names
SHORTEST_SHARED_STEM = 4
# A word costs 1 to insert or delete. It is cheaper to pair it with another form of itself than with a stranger.
RELATED_COST, UNRELATED_COST, WORD_FOR_MARK_COST = 0.6, 1.3, 1.9


def repairs(written: Sequence[str], meant: Sequence[str], tags: Sequence[str]) -> dict[int, str]:
    """The repair at each offset in `written` that has one. An insertion at the very end is at `len(written)`."""
    if max(len(written), len(meant)) > LONGEST_EDIT:
        return {}
    lower_written, lower_meant = ([word.lower() for word in words] for words in (written, meant))
    if lower_written != lower_meant and sorted(lower_written) == sorted(lower_meant):
        return _swap(lower_written, lower_meant)
    for joiner in ("", "-"):
        if len(written) == 2 and [joiner.join(lower_written)] == lower_meant:
            return {0: f"join {joiner}".strip(), 1: CONTINUED}
    return _grouped(_cheapest_steps(written, meant, tags))


def _swap(written: list[str], meant: list[str]) -> dict[int, str]:
    moved = [at for at, (one, other) in enumerate(zip(written, meant, strict=True)) if one != other]
    first, stop = moved[0], moved[-1] + 1
    for middle in range(first + 1, stop):
        if written[middle:stop] + written[first:middle] == meant[first:stop]:
            return dict.fromkeys(range(first, stop), CONTINUED) | {first: f"swap {middle - first} {stop - middle}"}
    return {first: UNKNOWN}


def _cheapest_steps(written: Sequence[str], meant: Sequence[str], tags: Sequence[str]) -> tuple[str, ...]:
    @cache
    def best(used: int, made: int) -> tuple[float, tuple[str, ...]]:
        """The cost and the steps for what is left, once `used` words have been turned into `made`."""
        options = []
        if used < len(written) and made < len(meant):
            step = _replacement(written[used], meant[made], tags[used])
            options.append((_cost(step, written[used], meant[made]), step, used + 1, made + 1))
        if used < len(written):
            options.append((1, "delete", used + 1, made))
        if made < len(meant):
            options.append((1, f"insert {meant[made].lower()}", used, made + 1))
        routes = [(cost + best(*after)[0], (step, *best(*after)[1])) for cost, step, *after in options]
        return min(routes, key=lambda route: route[0], default=(0, ()))

    return best(0, 0)[1]


def _cost(step: str, written: str, meant: str) -> float:
    if step == "keep" or step.startswith("case"):
        return 0
    if not step.startswith("replace") or {written.lower(), meant.lower()} <= AUXILIARIES:
        return RELATED_COST
    return UNRELATED_COST if written[0].isalnum() == meant[0].isalnum() else WORD_FOR_MARK_COST


def _grouped(steps: Sequence[str]) -> dict[int, str]:
    """Make one repair of each run of changes. Words that are kept, or only change case, part the runs."""
    found, at = dict[int, str](), 0
    for is_kept, run in groupby(steps, lambda step: step == "keep" or step.startswith("case")):
        run_steps = list(run)
        width = sum(not step.startswith("insert") for step in run_steps)
        if is_kept:
            found = {at + n: step for n, step in enumerate(run_steps) if step != "keep"} | found
        else:
            found |= dict.fromkeys(range(at, at + width), CONTINUED) | {at: SEPARATOR.join(_merged(run_steps))}
        at += width
    return found


def _merged(steps: Sequence[str]) -> list[str]:
    """Join an insertion to the insertion or replacement beside it: `replace a`, `insert few` is `replace a few`."""
    merged = [steps[0]]
    for step in steps[1:]:
        (last_action, _, last_words), (action, _, words) = merged[-1].partition(" "), step.partition(" ")
        actions = {last_action, action}
        if actions in ({"insert"}, {"insert", "replace"}):
            merged[-1] = f"{'replace' if 'replace' in actions else 'insert'} {last_words} {words}"
        else:
            merged.append(step)
    return merged


def _replacement(written: str, meant: str, tag: str) -> str:
    if written == meant:
        return "keep"
    if written.lower() == meant.lower():
        return "case upper" if meant[0].isupper() else "case lower"
    written, meant = written.lower(), meant.lower()
    kinds = ["noun", "verb", "adjective"] if tag.startswith("N") else ["verb", "noun", "adjective"]
    for form in (form for kind in kinds for form in FORMS[kind]):
        if written not in AUXILIARIES and changed_word(written, f"inflect {form}") == meant:
            return f"inflect {form}"
    stem = Prefix.similarity(written, meant)
    if stem >= SHORTEST_SHARED_STEM and meant.replace("'", "").isalpha():
        return f"suffix {written[stem:]}>{meant[stem:]}"
    return f"replace {meant}"
