"""Step 7: write the screening network as lexicons/grammar/: its embeddings, and two 8-bit ONNX graphs."""

import shutil
from pathlib import Path

import torch
from onnx import TensorProto
from torch import Tensor, nn

from errmine.detect.grammar.tagger import FOLDER as BUNDLED
from recipes.grammar.batches import batched, examples_of, joined
from recipes.grammar.graphs import EMBEDDED_INPUTS, Graph, sample_inputs, save_embeddings
from recipes.grammar.lessons import lessons
from recipes.grammar.network import LABELS, Network, ScreeningNetwork
from recipes.grammar.prepare import LABELS_FILE, TUNING_CORPORA, labelled
from recipes.grammar.screening import LEAST_CHANCES, SCREENING, screened
from recipes.grammar.teaching import BATCH_PIECES, in_both_styles

SAMPLE_WINDOWS = 150  # on which the scales for rounding are chosen
FLAGS_LOST = 0.002  # the share of its flags that the network may lose by screening
FLOATS, INTEGERS = TensorProto.FLOAT, TensorProto.INT64


@torch.no_grad()
def export(network: Network, folder: Path) -> None:
    """Write all that errmine's Tagger loads. A folder that has no calibration yet gets the bundled one."""
    examples = lessons()
    sample = examples[:: len(examples) // SAMPLE_WINDOWS]
    network.requires_grad_(False)
    with sample_inputs(network) as inputs:
        first, _, last = screened(network, sample, min(LEAST_CHANCES))
    inputs |= {network.heads[head]: first for head in ("tag", "role")}
    inputs |= {network.heads[head]: last for head in ("code", "repair")}
    folder.mkdir(exist_ok=True)
    save_embeddings(network, folder)
    _save_first(network, Graph(inputs), folder / "first.onnx")
    _save_last(network, Graph(inputs), folder / "last.onnx")
    shutil.copyfile(LABELS_FILE, folder / "labels.json")
    if not (folder / "calibration.json").exists():
        shutil.copyfile(BUNDLED / "calibration.json", folder / "calibration.json")


def _save_first(network: Network, graph: Graph, path: Path) -> None:
    """From embeddings to each piece's state, whether it might be wrong, its tag and its role."""
    states = graph.layers(graph.embedded(network), network.layers[: network.screening_depth])
    weights, bias = _in_both_styles(network.screen)
    odds = graph.add("Add", graph.add("MatMul", states, weights.mean(1, keepdim=True)), bias.mean(1))
    is_suspect = graph.add("Greater", odds, _least_odds(network))
    tags = graph.add("ArgMax", graph.linear(states, network.heads["tag"]), axis=2, keepdims=0)
    roles = graph.add("ArgMax", graph.linear(states, network.heads["role"]), axis=2, keepdims=0)
    graph.save(path, EMBEDDED_INPUTS, {states: FLOATS, is_suspect: TensorProto.BOOL, tags: INTEGERS, roles: INTEGERS})


def _save_last(network: Network, graph: Graph, path: Path) -> None:
    """From the suspects' states to their log odds in both styles of marking, their codes, and each repair's share."""
    states = graph.layers("states", network.layers[network.screening_depth :])
    weights, bias = _in_both_styles(network.heads["wrong"])
    odds = graph.add("Add", graph.add("MatMul", states, weights), bias)
    repairs = graph.add("Softmax", graph.linear(states, network.heads["repair"]))
    # Both heads vote on the code: the one directly, the other through the codes that go with its repairs.
    direct_votes = graph.add("Softmax", graph.linear(states, network.heads["code"]))
    repair_votes = graph.add("Sqrt", graph.add("MatMul", repairs, _code_given_repair().T))
    codes = graph.add("ArgMax", graph.add("Mul", direct_votes, repair_votes), axis=2, keepdims=0)
    graph.save(path, {"states": FLOATS}, {odds: FLOATS, codes: INTEGERS, repairs: FLOATS})


def _least_odds(network: Network) -> Tensor:
    """The screen's threshold: the highest that loses no more than FLAGS_LOST, on the dev writers."""
    examples = [example for name in TUNING_CORPORA for text in labelled(name, "dev") for example in examples_of(text)]
    of_flags = []
    for indices in batched(range(len(examples)), examples, BATCH_PIECES):
        first, is_suspect, last = screened(network, [examples[index] for index in indices], min(LEAST_CHANCES))
        rough_odds = in_both_styles(network.screen(first[is_suspect])).mean(1)
        is_flagged = in_both_styles(network.heads["wrong"](last)).mean(1) > 0
        of_flags.append(rough_odds[is_flagged])
    lowest, highest = torch.tensor(LEAST_CHANCES).logit()
    least = torch.cat(of_flags).quantile(FLAGS_LOST).clamp(lowest, highest)
    print(f"Tokens with a rough chance over {least.sigmoid():.3f} go on to the last layers")
    return least


def _in_both_styles(head: nn.Linear) -> tuple[Tensor, Tensor]:
    """A `wrong` head's weights and bias, with a column for FCE's style of marking and one for Write & Improve's."""
    return in_both_styles(head.weight.T), in_both_styles(head.bias[None])


def _code_given_repair() -> Tensor:
    """How often each repair goes with each code in FCE, so that a finding's two parts agree."""
    examples = [example for text in labelled("fce") for example in examples_of(text)]
    codes, repairs = (joined(example.labels[head] for example in examples) for head in ("code", "repair"))
    both = (codes >= 0) & (repairs >= 0)
    counts = torch.full((len(LABELS["code"]), len(LABELS["repair"])), 0.02)
    counts.index_put_((codes[both], repairs[both]), torch.tensor(1.0), accumulate=True)
    return counts / counts.sum(0)


if __name__ == "__main__":
    export(ScreeningNetwork.from_state(torch.load(SCREENING)), BUNDLED)
