"""Spaces beside marks, and full-width marks."""

import pytest
from rule_cases import analysed, assert_repaired, coded_lines, found, lines

import errmine
from errmine.records import Markup

REPAIRS = {
    "grammar.spacing": """
        The bus was {late.We|late. We} walked.
        I bought {apples,pears|apples, pears} and milk.
        {Stop!That|Stop! That} is mine.
        Is it {far?No|far? No}, it is near.
        I like {tea ,|tea,} but not coffee.
        I like {tea ,but|tea, but} not coffee.
        Are you {ready ?|ready?}
        We need one {thing:time|thing: time}.
        It was {cold;we|cold; we} stayed in.
        We saw {Oslo(the|Oslo (the} capital) first.
        We saw Oslo {( the|(the} capital) first.
        We saw Oslo (the {capital)and|capital) and} Bergen.
    """,
    "grammar.punctuation": """
        We sang{，|, }and they danced.
        We sang{， |, }and they danced.
        It was late{。|. }We left.
        Bring pens{、|, }paper and glue.
        Why not{？|?}
        I need one thing{：|: }time.
        Oslo{（| (}the capital) is small.
    """,
}
RIGHT = """
    She paid 3.50 at 10:30 for a 2 : 1 mix.
    I use .NET and user.name daily :)
    Wait . . . what was that?
    Each student(s) may (re)write f(x,y).
    He wrote 你好，世界 on the board.
"""


@pytest.mark.parametrize(("code", "case"), coded_lines(REPAIRS))
def test_one_finding_repairs_the_error(code, case):
    assert_repaired(code, case)


@pytest.mark.parametrize("text", lines(RIGHT))
def test_no_rule_fires(text):
    assert found(analysed(text)) == []


def test_markup_beside_a_mark_is_no_spacing_error():
    text = "We left <!-- x -->, then<b>,</b> slept."
    markup = (Markup(8, 18, "skip"), Markup(24, 27, "skip"), Markup(28, 32, "skip"))
    (analysis,) = errmine.analyze([errmine.Document("", text, markup=markup)])
    assert found(analysis) == []
