"""Format 2 of the model file, field by field. docs/model-format.md says what each means.

Every name in quotes here is part of the format. The classes' attributes are not, and may be renamed freely.
"""

from typing import Any

import numpy as np

from errmine.classifier.estimator import Classifier
from errmine.classifier.hierarchy import Hierarchy
from errmine.classifier.model import Model
from errmine.classifier.origin import Origin
from errmine.classifier.scope import Scope
from errmine.classifier.scorer import Coefficients, LanguageScorer
from errmine.classifier.softmax import Softmax
from errmine.classifier.svm import SupportVectorMachine
from errmine.classifier.track_record import TrackRecord
from errmine.classifier.usage import Usage
from errmine.features.counter import GROUP_NUMBERS
from errmine.features.frequencies import CommonestFrequencies
from errmine.features.weights import GroupWeights
from errmine.records import ErrmineError
from errmine.settings import Settings

FORMAT = 2
Fields = dict[str, Any]
Learner = Softmax | SupportVectorMachine | None


def describe(model: Model) -> Fields:
    """A model as JSON's types and arrays."""
    estimator, hierarchy, usage = model.estimator, model.estimator.hierarchy_, model.usage
    families = hierarchy.families_[hierarchy.family_of_].tolist()
    return {
        "format": FORMAT,
        "errmine": model.origin.errmine,
        "tagger": model.origin.tagger,
        "settings": model.settings.without_rules().to_json(),
        "preset": estimator.preset,
        "mask_names": model.mask_names,
        "languages": [
            {"name": name, "family": family, "writers": model.writers.get(name, 0)}
            for name, family in zip(model.languages, families, strict=True)
        ],
        "feature_groups": {group: GROUP_NUMBERS[group] for group in estimator.groups_},
        "features": _describe_features(estimator.features_),
        "hierarchy": {
            "strategy": hierarchy.strategy,
            "family_method": hierarchy.family_method,
            "threshold": hierarchy.threshold_,
            "flat": _describe_learner(hierarchy.flat_),
            "of_families": _describe_learner(hierarchy.standalone_),
            "within_families": list(map(_describe_learner, hierarchy.within_)),
        },
        "scope": {"usual_pairs": model.scope.usual, "least_share": model.scope.floor},
        "track_record": _describe_record(model.track_record),
        "usage": usage and {"columns": usage.columns, "users": usage.users, "real_writers": usage.writers},
    }


def build(fields: Fields) -> Model:
    """The reverse of `describe`."""
    groups = fields["feature_groups"]
    if unknown := [name for name, number in groups.items() if GROUP_NUMBERS.get(name) != number]:
        raise ErrmineError(f"needs features that this errmine lacks ({', '.join(unknown)}): upgrade to open it")
    families = {language["name"]: language["family"] for language in fields["languages"]}
    hierarchy = _build_hierarchy(fields["hierarchy"], families)
    estimator = Classifier(fields["preset"], hierarchy.strategy, hierarchy.family_method, families)
    estimator.groups_, estimator.classes_ = list(groups), hierarchy.classes_
    estimator.features_, estimator.hierarchy_ = _build_features(fields["features"]), hierarchy
    usage = fields["usage"]
    return Model(
        estimator,
        Scope(fields["scope"]["usual_pairs"], fields["scope"]["least_share"]),
        Settings.from_json(fields["settings"]),
        fields["mask_names"],
        {language["name"]: language["writers"] for language in fields["languages"]},
        Origin(fields["errmine"], fields["tagger"]),
        _build_record(fields["track_record"]),
        usage and Usage(usage["columns"], usage["users"], usage["real_writers"]),
    )


def _build_hierarchy(fields: Fields, families: dict[str, str]) -> Hierarchy:
    hierarchy = Hierarchy(None, fields["strategy"], fields["family_method"], families)
    hierarchy.set_classes(np.array(list(families)))
    hierarchy.threshold_ = fields["threshold"]
    hierarchy.flat_ = _build_learner(fields["flat"])
    hierarchy.standalone_ = _build_learner(fields["of_families"])
    hierarchy.within_ = list(map(_build_learner, fields["within_families"]))
    return hierarchy


def _describe_features(features: LanguageScorer | CommonestFrequencies) -> Fields:
    if isinstance(features, CommonestFrequencies):
        return {"kind": "frequencies", "columns": features.vocabulary_, "scales": features.scale_}
    weights = features.weights
    return {
        "kind": "ridge",
        "columns": weights.columns_,
        "training_documents": weights.size_,
        "document_frequencies": weights.documents_,
        "group_scales": weights.group_scales_,
        "rated": weights.rated_,
        "rate_scales": weights.rate_scales_,
        "coefficients": features.coefficients.levels,
        "coefficient_steps": features.coefficients.steps,
        "intercepts": features.intercepts,
        "centre": features.centre,
        "usual_length": features.usual_length,
        "usual_novelty": features.usual_novelty,
    }


def _build_features(fields: Fields) -> LanguageScorer | CommonestFrequencies:
    if fields["kind"] == "frequencies":
        frequencies = CommonestFrequencies({})
        frequencies.vocabulary_, frequencies.scale_ = fields["columns"], fields["scales"]
        return frequencies
    weights = GroupWeights({}, {})
    weights.columns_ = fields["columns"]
    weights.size_ = fields["training_documents"]
    weights.documents_ = fields["document_frequencies"]
    weights.group_scales_ = fields["group_scales"]
    weights.rated_ = fields["rated"]
    weights.rate_scales_ = fields["rate_scales"]
    levels = fields["coefficients"]
    steps = fields["coefficient_steps"] if levels.dtype == np.int8 else np.ones(len(levels), np.float32)
    return LanguageScorer(
        weights,
        coefficients=Coefficients(levels, steps),
        intercepts=fields["intercepts"],
        centre=fields["centre"],
        usual_length=fields["usual_length"],
        usual_novelty=fields["usual_novelty"],
    )


def _describe_learner(learner: Learner) -> Fields | None:
    if learner is None:
        return None
    if isinstance(learner, Softmax):
        return {"kind": "softmax", "coefficients": learner.coefficients, "intercepts": learner.intercepts}
    return {
        "kind": "svm",
        "degree": learner.degree,
        "gamma": learner.gamma_,
        "centre": learner.centre_,
        "vectors": learner.vectors_,
        "dual": learner.dual_,
        "intercepts": learner.intercept_,
        "slope": learner.slope_,
    }


def _build_learner(fields: Fields | None) -> Learner:
    if fields is None:
        return None
    if fields["kind"] == "softmax":
        return Softmax(fields["coefficients"], fields["intercepts"])
    machine = SupportVectorMachine(fields["degree"])
    machine.gamma_ = fields["gamma"]
    machine.centre_ = fields["centre"]
    machine.vectors_ = fields["vectors"]
    machine.dual_ = fields["dual"]
    machine.intercept_ = fields["intercepts"]
    machine.slope_ = fields["slope"]
    return machine


def _describe_record(record: TrackRecord) -> Fields | None:
    if record.held_out is None:
        return None
    return {
        "held_out": record.held_out,
        "sure_of_language": record.sure_of_language,
        "least_score": record.least_score,
        "shortlist_mass": record.shortlist_mass,
        "ratio_limit": record.ratio_limit,
        "texts": record.texts,
        "wrong": record.wrong,
    }


def _build_record(fields: Fields | None) -> TrackRecord:
    if fields is None:
        return TrackRecord()
    return TrackRecord(
        held_out=fields["held_out"],
        sure_of_language=fields["sure_of_language"],
        least_score=fields["least_score"],
        shortlist_mass=fields["shortlist_mass"],
        ratio_limit=fields["ratio_limit"],
        texts=tuple(map(tuple, fields["texts"])),
        wrong=tuple(map(tuple, fields["wrong"])),
    )
