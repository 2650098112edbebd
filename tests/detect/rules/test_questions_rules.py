"""Word order in direct and reported questions."""

import pytest
from rule_cases import analysed, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "grammar.word-order": """
        I don't know where it is and when {does it open|it opens}.
        I know exactly where {is the bank|the bank is}.
        Tell me where {is a bank|a bank is}.
        I wonder where {is the door of the school|the door of the school is}.
        Could you tell me where {is the bank|the bank is}?
        I wonder what time {is it|it is}.
        She asked me how old {am I|I am}.
        I don't know who {is your teacher|your teacher is}.
        Do you know what {is his name|his name is}?
        Do you know when {does the shop open|the shop opens}?
        He asked why {did we leave|we left} so early.
        Tell me what kind of shoes {should I|I should} bring.
        I am not sure where {can I|I can} park.
        I can't remember where {are my keys|my keys are}.
        I'd like to know how much {does it cost|it costs}.
        Tell me {how is the food|what the food is} like.
        What {I should|should I} bring?
        You know how {I am happy|happy I am}.
    """,
}
RIGHT = """
    I wonder who did the work today.
    I know who has the dog running.
    I wonder what have they for lunch.
    I know who has the dog with him.
    I wonder what will the next day.
    They asked how we are different.
    I wonder what is them.
    I know who is a doctor and what is the best way.
    I wonder what is happening.
    She asked, "Where is the bank?"
    Ask them who has the key.
    When I am late, who waits?
"""


@pytest.mark.parametrize(("code", "case"), coded_lines(REPAIRS))
def test_one_finding_repairs_the_error(code, case):
    assert_repaired(code, case)


@pytest.mark.parametrize("text", lines(RIGHT))
def test_no_rule_fires(text):
    assert found(analysed(text)) == []
