"""`a` and `an`."""

import pytest
from rule_cases import analysed, assert_excused, assert_not_excused, assert_repaired, coded_lines, found, lines

from errmine.detect.rules.sounds import indefinite_article

REPAIRS = {
    "grammar.article": """
        She works for {a|an} NGO in Kenya.
        They sent {a|an} SMS to every parent.
        He drives {a|an} SUV.
        It was {an|a} UN report.
        We saw {an|a} UFO.
        She is {an|a} NATO officer.
        I need {a|an} X-ray.
        It was {a|an} 11-hour flight.
        He paid {a|an} $80 fine.
        It is {an|a} 100-page book.
        Send me {a|an} mp3 file.
        {A|An} honest man would pay.
        It was {an|a} one-way street.
        He is {an|a} Ukrainian poet.
        She ate {a|an} orange.
        It is {an|a} useful tool.
    """,
}
RIGHT = """
    He has a URL, an SQL book, a SIM card and an LED lamp.
    It took an hour, as a European or a Ugandan would say.
    She won an 18th title and a 1,100-euro prize.
    It is an historic day, and a historic win.
    He got an A and a B.
    Option a is the best.
    Use an `if` statement or a `else` branch.
"""
EXCUSED = """
    We took {an} Uber and {an} MRI.
    She bought {a} Ouija board and {an} `int` type.
    I got an {A} and two {Bs}.
"""
NOT_EXCUSED = """
    It was {an} useful day.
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


@pytest.mark.parametrize("case", lines(NOT_EXCUSED))
def test_not_excused(case):
    assert_not_excused(case)


@pytest.mark.parametrize(
    ("word", "article"),
    [
        ("hour", "an"),
        ("unicorn", "a"),
        ("unimportant", "an"),
        ("FBI", "an"),
        ("11,000", "an"),
        ("110", "a"),
        ("!", "a"),
    ],
)
def test_indefinite_article(word, article):
    assert indefinite_article(word) == article
