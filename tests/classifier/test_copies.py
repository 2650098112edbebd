import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from errmine.classifier.copies import joined_writers, originals, word_keys
from errmine.detect.tokens import tokenize

VOCABULARY = [f"word{number}" for number in range(3000)]


def essay(chance, length=120):
    return chance.choices(VOCABULARY, k=length)


def redrafted(words, chance, share):
    changed = set(chance.sample(range(len(words)), int(share * len(words))))
    return [chance.choice(VOCABULARY) if at in changed else word for at, word in enumerate(words)]


def originals_of(texts):
    return originals([word_keys(tokenize(" ".join(words))) for words in texts]).tolist()


@pytest.mark.parametrize(
    "copy",
    [
        lambda words, _: [f" {word.upper()},\n" for word in words],
        lambda words, chance: redrafted(words, chance, 0.15),
        lambda words, chance: chance.sample(words, len(words)),
        lambda words, _: words[30:70],
        lambda words, chance: essay(chance, 60) + words[60:] + words[:60],
    ],
    ids=["respaced", "redrafted", "shuffled", "excerpted", "rearranged and extended"],
)
@given(chance=st.integers().map(random.Random))
def test_a_copy_is_found_and_nothing_else(copy, chance):
    texts = [essay(chance) for _ in range(4)]
    assert originals_of([*texts, copy(texts[1], chance)]) == [0, 1, 2, 3, 1]


def test_many_redrafts_of_one_text_are_all_found():
    chance = random.Random(0)
    first = essay(chance)
    assert set(originals_of([redrafted(first, chance, 0.05) for _ in range(100)])) == {0}


def test_a_prompt_that_everyone_quotes_makes_no_copies():
    chance = random.Random(0)
    prompt = essay(chance, 60)
    assert originals_of([prompt + essay(chance, 60) for _ in range(30)]) == list(range(30))


def test_texts_with_few_words_or_none():
    assert originals_of([]) == []
    assert originals_of([["Yes."], ["..."], ["No"], ["yes"]]) == [0, 1, 2, 0]


def test_writers_who_share_a_text_are_one():
    assert joined_writers(["Ana", "Luc", "Luc", "Eva"], np.array([0, 1, 0, 3])) == ["Ana", "Ana", "Ana", "Eva"]


def test_an_exercise_that_a_class_typed_out_does_not_make_the_class_one_writer():
    students = [f"student {number}" for number in range(30)]
    exercises_then_essays = np.array([0] * 30 + list(range(30, 60)))
    assert joined_writers(students * 2, exercises_then_essays) == students[:1] * 30 + students
