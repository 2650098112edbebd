"""The capital that opens a sentence."""

import pytest
from rule_cases import analysed, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "spelling.capitalization": """
        We left in 2019. {then|Then} we came back.
        I saw a zorblat. {it|It} was huge.
        We saw a newt. {it|It} was huge.
        Wait! {we|We} are coming too.
        {our|Our} school is very old.
        {it's|It's} a long way home.
        A Day Out¶¶{last|Last} week we saw a play.
        It rained all day.¶¶{nobody|Nobody} went out.
        We flew to Oslo. {it|It} was cold.
        I saw it. {she|She} did not.
        Is it far? {we|We} can walk.
        Dear Ann,¶¶{thank|Thank} you for the book.
    """,
}
RIGHT = """
    anti-American films are rare here.
    I work at Yahoo! and like it there.
    We met at 5 p.m. and then we left.
    Use the qwrt. form when you can.
    !¶¶and so on
    iPhones are dear.
    Send the docs. to the supt. today.
    tests/ holds the type R:VERB.
    a short phrase
    "Why?" she asked.
    We need the following:¶¶flour and two eggs.
    It weighs 3 lbs. and costs little.
"""


@pytest.mark.parametrize(("code", "case"), coded_lines(REPAIRS))
def test_one_finding_repairs_the_error(code, case):
    assert_repaired(code, case)


@pytest.mark.parametrize("text", lines(RIGHT))
def test_no_rule_fires(text):
    assert found(analysed(text)) == []
