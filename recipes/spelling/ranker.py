"""Learn the channel, the sequence counts and the ranker from the training writers' texts."""

import pickle

import numpy as np
import torch
from torch import Tensor, nn

from errmine.detect.spelling.dictionary import FOLDER
from errmine.detect.spelling.ranker import Layer, Network
from recipes import corpora
from recipes.spelling.examples import Example, collect

HIDDEN_UNITS = (160, 48)
EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 16, 256, 5e-3, 0.35
SWAP_WEIGHT = 0.6  # swapped homophones teach context, but at full weight they make every homophone look wrong
WEIGHT_POWER = 0.8  # at their full weight, the few sampled words would make the training noisy
LONE_WORD_WEIGHT = 3.0  # words without context are few, and must be judged by other evidence than the rest
LEAST_SPREAD = 0.05  # added to each feature's standard deviation, so that a rare flag is not scaled up too far
ABSENT = -1e4  # the score of a choice that a word does not have


class TrainingSet:
    """The examples as tensors. `rows` has every example's choices, one after another, with standardised features."""

    def __init__(self, examples: list[Example]) -> None:
        rows = torch.from_numpy(np.concatenate([example.features for example in examples]))
        self.mean, self.spread = rows.mean(0), rows.std(0) + LEAST_SPREAD
        self.rows = rows.sub_(self.mean).div_(self.spread)
        self._is_right = torch.tensor([flag for example in examples for flag in example.right])
        self._weights = torch.tensor(list(map(weight_of, examples))) ** WEIGHT_POWER
        self._sizes = torch.tensor([len(example.right) for example in examples])
        self._firsts = self._sizes.cumsum(0) - self._sizes
        self._offsets = torch.arange(int(self._sizes.max()))

    def loss(self, network: nn.Module, batch: Tensor) -> Tensor:
        """The weighted negative log of the chance that the network gives to each example's right choices."""
        is_present = self._offsets < self._sizes[batch, None]  # a row for each example, and a column for each choice
        row_numbers = (self._firsts[batch, None] + self._offsets)[is_present]
        scores = torch.full(is_present.shape, ABSENT).masked_scatter(is_present, network(self.rows[row_numbers]))
        is_right = is_present.masked_scatter(is_present, self._is_right[row_numbers])
        losses = scores.logsumexp(1) - scores.masked_fill(~is_right, ABSENT).logsumexp(1)
        return (losses * self._weights[batch]).mean()


def weight_of(example: Example) -> float:
    """How much an example counts in the loss."""
    if example.is_swap:
        return SWAP_WEIGHT
    return LONE_WORD_WEIGHT if example.corpus == "toefl-spell" else example.weight


def fit(examples: list[Example]) -> Network:
    """Train the ranker. The result takes features as they are, since standardising is folded into its first layer."""
    torch.manual_seed(0)
    data = TrainingSet(examples)
    first, second = nn.Linear(data.rows.shape[1], HIDDEN_UNITS[0]), nn.Linear(*HIDDEN_UNITS)
    output = nn.Linear(HIDDEN_UNITS[1], 1)
    network = nn.Sequential(first, nn.ReLU(), second, nn.ReLU(), output)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(examples)).split(BATCH_SIZE)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=len(batches))
    for batch in batches:
        optimizer.zero_grad()
        data.loss(network, batch).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()
    with torch.no_grad():
        first.weight /= data.spread
        first.bias -= first.weight @ data.mean
    trained = (first, second, output)
    return Network([Layer(layer.weight.detach().numpy().T.copy(), layer.bias.detach().numpy()) for layer in trained])


def main() -> None:
    saved = corpora.WORK / "spelling-examples.pickle"
    if not saved.exists():
        collected = pickle.dumps(collect())
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_bytes(collected)
    fit(pickle.loads(saved.read_bytes())).save(FOLDER / "ranker.npz")


if __name__ == "__main__":
    main()
