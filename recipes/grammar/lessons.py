"""Step 3: gather the student's texts, and record how each teacher sees every token of them.

The texts are labelled, unlabelled, native and synthetic. A teacher's view stands in for the labels that most lack.
"""

import pickle
import random
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto

from errmine import Resources, Settings
from errmine.detect.grammar.runtime import Embeddings, load_graph
from errmine.detect.proofreading import check_spelling
from errmine.detect.reading import reading
from errmine.detect.tokens import tokenize
from errmine.records import Prose
from recipes import corpora
from recipes.grammar.batches import Example, varied_examples
from recipes.grammar.examples import Labelled
from recipes.grammar.graphs import EMBEDDED_INPUTS, Graph, sample_inputs, save_embeddings
from recipes.grammar.network import PRETRAINED_WIDTH
from recipes.grammar.prepare import SOURCE_OF, labelled
from recipes.grammar.synthetic import Corrupter
from recipes.grammar.teachers import JUDGE, PARENT, Teacher
from recipes.grammar.training import load, token_states

EXAMPLES = corpora.WORK / "lessons.pickle"
FLUENT_IMITATIONS = "fluent-imitations"
# Of each of Brown's 500 texts, these sentences are read as they are, and these with errors put in.
BROWN_CLEAN, BROWN_CORRUPTED = slice(0, 30), slice(30, 42)
SAMPLE_WINDOWS = 40  # on which the range of each of a teacher's inputs is measured


def lessons() -> list[Example]:
    """Every lesson's windows. They are made once, and kept in the work folder."""
    if not EXAMPLES.exists():
        EXAMPLES.write_bytes(pickle.dumps(list(_gather(random.Random(1)))))
    examples: list[Example] = pickle.loads(EXAMPLES.read_bytes())
    return examples


def _gather(chance: random.Random) -> Iterator[Example]:
    for corpus in SOURCE_OF:
        yield from varied_examples(labelled(corpus), chance)
    brown = [re.split(r"(?<= \.) ", text) for text in corpora.brown()]
    openings = [" ".join(sentences[BROWN_CLEAN]) for sentences in brown]
    yield from varied_examples((_unlabelled("brown", "native", text) for text in openings), chance)
    corrupt = Corrupter([*labelled("fce"), *labelled("wi")])
    clean = [corpora.corrected(document) for name in ("fce", "wi") for document in corpora.documents(name, "train")]
    clean += [" ".join(sentences[BROWN_CORRUPTED]) for sentences in brown]
    yield from varied_examples((_unlabelled("synthetic", "wi", corrupt(text, chance)) for text in clean), chance)
    yield from varied_examples(_fluent_imitations(), random.Random(2))


def _fluent_imitations() -> Iterator[Labelled]:
    """The model-written texts that the student first meets in its last term, with their spelling put right."""
    for row in corpora.read_rows(corpora.MODEL_MADE / f"{FLUENT_IMITATIONS}.jsonl"):
        spelt = check_spelling(Prose(row["text"]), Settings()).analysis
        forms = reading(spelt.tokens, spelt.findings)
        yield Labelled.blank(FLUENT_IMITATIONS, "wi", spelt.tokens, forms, wrong=None)


def _unlabelled(corpus: str, source: str, text: str) -> Labelled:
    tokens = tokenize(text)
    return Labelled.blank(corpus, source, tokens, reading(tokens, ()), wrong=None)


def first_rows(examples: list[Example]) -> list[int]:
    """Where each example starts in a teacher's record."""
    return list(accumulate((len(example.heads) for example in examples), initial=0))


def record(teacher: Teacher, examples: list[Example]) -> None:
    """Keep the teacher's last state for every token. A run that was stopped goes on where it was."""
    folder = corpora.WORK / teacher.name
    _export(teacher, examples[:: len(examples) // SAMPLE_WINDOWS], folder)
    embeddings, graph, firsts = Embeddings(folder), load_graph(folder / "encoder.onnx"), first_rows(examples)
    mode = "r+" if teacher.states.exists() else "w+"
    states = np.lib.format.open_memmap(teacher.states, mode, np.float16, (firsts[-1], PRETRAINED_WIDTH))

    def record_one(index: int) -> None:
        rows, example = states[firsts[index] : firsts[index + 1]], examples[index]
        if not rows[-1].any():
            [piece_states] = graph.run(None, embeddings.inputs([example.pieces]))
            rows[:] = piece_states[0, example.heads]

    with ThreadPoolExecutor(Resources().cores) as threads:
        list(threads.map(record_one, range(len(examples))))
    states.flush()


@torch.no_grad()
def _export(teacher: Teacher, sample: list[Example], folder: Path) -> None:
    """Write the teacher's layers as an 8-bit graph, which is quicker than PyTorch at reading the lessons."""
    network = load(teacher.weights).requires_grad_(False)
    with sample_inputs(network) as inputs:
        token_states(network, sample)
    graph = Graph(inputs)
    states = graph.layers(graph.embedded(network), network.layers)
    folder.mkdir(exist_ok=True)
    save_embeddings(network, folder)
    graph.save(folder / "encoder.onnx", EMBEDDED_INPUTS, {states: TensorProto.FLOAT})


if __name__ == "__main__":
    for chosen in (PARENT, JUDGE):
        if chosen.name in sys.argv[1:] or not sys.argv[1:]:
            record(chosen, lessons())
