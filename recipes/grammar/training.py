"""Batches, losses and the resumable loop that trains both the teacher and the student."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from errmine.detect.grammar.windows import WindowMaker
from recipes.grammar.examples import SOURCES, Labelled
from recipes.grammar.network import LABELS, Network

UNLABELLED = -100
HEAD_WEIGHTS = {"code": 0.08, "repair": 0.05, "tag": 0.08, "role": 0.04}
_INDEX = {head: {label: index for index, label in enumerate(labels)} for head, labels in LABELS.items()}


@dataclass
class Example:
    source: int
    pieces: list[int]
    heads: list[int]
    labels: dict[str, list[int]]


def examples_of(text: Labelled, forms: Sequence[str], windows: WindowMaker) -> Iterator[Example]:
    labels = {"wrong": [UNLABELLED if wrong is None else int(wrong) for wrong in text.wrong]}
    for head, index in _INDEX.items():
        labels[head] = [index.get(label, 0) if label else UNLABELLED for label in getattr(text, head)]
    for span, pieces, heads in windows(text.tokens, forms):
        sliced = {head: column[span.start : span.stop] for head, column in labels.items()}
        yield Example(SOURCES.index(text.source), pieces, heads, sliced)


def joined(lists: Iterable[list[int]]) -> Tensor:
    return torch.tensor([number for numbers in lists for number in numbers])


def token_states(network: Network, batch: Sequence[Example]) -> Tensor:
    lengths = [len(example.pieces) for example in batch]
    states = network(joined(example.pieces for example in batch), lengths).split(lengths)
    return torch.cat([window[example.heads] for window, example in zip(states, batch, strict=True)])


def label_loss(
    network: Network, states: Tensor, batch: Sequence[Example], weights: dict[str, float] = HEAD_WEIGHTS
) -> Tensor:
    labels = {head: joined(example.labels[head] for example in batch) for head in batch[0].labels}
    sources = joined([1 + example.source] * len(example.heads) for example in batch)
    scores, known = network.heads["wrong"](states), labels["wrong"] >= 0
    wrong = scores[:, 0] + scores.gather(1, sources[:, None])[:, 0]
    loss = functional.binary_cross_entropy_with_logits(wrong[known], labels["wrong"][known].float(), reduction="sum")
    loss = loss / len(states)
    for head, weight in weights.items():
        if (known := labels[head] >= 0).any():
            loss = loss + weight * functional.cross_entropy(network.heads[head](states[known]), labels[head][known])
    return loss


def train(network: Network, steps: int, loss_at: Callable[[int], Tensor], rate: float, checkpoint: Path) -> None:
    """Train with a short warm-up and a linear decay. A run that was stopped goes on from its checkpoint."""
    trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    heads = [weight for name, weight in trained.items() if name.startswith("heads.")]
    body = [weight for name, weight in trained.items() if not name.startswith("heads.")]
    optimizer = torch.optim.AdamW([{"params": body}, {"params": heads}], betas=(0.9, 0.98), fused=True)
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        first = saved["step"]
    losses: deque[float] = deque(maxlen=100)
    for step in range(first + 1, steps + 1):
        for group, peak in zip(optimizer.param_groups, (rate, 1e-3), strict=True):
            group["lr"] = peak * min(step / 60, (steps + 1 - step) / (0.8 * steps), 1)
        loss = loss_at(step - 1)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0:
            print(time.strftime("%X"), f"step {step}/{steps} loss {sum(losses) / len(losses):.4f}", flush=True)
        if step % 200 == 0 or step == steps:
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


def load(checkpoint: Path) -> Network:
    return Network.from_state(torch.load(checkpoint)["network"])
