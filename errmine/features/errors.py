"""Features of a text's errors, and of the repairs that the grammar network considered."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from errmine.features.occurrences import Occurrences
from errmine.features.view import Column, View
from errmine.hashing import chain
from errmine.records import Finding
from errmine.taxonomy import rollups

_RARE_PAIR = "style.rare-pos"
_LETTER_RUN_SIZES = (2, 3, 4)


def misspellings(view: View) -> Iterator[Occurrences]:
    """Each misspelt word as it was written, once however many slips it has."""
    places = list(dict.fromkeys(at for at, finding in view.findings if _is_misspelling(finding)))
    yield Occurrences.of_names([view.words[at].text for at in places], places)


def koppel_errors(view: View) -> Iterator[Occurrences]:
    """The exact type of each orthographic error. Koppel's experiments leave the syntax errors out."""
    yield _of_findings(view, _is_orthographic, lambda _, finding: [exact_type(finding)])


def rare_pairs(view: View) -> Iterator[Occurrences]:
    """Pairs of parts of speech that are rare in standard English."""
    yield _of_findings(view, lambda finding: finding.code == _RARE_PAIR, lambda _, finding: [str(finding.detail)])


def slips(view: View) -> Iterator[Occurrences]:
    """Each orthographic error's code, exact type, broader classes and transfer patterns."""

    def names(_: int, finding: Finding) -> list[str]:
        return [finding.code, exact_type(finding), *rollups(finding.code, finding.detail), *finding.transfer]

    yield _of_findings(view, _is_orthographic, names)


def misspelt_letters(view: View) -> Iterator[Occurrences]:
    """The runs of letters that a misspelling has and the right word lacks (`+nf`), and the reverse (`-mf`)."""

    def names(_: int, finding: Finding) -> list[str]:
        return list(_changed_runs(finding.original, finding.suggestion)) if finding.suggestion else []

    yield _of_findings(view, _is_misspelling, names)


def grammar_errors(view: View) -> Iterator[Occurrences]:
    """Each grammar error: alone, with its detail, with its word, with the word before, and with its word's tag."""

    def names(at: int, finding: Finding) -> list[str]:
        action = _code_and_action(finding)
        word, previous = view.words[at], view.words[at - 1]
        return [
            action,
            exact_type(finding),
            f"{action} on {word.skeleton}",
            f"{action} after {previous.skeleton}",
            f"{action} tag {word.tag}",
        ]

    yield _of_findings(view, is_grammar, names)


def doubts(view: View, beside: Column | None = None) -> Iterator[Occurrences]:
    """The repairs that the network gives any chance, alone or `beside` their word's text or tag.

    Most are too unlikely to be called errors, but in sum they tell languages apart.
    """
    keys, places, sources = view.doubts

    def name(at: int) -> str:
        _, repair, _ = view.analysis.doubts[sources[at]]
        return f"{repair} at {view.phrase(places[at], 1, beside)}" if beside else repair

    yield Occurrences(chain(keys, view.columns[beside][places]) if beside else keys, places, name)


def exact_type(finding: Finding) -> str:
    """The narrowest feature that a finding counts toward, such as `spelling.doubled l`."""
    kind = _code_and_action(finding) if is_grammar(finding) else finding.code
    return f"{kind} {finding.detail}"


def is_grammar(finding: Finding) -> bool:
    """Whether a finding is a grammar error."""
    return finding.code.startswith("grammar.")


def _of_findings(
    view: View, is_wanted: Callable[[Finding], bool], names_of: Callable[[int, Finding], list[str]]
) -> Occurrences:
    """The features of the wanted findings. `names_of` takes a finding's word and the finding."""
    names: list[str] = []
    places: list[int] = []
    for at, finding in view.findings:
        if is_wanted(finding):
            found = names_of(at, finding)
            names += found
            places += [at] * len(found)
    return Occurrences.of_names(names, places)


def _is_misspelling(finding: Finding) -> bool:
    return finding.code.startswith("spelling.")


def _is_orthographic(finding: Finding) -> bool:
    return not is_grammar(finding) and finding.code != _RARE_PAIR


def _code_and_action(finding: Finding) -> str:
    """The code, and whether something is missing, extra or wrong."""
    if not finding.original:
        return f"{finding.code} missing"
    return f"{finding.code} extra" if finding.suggestion == "" else f"{finding.code} wrong"


@lru_cache(20_000)
def _changed_runs(written: str, meant: str) -> tuple[str, ...]:
    written_runs, meant_runs = _letter_runs(written), _letter_runs(meant)
    added = [f"+{run}" for run in sorted(written_runs - meant_runs)]
    lost = [f"-{run}" for run in sorted(meant_runs - written_runs)]
    return (*added, *lost)


def _letter_runs(word: str) -> set[str]:
    padded = f"_{word.lower()}_"
    return {padded[at : at + size] for size in _LETTER_RUN_SIZES for at in range(len(padded) - size + 1)}
