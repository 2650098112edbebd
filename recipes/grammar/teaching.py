"""Distillation: one run (a term) in which a student learns a teacher's outputs, and the labels where there are any."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from recipes.grammar.batches import Example, batched, joined
from recipes.grammar.examples import SOURCES
from recipes.grammar.lessons import first_rows
from recipes.grammar.network import Network
from recipes.grammar.teachers import Teacher
from recipes.grammar.training import Rates, label_loss, load, token_states, train

Weights = Mapping[str, tuple[float, float]]
BATCH_PIECES = 1200
FCE, WRITE_AND_IMPROVE, NATIVE = (SOURCES.index(name) for name in ("fce", "wi", "native"))
IMITATION_WEIGHTS = {"code": 0.3, "repair": 0.8}
LABEL_WEIGHTS = {"code": 0.4, "repair": 0.8}
# The teacher's code and repair are imitated where it gives the token this chance of being wrong.
WORTH_DIAGNOSING = 0.06
# Their marks are incomplete, model-made or partly matters of style, so only the teacher's view of them is learnt.
LOOSELY_MARKED = ("realec", "imitations", "jfleg", "zaebuc")


class Term:
    """What one teacher asks of a student. Each loss's weight goes from its first value to its second over the term."""

    def __init__(self, teacher: Teacher, examples: list[Example], weights: Weights) -> None:
        self.teacher_heads = load(teacher.weights).heads.requires_grad_(False)
        self._examples, self._weights = examples, weights
        self._recorded, self._firsts = np.load(teacher.states, mmap_mode="r"), first_rows(examples)
        self._spread = self.teacher_states(range(0, len(examples), len(examples) // 300)).std(0)

    def teacher_states(self, indices: Sequence[int]) -> Tensor:
        """The teacher's recorded state for every token of these examples."""
        rows = [self._recorded[self._firsts[index] : self._firsts[index + 1]] for index in indices]
        return torch.from_numpy(np.concatenate(rows)).float()

    def teach(self, student: Network, order: Sequence[int], rates: Rates, checkpoint: Path) -> None:
        """Train the student on the examples with these indices, in this order."""
        batches = batched(order, self._examples, BATCH_PIECES)

        def loss_at(step: int) -> Tensor:
            batch = [self._examples[index] for index in batches[step]]
            losses = self.losses(student, batch, self.teacher_states(batches[step]))
            progress = step / len(batches)
            weighted = [np.interp(progress, (0, 1), self._weights[name]) * loss for name, loss in losses.items()]
            return torch.stack(weighted).sum()

        train(student, len(batches), loss_at, rates, checkpoint)

    def losses(self, student: Network, batch: Sequence[Example], target: Tensor) -> dict[str, Tensor]:
        """The student's losses on a batch, by name. `target` holds the teacher's states."""
        states = token_states(student, batch)
        bridged = student.heads["bridge"](states) if "bridge" in student.heads else states
        chances = self.teacher_chances(target, batch)
        as_marked = list(map(as_the_student_is_told, batch))
        return {
            "states": self.state_loss(bridged, target),
            "wrong": detection_loss(student.heads["wrong"](states), chances),
            "diagnosis": self.diagnosis_loss(student, states, target, chances.mean(1)),
            "errors": label_loss(student, states, as_marked, LABEL_WEIGHTS),
            "syntax": syntax_loss(student, states, batch),
        }

    def teacher_chances(self, target: Tensor, batch: Sequence[Example]) -> Tensor:
        """The teacher's chance that each token is wrong, in both styles of marking.

        The teacher is told which texts are native. In use nobody says so, and the student must tell by itself.
        """
        scores = self.teacher_heads["wrong"](target).float()
        is_native = joined([example.source == NATIVE] * len(example.heads) for example in batch)
        as_native = scores[:, :1] + scores[:, 1 + NATIVE, None]
        return torch.where(is_native[:, None], as_native, in_both_styles(scores)).sigmoid()

    def state_loss(self, states: Tensor, target: Tensor) -> Tensor:
        """The mean squared distance from the teacher's states, with every dimension on one scale."""
        return ((states - target) / self._spread).square().mean()

    def diagnosis_loss(self, student: Network, states: Tensor, target: Tensor, chances: Tensor) -> Tensor:
        """How far the student's codes and repairs are from the teacher's, weighted by each token's chance."""
        suspects, loss = chances >= WORTH_DIAGNOSING, torch.zeros(())
        for head, weight in IMITATION_WEIGHTS.items():
            wanted = self.teacher_heads[head](target[suspects]).float().softmax(1)
            each = functional.cross_entropy(student.heads[head](states[suspects]), wanted, reduction="none")
            loss = loss + weight * (each * chances[suspects]).sum()
        return loss / len(states)


def detection_loss(scores: Tensor, chances: Tensor) -> Tensor:
    """The cross-entropy between a `wrong` head's scores and the teacher's chances."""
    return functional.binary_cross_entropy_with_logits(in_both_styles(scores.float()), chances)


def in_both_styles(scores: Tensor) -> Tensor:
    """The log odds of being wrong, as FCE and as Write & Improve would mark it."""
    return scores[:, :1] + scores[:, [1 + FCE, 1 + WRITE_AND_IMPROVE]]


def as_the_student_is_told(example: Example) -> Example:
    """The example without its labels if they are loose, and without the hint that it is native."""
    if example.corpus in LOOSELY_MARKED:
        unknown = [-1] * len(example.heads)
        return replace(example, labels=dict.fromkeys(example.labels, unknown))
    return replace(example, source=WRITE_AND_IMPROVE) if example.source == NATIVE else example


def syntax_loss(student: Network, states: Tensor, batch: Sequence[Example]) -> Tensor:
    """The cross-entropy of the tags and roles that are known."""
    loss = torch.zeros(())
    for head, weight in {"tag": 1, "role": 0.5}.items():
        labels = joined(example.labels[head] for example in batch)
        if (known := labels >= 0).any():
            loss = loss + weight * functional.cross_entropy(student.heads[head](states[known]), labels[known])
    return loss
