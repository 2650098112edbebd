"""What each kind of text brings: short terms of equal length, scored on the dev writers.

Half of each term is FCE and Write & Improve. The other half is the kind of text that the row names.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from benchmarks.harness import print_table
from errmine.detect.grammar.calibration import Calibration
from recipes import corpora
from recipes.grammar.batches import Example
from recipes.grammar.export import export
from recipes.grammar.lessons import lessons
from recipes.grammar.student import WEIGHTS, taught
from recipes.grammar.tuning import DevSet, Figures

HALF_TERM_PIECES = 200_000
MARKED = ("fce", "wi")
LABELS_ALONE = {**dict.fromkeys(WEIGHTS, (0.0, 0.0)), "errors": (1.7, 1.7), "syntax": WEIGHTS["syntax"]}
TERMS = {
    "More of the same, without the teacher": (MARKED, LABELS_ALONE),
    "More of the same": (MARKED, WEIGHTS),
    "Other learners' essays": (("realec", "kupa", "zaebuc", "jfleg", "micusp-l2"), WEIGHTS),
    "Imitations": (("imitations",), WEIGHTS),
    "Synthetic errors": (("synthetic",), WEIGHTS),
    "Correct prose": (("cweb", "micusp", "brown"), WEIGHTS),
}


def rows(examples: list[Example]) -> Iterator[list[object]]:
    """Train a student for each term, and give its figures."""
    for number, (name, (added, weights)) in enumerate(TERMS.items()):
        passes = _half_term(examples, MARKED) + _half_term(examples, added)
        folder = corpora.WORK / f"ablation-{number}"
        export(taught(folder.name, examples, passes, weights), folder)
        yield [name, *DevSet(folder).figures(Calibration())]


def _half_term(examples: list[Example], names: Sequence[str]) -> Counter[str]:
    """The share of these corpora that makes up half a term."""
    pieces = sum(len(example.pieces) for example in examples if example.corpus in names)
    return Counter(dict.fromkeys(names, HALF_TERM_PIECES / pieces))


if __name__ == "__main__":
    print_table(["Second half", *Figures._fields], rows(lessons()))
