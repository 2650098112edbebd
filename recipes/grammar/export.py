"""Step 6: write the student as lexicons/grammar/: an 8-bit ONNX encoder, its embeddings, and its heads."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from errmine.detect.grammar.tagger import FOLDER as BUNDLED
from recipes import corpora
from recipes.grammar.batches import Example, examples_of, joined
from recipes.grammar.network import HEAD_WIDTH, LABELS, Network
from recipes.grammar.prepare import LABELS_FILE, labelled
from recipes.grammar.training import load, token_states

WEIGHT_LEVELS = 63  # 7 bits: with 8, processors without VNNI overflow and give other results
EMBEDDING_LEVELS = 31  # 6 bits cost nothing measurable, and compress to half


class Graph:
    def __init__(self, input_ranges: dict[nn.Module, Tensor]) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._input_ranges = input_ranges

    def add(self, operator: str, *inputs: str | Tensor, **attributes: float | str) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [f"value{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def linear(self, value: str, layer: nn.Linear) -> str:
        weights = layer.weight
        if layer in self._input_ranges:
            # SmoothQuant (Xiao et al. 2023): a few inputs are far larger than the rest, so the weights take half.
            smoothing = (self._input_ranges[layer].clamp(min=1e-2) / weights.abs().amax(0).clamp(min=1e-3)).sqrt()
            value, weights = self.add("Mul", value, 1 / smoothing), weights * smoothing
        weights, scales = rounded(weights, WEIGHT_LEVELS)
        return self.add("DynamicQuantizeMatMul", value, weights.T, scales[:, 0], "", layer.bias, domain="com.microsoft")

    def norm(self, value: str, added: str, norm: nn.LayerNorm) -> str:
        return self.add("LayerNormalization", self.add("Add", value, added), norm.weight, norm.bias, epsilon=norm.eps)

    def attention(self, query_key_value: str, heads: int) -> str:
        parts = [f"{query_key_value}{part}" for part in "qkv"]
        self.nodes.append(helper.make_node("Split", [query_key_value], parts, axis=2))
        return self.add("MultiHeadAttention", *parts, num_heads=heads, domain="com.microsoft")

    def _constant(self, value: Tensor) -> str:
        self.constants.append(numpy_helper.from_array(value.contiguous().numpy(), f"constant{len(self.constants)}"))
        return self.constants[-1].name


def rounded(matrix: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-8) / levels
    return (matrix / scales).round().to(torch.int8), scales


def input_ranges(network: Network, sample: Sequence[Example]) -> dict[nn.Module, Tensor]:
    ranges = {}
    hooks = [
        module.register_forward_pre_hook(lambda module, inputs: ranges.update({module: inputs[0].abs().amax(0)}))
        for module in network.layers.modules()
        if isinstance(module, nn.Linear)
    ]
    token_states(network, sample)
    for hook in hooks:
        hook.remove()
    return ranges


@torch.no_grad()
def export(network: Network, folder: Path, smoothing_sample: Sequence[Example] = ()) -> None:
    """The teachers need smoothing. The narrowed student is both quicker and more exact without it."""
    network.requires_grad_(False)
    graph = Graph(input_ranges(network, smoothing_sample) if smoothing_sample else {})
    positions = graph.add(
        "Cast", graph.add("Gather", network.positions.weight.half(), "positions"), to=TensorProto.FLOAT
    )
    states = graph.norm("embedded", positions, network.input_norm)
    for layer in network.layers:
        mixed = graph.attention(graph.linear(states, layer.query_key_value), layer.attended.in_features // HEAD_WIDTH)
        states = graph.norm(states, graph.linear(mixed, layer.attended), layer.attention_norm)
        expanded = graph.add("Gelu", graph.linear(states, layer.expand), domain="com.microsoft")
        states = graph.norm(states, graph.linear(expanded, layer.contract), layer.output_norm)
    inputs = [
        helper.make_tensor_value_info("embedded", TensorProto.FLOAT, [1, "pieces", network.width]),
        helper.make_tensor_value_info("positions", TensorProto.INT64, ["pieces"]),
    ]
    output = helper.make_tensor_value_info(states, TensorProto.FLOAT, [1, "pieces", network.width])
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    body = helper.make_graph(graph.nodes, "encoder", inputs, [output], graph.constants)
    folder.mkdir(exist_ok=True)
    onnx.save(helper.make_model(body, opset_imports=opsets, ir_version=8), folder / "encoder.onnx")
    pieces, scales = rounded(network.pieces.weight, EMBEDDING_LEVELS)
    np.save(folder / "pieces.npy", pieces.numpy())
    np.save(folder / "piece-scales.npy", scales.numpy())
    heads = {name: value.half().numpy() for name, value in network.heads.state_dict().items()}
    np.savez(folder / "heads.npz", **heads)


def code_given_repair(examples: Sequence[Example]) -> Tensor:
    """How often each repair goes with each code in the typed corpora, so that a finding's two parts agree."""
    codes, repairs = (joined(example.labels[head] for example in examples) for head in ("code", "repair"))
    both = (codes >= 0) & (repairs >= 0)
    counts = torch.full((len(LABELS["code"]), len(LABELS["repair"])), 0.02)
    counts.index_put_((codes[both], repairs[both]), torch.tensor(1.0), accumulate=True)
    return counts / counts.sum(0)


def export_student(weights: Path, folder: Path) -> None:
    export(load(weights), folder)
    typed = [example for text in labelled("fce") for example in examples_of(text)]
    np.save(folder / "code-given-repair.npy", code_given_repair(typed).numpy())
    shutil.copyfile(LABELS_FILE, folder / "labels.json")
    if folder != BUNDLED:
        shutil.copyfile(BUNDLED / "calibration.json", folder / "calibration.json")


if __name__ == "__main__":
    export_student(corpora.WORK / "student.pt", BUNDLED)
