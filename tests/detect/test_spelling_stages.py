"""The speller's stages, one at a time."""

from math import log, log1p

import numpy as np
import pytest
from support import ESSAYS

from errmine import Settings
from errmine.detect.spelling import features, memo, suspects
from errmine.detect.spelling.certainty import sift
from errmine.detect.spelling.channel import Channel
from errmine.detect.spelling.checker import speller
from errmine.detect.spelling.context import Context
from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.counts import Counts, bundled
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.features import FEATURES, FeatureMaker
from errmine.detect.spelling.ranker import Network, Ranking
from errmine.detect.spelling.rarities import rarity
from errmine.detect.spelling.search import Search, Weights, sound
from errmine.detect.spelling.thresholds import Thresholds
from errmine.detect.spelling.winners import winner
from errmine.detect.tokens import tokenize
from errmine.hashing import key

TEXTS = [
    *(path.read_text() for path in sorted(ESSAYS.glob("*.txt"))),
    "frend",
    "",
    "with",
    "out of there house",
    "The Frend and his frend are realy well-knwon. IT IS A BEATIFUL DAY.",
]


def words_of(text):
    return speller().words(text, tokenize(text), Settings())


def features_of(text, written, choice):
    """One choice's features, by name."""
    words = [words_of("Anothr text has a frend, and more frends."), words_of(text)]
    (batch,) = FeatureMaker(bundled("sequences")).batches(Context(words), speller().finder.suspects(words))
    for suspect, first in zip(batch.suspects, batch.firsts, strict=True):
        if (suspect.text, suspect.written) == (1, written):
            return dict(zip(FEATURES, batch.rows[first + suspect.choices.words.index(choice)].tolist(), strict=True))
    raise AssertionError(f"{written} is no suspect")


def test_no_result_depends_on_the_other_texts_or_on_what_is_remembered(monkeypatch):
    texts = [(text, tokenize(text)) for text in TEXTS]
    alone = [speller().proofread(text, tokens, Settings()) for text, tokens in texts]
    monkeypatch.setattr(features, "_SUSPECTS_AT_ONCE", 7)
    monkeypatch.setattr(suspects, "_MAX_REMEMBERED", 0)
    assert sum(len(spelling.findings) for spelling in alone) > 5
    assert speller().proofread_all(texts, Settings()) == alone


def test_the_features_of_a_text():
    found = features_of("Then my frend Anna realy met a friend, and her friendly zxqv.", "frend", "friend")
    length = 14 + 50
    expected = {
        "distance": 1,
        "letters_added": 1,
        "sounds_alike": 1,
        "precedes_name": 1,
        "follows_name": 0,
        "is_alone": 0,
        "log_word_uses": log1p(1),
        "log_stem_uses": log1p(2),
        "log_length": log(length),
        "log_other_typo_rate": log(1.2 / length),
        "log_unknown_rate": log(1.3 / length),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert min(found["word_gain"], found["web_gain"], found["word_left_pair"], found["class_left_triple"]) > 0


def test_merit_is_measured_against_the_best_rival():
    assert features_of("I went to the to.", "to", "to")["merit_behind_best"] > 0
    assert features_of("My frend.", "frend", "friend")["merit_behind_best"] == 0


@pytest.mark.parametrize(
    ("written", "best", "is_corrected"),
    [("unenjoyable", "enjoyable", False), ("friendology", "friendly", False), ("freindly", "friendly", True)],
)
def test_a_coined_word_is_not_corrected_however_sure_the_ranker_is(written, best, is_corrected):
    (suspect,) = speller().finder.suspects([words_of(written)])
    choices = suspect.choices._replace(words=[written, best], merits=[0, 1])
    assert bool(winner(Ranking(suspect._replace(choices=choices), chances=[0.01, 0.99]))) == is_corrected


def test_a_join_is_judged_by_the_word_after_both_halves():
    joined = features_of("We left with out any money.", "with", "without")
    assert joined["word_right"] == bundled("sequences").log_count("any")
    assert joined["joins"] == 1
    assert joined["web_inner"] > 0


def test_only_words_that_plainly_fit_skip_the_ranker():
    words = [words_of("I want to go, but it is to late. Its a frend. We did it with out you.")]
    found = speller().finder.suspects(words)
    in_doubt = FeatureMaker(bundled("sequences")).in_doubt(Context(words), found)
    positions = {suspect.position for suspect in in_doubt}
    assert {suspect.written for suspect in in_doubt} >= {"to", "its", "frend", "with"}
    assert [suspect.position in positions for suspect in found if suspect.written == "to"] == [False, True]


def test_weights_for_other_features_are_refused(tmp_path):
    Network.load(FOLDER / "ranker.npz").save(tmp_path / "same.npz")
    with np.load(tmp_path / "same.npz") as saved, np.load(FOLDER / "ranker.npz") as bundled_weights:
        names, *arrays = saved.values()
        assert all(map(np.array_equal, saved.values(), bundled_weights.values()))
    np.savez(tmp_path / "other.npz", names[::-1], *arrays)
    with pytest.raises(RuntimeError, match="trained on other features"):
        Network.load(tmp_path / "other.npz")


@pytest.mark.parametrize("size", [1, 50, 20_000])
def test_counts_are_found_however_many_keys_are_asked_for(size):
    chance = np.random.default_rng(size)
    crowded = np.arange(size // 10, dtype=np.uint32)  # these all fall in one bucket
    keys = np.concatenate(
        [chance.integers(2**32, size=size, dtype=np.uint32), crowded, [key("word")]], dtype="u4", casting="unsafe"
    )
    counts = chance.integers(1, 10_000, len(keys))
    table, expected = Counts.of(keys, counts), dict(zip(keys.tolist(), np.log1p(counts), strict=True))
    wanted = np.concatenate([keys, keys + 1, np.array([0, 2**32 - 1], np.uint32)])
    assert table.log_counts(wanted) == pytest.approx([expected.get(k, 0) for k in wanted.tolist()], abs=0.07)
    assert (table.log_count("word"), table.log_count("other")) == pytest.approx((expected[key("word")], 0), abs=0.07)


def test_the_channel_learns_slips_and_where_they_are_made(tmp_path):
    pairs = [("recieve", "receive"), ("decieve", "deceive"), ("concieve", "conceive"), ("weigt", "weight")] * 3
    Channel.learn(pairs).save(tmp_path / "channel.json")
    channel = Channel.load(tmp_path / "channel.json")
    assert channel.changes["cei>cie"] == 9
    after_c, after_w, unseen = (
        channel.costs(*pair) for pair in [("cieling", "ceiling"), ("wierd", "weird"), ("wedir", "weird")]
    )
    assert after_c.plain == after_w.plain < unseen.plain
    assert after_c.in_context < after_c.plain < after_w.in_context
    assert channel.costs("cielin", "ceiling").plain > after_c.plain


@pytest.mark.parametrize(
    ("written", "meant"),
    [("nolege", "knowledge"), ("fisician", "physician"), ("unfortunatly", "unfortunately"), ("teh", "the")],
)
def test_the_search_reaches_by_sound_and_by_letter(written, meant):
    assert meant in Search(dictionary(), Weights()).nearest(written, sound(written))


def test_a_string_longer_than_any_word_has_no_neighbours():
    assert Search(dictionary(), Weights()).nearest("x" * 45, "ks") == {}


def test_rarity_tells_a_term_from_a_slip():
    term, slip = rarity("phonolite"), rarity("frxend")
    assert term.rare_word_grade > 0 == slip.rare_word_grade
    assert slip.runs_in_no_word > 0 == term.runs_in_no_word
    assert rarity("ciudad").is_foreign and rarity("unfriendable").has_suffix and rarity("moonwater").is_compound


@pytest.mark.parametrize(
    ("text", "threshold"),
    [
        ("a frend", "non_word"),
        ("a Frend", "name"),
        ("a phonolite", "rare_word"),
        ("a form", "real_word"),
        ("a form zxqv", "real_word_beside_unknown"),
    ],
)
def test_each_kind_of_word_has_its_own_threshold(text, threshold):
    never = Thresholds(*[2.0] * len(Thresholds._fields))
    correction = Correction(1, 1, "other", chance=0.6)
    assert sift(words_of(text), [correction], never._replace(**{threshold: 0.6}), ()).sure == [correction]
    assert sift(words_of(text), [correction], never._replace(**{threshold: 0.61}), ()).sure == []


def test_a_full_memo_starts_again(monkeypatch):
    monkeypatch.setattr(memo, "_MAX_ENTRIES", 2)
    calls = []
    length = memo.memoized(lambda word: calls.append(word) or len(word))
    assert [length(word) for word in ["a", "bb", "a", "ccc", "a"]] == [1, 2, 1, 3, 1]
    assert calls == ["a", "bb", "ccc", "a"]
