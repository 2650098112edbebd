"""The order of small words in a phrase."""

import pytest
from rule_cases import analysed, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "grammar.word-order": """
        {All we|We all} agree with you.
        I invited {my all|all my} friends.
        It was {a quite|quite an} easy test.
        He is not {enough old|old enough} to drive.
        Please pick {up me|me up} at six.
    """,
}
RIGHT = """
    All we need is time.
    We have enough good players.
    She ran up it.
"""


@pytest.mark.parametrize(("code", "case"), coded_lines(REPAIRS))
def test_one_finding_repairs_the_error(code, case):
    assert_repaired(code, case)


@pytest.mark.parametrize("text", lines(RIGHT))
def test_no_rule_fires(text):
    assert found(analysed(text)) == []
