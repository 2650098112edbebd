"""Step 2: fine-tune two teachers on the labelled texts.

DistilRoBERTa is the student's parent, small enough to be pruned into it. RoBERTa is the better judge.
"""

import random
import sys
from pathlib import Path
from typing import NamedTuple

import torch

from recipes import corpora
from recipes.grammar.batches import Example, batched, varied_examples
from recipes.grammar.network import Network
from recipes.grammar.prepare import DISTILROBERTA, ROBERTA, labelled
from recipes.grammar.repair_head import sharing_between_repairs
from recipes.grammar.training import HEAD_WEIGHTS, Rates, label_loss, save, token_states, train

BATCH_PIECES = 1000


class Pass(NamedTuple):
    """One reading of a share of a corpus, spread over a stretch of the run."""

    corpus: str
    start: float
    end: float
    share: float = 1


# Loosely marked corpora come early, and the best marked ones last.
COURSE = [
    Pass("imitations", 0, 0.25, share=0.6),
    Pass("jfleg", 0, 0.4),
    Pass("zaebuc", 0.1, 0.6),
    Pass("fce", 0, 0.58),
    Pass("wi", 0, 0.58),
    Pass("fce", 0.58, 1),
    Pass("wi", 0.58, 1),
    Pass("cweb", 0.1, 1),
]


class Teacher(NamedTuple):
    """A pretrained model, and how it is fine-tuned."""

    name: str
    pretrained: str
    rate: float
    frozen_layers: int  # the lowest hardly need to move, and freezing them saves time
    heads: tuple[str, ...]

    @property
    def weights(self) -> Path:
        return corpora.WORK / f"{self.name}.pt"

    @property
    def states(self) -> Path:
        return corpora.WORK / f"{self.name}-states.npy"


PARENT = Teacher("parent", DISTILROBERTA, 1.2e-4, 1, ("code", "repair", "tag", "role"))
JUDGE = Teacher("judge", ROBERTA, 7e-5, 3, ("code", "repair"))


def course(chance: random.Random) -> list[Example]:
    """The labelled windows, in the order in which a teacher reads them."""
    timed = []
    for corpus, start, end, share in COURSE:
        marked = [text for text in labelled(corpus) if any(wrong is not None for wrong in text.wrong)]
        examples = varied_examples(chance.sample(marked, round(share * len(marked))), chance)
        timed += [(chance.uniform(start, end), example) for example in examples]
    return [example for _, example in sorted(timed, key=lambda pair: pair[0])]


def fine_tune(teacher: Teacher) -> None:
    """Train a teacher, and save its weights in the work folder."""
    torch.manual_seed(0)
    examples = course(random.Random(0))
    batches = batched(range(len(examples)), examples, BATCH_PIECES)
    network = Network.pretrained(teacher.pretrained)
    for module in (network.input_norm, *network.layers[: teacher.frozen_layers]):
        module.requires_grad_(False)
    weights = {head: HEAD_WEIGHTS[head] for head in teacher.heads}

    def loss_at(step: int) -> torch.Tensor:
        batch = [examples[index] for index in batches[step]]
        return label_loss(network, token_states(network, batch), batch, weights)

    with sharing_between_repairs(network):
        train(network, len(batches), loss_at, Rates(teacher.rate), teacher.weights.with_suffix(".checkpoint"))
    save(network.state_dict(), teacher.weights)


if __name__ == "__main__":
    for chosen in (PARENT, JUDGE):
        if chosen.name in sys.argv[1:] or not sys.argv[1:]:
            fine_tune(chosen)
