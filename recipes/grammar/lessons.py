"""Step 3: gather the student's texts, as it will read them in use, and record the teacher's view of every token."""

import os
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from errmine.detect.grammar.encoder import Encoder
from errmine.detect.grammar.windows import Window, WindowMaker
from errmine.detect.reading import reading
from errmine.detect.spelling.checker import speller
from errmine.detect.tokens import tokenize, touched
from errmine.settings import Settings
from recipes import corpora
from recipes.grammar.examples import Labelled
from recipes.grammar.export import export
from recipes.grammar.network import WIDTH
from recipes.grammar.synthetic import Corrupter
from recipes.grammar.training import Example, examples_of, load

EXAMPLES, STATES = corpora.WORK / "lessons.pickle", corpora.WORK / "teacher-states.npy"


def gather() -> list[Example]:
    chance, windows = random.Random(0), WindowMaker()
    labelled: list[Labelled] = pickle.loads((corpora.WORK / "labelled.pickle").read_bytes())
    corrupt = Corrupter(text for text in labelled if text.source in ("fce", "wi"))
    train = {name: corpora.documents(name, "train") for name in ("fce", "wi", "realec", "kupa", "micusp")}
    by_forms = {tuple(tokenize(d.text).forms): d.text for documents in train.values() for d in documents}
    clean = [*map(corpora.corrected, chance.sample(train["wi"], 450)), *(t[:1500] for t in corpora.brown()[-200:])]
    unlabelled = [
        *(("native", document.text, False) for document in chance.sample(train["micusp"], 200)),
        *(("wi", document.text, None) for document in train["kupa"] + chance.sample(train["realec"], 600)),
        *(("wi", corrupt(text, chance), None) for text in clean),
    ]
    texts = [(by_forms[tuple(text.tokens.forms)], text) for text in labelled]
    texts += [(text, Labelled.blank(source, tokenize(text), wrong)) for source, text, wrong in unlabelled]
    examples = []
    for text, labels in texts:
        tokens = tokenize(text)
        misspelt = speller().check(text, tokens, Settings())
        for finding in misspelt:  # the speller has these: the network reads them put right, and is not asked
            if finding.code.startswith("spelling."):
                for at in touched(tokens, finding.start, finding.end):
                    labels.wrong[at] = labels.code[at] = labels.repair[at] = None
        examples += examples_of(labels, reading(tokens, misspelt), windows)
    return examples


def main() -> None:
    if not EXAMPLES.exists():
        EXAMPLES.write_bytes(pickle.dumps(gather()))
    examples: list[Example] = pickle.loads(EXAMPLES.read_bytes())
    export(load(corpora.WORK / "teacher.pt"), examples[:: len(examples) // 40], corpora.WORK / "teacher")
    teacher, firsts = Encoder(corpora.WORK / "teacher"), first_rows(examples)
    states = np.lib.format.open_memmap(STATES, "r+" if STATES.exists() else "w+", np.float16, (firsts[-1], WIDTH))

    def record(index: int) -> None:
        rows, example = states[firsts[index] : firsts[index + 1]], examples[index]
        if not rows[-1].any():  # otherwise an earlier run has done it
            rows[:] = teacher.states(Window(range(0), example.pieces, example.heads))

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list(threads.map(record, range(len(examples))))
    states.flush()


def first_rows(examples: list[Example]) -> list[int]:
    return [0, *np.cumsum([len(example.heads) for example in examples]).tolist()]


if __name__ == "__main__":
    main()
