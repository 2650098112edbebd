"""The token tagger in PyTorch: a RoBERTa encoder whose layers may each have their own width, and five heads."""

import json
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from recipes.grammar.examples import SOURCES
from recipes.grammar.prepare import LABELS_FILE, REVISIONS

PRETRAINED_WIDTH, HEAD_WIDTH = 768, 64
LABELS: dict[str, list[str]] = json.loads(LABELS_FILE.read_text())


class Layer(nn.Module):
    """One transformer layer: attention, then a feed-forward block."""

    def __init__(self, width: int, heads: int, neurons: int) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(width, 3 * heads * HEAD_WIDTH)
        self.attended = nn.Linear(heads * HEAD_WIDTH, width)
        self.attention_norm = nn.LayerNorm(width)
        self.expand = nn.Linear(width, neurons)
        self.contract = nn.Linear(neurons, width)
        self.output_norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, lengths: list[int]) -> Tensor:
        """Windows lie end to end in `states`, so that no time goes on padding."""
        mixed = []
        for window in self.query_key_value(states).split(lengths):
            query, key, value = window.view(len(window), 3, -1, HEAD_WIDTH).permute(1, 2, 0, 3)
            # Spelt out, since the backward pass of PyTorch's fused attention takes twice as long on a CPU.
            attention = (query @ key.mT * HEAD_WIDTH**-0.5).softmax(-1)
            mixed.append((attention @ value).transpose(0, 1).flatten(1))
        states = self.attention_norm(states + self.attended(torch.cat(mixed)))
        output: Tensor = self.output_norm(states + self.contract(functional.gelu(self.expand(states))))
        return output


class Network(nn.Module):
    """The encoder and its heads. `shape` gives each layer's numbers of attention heads and neurons."""

    def __init__(self, width: int, shape: list[tuple[int, int]]) -> None:
        super().__init__()
        self.width = width
        self.screening_depth = len(shape)  # how many layers read every token
        self.pieces = nn.Embedding(50_265, width).requires_grad_(False)
        self.positions = nn.Embedding(512, width).requires_grad_(False)
        self.input_norm = nn.LayerNorm(width)
        self.layers = nn.ModuleList(Layer(width, heads, neurons) for heads, neurons in shape)
        # `wrong` has a shared score, then an offset for each corpus, since each marks errors its own way.
        sizes = {"wrong": 1 + len(SOURCES)} | {head: len(labels) for head, labels in LABELS.items()}
        self.heads = nn.ModuleDict({head: nn.Linear(width, size) for head, size in sizes.items()})

    @property
    def screen(self) -> nn.Linear:
        """The head that says which tokens might be wrong, after the layers that read them all."""
        head: nn.Linear = self.heads["screen" if "screen" in self.heads else "wrong"]
        return head

    def forward(self, pieces: Tensor, lengths: list[int], depth: int | None = None) -> Tensor:
        """Each piece's state after the first `depth` layers, or after all of them."""
        positions = torch.cat([torch.arange(length) for length in lengths])
        states: Tensor = self.input_norm(self.pieces(pieces) + self.positions(positions))
        for layer in self.layers[:depth]:
            states = layer(states, lengths)
        return states

    @classmethod
    def from_state(cls, state: dict[str, Tensor]) -> Self:
        """A network with these weights, and the shape that they have."""
        depth = sum(name.endswith("expand.bias") for name in state)
        attended, contract = (
            [state[f"layers.{n}.{name}.weight"].shape[1] for n in range(depth)] for name in ("attended", "contract")
        )
        shape = [(size // HEAD_WIDTH, neurons) for size, neurons in zip(attended, contract, strict=True)]
        network = cls(len(state["input_norm.bias"]), shape)
        network.load_state_dict({name: state[name] for name in network.state_dict()})
        return network

    @classmethod
    def pretrained(cls, name: str) -> Self:
        """A pretrained RoBERTa from the Hugging Face hub, with new heads."""
        from transformers import AutoModel

        source = AutoModel.from_pretrained(name, revision=REVISIONS[name]).state_dict()
        depth = sum(key.endswith("intermediate.dense.bias") for key in source)
        network = cls(PRETRAINED_WIDTH, [(12, 3072)] * depth)
        positions = source["embeddings.position_embeddings.weight"][2:]  # RoBERTa counts from 2
        state = {
            "pieces.weight": source["embeddings.word_embeddings.weight"],
            "positions.weight": positions + source["embeddings.token_type_embeddings.weight"],
        }
        parts = {
            "query_key_value": ["attention.self.query", "attention.self.key", "attention.self.value"],
            "attended": ["attention.output.dense"],
            "attention_norm": ["attention.output.LayerNorm"],
            "expand": ["intermediate.dense"],
            "contract": ["output.dense"],
            "output_norm": ["output.LayerNorm"],
        }
        for kind in ("weight", "bias"):
            state[f"input_norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
            for n in range(depth):
                for ours, theirs in parts.items():
                    tensors = [source[f"encoder.layer.{n}.{part}.{kind}"] for part in theirs]
                    state[f"layers.{n}.{ours}.{kind}"] = torch.cat(tensors)
        network.load_state_dict(state, strict=False)
        return network


class ScreeningNetwork(Network):
    """A network whose last layers read only the tokens that one more head, `screen`, finds suspect."""

    def __init__(self, width: int, shape: list[tuple[int, int]]) -> None:
        super().__init__(width, shape)
        self.screening_depth = 4  # of six; after three, the screen misses three times as many errors
        self.heads["screen"] = nn.Linear(width, 1 + len(SOURCES))
