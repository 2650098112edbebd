"""The loss on labels, and the resumable loop that trains teachers and students."""

import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from recipes.grammar.batches import Example, joined
from recipes.grammar.network import Network

HEAD_WEIGHTS = {"code": 0.4, "repair": 0.8, "tag": 0.08, "role": 0.04}  # of one token's loss, beside 1 for `wrong`
WARM_UP_STEPS = 80
SIZE_STEP = 32  # batches are padded to a multiple of this, since each new size of matrix has its kernel compiled
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # where it has, training is four times as fast


class Rates(NamedTuple):
    """The peak learning rates."""

    body: float
    heads: float = 1e-3


def token_states(network: Network, batch: Sequence[Example], depth: int | None = None) -> Tensor:
    """The network's state at the first piece of every token in the batch, after `depth` layers or all of them."""
    pieces = [example.pieces for example in batch]
    padding = [0] * (SIZE_STEP - sum(map(len, pieces)) % SIZE_STEP)
    lengths = list(map(len, [*pieces, padding]))
    windows = network(joined([*pieces, padding]), lengths, depth).split(lengths)[:-1]
    return torch.cat([window[example.heads] for window, example in zip(windows, batch, strict=True)])


def label_loss(
    network: Network, states: Tensor, batch: Sequence[Example], weights: Mapping[str, float] = HEAD_WEIGHTS
) -> Tensor:
    """The cross-entropy of the labels that are known, for each token of the batch."""
    labels = {head: joined(example.labels[head] for example in batch) for head in ("wrong", *weights)}
    offset_columns = joined([1 + example.source] * len(example.heads) for example in batch)
    scores, known = network.heads["wrong"](states).float(), labels["wrong"] >= 0
    odds = scores[:, 0] + scores.gather(1, offset_columns[:, None])[:, 0]
    loss = functional.binary_cross_entropy_with_logits(odds[known], labels["wrong"][known].float(), reduction="sum")
    for head, weight in weights.items():
        if (known := labels[head] >= 0).any():
            guesses = network.heads[head](states[known])
            loss = loss + weight * functional.cross_entropy(guesses, labels[head][known], reduction="sum")
    return loss / len(states)


def train(network: Network, steps: int, loss_at: Callable[[int], Tensor], rates: Rates, checkpoint: Path) -> None:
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
        share_of_peak = min(step / WARM_UP_STEPS, (steps + 1 - step) / (0.8 * steps), 1)
        for group, peak in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = peak * share_of_peak
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            loss = loss_at(step - 1)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0 or step == first + 10:
            print(time.strftime("%X"), f"step {step}/{steps} loss {sum(losses) / len(losses):.4f}", flush=True)
        if step % 250 == 0 or step == steps:
            save({"network": network.state_dict(), "optimizer": optimizer.state_dict(), "step": step}, checkpoint)


def save(state: Mapping[str, object], path: Path) -> None:
    """Write weights so that an interruption leaves the old file whole."""
    partial = path.with_suffix(".part")
    torch.save(state, partial)
    partial.replace(path)


def load(path: Path) -> Network:
    """The network whose weights are in this file."""
    return Network.from_state(torch.load(path))
