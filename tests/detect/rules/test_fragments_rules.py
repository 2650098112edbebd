"""Fragments and headings."""

import pytest
from rule_cases import analysed, assert_excused, assert_not_excused, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "grammar.fragment": """
        We took a taxi{. Because|, because} it was snowing.
        He passed{. Although|, although} he never studied.
        She lost her keys{. Which|, which} was a pity.
    """,
}
RIGHT = """
    We left early. Because of the rain we had no choice.
    We left. Although tired, we sang.
    We left. Which one is yours?
    Why did we leave? Because it was late.
    Notes:¶¶- Because it was late.
"""
EXCUSED = """
    {Fig. 3. Map of study area.}
    {Table 4: Mean score by age group}
"""
NOT_EXCUSED = """
    {Map} of study area.
    Steps:¶¶1. She {have} to open the box.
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


def test_a_fragment_that_opens_its_paragraph_has_no_suggestion():
    (finding,) = found(analysed("We left.\n\nBecause it was late."))
    assert (finding.original, finding.suggestion) == ("Because", None)


def test_a_list_item_needs_no_stop():
    assert_excused("Steps:\n\n1. We open the box\n\n{Then} we go.")
