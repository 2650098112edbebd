"""Step 4: prune the teacher into the student, then teach it the teacher's states and scores, and the labels."""

import pickle
import random
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from recipes import corpora
from recipes.grammar.examples import SOURCES
from recipes.grammar.lessons import EXAMPLES, STATES, first_rows
from recipes.grammar.network import Network
from recipes.grammar.pruning import pruned
from recipes.grammar.training import Example, joined, label_loss, load, token_states, train

WEIGHT_BUDGET = 10_500_000  # outside the embeddings; the teacher has 42 million
BATCH = 10
IMITATION_WEIGHTS = {"code": 0.03, "repair": 0.02, "tag": 0.06, "role": 0.03}
LABEL_WEIGHTS = {"code": 0.14, "repair": 0.1, "tag": 0.06, "role": 0.03}
FCE, NATIVE = SOURCES.index("fce"), SOURCES.index("native")


def imitation_loss(
    ours: torch.nn.ModuleDict, theirs: torch.nn.ModuleDict, states: Tensor, target: Tensor, native: Tensor
) -> Tensor:
    wrong = theirs["wrong"](target)
    # As FCE and as Write & Improve would mark it. In use nobody says that a text is native, so the student must tell.
    chances = (wrong[:, :1] + torch.where(native[:, None], wrong[:, 1 + NATIVE :], wrong[:, 1:3])).sigmoid()
    scores = ours["wrong"](states)
    loss = functional.binary_cross_entropy_with_logits(scores[:, :1] + scores[:, 1:3], chances)
    suspect = chances.mean(1) > 0.2
    for head, weight in IMITATION_WEIGHTS.items():
        rows = suspect if head in ("code", "repair") else slice(None)
        if len(states[rows]):
            loss = loss + weight * functional.cross_entropy(
                ours[head](states[rows]), theirs[head](target[rows]).softmax(1)
            )
    return loss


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


class Lessons:
    def __init__(self) -> None:
        self.examples: list[Example] = pickle.loads(EXAMPLES.read_bytes())
        self._teacher_heads = load(corpora.WORK / "teacher.pt").heads.requires_grad_(False)
        self._recorded, self._firsts = np.load(STATES, mmap_mode="r"), first_rows(self.examples)
        self._spread = torch.from_numpy(self._recorded[:: len(self._recorded) // 20_000].astype(np.float32)).std(0)

    def loss(self, student: Network, indices: list[int], progress: float) -> Tensor:
        batch = [self.examples[index] for index in indices]
        native = joined([example.source == NATIVE] * len(example.heads) for example in batch)
        batch = [replace(example, source=FCE) if example.source == NATIVE else example for example in batch]
        rows = [self._recorded[self._firsts[index] : self._firsts[index + 1]] for index in indices]
        states, target = token_states(student, batch), torch.from_numpy(np.concatenate(rows)).float()
        teacher = 0.6 * ((states - target) / self._spread).square().mean()
        teacher = teacher + imitation_loss(student.heads, self._teacher_heads, states, target, native)
        # The teacher leads at first; toward the end the labels do, so that the student can pass it.
        return (1 - 0.6 * progress) * teacher + (0.3 + 0.7 * progress) * label_loss(
            student, states, batch, LABEL_WEIGHTS
        )


def main() -> None:
    torch.manual_seed(0)
    lessons = Lessons()
    order, start = course(lessons.examples, random.Random(0)), corpora.WORK / "pruned.pt"
    if not start.exists():
        batches = [[lessons.examples[i] for i in order[-offset - BATCH : -offset]] for offset in range(1, 300, BATCH)]
        torch.save({"network": pruned(load(corpora.WORK / "teacher.pt"), batches, WEIGHT_BUDGET).state_dict()}, start)
    student = load(start)

    def loss_at(step: int) -> Tensor:
        return lessons.loss(student, order[step * BATCH : (step + 1) * BATCH], step * BATCH / len(order))

    train(student, len(order) // BATCH, loss_at, 1.8e-4, corpora.WORK / "student.pt")


if __name__ == "__main__":
    main()
