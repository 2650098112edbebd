"""A term of teaching: a student learns to see each token as a teacher does, and from the labels where there are any."""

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
from recipes.grammar.training import label_loss, load, token_states, train

Weights = Mapping[str, tuple[float, float]]
BATCH_PIECES = 1200
FCE, WRITE_AND_IMPROVE, NATIVE = (SOURCES.index(name) for name in ("fce", "wi", "native"))
IMITATION_WEIGHTS = {"code": 0.3, "repair": 0.8}
WORTH_DIAGNOSING = (
    0.06  # the teacher's code and repair are imitated where it gives the token this chance of being wrong
)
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
        rows = [self._recorded[self._firsts[index] : self._firsts[index + 1]] for index in indices]
        return torch.from_numpy(np.concatenate(rows)).float()

    def teach(self, student: Network, order: Sequence[int], rate: float, checkpoint: Path) -> None:
        batches = batched(order, self._examples, BATCH_PIECES)
        train(
            student,
            len(batches),
            lambda step: self._loss(student, batches[step], step / len(batches)),
            rate,
            checkpoint,
        )

    def _loss(self, student: Network, indices: list[int], progress: float) -> Tensor:
        batch = [self._examples[index] for index in indices]
        states, target = token_states(student, batch), self.teacher_states(indices)
        bridged = student.heads["bridge"](states) if "bridge" in student.heads else states
        chances = self._teacher_chances(target, batch)
        scores = student.heads["wrong"](states).float()
        as_marked = list(map(_as_the_student_is_told, batch))
        losses = {
            "states": ((bridged - target) / self._spread).square().mean(),
            "wrong": functional.binary_cross_entropy_with_logits(_in_both_styles(scores), chances),
            "diagnosis": self._diagnosis_loss(student, states, target, chances.mean(1)),
            "errors": label_loss(student, states, as_marked, {"code": 0.4, "repair": 0.8}),
            "syntax": _syntax_loss(student, states, batch),
        }
        weighted = [np.interp(progress, (0, 1), self._weights[name]) * loss for name, loss in losses.items()]
        return torch.stack(weighted).sum()

    def _teacher_chances(self, target: Tensor, batch: Sequence[Example]) -> Tensor:
        """That each token is wrong. In use nobody says that a text is native, so the student must tell by itself."""
        scores = self.teacher_heads["wrong"](target).float()
        is_native = joined([example.source == NATIVE] * len(example.heads) for example in batch)
        as_native = scores[:, :1] + scores[:, 1 + NATIVE, None]
        return torch.where(is_native[:, None], as_native, _in_both_styles(scores)).sigmoid()

    def _diagnosis_loss(self, student: Network, states: Tensor, target: Tensor, chances: Tensor) -> Tensor:
        suspects, loss = chances >= WORTH_DIAGNOSING, torch.zeros(())
        for head, weight in IMITATION_WEIGHTS.items():
            wanted = self.teacher_heads[head](target[suspects]).float().softmax(1)
            each = functional.cross_entropy(student.heads[head](states[suspects]), wanted, reduction="none")
            loss = loss + weight * (each * chances[suspects]).sum()
        return loss / len(states)


def _in_both_styles(scores: Tensor) -> Tensor:
    """The log odds of being wrong, as FCE and as Write & Improve would mark it."""
    return scores[:, :1] + scores[:, [1 + FCE, 1 + WRITE_AND_IMPROVE]]


def _as_the_student_is_told(example: Example) -> Example:
    if example.corpus in LOOSELY_MARKED:
        unknown = [-1] * len(example.heads)
        return replace(example, labels=dict.fromkeys(example.labels, unknown))
    return replace(example, source=WRITE_AND_IMPROVE) if example.source == NATIVE else example


def _syntax_loss(student: Network, states: Tensor, batch: Sequence[Example]) -> Tensor:
    loss = torch.zeros(())
    for head, weight in {"tag": 1, "role": 0.5}.items():
        labels = joined(example.labels[head] for example in batch)
        if (known := labels >= 0).any():
            loss = loss + weight * functional.cross_entropy(student.heads[head](states[known]), labels[known])
    return loss
