"""From Language to Family and Back: sections 4.1 to 4.3, and the comparison of learners in 3.3."""

from collections import Counter

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from errmine.classifier.dataset import Dataset
from errmine.classifier.recipe import PAPER_SIZES, groups_of
from errmine.evaluation.report import Report, Table
from errmine.experiments.family_design import PRESETS, FamilyDesign
from errmine.experiments.family_methods import family_tables, outcomes_of, reclassification_tables
from errmine.experiments.family_tasks import task_tables
from errmine.experiments.study import Study
from errmine.features.frequencies import CommonestFrequencies

_NEIGHBOURS = 5
_DIFFERENCE = "The threshold and information gain are learned inside each fold, which the paper does not do."


def run(study: Study) -> Report:
    """All the paper's experiments, on the design that is nearest to its own."""
    dataset = study.dataset(groups_of("extended"))
    design = FamilyDesign.of(dataset, study.random)
    samples = [study.balanced(dataset, languages) for languages in design.sets]
    outcomes = {preset: outcomes_of(study, samples, preset) for preset in PRESETS}
    tables = [
        *family_tables(outcomes, design),
        *task_tables(study, dataset, design),
        *reclassification_tables(outcomes),
        _learners_table(study, samples[0]),
    ]
    return Report("From Language to Family and Back", tables, [design.note, _DIFFERENCE])


def _learners_table(study: Study, sample: Dataset) -> Table:
    learners = {
        "decision tree": DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=study.plan.seed),
        "nearest neighbours": KNeighborsClassifier(min(_NEIGHBOURS, len(sample) // 2)),
        "naive Bayes": GaussianNB(var_smoothing=0.01),
        "logistic regression": LogisticRegression(max_iter=1000),
    }
    right = Counter[str]()
    for train, test in study.progress(study.folds(sample), "Other learners"):
        features = CommonestFrequencies(PAPER_SIZES["extended"]).fit(sample.counts[train])
        train_inputs = features.transform(sample.counts[train])
        test_inputs = features.transform(sample.counts[test])
        for name, learner in learners.items():
            predicted = learner.fit(train_inputs, sample.labels[train]).predict(test_inputs)
            right[name] += int(accuracy_score(sample.labels[test], predicted, normalize=False))
    rows = [["SVM", study.cross_validate(sample, "extended").accuracy]]
    rows += [[name, right[name] / len(sample)] for name in learners]
    title = "3.3: learners, with the extended features on the first set"
    return Table("learners", title, ["learner", "accuracy"], rows, "bars")
