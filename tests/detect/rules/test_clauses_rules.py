"""How clauses are joined."""

import pytest
from rule_cases import analysed, assert_excused, assert_not_excused, assert_repaired, coded_lines, found, lines

REPAIRS = {
    "grammar.other": """
        Although he is rich, {but |}he is not happy.
        Though the room was small, {but |}we liked it.
        Even though I studied hard, {but |}I failed the test.
        Although she was ill {but |}she came to school.
        Because the shop was closed, {so |}we went home.
        Since the bus was full, {so |}we walked.
        Since it was late, {so |}I took a taxi.
        Because my father is a doctor, {so |}I want to study medicine.
    """,
    "grammar.that-which": """
        My uncle, {that|who} lives abroad, is a pilot.
        We went to Lisbon, {that|which} has many hills.
    """,
    "grammar.run-on": """
        It was very cold{, however|. However}, we went out.
        The shop was closed{, we|. We} went home.
        My brother likes chess{,|.} I prefer cards.
    """,
}
RIGHT = """
    The bus came late, we ran to school, and we sat down.
    We bought a car, that much I know.
    I was glad when it ended, I admit it freely.
    The answer is, we do not know.
    The film, I think, was good.
    We need bread and milk, you too.
    In the end, however, we went home.
    I think it rained, however, we can ask.
    He likes tea, for example, with milk.
    We stayed although it rained, but we got wet.
    Although it rained, we went out, but we got wet.
    Although it was small but cosy, we left.
    Because it was so late, we went home.
    Since Monday it has rained, so we stay in.
    Hello Maria, that is very kind of you.
    We need one thing, that is, more time.
    I sang, she danced, and they clapped.
    By the time you arrive, we will be gone.
    Tomorrow we were meant to fly, but the airport is shut.
"""
EXCUSED = """
    The road is closed{, the} police said.
    It will rain{, said} Anna.
    Thanks Bob{, that} helps a lot.
"""
NOT_EXCUSED = """
    The shop was closed{, we} went home.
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
