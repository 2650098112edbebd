"""Step 2: the channel, the sequence counts and the ranker, from the training writers' texts."""

import pickle

import numpy as np
import torch
from torch import nn

from errmine.detect.spelling.context import Matrix
from errmine.detect.spelling.dictionary import FOLDER
from errmine.detect.spelling.ranker import Network
from recipes import corpora
from recipes.spelling.examples import Example, collect

HIDDEN_UNITS = (160, 48)
EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 16, 256, 5e-3, 0.35
SWAP_WEIGHT = 0.6  # swapped homophones teach context, but at full weight they make every homophone look wrong
WEIGHT_POWER = 0.8  # at their full weight, the few sampled words would make the training noisy
LONE_WORD_WEIGHT = 3.0  # words without context are few, and must be judged by other evidence than the rest
ABSENT = -1e4  # the score of a choice that a word does not have


def weight_of(example: Example) -> float:
    if example.is_swap:
        return SWAP_WEIGHT
    return LONE_WORD_WEIGHT if example.corpus == "toefl-spell" else example.weight


def fit(examples: list[Example]) -> list[Matrix]:
    """A softmax over each word's choices; the loss is the chance given to those that are right."""
    torch.manual_seed(0)
    rows = torch.from_numpy(np.concatenate([example.features for example in examples]))
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    rows = rows.sub_(mean).div_(spread)
    is_right = torch.tensor([flag for example in examples for flag in example.right])
    weights = torch.tensor(list(map(weight_of, examples)))
    sizes = torch.tensor([len(example.right) for example in examples])
    firsts, offsets = sizes.cumsum(0) - sizes, torch.arange(int(sizes.max()))

    layers = [nn.Linear(rows.shape[1], HIDDEN_UNITS[0]), nn.Linear(*HIDDEN_UNITS), nn.Linear(HIDDEN_UNITS[1], 1)]
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(examples)).split(BATCH_SIZE)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, total_steps=len(batches))
    for batch in batches:
        present = offsets < sizes[batch, None]
        chosen = (firsts[batch, None] + offsets)[present]
        scores = torch.full(present.shape, ABSENT).masked_scatter(present, network(rows[chosen]))
        right_scores = scores.masked_fill(~present.masked_scatter(present, is_right[chosen]), ABSENT)
        losses = scores.logsumexp(1) - right_scores.logsumexp(1)
        optimizer.zero_grad()
        (losses * weights[batch] ** WEIGHT_POWER).mean().backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()
    with torch.no_grad():  # fold the standardisation into the first layer
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
    return [array.detach().numpy().T.copy() for layer in layers for array in (layer.weight, layer.bias)]


def main() -> None:
    saved = corpora.WORK / "spelling-examples.pickle"
    if not saved.exists():
        collected = pickle.dumps(collect())
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_bytes(collected)
    names, examples = pickle.loads(saved.read_bytes())
    Network(names, fit(examples)).save(FOLDER / "ranker.npz")


if __name__ == "__main__":
    main()
