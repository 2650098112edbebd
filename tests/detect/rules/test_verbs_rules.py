"""Agreement, modals and subjunctives."""

import pytest
from rule_cases import analysed, assert_excused, assert_not_excused, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "grammar.verb-form": """
        I hope to {can|be able to} visit you.
        She studies hard to {could|be able to} pass.
        You will {must|have to} wait.
        We will {can|be able to} see the sea.
        I don't want to {must|have to} ask twice.
    """,
    "grammar.agreement": """
        They {was|were} late.
        She {don't|doesn't} like it.
        He {like|likes} football.
        The boys {eats|eat} a lot of bread.
    """,
}
RIGHT = """
    Anyone who wants to can come.
    The people I talk to can help.
    He and I are friends, but does she have any?
"""
EXCUSED = """
    The judge ordered that she {pay} the costs.
    We insist that the report {be} published.
    It is essential that each child {have} a desk.
    The board proposed that the chairman {resign}.
    I suggest he {not go} alone.
    If it {were} mine, I would sell it.
    They {forced open the} lid and {set free the} birds.
    Tick the {box(es)} that {apply}.
"""
NOT_EXCUSED = """
    She tried {open} the door.
    He said that she {go} there daily.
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
