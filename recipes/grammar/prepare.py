"""Step 1: read every training text as the network will, label its errors, and choose the repairs that get a name."""

import json
import pickle
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from errmine import lexicons
from errmine.detect.grammar.steps import CONTINUED, UNKNOWN
from errmine.detect.reading import reading
from errmine.detect.spelling.checker import speller
from errmine.detect.tokens import tokenize, touched
from errmine.records import Document
from errmine.settings import Settings
from recipes import corpora
from recipes.grammar.examples import Labelled, add_edits

# Whose way of marking each corpus is taken to follow.
SOURCE_OF = {
    "fce": "fce",
    "wi": "wi",
    "realec": "realec",
    "zaebuc": "rewritten",
    "jfleg": "rewritten",
    "imitations": "rewritten",
    "cweb": "native",
    "micusp": "native",
    "kupa": "wi",
    "micusp-l2": "wi",
}
PARSED = ("fce", "wi", "cweb")  # enough to learn tags and roles from
NAMING_CORPORA = ("fce", "wi", "zaebuc", "cweb")
TUNING_CORPORA = ("fce", "wi")
MIN_REPAIR_COUNT = 5
LABELS_FILE = corpora.WORK / "labels.json"
DISTILROBERTA, ROBERTA = "distilbert/distilroberta-base", "FacebookAI/roberta-base"
REVISIONS = {
    DISTILROBERTA: "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    ROBERTA: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
}


def labelled(corpus: str, split: str = "train") -> list[Labelled]:
    """A corpus's texts with their labels. They are made once, and kept in the work folder."""
    path = corpora.WORK / f"labelled-{corpus}-{split}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(list(_label(corpus, corpora.documents(corpus, split)))))
    texts: list[Labelled] = pickle.loads(path.read_bytes())
    return texts


def _label(corpus: str, documents: list[Document]) -> Iterator[Labelled]:
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer", "attribute_ruler"])
    for document in documents:
        tokens = tokenize(document.text)
        if not tokens:
            continue
        misspelt = speller().proofread(document.text, tokens, Settings()).findings
        is_marked = document.edits is not None or SOURCE_OF[corpus] == "native"
        text = Labelled.blank(
            corpus, SOURCE_OF[corpus], tokens, reading(tokens, misspelt), False if is_marked else None
        )
        if corpus in PARSED:
            _add_parse(text, nlp)
        add_edits(text, document.edits or ())
        for finding in misspelt:  # the speller has these: the network reads them put right, and is not asked
            text.forget(touched(tokens, finding.start, finding.end))
        yield text


def _add_parse(text: Labelled, nlp: Any) -> None:
    """Label each token with spaCy's part of speech and dependency role."""
    plain = " ".join(text.tokens.forms)
    parse = nlp(plain.lower() if plain.isupper() and plain.isascii() else plain)
    position = 0
    for at, form in enumerate(text.tokens.forms):
        span = parse.char_span(position, position + len(form), alignment_mode="expand")
        if span:  # spaCy splits don't and well-known: the first takes its host's tag, the second its head's
            head = span.root if "-" in form else span[0]
            text.tag[at], text.role[at] = head.tag_, head.dep_
        position += len(form) + 1


def _write_labels() -> None:
    texts = [text for corpus in NAMING_CORPORA for text in labelled(corpus)]
    counts = {
        head: Counter(label for text in texts for label in getattr(text, head) if label)
        for head in ("code", "repair", "tag", "role")
    }
    labels = {head: sorted(counter) for head, counter in counts.items()}
    common = {repair for repair, count in counts["repair"].items() if count >= MIN_REPAIR_COUNT}
    labels["repair"] = [UNKNOWN, CONTINUED, *sorted(common - {UNKNOWN, CONTINUED})]
    LABELS_FILE.write_text(json.dumps(labels, indent=0))


def _write_subwords() -> None:
    from huggingface_hub import hf_hub_download

    published = Path(hf_hub_download(ROBERTA, "tokenizer.json", revision=REVISIONS[ROBERTA])).read_bytes()
    compact = json.dumps(json.loads(published), separators=(",", ":"))
    (lexicons.FOLDER / "grammar" / "subwords.json").write_text(compact)


def main() -> None:
    _write_subwords()
    for corpus in SOURCE_OF:
        labelled(corpus)
    for corpus in TUNING_CORPORA:
        labelled(corpus, "dev")
    _write_labels()


if __name__ == "__main__":
    main()
