"""Step 2: gather the student's texts, labelled, unlabelled, native and synthetic, as it will read them in use."""

import pickle
import random
from itertools import accumulate

from errmine.detect.grammar.windows import WindowMaker
from errmine.detect.reading import reading
from errmine.detect.spelling.checker import speller
from errmine.detect.tokens import tokenize, touched
from errmine.settings import Settings
from recipes import corpora
from recipes.grammar.examples import Labelled
from recipes.grammar.synthetic import Corrupter
from recipes.grammar.training import Example, examples_of

EXAMPLES = corpora.WORK / "lessons.pickle"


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


def load() -> list[Example]:
    examples: list[Example] = pickle.loads(EXAMPLES.read_bytes())
    return examples


def first_rows(examples: list[Example]) -> list[int]:
    """Where each example starts in a teacher's record."""
    return list(accumulate((len(example.heads) for example in examples), initial=0))


if __name__ == "__main__":
    EXAMPLES.write_bytes(pickle.dumps(gather()))
