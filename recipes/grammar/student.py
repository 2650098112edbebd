"""Step 5: the judge teaches the compact network."""

import random
from collections.abc import Mapping

import torch

from recipes import corpora
from recipes.grammar.batches import Example
from recipes.grammar.compression import COMPACT
from recipes.grammar.lessons import lessons
from recipes.grammar.narrowing import fit_linear
from recipes.grammar.network import PRETRAINED_WIDTH, Network
from recipes.grammar.teachers import JUDGE
from recipes.grammar.teaching import Term, Weights
from recipes.grammar.training import Rates, load, save, token_states

RATES = Rates(3e-4)
WEIGHTS = {
    "states": (0.5, 0.2),
    "wrong": (1.5, 1.5),
    "diagnosis": (1.5, 1.5),
    "errors": (0.2, 0.3),
    "syntax": (0.03, 0.03),
}
PASSES = {
    "fce": 2.5, "wi": 2.5, "zaebuc": 2, "jfleg": 2, "kupa": 2, "micusp-l2": 2, "realec": 1.3, "imitations": 1.5,
    "synthetic": 2, "cweb": 4, "micusp": 2, "brown": 2,
}  # fmt: skip


def taught(name: str, examples: list[Example], passes: Mapping[str, float], weights: Weights = WEIGHTS) -> Network:
    """The compact network, after reading each corpus as many times as `passes` says."""
    torch.manual_seed(0)
    order = course(examples, passes, random.Random(0))
    student, term = load(COMPACT), Term(JUDGE, examples, weights)
    _start_from_the_judges_heads(student, term, examples, order[:300])
    term.teach(student, order, RATES, corpora.WORK / f"{name}.checkpoint")
    del student.heads["bridge"]
    return student


def course(examples: list[Example], passes: Mapping[str, float], chance: random.Random) -> list[int]:
    """The examples' indices in teaching order. Each pass over a corpus takes an equal stretch of the run."""
    timed = []
    for index, example in enumerate(examples):
        readings = int(passes.get(example.corpus, 0) + chance.random())  # half a pass reads half the examples
        timed += [((n + chance.random()) / readings, index) for n in range(readings)]
    return [index for _, index in sorted(timed)]


@torch.no_grad()
def _start_from_the_judges_heads(student: Network, term: Term, examples: list[Example], sample: list[int]) -> None:
    """Fit a bridge from the student's states to the judge's, and let the student diagnose through it at first."""
    states, target = token_states(student, [examples[index] for index in sample]), term.teacher_states(sample)
    student.heads["bridge"] = torch.nn.Linear(student.width, PRETRAINED_WIDTH)
    fit_linear(student.heads["bridge"], states, target)
    for head in ("code", "repair"):
        fit_linear(student.heads[head], states, term.teacher_heads[head](target))


if __name__ == "__main__":
    save(taught("student", lessons(), PASSES).state_dict(), corpora.WORK / "student.pt")
