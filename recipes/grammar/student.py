"""Step 4: prune the parent into the student and teach it; then narrow the student, and let the judge teach it."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from recipes import corpora
from recipes.grammar import lessons
from recipes.grammar.examples import SOURCES
from recipes.grammar.narrowing import fit_linear, narrowed
from recipes.grammar.network import PRETRAINED_WIDTH, Network
from recipes.grammar.pruning import pruned
from recipes.grammar.teachers import JUDGE, PARENT, Teacher
from recipes.grammar.training import Example, joined, label_loss, load, token_states, train

WEIGHT_BUDGET = 10_500_000  # outside the embeddings; the parent has 42 million
WIDTH = 512  # which leaves 7 million
WIDE = corpora.WORK / "wide-student.pt"
BATCH, PASSES = 10, 3
IMITATION_WEIGHTS = {"code": 0.03, "repair": 0.02, "tag": 0.06, "role": 0.03}
LABEL_WEIGHTS = {"code": 0.14, "repair": 0.1, "tag": 0.06, "role": 0.03}
FCE, NATIVE = SOURCES.index("fce"), SOURCES.index("native")


def imitation_losses(
    ours: torch.nn.ModuleDict, theirs: torch.nn.ModuleDict, states: Tensor, target: Tensor, native: Tensor
) -> dict[str, Tensor]:
    wrong = theirs["wrong"](target)
    # As FCE and as Write & Improve would mark it. In use nobody says that a text is native, so the student must tell.
    chances = (wrong[:, :1] + torch.where(native[:, None], wrong[:, 1 + NATIVE :], wrong[:, 1:3])).sigmoid()
    scores, suspect, others = ours["wrong"](states), chances.mean(1) > 0.2, torch.zeros(())
    for head, weight in IMITATION_WEIGHTS.items():
        rows = suspect if head in ("code", "repair") else slice(None)
        if len(states[rows]):
            wanted = theirs[head](target[rows]).softmax(1)
            others = others + weight * functional.cross_entropy(ours[head](states[rows]), wanted)
    return {
        "wrong": functional.binary_cross_entropy_with_logits(scores[:, :1] + scores[:, 1:3], chances),
        "other heads": others,
    }


def course(examples: list[Example], chance: random.Random) -> list[int]:
    """Everything once; then the two fully marked corpora and some native prose; FCE a third time."""
    spans = {
        "fce": [(0, 0.45), (0.45, 0.75), (0.75, 1)],
        "wi": [(0, 0.55), (0.55, 1)],
        "realec": [(0, 0.3)],
        "native": [(0, 1)],
    }
    timed = [
        (chance.uniform(*span), index)
        for index, example in enumerate(examples)
        for span in (spans[SOURCES[example.source]] if max(example.labels["wrong"]) >= 0 else [(0, 0.8)])
    ]
    return [index for _, index in sorted(timed)]


class Term:
    """What one teacher asks of the student. Each weight goes from its first value to its second as the term does."""

    def __init__(self, teacher: Teacher, examples: list[Example], weights: dict[str, tuple[float, float]]) -> None:
        self._examples, self._weights = examples, weights
        self._teacher_heads = load(teacher.checkpoint).heads.requires_grad_(False)
        self._recorded, self._firsts = np.load(teacher.states, mmap_mode="r"), lessons.first_rows(examples)
        self._spread = torch.from_numpy(self._recorded[:: len(self._recorded) // 20_000].astype(np.float32)).std(0)

    def targets(self, indices: list[int]) -> Tensor:
        rows = [self._recorded[self._firsts[index] : self._firsts[index + 1]] for index in indices]
        return torch.from_numpy(np.concatenate(rows)).float()

    def loss(self, student: Network, indices: list[int], progress: float) -> Tensor:
        batch = [self._examples[index] for index in indices]
        native = joined([example.source == NATIVE] * len(example.heads) for example in batch)
        batch = [replace(example, source=FCE) if example.source == NATIVE else example for example in batch]
        states, target = token_states(student, batch), self.targets(indices)
        bridged = student.heads["bridge"](states) if "bridge" in student.heads else states
        losses = {
            "states": ((bridged - target) / self._spread).square().mean(),
            **imitation_losses(student.heads, self._teacher_heads, states, target, native),
            "labels": label_loss(student, states, batch, LABEL_WEIGHTS),
        }
        return sum(np.interp(progress, (0, 1), self._weights[name]) * loss for name, loss in losses.items())

    def teach(self, student: Network, order: list[int], rate: float, checkpoint: Path) -> None:
        def loss_at(step: int) -> Tensor:
            return self.loss(student, order[step * BATCH : (step + 1) * BATCH], step * BATCH / len(order))

        train(student, len(order) // BATCH, loss_at, rate, checkpoint)


def first_term(examples: list[Example]) -> None:
    """The parent leads at first; toward the end the labels do, so that the student can pass it."""
    order = course(examples, random.Random(0))
    batches = [[examples[i] for i in order[-offset - BATCH : -offset]] for offset in range(1, 300, BATCH)]
    weights = {"states": (0.6, 0.24), "wrong": (1, 0.4), "other heads": (1, 0.4), "labels": (0.3, 1)}
    term = Term(PARENT, examples, weights)
    term.teach(pruned(load(PARENT.checkpoint), batches, WEIGHT_BUDGET), order, 1.8e-4, WIDE)


def second_term(examples: list[Example]) -> None:
    """The student has seen the labels often enough by now, so the judge leads throughout."""
    chance = random.Random(0)
    order = [index for _ in range(PASSES) for index in chance.sample(range(len(examples)), len(examples))]
    sample = [index for index in order if max(examples[index].labels["tag"]) >= 0][:200]
    student = narrowed(load(WIDE), [examples[index] for index in sample], WIDTH)
    weights = {"states": (0.4, 0.2), "wrong": (1.5, 1.5), "other heads": (2, 2), "labels": (0.25, 0.25)}
    term = Term(JUDGE, examples, weights)
    student.heads["bridge"] = torch.nn.Linear(WIDTH, PRETRAINED_WIDTH)  # to the judge's states, in training only
    with torch.no_grad():
        fit_linear(student.heads["bridge"], token_states(student, [examples[i] for i in sample]), term.targets(sample))
    term.teach(student, order, 2.5e-4, corpora.WORK / "student.pt")


if __name__ == "__main__":
    for run_term in (first_term, second_term):
        torch.manual_seed(0)
        run_term(lessons.load())
