"""Fit a Hierarchy to held-out ridge scores: the second stage of errmine's own preset."""

import numpy as np

from errmine.classifier.hierarchy import Hierarchy, balanced
from errmine.classifier.scorer import HeldOutScores
from errmine.classifier.softmax import Softmax
from errmine.features.arrays import one_hot

# An offset for each language helps within a corpus, but what one corpus teaches about it misleads on the next.
_OFFSET_PENALTY = {"writer": 10.0, "corpus": 400.0}


def calibrate(hierarchy: Hierarchy, held_out: HeldOutScores) -> None:
    """Give a Hierarchy that knows its classes all of its classifiers.

    Flat probabilities use each language's own score. `top-down` adds the total of its family's scores, so that what
    points to any member raises them all. The odds within a family stay those of the same fit.
    """
    scores, language, family_of = held_out.scores, held_out.language, hierarchy.family_of_
    # Across corpora each text counts once: balancing would let a language with a handful of writers steer the fit.
    weights = balanced(language, held_out.weights) if held_out.unit == "writer" else np.ones(len(language))
    penalty = _OFFSET_PENALTY[held_out.unit]
    membership = one_hot(family_of)

    patterns = [np.eye(len(family_of))]
    if hierarchy.strategy == "top-down":
        patterns.append(membership @ membership.T)
    flat = Softmax.fit(scores, language, weights, patterns, penalty)
    hierarchy.flat_ = flat
    hierarchy.within_ = [flat.among(members) for members in membership.T.astype(bool)]
    hierarchy.threshold_ = float(flat.predict_proba(scores).max(axis=1).mean())
    hierarchy.standalone_ = None
    if hierarchy.family_method != "trivial":
        total_and_mean = [membership, membership / membership.sum(axis=0)]
        hierarchy.standalone_ = Softmax.fit(scores, family_of[language], weights, total_and_mean, 1.0)
