import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.utils import estimator_checks
from sklearn.utils.estimator_checks import parametrize_with_checks

from errmine.estimators import Analyzer, FeatureCounter, HierarchicalClassifier, NativeLanguageClassifier

BALANCED = "weights are rescaled to give languages equal priors, so a weight of 2 is not a repeated row"
EXPECTED_FAILURES = {f"check_sample_weight_equivalence_on_{kind}_data": BALANCED for kind in ("dense", "sparse")}


@parametrize_with_checks(
    [HierarchicalClassifier(LogisticRegression())], expected_failed_checks=lambda _: EXPECTED_FAILURES
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("estimator", [Analyzer(), FeatureCounter(), NativeLanguageClassifier()], ids=repr)
@pytest.mark.parametrize(
    "check", ["no_attributes_set_in_init", "parameters_default_constructible", "get_params_invariance", "set_params"]
)
def test_the_checks_that_need_no_matrix_of_random_numbers(estimator, check):
    getattr(estimator_checks, f"check_{check}")(type(estimator).__name__, estimator)
