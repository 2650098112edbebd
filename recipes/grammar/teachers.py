"""Step 3: fine-tune two teachers for one pass each, and record how each sees every token of the lessons.

DistilRoBERTa is the student's parent, small enough to be pruned into it. RoBERTa is the better judge.
"""

import os
import pickle
import random
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from errmine.detect.casing import sentence_case
from errmine.detect.grammar.encoder import Encoder
from errmine.detect.grammar.windows import Window, WindowMaker
from recipes import corpora
from recipes.grammar import lessons
from recipes.grammar.examples import SOURCES
from recipes.grammar.export import export
from recipes.grammar.network import PRETRAINED_WIDTH, Network
from recipes.grammar.prepare import PRETRAINED
from recipes.grammar.training import Example, examples_of, label_loss, load, token_states, train

BATCH = 8
# Each corpus is spread over this share of the run: the loosely marked one early, the best marked ones last.
STAGES = {"fce": (0.1, 1.0), "wi": (0.0, 1.0), "realec": (0.0, 0.3), "native": (0.0, 1.0)}


class Teacher(NamedTuple):
    name: str
    pretrained: str
    rate: float
    # The lowest weights hardly need to move, and freezing them saves much of the time.
    frozen_layers: range
    frozen_neurons: range

    @property
    def checkpoint(self) -> Path:
        return corpora.WORK / f"{self.name}.pt"

    @property
    def states(self) -> Path:
        return corpora.WORK / f"{self.name}-states.npy"


PARENT = Teacher("parent", PRETRAINED, 1.2e-4, range(1), range(1, 3))
JUDGE = Teacher("judge", "FacebookAI/roberta-base", 8e-5, range(4), range(4, 7))


def fine_tune(teacher: Teacher, examples: Iterable[Example]) -> None:
    torch.manual_seed(0)
    uniform = random.Random(0).uniform
    ordered = sorted(examples, key=lambda example: uniform(*STAGES[SOURCES[example.source]]))
    network = Network.pretrained(teacher.pretrained)
    frozen = ["input_norm", *(f"layers.{n}" for n in teacher.frozen_layers)]
    for name in frozen + [f"layers.{n}.{part}" for n in teacher.frozen_neurons for part in ("expand", "contract")]:
        network.get_submodule(name).requires_grad_(False)

    def loss_at(step: int) -> torch.Tensor:
        batch = ordered[step * BATCH : (step + 1) * BATCH]
        return label_loss(network, token_states(network, batch), batch)

    train(network, len(ordered) // BATCH, loss_at, teacher.rate, teacher.checkpoint)


def record(teacher: Teacher, examples: list[Example]) -> None:
    export(load(teacher.checkpoint), corpora.WORK / teacher.name, examples[:: len(examples) // 40])
    encoder, firsts = Encoder(corpora.WORK / teacher.name), lessons.first_rows(examples)
    mode = "r+" if teacher.states.exists() else "w+"
    states = np.lib.format.open_memmap(teacher.states, mode, np.float16, (firsts[-1], PRETRAINED_WIDTH))

    def record_one(index: int) -> None:
        rows, example = states[firsts[index] : firsts[index + 1]], examples[index]
        if not rows[-1].any():  # otherwise an earlier run has done it
            rows[:] = encoder.states(Window(range(0), example.pieces, example.heads))

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(record_one, range(len(examples))))
    states.flush()


def main() -> None:
    texts = pickle.loads((corpora.WORK / "labelled.pickle").read_bytes())
    windows, examples = WindowMaker(), lessons.load()
    fine_tune(PARENT, (example for text in texts for example in examples_of(text, sentence_case(text.tokens), windows)))
    fine_tune(JUDGE, (e for e in examples if max(e.labels["tag"]) >= 0 and SOURCES[e.source] != "realec"))
    for teacher in (PARENT, JUDGE):
        record(teacher, examples)


if __name__ == "__main__":
    main()
