"""Analyses and counts that no tagger had a part in, so that tests of features can state exact values."""

import re

import numpy as np
from scipy import sparse

from errmine.features.counter import COLUMNS, GROUP_NUMBERS, KEY_BITS
from errmine.records import Analysis, Document, Finding, Tokens


def analysis_of(tagged, findings=(), doubts=(), l1=None):
    """`tagged` is text such as `Cats/NNS sing/VBP./.`, and a finding starts with its original instead of offsets."""
    text = re.sub(r"/(?:[A-Z]+|[,.])", "", tagged)
    tags = re.findall(r"/([A-Z]+|[,.])", tagged)
    words = list(re.finditer(r"\w+|\S", text))
    forms = [word[0] for word in words]
    sentence_starts = [at for at in range(len(forms)) if at == 0 or forms[at - 1] == "."]
    tokens = Tokens(forms, [word.start() for word in words], [word.end() for word in words], sentence_starts)
    found = [_finding(text, *fields) for fields in findings]
    roles = ["det" if tag == "DT" else "dep" for tag in tags]
    return Analysis(Document("made-up", text, l1), tokens, found, forms, tags, roles, list(doubts))


def _finding(text, original, *fields):
    """An original such as `^town` is something missing before that word."""
    start = text.index(original.removeprefix("^"))
    original = "" if original.startswith("^") else original
    return Finding(start, start + len(original), original, *fields)


def column(group, number):
    return (GROUP_NUMBERS[group] << KEY_BITS) + number


def counts_of(lengths, tables):
    """Hashed counts, from the documents' lengths and a table of counts for each group."""
    blocks = {0: np.array(lengths)[:, None]} | {column(group, 0): np.array(table) for group, table in tables.items()}
    columns = np.concatenate([first + np.arange(block.shape[1]) for first, block in sorted(blocks.items())])
    narrow = sparse.csr_array(np.hstack([block for _, block in sorted(blocks.items())]).astype(np.float32))
    return sparse.csr_array(
        (narrow.data, columns[narrow.indices].astype(np.int32), narrow.indptr), (len(lengths), COLUMNS)
    )
