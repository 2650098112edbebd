"""Reference lists."""

import pytest
from rule_cases import assert_excused, assert_not_excused, lines

from errmine.detect.rules.notation import unchecked_tokens
from errmine.detect.tokens import tokenize
from errmine.records import Prose

EXCUSED = """
    {Okafor, C. N., & Lind, T. (2011). Rivers and trade. Econ Hist Rev, 4(2), 1-9.}¶¶We agree.
    {Silva, Marta. "On maps." Atlas Review, vol. 3, 2004, pp. 5-9.}
    {[2] K. Ito and L. Park, "Fast sort," in Proc. Algo, 2015.}
    {3. Berg JK, Olsen P. Sleep in shift workers. Occup Med. 2016;12:33-9.}
    {World Health Organization. (2020). Report on ageing.}
"""
NOT_EXCUSED = """
    However, Lee (2019) {say} that it works.
"""


@pytest.mark.parametrize("case", lines(EXCUSED))
def test_excused(case):
    assert_excused(case)


@pytest.mark.parametrize("case", lines(NOT_EXCUSED))
def test_not_excused(case):
    assert_not_excused(case)


def test_a_reference_ends_with_its_paragraph():
    prose = Prose("Roy, A. (2001). On salt and the\nold roads. Hill Press.\n\nIt is godd.")
    tokens = tokenize(prose.text)
    assert unchecked_tokens(prose, tokens) == set(range(len(tokens) - 4))
