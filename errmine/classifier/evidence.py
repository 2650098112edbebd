"""Explain why one language is likelier than another: what can be cited first, then the rest summed by kind."""

import math
from collections import defaultdict
from collections.abc import Sequence

from errmine.classifier.attribution import Contribution
from errmine.classifier.citations import Citation, Citations, is_topical
from errmine.classifier.results import ErrorRate, Evidence, Explanation
from errmine.classifier.usage import Usage
from errmine.excerpts import sentence_span
from errmine.features.view import View

TOPIC = "topic words"
BASELINE = "baseline"
UNSUPPORTED = "beyond what calibration supports"
_KIND_NAMES = {
    "spelling": "other spelling",
    "grammar": "other grammar errors",
    "doubts": "faint signs of errors",
    "structure": "sentence structure",
    "punctuation": "punctuation",
    "wording": "other wording",
}
_MOST_ERRORS, _MOST_CONSTRUCTIONS = 5, 3  # cited for each language
_MIN_WEIGHT = 0.03  # a policy: what moves the odds by under 3% is not worth citing
_DIGITS = 3


def explain(
    views: Sequence[View],
    pair: tuple[str, str],
    log_odds: float,
    contributions: Sequence[Contribution],
    usage: Usage | None,
    ratio_limit: float,
    error_rate: ErrorRate | None,
) -> Explanation:
    """Explain the log odds of the first language of `pair` against the second, from what `attribute` gives.

    Those odds are before the user's priors, so they are a likelihood ratio.
    """
    found = Citations(views, contributions, usage, pair)
    cited = _strongest(found.errors, _MOST_ERRORS) + _strongest(found.constructions, _MOST_CONSTRUCTIONS)
    cited.sort(key=lambda citation: citation.weight < 0)
    rest, topic_weight = _rest_by_kind(found, cited, views)

    evidence = [_evidence(citation, views[citation.text]) for citation in cited]
    explained = sum(item.weight for item in evidence) + sum(rest.values())
    whole = round(log_odds, _DIGITS)
    rest[BASELINE] = round(whole - explained, _DIGITS)
    limit = round(math.log(ratio_limit), _DIGITS)
    supported = min(max(whole, -limit), limit)
    if supported != whole:
        rest[UNSUPPORTED] = round(supported - whole, _DIGITS)

    ratio = float(f"{math.exp(supported):.3g}")
    topic_share = topic_weight / (sum(abs(contribution.weight) for contribution in contributions) or 1)
    return Explanation(*pair, ratio, evidence, rest, supported, round(topic_share, 2), error_rate)


def _rest_by_kind(found: Citations, cited: list[Citation], views: Sequence[View]) -> tuple[dict[str, float], float]:
    """The weight of all that is not cited, by kind and largest first, and the unsigned weight on topic words."""
    sums = defaultdict[str, float](float)
    for citation in found.errors + found.constructions:
        if citation not in cited:
            sums[_KIND_NAMES["wording" if citation.kind == "construction" else citation.kind]] += citation.weight
    topic_weight = 0.0
    for contribution in found.uncited:
        kind = _kind_name(contribution, views[contribution.text])
        sums[kind] += contribution.weight
        if kind == TOPIC:
            topic_weight += abs(contribution.weight)
    largest_first = sorted(sums, key=lambda kind: -abs(sums[kind]))
    return {kind: round(sums[kind], _DIGITS) for kind in largest_first}, topic_weight


def _strongest(citations: list[Citation], most: int) -> list[Citation]:
    """The weightiest citations for the language, and then those for its rival."""
    ranked = sorted(citations, key=lambda citation: -abs(citation.weight))
    supporting = [citation for citation in ranked if citation.weight >= _MIN_WEIGHT]
    opposing = [citation for citation in ranked if citation.weight <= -_MIN_WEIGHT]
    return supporting[:most] + opposing[:most]


def _kind_name(contribution: Contribution, view: View) -> str:
    is_on_topic_word = contribution.kind == "wording" and any(is_topical(view.words[at]) for at in contribution.words)
    return TOPIC if is_on_topic_word else _KIND_NAMES[contribution.kind]


def _evidence(citation: Citation, view: View) -> Evidence:
    document = view.analysis.document
    start, end = citation.span
    sentence_start, sentence_end = sentence_span(view.analysis, start, end, context=400)
    return Evidence(
        description=citation.description,
        quote=document.text[start:end],
        weight=round(citation.weight, _DIGITS),
        kind=citation.kind,
        document=document.id,
        start=start,
        end=end,
        sentence=document.text[sentence_start:sentence_end],
        sentence_start=sentence_start,
        correction=citation.correction,
        occurrences=len(citation.places),
        among_writers=citation.among_writers,
    )
