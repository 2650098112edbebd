"""Step 2: fine-tune the teacher for one pass over FCE, Write & Improve, and samples of REALEC and native prose."""

import pickle
import random

import torch

from errmine.detect.casing import sentence_case
from errmine.detect.grammar.windows import WindowMaker
from recipes import corpora
from recipes.grammar.examples import SOURCES
from recipes.grammar.network import Network
from recipes.grammar.prepare import PRETRAINED
from recipes.grammar.training import examples_of, label_loss, token_states, train

BATCH = 8
# Each corpus is spread over this share of the run: the loosely marked one early, the best marked ones last.
STAGES = {"fce": (0.1, 1.0), "wi": (0.0, 1.0), "realec": (0.0, 0.3), "native": (0.0, 1.0)}


def main() -> None:
    torch.manual_seed(0)
    windows, uniform = WindowMaker(), random.Random(0).uniform
    texts = pickle.loads((corpora.WORK / "labelled.pickle").read_bytes())
    examples = [example for text in texts for example in examples_of(text, sentence_case(text.tokens), windows)]
    examples.sort(key=lambda example: uniform(*STAGES[SOURCES[example.source]]))
    network = Network.pretrained(PRETRAINED)
    # The lowest weights hardly need to move, and freezing them saves a fifth of the time.
    lowest = [network.input_norm, network.layers[0]]
    for module in [
        *lowest,
        *(network.get_submodule(f"layers.{n}.{part}") for n in "12" for part in ("expand", "contract")),
    ]:
        module.requires_grad_(False)

    def loss_at(step: int) -> torch.Tensor:
        batch = examples[step * BATCH : (step + 1) * BATCH]
        return label_loss(network, token_states(network, batch), batch)

    train(network, len(examples) // BATCH, loss_at, 1.2e-4, corpora.WORK / "teacher.pt")


if __name__ == "__main__":
    main()
