"""Training on texts that are alike in some feature, as those made from a template are."""

import random

import pytest

import errmine

NOUNS = "baker cousin driver farmer lawyer nurse painter pilot sailor singer student tailor".split()


def from_a_template(chance, verbs, sentences):
    return " ".join(
        f"The {chance.choice(NOUNS)} {chance.choice(verbs)} the {chance.choice(NOUNS)}." for _ in range(sentences)
    )


@pytest.mark.parametrize("seed", range(3))
def test_rates_that_never_vary_neither_break_training_nor_hide_the_signal(seed):
    chance, verbs = random.Random(seed), {"Polish": ["met", "paid"], "Spanish": ["helped", "called"]}
    texts = [
        errmine.Document(f"{language}-{number}", from_a_template(chance, verbs[language], 14), l1=language)
        for number in range(20)
        for language in verbs
    ]
    analyses = list(errmine.analyze(texts))
    model = errmine.train(analyses[:30])
    first_guesses = [next(iter(prediction.probabilities)) for prediction in errmine.classify(analyses[30:], model)]
    assert first_guesses == [text.l1 for text in texts[30:]]
