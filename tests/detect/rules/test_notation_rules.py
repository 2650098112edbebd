"""Abbreviations, elisions, plural letters and list markers."""

import pytest
from rule_cases import assert_excused, assert_not_excused, lines

EXCUSED = """
    She earned three {As} in her exams.
    Mind your {p's} and {q's}.
    It costs 5 euros {excl. tax}.
    Boil it for 3 {min. and} serve.
    Name the {party(ies)} and the {child(ren)}.
    He wrote that "{[t]he} war {end[ed]}" in {Agust [sic]}.
    Get {'em} while they're hot, {'cause} we're {leavin'}.
    Steps:¶¶{a) open} the box¶{b) read} the note
    Run {`pip instal`} on {setup.cfg}.
"""
NOT_EXCUSED = """
    We met two {frend}(s, and others) there.
    We met two {frend}( s ) there.
    I stayed at home {As} I was ill.
"""


@pytest.mark.parametrize("case", lines(EXCUSED))
def test_excused(case):
    assert_excused(case)


@pytest.mark.parametrize("case", lines(NOT_EXCUSED))
def test_not_excused(case):
    assert_not_excused(case)
