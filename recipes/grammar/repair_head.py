"""While a teacher trains, repairs share what they have in common, since most have few examples of their own."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils import parametrize

from errmine import lexicons
from recipes.grammar.network import LABELS, Network

MEANING_SCALE = 0.15  # hundreds of weights act on each word's vector, so each must count for little


class SharedParts(nn.Module):
    """Adds to each repair's own weights a learned map of its description."""

    def __init__(self, descriptions: Tensor, width: int) -> None:
        super().__init__()
        self.descriptions = descriptions
        self.shared = nn.Parameter(torch.zeros(descriptions.shape[1], width))

    def forward(self, own: Tensor) -> Tensor:
        return own + (self.descriptions @ self.shared).float()


@contextmanager
def sharing_between_repairs(network: Network) -> Iterator[None]:
    """On leaving, the shared parts are folded into the head's ordinary weights."""
    head = network.heads["repair"]
    parametrize.register_parametrization(head, "weight", SharedParts(_descriptions(network), network.width))
    yield
    parametrize.remove_parametrizations(head, "weight")


def _descriptions(network: Network) -> Tensor:
    """For each repair: its first action, and the pretrained vector of the first word that it inserts or puts in."""
    subwords = Tokenizer.from_file(str(lexicons.FOLDER / "grammar" / "subwords.json"))
    vectors = network.pieces.weight - network.pieces.weight[:10_000].mean(0)
    actions = sorted({repair.split()[0] for repair in LABELS["repair"]})
    is_action = torch.zeros(len(LABELS["repair"]), len(actions))
    meanings = {action: torch.zeros(len(is_action), network.width) for action in ("insert", "replace")}
    for row, (action, *words) in enumerate(map(str.split, LABELS["repair"])):
        is_action[row, actions.index(action)] = 1
        if action in meanings:
            vector = vectors[subwords.encode(f" {words[0]}", add_special_tokens=False).ids[0]]
            meanings[action][row] = MEANING_SCALE * vector / vector.norm()
    return torch.cat([is_action, *meanings.values()], dim=1)
