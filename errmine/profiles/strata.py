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
    """Each document's stratum, as an index into `names`."""

    of_documents: Indices  # NO_STRATUM for a document that lacks a value
    names: list[str]


def make_strata(controls: Sequence[str], values: Sequence[tuple[str, ...]]) -> Strata:
    """A stratum for each combination of values. `values` has each document's value in each of the `controls`."""
    if not controls:
        return Strata(np.zeros(len(values), np.intp), [])
    by_column = [_banded(column, [row[at] for row in values]) for at, column in enumerate(controls)]
    name_of_document = [" / ".join(row) if all(row) else "" for row in zip(*by_column, strict=True)]
    if lacking := name_of_document.count(""):
        log.warning("documents with no `%s` are counted, but not compared: %d", "` or `".join(controls), lacking)
    names = sorted(set(name_of_document) - {""})
    number_of = {name: number for number, name in enumerate(names)}
    return Strata(np.array([number_of.get(name, NO_STRATUM) for name in name_of_document], np.intp), names)


def _banded(column: str, values: list[str]) -> list[str]:
    """Replace a score that has many values by bands of about equal size, so that no stratum has too few writers."""
    distinct = set(values) - {""}
    is_score = columns.resolve(column) not in _NAMING_COLUMNS and all(map(_NUMBER.fullmatch, distinct))
    if not is_score or len(distinct) <= _MAX_BANDS:
        return values
    scores = np.array([float(value) for value in values if value])
    quantiles = np.arange(1, _MAX_BANDS + 1) / _MAX_BANDS
    tops = np.unique(np.quantile(scores, quantiles, method="inverted_cdf"))  # each band's highest score
    band_of_score = tops.searchsorted(scores)
    names = [f"{scores[band_of_score == band].min():g} to {top:g}" for band, top in enumerate(tops)]
    name_of = {value: names[tops.searchsorted(float(value))] for value in distinct}
    return [name_of.get(value, "") for value in values]
