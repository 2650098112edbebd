"""Fit a Hierarchy to held-out ridge scores: the second stage of errmine's own preset."""

import numpy as np

from errmine.classifier.hierarchy import Hierarchy, balanced
from errmine.classifier.softmax import Softmax
from errmine.classifier.training import HeldOutScores
from errmine.features.arrays import Matrix, one_hot

# An offset for each language helps within a corpus. What some corpora teach about it misleads on the next, so across
# corpora the penalty holds the offsets near 0.
_OFFSET_PENALTY = {"writer": 10.0, "corpus": 10_000.0}
_FAMILY_OFFSET_PENALTY = 1.0


def calibrate(hierarchy: Hierarchy, held_out: HeldOutScores) -> None:
    """Fit all the classifiers of a Hierarchy whose classes are set.

    Flat probabilities use each language's own score. `top-down` adds the scores of its family and of the languages
    that resemble it, so that what points to one of them raises them all. The odds within a family are from that fit.
    """
    scores, language, family_of = held_out.scores, held_out.language, hierarchy.family_of_
    # Across corpora, balancing would let a language with a handful of real writers steer the fit.
    weights = balanced(language, held_out.weights) if held_out.unit == "writer" else held_out.weights
    membership = one_hot(family_of)

    patterns: list[Matrix] = [np.eye(len(family_of))]
    if hierarchy.strategy == "top-down":
        patterns.append(membership @ membership.T)
        if held_out.resemblance is not None:
            patterns.append(held_out.resemblance)
    flat = Softmax.fit(scores, language, weights, patterns, _OFFSET_PENALTY[held_out.unit])
    hierarchy.flat_ = flat
    hierarchy.within_ = [flat.among(members) for members in membership.T.astype(bool)]
    hierarchy.threshold_ = float(flat.predict_proba(scores).max(axis=1).mean())
    hierarchy.standalone_ = None
    if hierarchy.family_method != "trivial":
        total_and_mean = [membership, membership / membership.sum(axis=0)]
        family = family_of[language]
        hierarchy.standalone_ = Softmax.fit(scores, family, weights, total_and_mean, _FAMILY_OFFSET_PENALTY)
