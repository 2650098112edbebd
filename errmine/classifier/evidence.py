"""Why one language and not another: what the model's own odds would lose without each feature."""

from collections import defaultdict
from itertools import repeat

import numpy as np

from errmine.classifier.estimator import Classifier
from errmine.classifier.hierarchy import Matrix
from errmine.features.counter import FeatureCounter, columns_of, features_of
from errmine.features.groups import GROUPS
from errmine.features.view import View
from errmine.records import Analysis, Evidence, Explanation

_FOR, _AGAINST = 6, 4


def explain(
    estimator: Classifier, analysis: Analysis, counter: FeatureCounter, language: str, rival: str
) -> Explanation:
    ours, theirs = estimator.classes_.searchsorted([language, rival])

    def log_odds(inputs: Matrix) -> Matrix:
        logs = np.log(estimator.hierarchy_.predict_proba(inputs) + 1e-12)
        return np.asarray(logs[:, ours] - logs[:, theirs])

    counts = counter.transform([analysis])
    inputs, (columns, effects) = estimator.inputs(counts), estimator.features_.effects(counts)
    whole = float(log_odds(inputs)[0])
    pulls = defaultdict[int, float](float)
    for column, pull in zip(columns.tolist(), whole - log_odds(inputs - effects) if len(columns) else [], strict=True):
        pulls[column] += float(pull)
    ranked = sorted(_quoted(View(analysis, counter.mask_names), estimator.groups_, pulls), key=lambda e: -e.weight)
    evidence = [e for e in ranked[:_FOR] if e.weight > 0] + [e for e in ranked[::-1][:_AGAINST] if e.weight < 0]
    # The model is trained to equal priors, so its odds are the likelihood ratio.
    return Explanation(language, rival, float(f"{np.exp(whole):.4g}"), evidence)


def _quoted(view: View, groups: list[str], pulls: dict[int, float]) -> list[Evidence]:
    """Each feature is credited to the place where it first occurs; features of the same words are added up."""
    weights, descriptions = defaultdict[tuple[int, int, bool], float](float), dict[tuple[int, int, bool], str]()
    for group, features in features_of(view, groups):
        columns = columns_of([(group, features)])
        names = features.names or repeat(GROUPS[group].description)
        for column, first, name in zip(columns.tolist(), features.first, names, strict=False):
            if column in pulls:
                place = (first, first + features.width - 1, features.names is not None)
                weights[place] += pulls.pop(column)
                descriptions.setdefault(place, name)
    text, tokens, found = view.analysis.document.text, view.analysis.tokens, []
    for place, weight in weights.items():
        first, last, is_error = place
        margin = 2 if is_error else 0  # an error needs its neighbours to be seen
        start, end = (
            tokens.starts[view.tokens[max(first - margin, 0)]],
            tokens.ends[view.tokens[min(last + margin, len(view.tokens) - 1)]],
        )
        found.append(Evidence(descriptions[place], text[start:end], round(weight, 3)))
    return found
