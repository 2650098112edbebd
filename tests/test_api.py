import pytest

import errmine
from errmine import Analysis, Design, Document, ErrmineError, Failure, Plan, Recipe, Settings
from errmine.corpus.limits import DOCUMENT_CHARACTERS

NOT_TEXTS = [None, float("nan"), b"bytes", {"text": "A row."}, Document("3", None), "a" * (DOCUMENT_CHARACTERS + 1)]


@pytest.mark.parametrize("function", [errmine.analyze, errmine.classify])
def test_what_is_not_a_text_costs_only_itself(function):
    *bad, good = function([*NOT_TEXTS, "My frend."])
    assert [type(result) for result in bad] == [Failure] * len(NOT_TEXTS)
    assert bad[1] == Failure("1", "is not a string but float")
    assert not isinstance(good, Failure)


@pytest.mark.parametrize("item", NOT_TEXTS, ids=lambda item: type(item).__name__)
def test_tag_never_passes_off_a_refusal_as_a_clean_text(item):
    with pytest.raises(ErrmineError, match=r"the text is (not a string|over the limit)"):
        errmine.tag(item)


def test_one_text_is_not_taken_for_many_nor_keys_for_texts():
    for one in ("My frend.", Document("a", "My frend.")):
        assert [type(result) for result in errmine.analyze(one)] == [Analysis]
    with pytest.raises(ErrmineError, match="the texts themselves"):
        errmine.analyze({"a": "My frend."})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Settings(dialect="au"), "any, us or uk, not 'au'"),
        (lambda: Recipe("koppell").groups, "the preset must be"),
        (lambda: Recipe(strategy="topdown"), "the strategy must be"),
        (lambda: Design(per="word"), "words or errors"),
        (lambda: Plan(folds=1), "two folds or more"),
    ],
)
def test_a_wrong_option_is_named(make, message):
    with pytest.raises(ErrmineError, match=message):
        make()
