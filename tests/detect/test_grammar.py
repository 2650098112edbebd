import pytest
from support import ESSAYS, errors

import errmine
from errmine.taxonomy import CODES


@pytest.mark.parametrize("code", CODES)
def test_each_codes_own_examples(code):
    assert code in [finding.code for finding in errmine.tag(CODES[code].wrong)]


FALSE_ALARM = pytest.mark.xfail(reason="the network takes the rare verb `remit` for a wrong word")


@pytest.mark.parametrize(
    "code", [pytest.param(code, marks=[FALSE_ALARM] if code == "spelling.doubled" else []) for code in CODES]
)
def test_each_codes_corrected_example_is_clean(code):
    assert errors(CODES[code].right) == []


@pytest.mark.parametrize(
    ("text", "written", "code", "meant"),
    [
        ("My sister work in a bank.", "work", "agreement", "works"),
        ("They was late.", "was", "agreement", "were"),
        ("She don't like it.", "don't", "agreement", "doesn't"),
        ("I didn't went there.", "went", "verb-form", "go"),
        ("The boys eats a lot of bread.", "eats", "agreement", "eat"),
        ("We saw five elephant at the zoo.", "elephant", "number", "elephants"),
        ("Two days ago she buy a new car.", "buy", "tense", "bought"),
        ("We arrived to the airport late.", "to", "preposition", "at"),
        ("I look forward to see you.", "see", "verb-form", "seeing"),
        ("She ate a orange.", "a", "article", "an"),
        ("My father is engineer.", "", "article", "an"),
        ("We can go to\nto the park.", "to", "repeated-word", ""),
        ("My uncle, that lives abroad, is a pilot.", "that", "that-which", "who"),
    ],
)
def test_must_fire(text, written, code, meant):
    assert (written, f"grammar.{code}", meant) in errors(text)


@pytest.mark.parametrize(
    "text",
    [
        "He said that that was the end.",
        "They went to Bora Bora for an hour, as a European would.",
        "Because it was late, we went home.",
        "When the bell rang, the class stood up, and the teacher left.",
        "I sang, she danced, and they clapped.",
        "We need one thing, that is, more time.",
        "He and I are friends, but does she have any?",
        "We need more small shops and more older teachers.",
        "I have never been more proud of her.",
        "If you need anything, call me.",
    ],
    ids=lambda text: text[:30],
)
def test_must_not_fire(text):
    assert errors(text) == []


def test_a_repeated_word_is_reported_once():
    assert errors("My cousin lost his shoes in the the water.") == [("the", "grammar.repeated-word", "")]


def test_details():
    text = "Dr Lee is very good doctor, e.g. on colour. It depends of his fantabulous mood."
    details = {(finding.code, finding.detail) for finding in errmine.tag(text)}
    assert details >= {
        ("style.abbreviation", "Dr"),
        ("style.abbreviation", "e.g."),
        ("style.variant", "uk"),
        ("style.neologism", "adjective"),
        ("style.suffix", "-ous"),
        ("grammar.article", "a"),
        ("grammar.preposition", "on>of"),
    }


def test_min_confidence_trades_recall_for_precision():
    text = (ESSAYS / "phones.txt").read_text()
    loose, usual, strict = (len(errors(text, only="grammar", min_confidence=least)) for least in (0.2, 0.5, 0.9))
    assert loose > usual > strict


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("We hope see you soon.", "We hope to see you soon."),
        ("He wants go out tonight.", "He wants to go out tonight."),
        ("The hotel was cheap, however, we didn't like it.", "The hotel was cheap. However, we didn't like it."),
        ("The plan is, however, too costly.", "The plan is, however, too costly."),
        ("The truth is, in fact, he never came.", "The truth is, in fact, he never came."),
        ("We need help with the boxes.", "We need help with the boxes."),
        ("They caved in to the demands.", "They caved in to the demands."),
    ],
)
def test_missing_to_and_linking_words(written, meant):
    assert errmine.correct(written) == meant
