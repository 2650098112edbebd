"""Cross-validate errmine's estimators with scikit-learn: python examples/pipeline.py CORPUS"""

import sys

from sklearn.model_selection import StratifiedGroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

import errmine
from errmine.estimators import Analyzer, FeatureCounter, NativeLanguageClassifier

if len(sys.argv) != 2:
    sys.exit(__doc__)
documents = [item for item in errmine.read(sys.argv[1]) if isinstance(item, errmine.Document) and item.l1]
# These two steps learn nothing, so they can run once, outside the folds.
counts = make_pipeline(Analyzer(), FeatureCounter()).transform(documents)
labels, writers = [document.l1 for document in documents], [document.writer for document in documents]
scores = cross_val_score(NativeLanguageClassifier(), counts, labels, groups=writers, cv=StratifiedGroupKFold(3))
print(f"accuracy {scores.mean():.3f}")
