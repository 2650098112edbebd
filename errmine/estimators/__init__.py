"""errmine's stages as scikit-learn estimators.

The stages themselves do not depend on scikit-learn, because importing it takes longer than classifying an essay.
"""

from errmine.estimators.classifiers import HierarchicalClassifier, NativeLanguageClassifier
from errmine.estimators.transformers import Analyzer, FeatureCounter

__all__ = ["Analyzer", "FeatureCounter", "HierarchicalClassifier", "NativeLanguageClassifier"]
