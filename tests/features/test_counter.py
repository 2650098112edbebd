from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import errmine
from errmine.features.counter import FeatureCounter, in_group, lengths
from errmine.features.view import View

WORDS = st.lists(
    st.sampled_from("a an the cat cats act very good , . 12 Madrid Pablo".split()), min_size=1, max_size=12
)


def counts(text, group):
    row = FeatureCounter([group]).transform(errmine.analyze([text]))
    return sorted(row.data[in_group(row.indices, group)].tolist())


def test_a_name_of_any_length_is_one_blank():
    (analysis,) = errmine.analyze(["I met an Italian and Pablo Garcia in 1999."])
    view = View(analysis, mask_names=True)
    assert [word.text for word in view.words] == ["i", "met", "a", "§", "and", "§", "in", "0000", "."]
    assert view.word_of_token.tolist() == [0, 1, 2, 3, 4, 5, 5, 6, 7, 8]
    assert np.flatnonzero(view.columns["is_mark"]).tolist() == [4, 8]


@pytest.mark.parametrize(("group", "sizes"), [("letter-ngrams", range(1, 4)), ("letters", [5])])
@given(words=WORDS)
def test_runs_of_letters_stay_within_words(group, sizes, words):
    (analysis,) = errmine.analyze([" ".join(words)])
    padded = [f" {word.text} " for word in View(analysis, mask_names=True).words if word.text.isalpha()]
    runs = [word[at : at + size] for word in padded for size in sizes for at in range(len(word) - size + 1)]
    expected = np.unique([run.replace(" ", "_") for run in runs if run != " "], return_counts=True)[1]
    assert counts(" ".join(words), group) == sorted(expected.tolist())


def test_phrases_and_length():
    assert counts("it is and it is", "phrases") == [1, 1, 1, 1, 1, 2]
    assert lengths(FeatureCounter().transform(errmine.analyze(["It is, it is.", "?"]))).tolist() == [4, 1]


def test_a_sentences_edges_are_counted_inwards_and_apart():
    """Two equal sentences: 3 lengths at 2 edges, as words and as a skeleton, whose full stop is the same mark."""
    assert counts("Cats like fish. Cats like fish. Yes.", "edges") == [2] * 10 + [4]


def test_a_doubt_counts_by_its_chance():
    (analysis,) = errmine.analyze(["on it on me"])
    doubted = replace(analysis, doubts=[(0, "replace in", 3), (1, "delete", 1), (2, "replace in", 4), (3, "delete", 2)])
    row = FeatureCounter(["doubts", "doubted-words"]).transform([doubted])
    assert sorted(row.data[in_group(row.indices, "doubts")]) == [3, 7]
    assert sorted(row.data[in_group(row.indices, "doubted-words")]) == [1, 2, 7]


def names(text, group):
    (analysis,) = errmine.analyze([text])
    counter = FeatureCounter([group])
    named = counter.names(analysis, counter.transform([analysis]).indices[1:])
    return [name.partition(": ")[2] for name in named.values()]


def test_pairs_across_gaps_and_across_words():
    assert names("we like old films", "skips") == ["we ... old", "like ... films", "we ... films"]
    assert names("we like old films", "joins") == ["we_lik", "ike_old", "old_fil"]


def test_marks_see_a_missing_or_extra_space_but_not_which_space():
    assert names("Yes ,we can. So", "marks") == ["_,", "_,a", "._", "._A"] == names("Yes  ,we can.\nSo", "marks")


def test_a_misspelling_counts_the_letters_that_it_changed():
    found = names("It is confortable.", "misspelt-letters")
    assert {"+nf", "-mf"} <= set(found) and not any("table" in name for name in found)
