"""Labelled texts as the windows that the network reads, and windows as batches."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor

from errmine.detect.grammar.windows import WINDOW_TOKENS, WindowMaker
from recipes.grammar.examples import SOURCES, Labelled
from recipes.grammar.network import LABELS

UNLABELLED = -100
# Users also tag single sentences, so some texts are read in short windows or a sentence at a time.
ROOMS = (WINDOW_TOKENS, WINDOW_TOKENS, WINDOW_TOKENS, WINDOW_TOKENS, 40, 0)
_INDEX = {head: {label: index for index, label in enumerate(labels)} for head, labels in LABELS.items()}
_windows = cache(WindowMaker)


@dataclass
class Example:
    """One window. `heads` says where each token's first piece stands, and `labels` has a column for each head."""

    corpus: str
    source: int
    pieces: list[int]
    heads: list[int]
    labels: dict[str, list[int]]


def examples_of(text: Labelled, room: int = WINDOW_TOKENS) -> Iterator[Example]:
    """A text's windows, with its labels as indices."""
    labels = {"wrong": [UNLABELLED if wrong is None else int(wrong) for wrong in text.wrong]}
    for head, index in _INDEX.items():  # a repair too rare to have a name is the first label, `unknown`
        labels[head] = [index.get(label, 0) if label else UNLABELLED for label in getattr(text, head)]
    for span, pieces, heads in _windows()(text.tokens, text.reading, room):
        sliced = {head: column[span.start : span.stop] for head, column in labels.items()}
        yield Example(text.corpus, SOURCES.index(text.source), pieces, heads, sliced)


def varied_examples(texts: Iterable[Labelled], chance: random.Random) -> list[Example]:
    """Windows of varied length. Texts of one sentence are packed together, or length would give their corpus away."""
    examples: list[Example] = []
    for text in texts:
        room = chance.choice(ROOMS)
        windows = list(examples_of(text, room))
        if examples and len(windows) == 1 and len(examples[-1].heads) + len(text.tokens) <= room:
            examples[-1] = _end_to_end(examples[-1], windows[0])
        else:
            examples += windows
    return examples


def _end_to_end(first: Example, second: Example) -> Example:
    shift = len(first.pieces) - 2  # the end mark of the one and the start mark of the other go
    pieces = first.pieces[:-1] + second.pieces[1:]
    heads = first.heads + [head + shift for head in second.heads]
    labels = {head: column + second.labels[head] for head, column in first.labels.items()}
    return Example(first.corpus, first.source, pieces, heads, labels)


def batched(order: Iterable[int], examples: Sequence[Example], pieces: int) -> list[list[int]]:
    """Cut a list of examples' indices into batches that each hold about so many pieces."""
    batches, size = [list[int]()], 0
    for index in order:
        if size >= pieces:
            batches.append([])
            size = 0
        batches[-1].append(index)
        size += len(examples[index].pieces)
    return batches


def joined(lists: Iterable[Iterable[int]]) -> Tensor:
    """Lists of numbers, end to end in one tensor."""
    return torch.tensor([number for numbers in lists for number in numbers])
