"""What each feature group counts. Saved models depend on every detail of it."""

from collections import Counter
from dataclasses import replace
from zlib import crc32

import pytest
from made_up import analysis_of

from errmine.features.counter import GROUP_SLOTS, FeatureCounter, columns_of, occurrences
from errmine.features.groups import GROUPS
from errmine.features.view import View

TEXT = analysis_of(
    "An/DT Anna/NNP Berg/NNP live/VBP in/IN small/JJ town/NN ,/,but/CC the/DT bus/NN is/VBZ confortable/JJ./. "
    "Yes/UH./. On/IN Monday/NNP,/, 12/CD of/IN us/PRP met/VBD the/DT Jordan/NN,/, and/CC Mr/NNP Lee/NNP,/, to/TO./.",
    findings=[
        ("Berg", "Burg", "spelling.substitution", "u>e"),
        ("live", "lives", "grammar.agreement", "s"),
        ("^small", "a", "grammar.article", "a"),
        ("confortable", "comfortable", "spelling.substitution", "m>n", 1.0, ("nasal",)),
        ("confortable", "comfortable", "spelling.doubled", "l"),
        ("the Jordan", None, "style.rare-pos", "DT NN"),
        ("of", "", "grammar.preposition", "of"),
        ("^Lee", ".", "grammar.punctuation", "."),
    ],
    doubts=[(3, "add s", 3), (5, "insert a", 2), (2, "delete", 1)],
)
# A checksum of each released group's columns and counts for TEXT. If one changes, saved models give other answers.
CHECKSUMS = {
    "function-words": 300736561,
    "letter-bigrams": 1849403699,
    "letter-ngrams": 4186321083,
    "pos-bigrams": 4258850374,
    "koppel-errors": 1749340347,
    "rare-pos": 832548021,
    "misspellings": 2216536669,
    "words": 2612068363,
    "phrases": 74363456,
    "letters": 874989731,
    "pos": 3642879149,
    "roles": 2217883239,
    "word-and-pos": 4117293669,
    "edges": 2281570247,
    "punctuation": 3448038570,
    "doubts": 3893172345,
    "doubted-words": 3509791484,
    "doubted-pos": 3650973338,
    "slips": 2378563878,
    "grammar-errors": 1338928626,
    "skeletons": 3824367869,
    "skips": 4067603555,
    "joins": 1887716615,
    "misspelt-letters": 1260803365,
    "marks": 2893449759,
    "sentence-shapes": 1549438036,
}


def features(group, analysis=TEXT):
    """Each feature's name, with its count."""
    batches = GROUPS[group].extract(View(analysis, mask_names=True))
    return Counter(found.name(at) for found in batches for at in range(len(found.keys)))


@pytest.mark.parametrize("group", CHECKSUMS)
def test_a_released_group_counts_what_it_always_did(group):
    row = FeatureCounter([group]).transform([TEXT])
    assert crc32(repr([row.indices.tolist(), row.data.tolist()]).encode()) == CHECKSUMS[group]


def test_the_columns_have_room_for_every_group():
    assert len(GROUPS) < GROUP_SLOTS


@pytest.mark.parametrize("group", GROUPS)
def test_names_and_columns_correspond_one_to_one(group):
    pairs = {
        (column, found.name(at))
        for _, found in occurrences(View(TEXT, mask_names=True), [group])
        for at, column in enumerate(columns_of(found.keys, group).tolist())
    }
    assert len(pairs) == len({column for column, _ in pairs}) == len({name for _, name in pairs})


@pytest.mark.parametrize("group", GROUPS)
def test_every_occurrence_lies_in_the_text(group):
    view = View(TEXT, mask_names=True)
    for found in GROUPS[group].extract(view):
        places = list(found.places)
        assert len(places) == len(found.keys)
        assert all(0 <= first <= len(view.words) - found.width for first in places)


@pytest.mark.parametrize(
    ("group", "name", "words"),
    [
        ("phrases", "live in small", "live in small"),
        ("skips", "live ... town", "live in small town"),
        ("word-and-pos", "VBP in", "live in"),
        ("joins", "all_tow", "small town"),
        ("roles", "the/det NN/dep", "the bus"),
        ("edges", "^ on monday", "on monday"),
        ("edges", "is JJ . $", "is confortable ."),
        ("letters", "_conf", "confortable"),
        ("punctuation", "_ , but", "but"),
        ("marks", "_,a", ","),
        ("sentence-shapes", "16 to 31 tokens and 3 commas", "on"),
        ("sentence-shapes", "12 to 15 tokens", "a"),
        ("doubted-words", "insert a at small", "small"),
        ("doubted-pos", "add s at VBP", "live"),
        ("misspelt-letters", "+nf", "confortable"),
        ("slips", "m/n", "confortable"),
        ("rare-pos", "DT NN", "the"),
        ("grammar-errors", "grammar.article missing after in", "small"),
        ("grammar-errors", "grammar.preposition extra of", "of"),
        ("grammar-errors", "grammar.agreement wrong tag VBP", "live"),
    ],
)
def test_a_feature_is_named_and_placed_on_its_words(group, name, words):
    view = View(TEXT, mask_names=True)
    placed = [
        view.phrase(first, found.width)
        for found in GROUPS[group].extract(view)
        for at, first in enumerate(found.places)
        if found.name(at) == name
    ]
    assert placed[0] == words


def test_a_span_covers_a_words_first_token():
    start, end = View(TEXT, mask_names=True).span(2, 3)
    assert TEXT.document.text[start:end] == "live in small"


def test_no_group_shows_a_name_unless_asked_to():
    assert not [name for group in GROUPS for name in features(group) if "berg" in name.lower() or "u>e" in name]
    assert "berg" in [word.text for word in View(TEXT, mask_names=False).words]


def test_a_misspelling_with_two_slips_is_one_misspelt_word():
    assert features("misspellings") == {"confortable": 1}


@pytest.mark.parametrize("text", ["", "./.", "Anna/NNP"])
def test_a_text_with_next_to_nothing_in_it_has_a_length_of_one(text):
    assert FeatureCounter().transform([analysis_of(text)]).data[0] == 1


def test_pooled_texts_add_up_and_a_group_named_twice_counts_once():
    other = replace(TEXT, findings=[])
    apart = FeatureCounter(["slips"]).transform([TEXT, other])
    together = FeatureCounter(["slips", "slips"]).pooled([[TEXT, other]])
    assert together.data.sum() == apart.data.sum()
