"""Where adverbs stand."""

import pytest
from rule_cases import analysed, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "grammar.word-order": """
        I {always am|am always} late.
        She {never can|can never} find her keys.
        We {eat always|always eat} fish on Fridays.
        He {goes never|never goes} to the gym.
        I will {be always|always be} your friend.
        {Always I|I always} walk to school.
        {Always we are|We are always} tired.
        I like {very much this song|this song very much}.
        We enjoyed {a lot the concert|the concert a lot}.
        She speaks {very well English|English very well}.
    """,
}
RIGHT = """
    He knows well the road to the coast.
    We miss very much each one.
    She sang as well the second time.
    Just you don't tell him.
    We thank very much all the guests.
    She bought the lot the others left.
    I hope very much the plan works.
    It really is late, and I never will.
    The people I know always help.
    She promised never to tell.
    Never have I seen such a mess.
    Even I know that.
    It costs so much money.
    Thank you very much John.
"""


@pytest.mark.parametrize(("code", "case"), coded_lines(REPAIRS))
def test_one_finding_repairs_the_error(code, case):
    assert_repaired(code, case)


@pytest.mark.parametrize("text", lines(RIGHT))
def test_no_rule_fires(text):
    assert found(analysed(text)) == []
