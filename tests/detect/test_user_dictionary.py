"""The user's words are accepted and suggested."""

import sys
from dataclasses import replace

import pytest
from support import errors, json_lines, run

import errmine
from errmine import Settings
from errmine.detect.spelling.checker import speller
from errmine.detect.tokens import tokenize

MEDICAL = [
    "podocyte", "metoprolol", "apixaban", "glomerulus", "trabeculectomy", "micropipette", "immunostain", "Kowalczyk",
    "Sjögren", "Crohn's disease", "mRNA", "beta-blocker", "Erythrocyte", "zonulin",
]  # fmt: skip


def changes(text, dictionary=MEDICAL, **settings):
    found = errors(text, only="spelling", dictionary=dictionary, **settings)
    return {original: suggestion for original, _, suggestion in found}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("podocite", "podocyte"),
        ("podocites", "podocytes"),
        ("metaprolal", "metoprolol"),
        ("epixaban", "apixaban"),
        ("glomerulli", "glomeruli"),
        ("trabeculectomys", "trabeculectomy"),
        ("imunostained", "immunostained"),
        ("METOPROLAL", "METOPROLOL"),
        ("Metoprolal", "Metoprolol"),
        ("Kowalczik", "Kowalczyk"),
        ("kowalczyk", "Kowalczyk"),
        ("mrna", "mRNA"),
        ("Sjogren", "Sjögren"),
        ("Sjögern", "Sjögren"),
        ("Crohns", "Crohn's"),
        ("betablocker", "beta-blocker"),
        ("apix aban", "apixaban"),
        ("erythrocite", "erythrocyte"),
    ],
)
def test_a_listed_word_is_suggested(written, meant):
    assert changes(f"We read about {written} in class.") == {written: meant}


def test_the_ending_of_a_possessive_is_kept():
    assert changes("The podocite's foot is long.") == {"podocite": "podocyte"}


def test_a_word_is_accepted_in_its_regular_forms():
    text = "Plamet, plamets, PLAMETS and the plamet's plameting came with Jhon's well-knwon beatiful-ish tablle."
    words = ["plamet", "Jhon", "well-knwon", "beatiful-ish tablle"]
    assert len(changes(text, [])) >= 6
    assert changes(text, words) == {}


def test_a_well_known_misspelling_is_not_accepted_as_a_listed_words_form():
    assert changes("My frend and her frends.", ["frend"]) == {"frends": "friends"}


def test_an_accent_is_the_same_however_it_is_encoded():
    assert changes("Dr Sjögren met Dr Sjögern.", ["Sjo\u0308gren"]) == {"Sjögern": "Sjögren"}


@pytest.mark.parametrize(("first", "second", "meant"), [(9, 2, "zorbatin"), (2, 9, "zorbatan")])
def test_counts_decide_between_rivals(first, second, meant):
    assert changes("He took zorbaten.", {"zorbatin": first, "zorbatan": second}) == {"zorbaten": meant}


@pytest.mark.parametrize("meant", ["ileum", "ilium"])
def test_counts_decide_between_rare_words_that_errmine_knows(meant):
    assert changes("The ilum was damaged.", {"ileum": 2, "ilium": 2, meant: 50}) == {"ilum": meant}


def test_a_nearer_word_beats_a_commoner_one():
    assert changes("He took zorbatine.", {"zorbatina": 1, "zorbatono": 900}) == {"zorbatine": "zorbatina"}


def test_a_count_of_nought_accepts_a_word_and_never_suggests_it():
    assert changes("He took zorbatin and zorbaten.", {"zorbatin": 0}) == {}


def test_ordinary_misspellings_are_not_pulled_toward_listed_words():
    text = "My frend will recieve a leter about the hosue from the govermnent, and a sandwhich."
    rivals = {"fremd": 900, "recieva": 900, "leten": 900, "hosie": 900, "govermnant": 900, "sandwhick": 900, "other": 1}
    assert len(changes(text, [])) == 6
    assert changes(text, rivals) == changes(text, [])


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("The osteoclast broke it down.", "osteoblast"),
        ("The rock is phonolitic in places.", "phonolytic"),
        ("We met Mr Gumport there.", "gunport"),
        ("We met Mr Wojtkowiak there.", "Wojtkewiek"),
        ("The NSTR was high.", "nstar"),
    ],
)
def test_another_term_or_name_is_not_a_slip_for_a_listed_one(text, listed):
    assert changes(text, [listed]) == {}


def test_a_listed_word_never_beats_a_nearer_english_one():
    assert changes("It was an unscrupulqous trick.", ["unscrupullqouss"]) == {"unscrupulqous": "unscrupulous"}


def test_listing_everyday_words_hides_no_error():
    text = "They sold there house, and the noise stoped."
    assert changes(text, ["there", "stop", "house"]) == {"there": "their", "stoped": "stopped"}
    assert speller().proofread(text, tokenize(text), Settings(dictionary=["house"])).vouched == set()


def test_a_listed_spelling_is_right_in_either_dialect():
    assert changes("The colour of the centre.", ["colour"], dialect="us") == {"centre": "center"}


def test_other_detectors_leave_a_listed_word_alone():
    text = "The glorptins are near my ciudad."
    notes_alone = Settings(only=["style.neologism", "style.foreign"], min_confidence=1)
    settings = replace(notes_alone, dictionary=["glorptin", "ciudad"])
    assert len(errmine.tag(text, notes_alone)) == 2
    assert errmine.tag(text, settings) == []
    assert speller().proofread(text, tokenize(text), settings).vouched == {1, 5}


def test_pyspellchecker_is_imported_only_for_a_dictionary(monkeypatch):
    monkeypatch.setitem(sys.modules, "spellchecker", None)
    assert changes("My frend is in the ciudad.", []) == {"frend": "friend"}
    with pytest.raises(ImportError):
        changes("My frend is here.", ["quorbital"])


def test_the_command_line_follows_a_changed_file_despite_the_cache(tmp_path):
    def suggestion(listed):
        (tmp_path / "drugs.txt").write_text(listed)
        options = ["--only", "spelling", "--format", "jsonl", "--dictionary", tmp_path / "drugs.txt"]
        done = run("tag", "-", *options, stdin="He took zorbaten.", ERRMINE_CACHE=str(tmp_path / "cache"))
        return json_lines(done.stdout)[0]["findings"][0]["suggestion"]

    assert [suggestion("zorbatin"), suggestion("zorbatan")] == ["zorbatin", "zorbatan"]
