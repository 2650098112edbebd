from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from errmine.estimators import HierarchicalClassifier

BALANCED = "weights are rescaled to give languages equal priors, so a weight of 2 is not a repeated row"
EXPECTED_FAILURES = {f"check_sample_weight_equivalence_on_{kind}_data": BALANCED for kind in ("dense", "sparse")}


@parametrize_with_checks(
    [HierarchicalClassifier(LogisticRegression())], expected_failed_checks=lambda _: EXPECTED_FAILURES
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)
