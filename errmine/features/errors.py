"""Features of a text's errors, and of the repairs that the grammar network considered."""

from collections.abc import Callable, Iterator

from errmine.features.occurrences import Occurrences
from errmine.features.view import Column, View, keys_of
from errmine.hashing import chain
from errmine.records import Finding
from errmine.taxonomy import rollups

Namer = Callable[[View, int, Finding], list[str]]  # the features that a finding on a word counts toward


def errors(view: View, namer: Namer) -> Iterator[Occurrences]:
    found = [(at, name) for at, finding in view.findings for name in namer(view, at, finding)]
    names = [name for _, name in found]
    yield Occurrences(keys_of(names), (at for at, _ in found), names)


def misspellings(view: View) -> Iterator[Occurrences]:
    places = list(dict.fromkeys(at for at, finding in view.findings if finding.code.startswith("spelling.")))
    yield Occurrences(view.columns["text"][places], places, (view.words[at].text for at in places))


def doubts(view: View, beside: Column | None = None) -> Iterator[Occurrences]:
    """The repairs that the network gives any chance, alone or paired with their word's text or tag.

    Most are too unlikely to be called errors, but in sum they tell languages apart.
    """
    keys, places = view.doubts
    repairs = (repair for _, repair, tenths in view.analysis.doubts for _ in range(tenths))
    if beside is None:
        yield Occurrences(keys, places, repairs)
        return
    names = (f"{repair} at {view.phrase(at, 1, beside)}" for repair, at in zip(repairs, places, strict=True))
    yield Occurrences(chain(keys, view.columns[beside][places]), places, names)


def exact_type(finding: Finding) -> str:
    """The narrowest feature that a finding counts toward, such as `spelling.doubled l`."""
    return f"{_action(finding) if is_grammar(finding) else finding.code} {finding.detail}"


def is_grammar(finding: Finding) -> bool:
    return finding.code.startswith("grammar.")


def koppel_type(view: View, at: int, finding: Finding) -> list[str]:
    """Koppel's experiments leave the syntax errors out."""
    return [exact_type(finding)] if _is_orthographic(finding) else []


def rare_pair(view: View, at: int, finding: Finding) -> list[str]:
    return [str(finding.detail)] if finding.code == "style.rare-pos" else []


def slip(view: View, at: int, finding: Finding) -> list[str]:
    if not _is_orthographic(finding):
        return []
    return [finding.code, exact_type(finding), *rollups(finding.code, finding.detail), *finding.transfer]


def changed_letters(view: View, at: int, finding: Finding) -> list[str]:
    """The runs of letters that a misspelling has and the right word lacks (+), and the reverse (-)."""
    if not finding.code.startswith("spelling.") or not finding.suggestion:
        return []
    written, meant = _letter_runs(finding.original), _letter_runs(finding.suggestion)
    return [f"+{run}" for run in sorted(written - meant)] + [f"-{run}" for run in sorted(meant - written)]


def grammar_error(view: View, at: int, finding: Finding) -> list[str]:
    if not is_grammar(finding):
        return []
    action, here, before = _action(finding), view.words[at], view.words[at - 1]
    contexts = [f"on {here.skeleton}", f"after {before.skeleton}", f"tag {here.tag}"]
    return [action, exact_type(finding), *(f"{action} {context}" for context in contexts)]


def _letter_runs(word: str) -> set[str]:
    padded = f"_{word.lower()}_"
    return {padded[at : at + size] for size in (2, 3, 4) for at in range(len(padded) - size + 1)}


def _is_orthographic(finding: Finding) -> bool:
    return not is_grammar(finding) and finding.code != "style.rare-pos"


def _action(finding: Finding) -> str:
    if not finding.original:
        return f"{finding.code} missing"
    return f"{finding.code} {'extra' if finding.suggestion == '' else 'wrong'}"
