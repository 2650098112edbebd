"""Step 1: label the teacher's texts with their errors, and with spaCy's tags and dependency roles."""

import json
import pickle
import random
from collections import Counter

import spacy
from huggingface_hub import hf_hub_download

from errmine import lexicons
from errmine.detect.grammar.repairs import UNKNOWN
from errmine.detect.tokens import tokenize
from errmine.records import Document
from recipes import corpora
from recipes.grammar.examples import Labelled, add_edits

PRETRAINED = "distilbert/distilroberta-base"
FOLDER = lexicons.FOLDER / "grammar"
MIN_REPAIR_COUNT = 8


def label(documents: list[Document]) -> list[Labelled]:
    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler"])
    tokenized = [tokenize(document.text) for document in documents]
    parsed = nlp.pipe((_plain(tokens.forms) for tokens in tokenized), batch_size=32, n_process=2)
    found = []
    for document, tokens, parse in zip(documents, tokenized, parsed, strict=True):
        corpus = document.metadata["corpus"]
        labelled = Labelled.blank("native" if corpus == "micusp" else corpus, tokens, wrong=False)
        position = 0
        for index, form in enumerate(tokens.forms):
            span = parse.char_span(position, position + len(form), alignment_mode="expand")
            if span:  # spaCy splits don't and well-known: the first takes its host's tag, the second its head's
                head = span.root if "-" in form else span[0]
                labelled.tag[index], labelled.role[index] = head.tag_, head.dep_
            position += len(form) + 1
        add_edits(labelled, document)
        found.append(labelled)
    return found


def _plain(forms: list[str]) -> str:
    text = " ".join(forms)
    return text.lower() if text.isupper() and text.isascii() else text


def main() -> None:
    sample = random.Random(0).sample
    documents = [
        *corpora.documents("fce", "train"),
        *corpora.documents("wi", "train"),
        *sample([document for document in corpora.documents("realec", "train") if document.edits], 250),
        *sample(corpora.documents("micusp", "train"), 70),
    ]
    texts = label(documents)
    counts = {
        head: Counter(value for text in texts for value in getattr(text, head) if value)
        for head in ("code", "repair", "tag", "role")
    }
    labels = {head: sorted(counter) for head, counter in counts.items()}
    common = {repair for repair, count in counts["repair"].items() if count >= MIN_REPAIR_COUNT}
    labels["repair"] = [UNKNOWN, *sorted(common - {UNKNOWN})]
    for folder in (FOLDER, corpora.WORK):
        folder.mkdir(parents=True, exist_ok=True)
    (FOLDER / "labels.json").write_text(json.dumps(labels, indent=0))
    with open(hf_hub_download(PRETRAINED, "tokenizer.json"), encoding="utf-8") as subwords:  # noqa: PTH123
        (FOLDER / "subwords.json").write_text(json.dumps(json.load(subwords), separators=(",", ":")))
    (corpora.WORK / "labelled.pickle").write_bytes(pickle.dumps(texts))


if __name__ == "__main__":
    main()
