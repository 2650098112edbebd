import pytest
from support import errors

import errmine
from errmine import Settings


@pytest.mark.parametrize(
    ("text", "written", "code", "meant"),
    [
        ("It was a very beatiful garden.", "beatiful", "omission", "beautiful"),
        ("Finaly, we went home.", "Finaly", "undoubled", "Finally"),
        ("I WILL RECIEVE IT NEXT WEEK.", "RECIEVE", "inversion", "RECEIVE"),
        ("He is an open-mindid person.", "mindid", "substitution", "minded"),
        ("It is my neigbour's dog.", "neigbour", "omission", "neighbour"),
        ("I got a letter form my aunt.", "form", "inversion", "from"),
        ("She is taller then her brother.", "then", "substitution", "than"),
        ("They sold there house last year.", "there", None, "their"),
        ("I wonder weather he will come or not.", "weather", None, "whether"),
        ("I did it by my self.", "my self", "split", "myself"),
        ("We went there with out any money.", "with out", "split", "without"),
        ("We meet infront of the school.", "infront", "conflation", "in front"),
        ("He doesnt like it.", "doesnt", "apostrophe", "doesn't"),
        ("I cant swim very well.", "cant", "apostrophe", "can't"),
        ("I think im late.", "im", "apostrophe", "I'm"),
        ("I think its a good idea.", "its", "apostrophe", "it's"),
        ("We meet on monday.", "monday", "capitalization", "Monday"),
        ("She speaks french at home.", "french", "capitalization", "French"),
        ("Then i went home.", "i", "capitalization", "I"),
        ("We left early. then it rained.", "then", "capitalization", "Then"),
        ("I study sicology at university.", "sicology", None, "psychology"),
    ],
)
def test_corrections(text, written, code, meant):
    found = errors(text, only="spelling")
    assert {(original, suggestion) for original, _, suggestion in found} == {(written, meant)}
    assert code is None or [found_code for _, found_code, _ in found] == [f"spelling.{code}"]


@pytest.mark.parametrize(
    "text",
    [
        "My neighbor realised that the colour of the theater had changed.",
        "They shouldn’t have taken James's and the girls' coats.",
        "She posted a selfie and a podcast online.",
        "My non-smoking mother-in-law is a twenty-two-year-old co-author.",
        "Mr Kowalczyk flew from Thessaloniki to Guadalajara with Oluwaseun.",
        "The enzyme phosphorylates ribosomal proteins in the cytoplasm.",
        "NASA and the UNHCR use iPhones, mRNA and H2O.",
        "Write to ana@exmaple.org or see www.exmaple.org/abuot on the 3rd, at 5 p.m.",
        "The sign said: la vida es corta pero hermosa.",
        "We had crème brûlée at the café.",
        "His unteachable dog chewed the rewashable mat.",
        "See item (i) below, e.g. the table.",
        "x" * 100_000,
    ],
    ids=lambda text: text[:30],
)
def test_no_alarms(text):
    assert errors(text, only="spelling") == []


@pytest.mark.parametrize(
    ("text", "written", "code", "meant"),
    [
        ("He catched the ball.", "catched", "verb-form", "caught"),
        ("She has writed a book.", "writed", "verb-form", "written"),
        ("The childs are asleep.", "childs", "number", "children"),
        ("We need more informations.", "informations", "number", "information"),
        ("This one is gooder than that.", "gooder", "word-form", "better"),
    ],
)
def test_over_regular_forms_are_grammar(text, written, code, meant):
    assert (written, f"grammar.{code}", meant) in errors(text)
    assert errors(text, only="spelling") == []


def test_dialects():
    text = "The colour of the center is nice, but we organize it."
    assert errors(text, only="spelling", dialect="us") == [("colour", "spelling.insertion", "color")]
    assert errors(text, only="spelling", dialect="uk") == [("center", "spelling.inversion", "centre")]
    assert errors("It is my favorit song.", only="spelling", dialect="uk")[0][2] == "favourite"


def test_allowed_words():
    assert errors("The frend came.", only="spelling") != []
    assert errors("The frend came.", only="spelling", allow=["Frend"]) == []


def test_transfer_hints_come_from_the_word_and_never_the_label():
    documents = [errmine.Document("", "The sofa is confortable, my freind.", l1) for l1 in ("Thai", "Spanish")]
    first, second = (analysis.findings for analysis in errmine.analyze(documents, Settings(only="spelling")))
    assert first == second
    assert {"French", "Spanish"} <= set(first[0].transfer)
    assert first[1].transfer == ()
