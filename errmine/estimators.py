"""The scikit-learn estimators, in the order of a Pipeline. Kept out of `errmine` itself, which imports quickly."""

from errmine.classifier.estimator import NativeLanguageClassifier
from errmine.classifier.hierarchy import HierarchicalClassifier
from errmine.features.counter import Analyzer, FeatureCounter

__all__ = ["Analyzer", "FeatureCounter", "HierarchicalClassifier", "NativeLanguageClassifier"]
