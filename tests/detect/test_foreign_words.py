"""A word that was left in another language is told from a misspelling."""

import pytest

import errmine
from errmine import Settings
from errmine.detect.spelling.foreign import transfer_hint

SPELLING_AND_FOREIGN = Settings(only=["spelling", "style.foreign", "style.neologism"])


def findings(text, settings=SPELLING_AND_FOREIGN):
    return errmine.tag(text, settings)


@pytest.mark.parametrize(
    ("word", "language"),
    [
        ("perro", "Spanish"),
        ("cuchara", "Spanish"),
        ("años", "Spanish"),
        ("poubelle", "French"),
        ("voiture", "French"),
        ("Fahrrad", "German"),
        ("kühlschrank", "German"),
        ("formaggio", "Italian"),
        ("janela", "Portuguese"),
        ("ziekenhuis", "Dutch"),
        ("etxea", "Basque"),
        ("samochód", "Polish"),
        ("собака", "Russian"),
    ],
)
def test_the_language_is_named_and_nothing_is_suggested(word, language):
    (note,) = findings(f"Yesterday I saw my {word} near the station.")
    assert (note.code, note.original, note.suggestion, note.severity) == ("style.foreign", word, None, "note")
    assert language in note.transfer
    assert language in note.detail


@pytest.mark.parametrize(
    ("word", "meant", "language"),
    [("problema", "problem", "Spanish"), ("exemple", "example", "French"), ("balkon", "balcony", "German")],
)
def test_a_cognate_is_still_put_right(word, meant, language):
    found = findings(f"Yesterday I saw the {word} near the station.")
    assert {finding.suggestion for finding in found} == {meant}
    assert language in found[0].transfer


def test_a_misspelling_that_is_nearly_a_foreign_word_gets_its_hint():
    assert "Spanish" in transfer_hint("necesarie", "necessary")
    assert transfer_hint("neccesary", "necessary") == ()


@pytest.mark.parametrize(
    "text",
    [
        "We met Ventura and Mr Schneider in Ciudad Real.",
        "We met the Zimmermann family at the Hauptbahnhof Hotel.",
        "We had a siesta, and then a naïve chat at the café.",
        "She has a certain joie de vivre.",
    ],
)
def test_names_and_loans_get_no_note(text):
    assert findings(text) == []


def test_the_words_of_a_quotation_are_noted_unless_allowed():
    text = "The sign said: la vida es corta pero hermosa."
    assert "hermosa" in [note.original for note in findings(text)]
    assert {note.code for note in findings(text)} == {"style.foreign"}
    assert "hermosa" not in [note.original for note in findings(text, Settings(allow=["hermosa"]))]


def test_the_writers_language_is_not_used():
    documents = [errmine.Document("", "My perro is small.", l1) for l1 in ("Thai", "Spanish", None)]
    assert len({tuple(analysis.findings) for analysis in errmine.analyze(documents, SPELLING_AND_FOREIGN)}) == 1
