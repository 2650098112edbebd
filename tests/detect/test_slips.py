from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from errmine.detect.spelling.slips import slips
from errmine.taxonomy import rollups


@pytest.mark.parametrize(
    ("written", "intended", "expected"),
    [
        ("remmit", "remit", "doubled m"),
        ("comit", "commit", "undoubled m"),
        ("firsd", "first", "substitution t>d"),
        ("frist", "first", "inversion ir>ri"),
        ("friegnd", "friend", "insertion g"),
        ("frend", "friend", "omission i"),
        ("tommorow", "tomorrow", "doubled m, undoubled r"),
        ("acomodation", "accommodation", "undoubled c, undoubled m"),
        ("posesion", "possession", "undoubled s"),
        ("infact", "in fact", "conflation"),
        ("with out", "without", "split"),
        ("did’nt", "didn't", "apostrophe"),
        ("dosent", "doesn't", "apostrophe, inversion es>se"),
        ("english", "English", "capitalization"),
        ("Englisch", "English", "insertion c"),
        ("butifool", "beautiful", "other"),
        ("a" * 5000, "b" * 5000, "other"),
        ("same", "same", ""),
    ],
)
def test_types(written, intended, expected):
    found = [f"{code.removeprefix('spelling.')} {detail or ''}".strip() for code, detail in slips(written, intended)]
    assert ", ".join(found) == expected


@given(st.permutations(ascii_lowercase), st.integers(3, 12), st.data())
def test_a_generated_slip_gets_its_type_back(letters, length, data):
    word, other, at = "".join(letters[:length]), letters[-1], data.draw(st.integers(0, length - 2))
    before, letter, following, after = word[:at], word[at], word[at + 1], word[at + 2 :]
    doubled = before + 2 * letter + following + after
    for written, intended, code, detail in [
        (doubled, word, "doubled", letter),
        (word, doubled, "undoubled", letter),
        (before + other + following + after, word, "substitution", f"{letter}>{other}"),
        (before + following + letter + after, word, "inversion", f"{letter}{following}>{following}{letter}"),
        (before + other + letter + following + after, word, "insertion", other),
        (before + following + after, word, "omission", letter),
    ]:
        assert slips(written, intended) == [(f"spelling.{code}", detail)]


def test_letters_roll_up_to_koppels_rows():
    assert rollups("spelling.undoubled", "l") == ["undoubled consonant"]
    assert rollups("spelling.substitution", "m>n") == rollups("spelling.substitution", "n>m") == ["m/n"]
    assert rollups("spelling.substitution", "q>c") == ["c/q"]
    assert "vowel o" in rollups("spelling.substitution", "a>o")
