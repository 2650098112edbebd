"""Comparatives and superlatives."""

import pytest
from rule_cases import analysed, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "grammar.word-form": """
        The train is {more cheap|cheaper} than the plane.
        My new job is {more easier|easier}.
        It is the {most big|biggest} lake in my country.
    """,
}
RIGHT = """
    They went more far than we did.
    We need more small shops and more older teachers.
    We will tell you much more later.
    I have never been more proud of her.
"""


@pytest.mark.parametrize(("code", "case"), coded_lines(REPAIRS))
def test_one_finding_repairs_the_error(code, case):
    assert_repaired(code, case)


@pytest.mark.parametrize("text", lines(RIGHT))
def test_no_rule_fires(text):
    assert found(analysed(text)) == []
