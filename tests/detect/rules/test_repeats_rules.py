"""Words written twice."""

import pytest
from rule_cases import analysed, assert_excused, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "grammar.repeated-word": """
        We can go to {to |}the park.
        She left it in the {in the |}kitchen.
        {We're are|We are} almost ready.
        {She's is|She is} my best friend.
        {You're are|You are} right.
        {I've have|I have} seen it.
        {He'll will|He will} come later.
        I think {that's is|that is} true.
        {It's was|It was} a good day.
        {There's is|There is} a shop here.
    """,
}
RIGHT = """
    They're are many shops here.
    This is the man I spoke to to get it.
    He said that that was the end.
    I told you you were right.
    All it was was a joke.
    They went to Bora Bora and on and on and on.
    It's been a day, and I'd had enough.
"""
EXCUSED = """
    What he {says says} a lot.
    What she {is is} a genius.
"""


@pytest.mark.parametrize(("code", "case"), coded_lines(REPAIRS))
def test_one_finding_repairs_the_error(code, case):
    assert_repaired(code, case)


@pytest.mark.parametrize("text", lines(RIGHT))
def test_no_rule_fires(text):
    assert found(analysed(text)) == []


@pytest.mark.parametrize("case", lines(EXCUSED))
def test_excused(case):
    assert_excused(case)
