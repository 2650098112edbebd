"""Step 4: cut the parent down to the student's size. It is pruned, taught by its former self, and then narrowed."""

import random

import torch

from recipes import corpora
from recipes.grammar.lessons import lessons
from recipes.grammar.narrowing import narrowed
from recipes.grammar.pruning import pruned
from recipes.grammar.teachers import PARENT
from recipes.grammar.teaching import Term
from recipes.grammar.training import Rates, load, save

WEIGHT_BUDGET = 10_500_000  # outside the embeddings; the parent has 42 million
WIDTH = 512  # which leaves 7 million
COMPACT = corpora.WORK / "compact.pt"
# The parent leads at first; toward the end the labels do, so that the student can pass it.
WEIGHTS = {"states": (0.6, 0.24), "wrong": (1, 0.4), "diagnosis": (1, 0.4), "errors": (0.3, 1), "syntax": (0.06, 0.06)}


def main() -> None:
    torch.manual_seed(0)
    examples = lessons()
    order = random.Random(0).sample(range(len(examples)), len(examples))
    parsed = [examples[index] for index in order if max(examples[index].labels["tag"]) >= 0]
    batches = [parsed[first : first + 10] for first in range(0, 300, 10)]
    student = pruned(load(PARENT.weights), batches, WEIGHT_BUDGET)
    Term(PARENT, examples, WEIGHTS).teach(student, order, Rates(1.8e-4), COMPACT.with_suffix(".checkpoint"))
    save(narrowed(student, parsed[:200], WIDTH).state_dict(), COMPACT)


if __name__ == "__main__":
    main()
