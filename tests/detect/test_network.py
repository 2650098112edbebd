"""The network's windows, batches and calibration."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ESSAYS

from errmine.detect.grammar import tagger as tagger_module
from errmine.detect.grammar.calibration import Calibration, raw_chance
from errmine.detect.grammar.network import Scores, Suspect
from errmine.detect.grammar.tagger import tagger
from errmine.detect.grammar.windows import WINDOW_TOKENS, WindowMaker
from errmine.detect.tokens import tokenize

ESSAY_TEXTS = [path.read_text() for path in sorted(ESSAYS.iterdir())]
WINDOWS = WindowMaker()


def read(text):
    tokens = tokenize(text)
    return tokens, tokens.forms


def test_a_texts_scores_do_not_depend_on_its_neighbours_or_on_threads(monkeypatch):
    words, chance = " ".join(ESSAY_TEXTS).split(), random.Random(0)
    starts = chance.sample(range(len(words) - 12), 60)
    texts = [read(text) for text in [*(" ".join(words[at : at + 12]) for at in starts), "", *ESSAY_TEXTS]]
    alone = [tagger().scores([text])[0] for text in texts]
    assert sum(len(window.suspects) for windows in alone for window in windows) > 100
    assert tagger().scores(texts) == alone
    monkeypatch.setattr(tagger_module, "_WINDOWS_AT_ONCE", 7)
    assert tagger().scores(texts, threads=2) == alone


def test_the_screen_passes_errors_and_spares_most_correct_words():
    tokens, forms = read("We walk to the station every morning. My sister work in a bank near the river.")
    [[window]] = tagger().scores([(tokens, forms)])
    suspects = {forms[suspect.at]: suspect for suspect in window.suspects}
    assert len(suspects) < len(forms) / 3
    assert suspects["work"].code == "grammar.agreement"
    assert raw_chance(suspects["work"]) > 0.8
    assert window.tags[:5] == ["PRP", "VBP", "IN", "DT", "NN"]
    assert window.roles[:5] == ["nsubj", "ROOT", "prep", "det", "pobj"]


def test_an_error_far_into_a_text_is_flagged_at_its_own_token():
    tokens, forms = read("We walked to the station in the morning. " * 150 + "They was late.")
    [tagged] = tagger()([(tokens, forms)], 0.2)  # so fluent a passage lowers the error's chance
    assert len(tagged.tags) == len(tagged.roles) == len(forms)
    assert len(forms) - 3 in [flag.at for flag in tagged.flags]


@given(st.lists(st.integers(1, 200), max_size=8))
def test_windows_hold_every_token_once_and_fit_the_network(sentence_lengths):
    tokens, forms = read(" ".join("Then " + "xqzvkjwxqzvk " * length + "end." for length in sentence_lengths))
    windows = list(WINDOWS(tokens, forms))
    assert [at for window in windows for at in window.tokens] == list(range(len(forms)))
    assert all(len(window.heads) == len(window.tokens) <= WINDOW_TOKENS for window in windows)
    assert all(len(window.pieces) <= 512 for window in windows)


def test_a_heading_is_parted_from_the_sentence_after_it():
    [after_heading], [after_sentence] = (WINDOWS(*read(f"My town{mark}\n\nIt is small.")) for mark in ("", "."))
    assert len(after_heading.pieces) == len(after_sentence.pieces)  # a line break stands where the full stop would


def suspect(odds, **repairs):
    return Suspect(0, odds, odds, "grammar.other", {name.replace("_", " "): share for name, share in repairs.items()})


def test_each_constant_of_the_calibration_moves_the_chance():
    assert Calibration().chance(suspect(0), 0) == 0.5
    assert Calibration().chance(suspect(0), -1) == pytest.approx(0.269, abs=0.001)
    assert Calibration(fce_share=1).chance(Suspect(0, 1, -3, "", {}), 0) == pytest.approx(0.731, abs=0.001)
    assert Calibration(repair_slope=1).chance(suspect(0, delete=1), 0) == pytest.approx(0.731, abs=0.001)
    assert Calibration(mark_shift=-1).chance(suspect(0, **{"insert_,": 0.6, "delete": 0.3}), 0) < 0.5
    assert Calibration(mark_shift=-1).chance(suspect(0, **{"insert_,": 0.3, "delete": 0.6}), 0) == 0.5


def test_a_fluent_passage_raises_the_bar_and_a_short_one_hardly_moves_it():
    calibration = Calibration(shift=-1, fluency_slope=1)
    assert calibration.passage_shift(0, 1000) < calibration.passage_shift(0, 10) < -1
    assert calibration.passage_shift(80, 1000) == pytest.approx(-1)
    assert calibration.passage_shift(200, 1000) > 0


def test_the_prior_rate_moves_a_sentence_and_hardly_an_essay():
    usual, wary = Calibration(fluency_slope=1), Calibration(fluency_slope=1, prior_rate=0.02)
    assert wary.passage_shift(0.5, 12) < usual.passage_shift(0.5, 12) - 1
    assert wary.passage_shift(40, 500) == pytest.approx(usual.passage_shift(40, 500), abs=0.1)


def test_doubts_are_the_networks_own_chances_in_tenths():
    windows = [
        Scores(["NN"], ["ROOT"], [suspect(0, delete=0.8, insert_the=0.06, swap_1_1=0.14), suspect(-3, delete=1)])
    ]
    assert tagger().tagged(windows, 0.99).doubts == [(0, "delete", 4), (0, "unknown", 1)]
