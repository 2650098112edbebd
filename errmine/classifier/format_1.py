"""Migrate a model file of format 1, which errmine 0.1.0 wrote, to format 2.

Format 1 stored each estimator as its class's name, its parameters and its fitted attributes.
"""

from typing import Any

from errmine.classifier.schema import Fields
from errmine.features.counter import GROUP_NUMBERS

_TAGGER = "0dc2f17d0784"  # format 1 names none, but 0.1.0 had only this one


def migrate(stored: Fields) -> Fields:
    estimator, scope = _plain(stored["estimator"]), _plain(stored["scope"])
    hierarchy = estimator["hierarchy_"]
    families = hierarchy["families_"][hierarchy["family_of_"]].tolist()
    return {
        "format": 2,
        "errmine": stored["errmine"],
        "tagger": _TAGGER,
        "settings": stored["settings"],
        "preset": estimator["preset"],
        "mask_names": stored["mask_names"],
        "languages": [
            {"name": name, "family": family, "writers": stored["writers"][name]}
            for name, family in zip(hierarchy["classes_"].tolist(), families, strict=True)
        ],
        "feature_groups": {group: GROUP_NUMBERS[group] for group in estimator["groups_"]},
        "features": _features(estimator["features_"]),
        "hierarchy": {
            "strategy": hierarchy["strategy"],
            "family_method": hierarchy["family_method"],
            "threshold": hierarchy["threshold_"],
            "flat": _learner(hierarchy["flat_"]),
            "of_families": _learner(hierarchy["standalone_"]),
            "within_families": list(map(_learner, hierarchy["within_"])),
        },
        "scope": {"usual_pairs": scope["usual_"], "least_share": scope["floor_"]},
        "track_record": None,
        "usage": None,
    }


def _plain(value: Any) -> Any:
    """With each estimator as one dict of its `class`, its parameters and its attributes."""
    match value:
        case {"class": name, "parameters": parameters, "fitted": fitted}:
            return {"class": name, **_plain(parameters), **_plain(fitted)}
        case {"map": parts}:
            return {name: _plain(part) for name, part in parts.items()}
        case list():
            return list(map(_plain, value))
    return value


def _features(old: Fields) -> Fields:
    if old["class"] == "CommonestFrequencies":
        return {"kind": "frequencies", "columns": old["vocabulary_"], "scales": old["scale_"]}
    weights, ridge = old["weights_"], old["ridge_"]
    return {
        "kind": "ridge",
        "columns": weights["columns_"],
        "training_documents": weights["size_"],
        "document_frequencies": weights["documents_"],
        "group_scales": weights["say_"],
        "rated": weights["rated_"],
        "rate_scales": weights["rate_scales_"],
        "coefficients": ridge["coef_"],
        "intercepts": ridge["intercept_"],
        "centre": old["centre_"],
        "usual_length": old["usual_length_"],
        "usual_novelty": old["usual_novelty_"],
    }


def _learner(old: Fields | None) -> Fields | None:
    if old is None:
        return None
    if old["class"] == "Softmax":
        return {"kind": "softmax", "coefficients": old["coef_"], "intercepts": old["intercept_"]}
    arrays = {name: old[f"{name}_"] for name in ("gamma", "centre", "vectors", "dual", "slope")}
    return {"kind": "svm", "degree": old["degree"], "intercepts": old["intercept_"], **arrays}
