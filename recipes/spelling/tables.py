"""What the speller's recipes share: reading SCOWL and wordfreq, and writing tables to lexicons/spelling."""

import re
from collections.abc import Iterable, Mapping
from math import log10
from pathlib import Path

import numpy as np
from wordfreq import get_frequency_dict

from errmine.detect.spelling import foreign
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER
from errmine.hashing import chain, key

SCOWL = Path("/usr/share/dict/scowl")
DIALECTS = "english|american|british|british_z|variant_1|british_variant_1"
PLAIN = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")


def scowl(dialects: str, kinds: str, up_to: int) -> set[str]:
    """SCOWL's words without their accents. `dialects` and `kinds` are patterns for the two parts of its files' names.

    Its sizes run from 10, the commonest words, to 95, the obscurest. Only contractions keep an apostrophe.
    """
    paths = [path for path in SCOWL.iterdir() if re.fullmatch(rf"({dialects})-({kinds})\.\d+", path.name)]
    listed = {word for path in paths if int(path.suffix[1:]) <= up_to for word in path.read_text("utf-8").split()}
    plain = filter(PLAIN.fullmatch, map(foreign.unaccented, listed))
    return {word for word in plain if kinds == "contractions" or "'" not in word}


def zipfs(language: str) -> dict[str, float]:
    """wordfreq's words in a language, commonest first, each with the logarithm of its uses in a billion words."""
    return {word: round(9 + log10(share), 1) for word, share in get_frequency_dict(language).items()}


def write(name: str, rows: Iterable[Iterable[object]]) -> None:
    """Write a tab-separated table."""
    (FOLDER / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")


def save_counts(name: str, counts: Mapping[str, float]) -> None:
    """Write a table of hashed phrases, which must all have the same number of words."""
    keys = np.array([[key(word) for word in phrase.split()] for phrase in counts], np.uint32)
    Counts.of(chain(*keys.T), np.array(list(counts.values()))).save(FOLDER / name)
