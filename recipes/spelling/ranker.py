"""Step 2: the channel, the sequence counts and the ranker, from the training writers' corrected texts.

A text's features come from a channel and counts that were learned without it, as a user's text's will.
"""

import pickle
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
import torch
from rapidfuzz.distance import OSA
from torch import nn

from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.checker import Speller
from errmine.detect.spelling.choices import homophones
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.ranker import Context, Matrix, Suspect
from errmine.detect.spelling.words import Words, words_of
from errmine.detect.tokens import tokenize
from errmine.hashing import Keys, chain
from errmine.records import Document, Edit
from recipes import corpora
from recipes.spelling.dictionary import related

FOLDS = 5
SPELLING_TYPES = {"S", "SX", "Spelling"}
KEPT_SAMPLE = 0.12  # of dictionary words rightly written, which are most of the data and teach little each
SWAP_RATE = 0.15
FULLY_MARKED = {"fce", "wi", "micusp"}


@dataclass
class Group:
    features: Matrix
    right: list[bool]
    weight: float


def fold_of(document: Document) -> int:
    return crc32(document.writer.encode()) % FOLDS


def split(text: str) -> Words:
    return words_of(text, tokenize(text), dictionary())


def misspellings(document: Document) -> Iterator[tuple[str, str]]:
    """Edits typed as spelling; in an untyped corpus, non-words corrected to something like them."""
    words, zipf = dictionary().words, dictionary().zipf
    for edit in document.edits or ():
        written, meant = document.text[edit.start : edit.end].lower(), (edit.correction or "").strip().lower()
        if not (written.replace("'", "").isalpha() and meant and all(part in zipf for part in meant.split())):
            continue
        near = 0 < OSA.distance(written, meant) <= (2 if written in words else 1 + len(meant) // 3)
        typed = edit.type in SPELLING_TYPES and not (written in words and related(written, meant))
        if near and (typed or (edit.type is None and written not in zipf)):
            yield written, meant


def sequences(text: str) -> tuple[Keys, Keys]:
    """Keys that count however rare, and keys that count only if repeated, so that no sentence can be rebuilt."""
    context = Context(split(text), dictionary())
    columns = (context.words[2:], context.classes[2:])
    short = [*columns, *(chain(column[:-1], column[1:]) for column in columns)]
    return np.concatenate(short), np.concatenate([chain(c[:-2], c[1:-1], c[2:]) for c in columns])


def count(texts: list[tuple[Keys, Keys]]) -> Counts:
    short, long = (np.unique(np.concatenate(keys), return_counts=True) for keys in zip(*texts, strict=True))
    return Counts.of(*(np.concatenate([a, b[long[1] > 1]]) for a, b in zip(short, long, strict=True)))


def right_choices(document: Document, words: Words, suspect: Suspect, edits: list[Edit]) -> list[bool] | None:
    """Which choices the corpus agrees with; None if it does not say."""
    at, (choices, _, keys) = suspect
    start, known = words.starts[at], words.lower[at] in dictionary().words
    if not edits:
        return [True] + [False] * (len(choices) - 1) if document.metadata["corpus"] in FULLY_MARKED else None
    for edit in sorted(edits, key=lambda edit: edit.type not in SPELLING_TYPES):
        meant = (edit.correction or "").strip().lower().replace("’", "'")
        right = [
            (edit.start, edit.end) == (start, words.ends[at + joins]) and choice.lower() == meant
            for choice, joins in zip(choices, keys[:, -1].tolist(), strict=True)
        ]
        if any(right[1:]) and (not known or document.metadata["corpus"] != "realec"):
            return [False, *right[1:]]
    if known:
        return None
    return [False] + [True] * (len(choices) - 1) if len(choices) > 1 and edits[0].type in SPELLING_TYPES else None


def groups(speller: Speller, document: Document, chance: random.Random) -> Iterator[Group]:
    words = split(document.text)
    chosen = []
    for suspect in speller.suspects(words):
        start, end = words.starts[suspect.position], words.ends[suspect.position]
        edits = [edit for edit in document.edits or () if edit.start < end and start < edit.end]
        right = right_choices(document, words, suspect, edits)
        sampled = right and right[0] and words.lower[suspect.position] in dictionary().words
        if right and len(right) > 1 and (not sampled or chance.random() < KEPT_SAMPLE):
            chosen.append((suspect, right, 1 / KEPT_SAMPLE if sampled else 1.0))
    if chosen:
        features = speller.ranker.features(Context(words, dictionary()), [suspect for suspect, *_ in chosen])
        blocks = np.split(features, np.cumsum([len(right) for _, right, _ in chosen])[:-1])
        yield from (Group(block, right, weight) for block, (_, right, weight) in zip(blocks, chosen, strict=True))


def with_swapped_homophones(document: Document, chance: random.Random) -> Document:
    """The corpora have too few of the rarer confusions for the ranker to learn to judge them by context."""
    text, edits, pieces, position = corpora.corrected(document), [], "", 0
    for match in re.finditer(r"[a-z]+(?:'[a-z]+)?", text):
        others = [word for word in homophones().get(match[0], ()) if word != match[0]]
        if others and chance.random() < min(SWAP_RATE, SWAP_RATE * 10 ** (6 - dictionary().zipf.get(match[0], 0))):
            written, pieces, position = chance.choice(others), pieces + text[position : match.start()], match.end()
            edits.append(Edit(len(pieces), len(pieces) + len(written), "S", match[0]))
            pieces += written
    return replace(document, text=pieces + text[position:], edits=tuple(edits), metadata={"corpus": "synthetic"})


def collect() -> list[Group]:
    documents = [
        d for name in ("fce", "wi", "realec", "toefl-spell", "micusp") for d in corpora.documents(name, "train")
    ]
    prose = [d for d in documents if d.metadata["corpus"] in FULLY_MARKED] + corpora.documents("kupa", "train")
    counted = [(fold_of(document), sequences(corpora.corrected(document))) for document in prose]
    counted += [(-1, sequences(text)) for text in corpora.brown()]
    pairs = [(fold_of(document), pair) for document in documents for pair in misspellings(document)]
    Channel.learn(pair for _, pair in pairs).save(FOLDER / "channel.json")
    count([keys for _, keys in counted]).save(FOLDER / "sequences")
    found, chance = [], random.Random(0)
    documents += [with_swapped_homophones(d, chance) for d in documents if d.metadata["corpus"] == "wi"]
    for fold in range(FOLDS):
        channel = Channel.learn(pair for its_fold, pair in pairs if its_fold != fold)
        speller = Speller(channel, count([keys for its_fold, keys in counted if its_fold != fold]))
        found += [group for d in documents if fold_of(d) == fold for group in groups(speller, d, chance)]
    return found


def fit(data: list[Group], epochs: int = 14) -> list[Matrix]:
    """A softmax over each word's choices; the loss is the chance given to those that are right."""
    torch.manual_seed(0)
    rows = torch.from_numpy(np.concatenate([group.features for group in data]))
    mean, spread = rows.mean(0), rows.std(0) + 0.05
    rows, right = (rows - mean) / spread, torch.tensor([flag for group in data for flag in group.right])
    sizes, weights = torch.tensor([len(group.right) for group in data]), torch.tensor([group.weight for group in data])
    firsts, offsets = sizes.cumsum(0) - sizes, torch.arange(int(sizes.max()))
    layers = [nn.Linear(rows.shape[1], 96), nn.Linear(96, 48), nn.Linear(48, 1)]
    network = nn.Sequential(layers[0], nn.ReLU(), layers[1], nn.ReLU(), layers[2])
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.15)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, total_steps=epochs * -(-len(data) // 256))
    for _ in range(epochs):
        for batch in torch.randperm(len(data)).split(256):
            present = offsets < sizes[batch, None]
            chosen = (firsts[batch, None] + offsets)[present]
            scores = torch.full(present.shape, -1e4).masked_scatter(present, network(rows[chosen]))
            good = scores.masked_fill(~present.masked_scatter(present, right[chosen]), -1e4)
            loss = ((scores.logsumexp(1) - good.logsumexp(1)) * weights[batch] ** 0.75).mean()
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
    with torch.no_grad():  # fold the standardisation into the first layer
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
    return [array.detach().numpy().T.copy() for layer in layers for array in (layer.weight, layer.bias)]


def main() -> None:
    saved = corpora.WORK / "spelling-groups.pickle"
    if not saved.exists():
        saved.write_bytes(pickle.dumps(collect()))
    np.savez(FOLDER / "ranker.npz", *fit(pickle.loads(saved.read_bytes())))


if __name__ == "__main__":
    main()
