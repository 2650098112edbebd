"""Build ONNX graphs of a network's layers, with 8-bit matrix products.

Inputs are rounded on scales that are fixed here, from a sample of texts, so the windows of a batch can't affect each
other.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from recipes.grammar.network import HEAD_WIDTH, Layer, Network

WEIGHT_LEVELS = 63  # 7 bits: with 8, processors without VNNI overflow and give other results
EMBEDDING_LEVELS = 31  # 6 bits cost nothing measurable, and compress to half
INPUT_LEVELS = 255
WORTH_SHRINKING = 2.5  # shrinking inputs by less gains too little for the time that it takes
CONTRIB = "com.microsoft"  # the domain of onnxruntime's own operators
EMBEDDED_INPUTS = {"embedded": TensorProto.FLOAT, "positions": TensorProto.INT64}


def rounded(matrix: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """A matrix as integers from -levels to levels, and a column with each row's scale."""
    scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-8) / levels
    return (matrix / scales).round().to(torch.int8), scales


def save_embeddings(network: Network, folder: Path) -> None:
    """Write the subwords' vectors as errmine's Embeddings reads them."""
    pieces, scales = rounded(network.pieces.weight, EMBEDDING_LEVELS)
    np.save(folder / "pieces.npy", pieces.numpy())
    np.save(folder / "piece-scales.npy", scales.numpy())


@contextmanager
def sample_inputs(network: Network) -> Iterator[dict[nn.Module, Tensor]]:
    """While the network runs inside this block, collect what each of its layers' linear maps is given."""
    inputs: dict[nn.Module, Tensor] = {}

    def keep(module: nn.Module, arguments: tuple[Tensor]) -> None:
        inputs[module] = arguments[0]

    linear_maps = [module for module in network.layers.modules() if isinstance(module, nn.Linear)]
    hooks = [module.register_forward_pre_hook(keep) for module in linear_maps]
    yield inputs
    for hook in hooks:
        hook.remove()


class Rounding(NamedTuple):
    """How a layer's input becomes bytes: round(value / scale) + zero."""

    scale: Tensor
    zero: Tensor

    @classmethod
    def best_for(cls, values: Tensor) -> "Rounding":
        """The rounding with the least squared error on these values. It may clip the largest, to serve the rest."""
        low, high = values.min().clamp(max=0), values.max()
        candidates = []
        for kept in torch.linspace(0.4, 1, 13):
            # A GELU's output is hardly ever below zero, so its low end is never clipped.
            clipped_low = low.clamp(min=-kept * max(high, -low))
            scale = (kept * high - clipped_low) / INPUT_LEVELS
            candidates.append(cls(scale, (-clipped_low / scale).round().to(torch.uint8)))
        return min(candidates, key=lambda rounding: rounding.error(values))

    def error(self, values: Tensor) -> float:
        """The mean squared error that this rounding makes."""
        restored = torch.fake_quantize_per_tensor_affine(values, float(self.scale), int(self.zero), 0, INPUT_LEVELS)
        return float((restored - values).square().mean())


class Graph:
    """A graph under construction. Each method adds nodes, and returns the name of their result."""

    def __init__(self, inputs: Mapping[nn.Module, Tensor]) -> None:
        self._inputs = inputs  # what each linear map was given, on a sample of texts
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor, **attributes: float | str) -> str:
        """Add one node. A tensor among its inputs becomes a constant, and "" stands for an input left out."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(operator, names, [f"value{len(self._nodes)}"], **attributes))
        return str(self._nodes[-1].output[0])

    def embedded(self, network: Network) -> str:
        """The states that enter the first layer, from EMBEDDED_INPUTS."""
        half_positions = self.add("Gather", network.positions.weight.half(), "positions")
        positions = self.add("Cast", half_positions, to=TensorProto.FLOAT)
        return self._norm_of_sum("embedded", positions, network.input_norm)

    def layers(self, states: str, layers: Iterable[Layer]) -> str:
        """Apply layers in turn."""
        for layer in layers:
            attended = self.linear(self._attention(states, layer), layer.attended)
            states = self._norm_of_sum(states, attended, layer.attention_norm)
            expanded = self.add("Gelu", self.linear(states, layer.expand), domain=CONTRIB)
            states = self._norm_of_sum(states, self.linear(expanded, layer.contract), layer.output_norm)
        return states

    def linear(self, value: str, linear: nn.Linear) -> str:
        """Apply a linear map in 8-bit integers."""
        as_bytes, (scale, zero), weights, weight_scales = self._operands(value, linear)
        inputs = as_bytes, weights, scale, weight_scales, zero, "", linear.bias
        return self.add("MatMulIntegerToFloat", *inputs, domain=CONTRIB)

    def save(self, path: Path, inputs: Mapping[str, int], outputs: Mapping[str, int]) -> None:
        """Write the graph. Its inputs and outputs are given as names with ONNX's element types."""
        takes = [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()]
        gives = [helper.make_tensor_value_info(name, kind, None) for name, kind in outputs.items()]
        body = helper.make_graph(self._nodes, path.stem, takes, gives, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
        onnx.save(helper.make_model(body, opset_imports=opsets, ir_version=8), path)

    def _attention(self, states: str, layer: Layer) -> str:
        as_bytes, (scale, zero), weights, weight_scales = self._operands(states, layer.query_key_value)
        inputs = as_bytes, weights, layer.query_key_value.bias, scale, weight_scales, "", zero
        return self.add("QAttention", *inputs, num_heads=layer.attended.in_features // HEAD_WIDTH, domain=CONTRIB)

    def _operands(self, value: str, linear: nn.Linear) -> tuple[str, Rounding, Tensor, Tensor]:
        """A product's input as bytes and how it was rounded, then its weights as integers and their scales."""
        sample, weights = self._inputs[linear], linear.weight
        shrinkage = _shrinkage(sample)
        if shrinkage.max() >= WORTH_SHRINKING:
            value = self.add("Mul", value, 1 / shrinkage)
            sample, weights = sample / shrinkage, weights * shrinkage
        rounding = Rounding.best_for(sample)
        integers, scales = rounded(weights, WEIGHT_LEVELS)
        return self.add("QuantizeLinear", value, *rounding), rounding, integers.T, scales[:, 0]

    def _norm_of_sum(self, value: str, added: str, norm: nn.LayerNorm) -> str:
        # Two nodes, since onnxruntime's fused SkipLayerNormalization is several times slower.
        return self.add("LayerNormalization", self.add("Add", value, added), norm.weight, norm.bias, epsilon=norm.eps)

    def _constant(self, value: Tensor) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value.contiguous().numpy(), name))
        return name


def _shrinkage(sample: Tensor) -> Tensor:
    """What to divide each input by, so that a few large ones do not make the rounding coarse for the rest.

    The weights are multiplied by the same, as in SmoothQuant (Xiao et al. 2023). This halves the error in the log odds.
    """
    ranges = sample.abs().amax(0)
    return (ranges / ranges.quantile(0.75)).clamp(min=1) ** 0.85
