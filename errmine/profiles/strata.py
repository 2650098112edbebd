"""Sort documents into strata, within which groups are compared: proficiency levels, say."""

import logging
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from errmine import columns
from errmine.profiles.statistics import Indices

log = logging.getLogger("errmine")
NO_STRATUM = -1
_MAX_BANDS = 10
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")
_NAMING_COLUMNS = ("id", "author", "prompt", "folder", "group")  # where numbers are names, not amounts


class Strata(NamedTuple):
    of_documents: Indices  # NO_STRATUM for a document that lacks a value
    names: list[str]


def strata(controls: Sequence[str], values: Sequence[tuple[str, ...]]) -> Strata:
    """`values` has, for each document, its value in each of the columns in `controls`."""
    if not controls:
        return Strata(np.zeros(len(values), np.intp), [])
    banded = [_banded(column, [row[at] for row in values]) for at, column in enumerate(controls)]
    of_documents = [" / ".join(row) if all(row) else "" for row in zip(*banded, strict=True)]
    if lacking := of_documents.count(""):
        log.warning("documents with no `%s` are counted, but not compared: %d", "` or `".join(controls), lacking)
    numbers = {name: number for number, name in enumerate(sorted(set(of_documents) - {""}))}
    return Strata(np.array([numbers.get(name, NO_STRATUM) for name in of_documents], np.intp), list(numbers))


def _banded(column: str, values: list[str]) -> list[str]:
    """A score with many values is cut into bands of about equal size, so that each writer has others to meet."""
    distinct = set(values) - {""}
    is_score = columns.resolve(column) not in _NAMING_COLUMNS and all(map(_NUMBER.fullmatch, distinct))
    if not is_score or len(distinct) <= _MAX_BANDS:
        return values
    scores = np.array([float(value) for value in values if value])
    tops = np.unique(np.quantile(scores, np.arange(1, _MAX_BANDS + 1) / _MAX_BANDS, method="inverted_cdf"))
    bands = tops.searchsorted(scores)
    names = [f"{scores[bands == band].min():g} to {top:g}" for band, top in enumerate(tops)]
    band_of = {value: names[tops.searchsorted(float(value))] for value in distinct}
    return [band_of.get(value, "") for value in values]
