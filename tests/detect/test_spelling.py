from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SENTENCES, errors

import errmine
from errmine import Settings
from errmine.detect.spelling.certainty import sift
from errmine.detect.spelling.checker import speller
from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.dictionary import FOLDER, dictionary
from errmine.detect.spelling.thresholds import Thresholds
from errmine.detect.tokens import tokenize


def proofread(text):
    return speller().proofread(text, tokenize(text), Settings())


def suspects(text):
    return speller().finder.suspects([speller().words(text, tokenize(text), Settings())])


def changes(findings):
    return {(finding.original, finding.suggestion) for finding in findings}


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
        ("She is forty five today.", "forty five", "split", "forty-five"),
        ("He is a self confident man.", "self confident", "split", "self-confident"),
        ("They have a ten year old son.", "ten year old", "split", "ten-year-old"),
        ("It is an old fashioned idea.", "old fashioned", "split", "old-fashioned"),
        ("We watch tv at night.", "tv", "capitalization", "TV"),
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


def test_no_real_word_is_offered_its_spelling_in_the_other_dialect():
    known = dictionary()
    pairs = [*known.american.items(), *known.british.items(), ("whilst", "while"), ("tyres", "tires")]
    text = " . ".join(word for pair in pairs for word in pair)
    offered = {(suspect.written, other) for suspect in suspects(text) for other in suspect.choices.words[1:]}
    assert offered
    assert offered.isdisjoint([*pairs, *(pair[::-1] for pair in pairs)])


def test_a_doubtful_change_of_a_real_word_is_only_a_candidate():
    findings, candidates, *_ = proofread("The lessor must sign it.")
    assert findings == []
    assert changes(candidates) == {("lessor", "lesson")}


@pytest.mark.parametrize(("typos", "is_sure"), [("", False), ("freind", False), ("freind realy beatiful", True)])
def test_a_poor_speller_is_given_less_benefit_of_the_doubt(typos, is_sure):
    text = f"then . {typos}"
    words, doubtful = speller().words(text, tokenize(text), Settings()), Correction(0, 0, "than", 0.92)
    plain = [Correction(at, at, "word", 1.0) for at in words.unknown]
    thresholds = Thresholds.load(FOLDER / "thresholds.json")._replace(real_word=0.95, real_word_if_poor=0.9)
    sure, unsure, _ = sift(words, [doubtful, *plain], thresholds, ())
    assert (doubtful in sure, doubtful in unsure) == (is_sure, not is_sure)


def test_a_contraction_before_its_own_verb_is_left_to_the_grammar():
    assert proofread("They're are very kind.")[:2] == ([], [])
    findings, candidates, *_ = proofread("They're are many shops here.")
    assert changes(findings + candidates) == {("They're", "There")}


def test_other_detectors_are_told_of_words_that_only_look_wrong():
    def vouched(text):
        return [tokenize(text).forms[at] for at in sorted(proofread(text).vouched)]

    sentence = "The bandgap of Danio rerio is, inter alia, unconducive to growth."
    assert vouched(sentence) == ["bandgap", "Danio", "rerio", "inter", "alia", "unconducive"]
    assert vouched(f"{sentence} It is realy beatiful.") == ["Danio", "rerio", "inter", "alia"]


def test_words_are_never_joined_across_a_possessive():
    text = "My mother's in law now, and she likes the sun's shine."
    assert [suspect.choices.joined for suspect in suspects(text) if suspect.written == "sun"] == [None]
    assert proofread(text).findings == []


def test_a_species_is_no_coined_word():
    found = errmine.tag("The fish Danio rerio is fantabulous.", Settings(only="style.neologism"))
    assert [finding.original for finding in found] == ["fantabulous"]


def test_a_misspelling_is_found_across_markup_and_line_ends():
    assert changes(proofread("It is the gover-\nmant's plan.").findings) == {("gover-\nmant", "government")}
    assert proofread("It is a well-\nknown govern-\nment-owned firm. Run `frend` now.")[:2] == ([], [])


AWKWARD_WORDS = "i its my self with out in to frend а сар x-ray e.g. forty five - . ' THE CAT sine qua incl. Danio \n"


@given(st.lists(st.sampled_from([*AWKWARD_WORDS.split(" "), *SENTENCES[0].split()]), min_size=1, max_size=15))
def test_spans_are_exact_and_no_two_words_overlap(words):
    text = " ".join([*words, "frend"])
    findings, candidates, *_ = proofread(text)
    assert all(text[found.start : found.end] == found.original != found.suggestion for found in findings + candidates)
    spans = sorted([*{(f.start, f.end) for f in findings}, *{(c.start, c.end) for c in candidates}])
    assert all(end <= start for (_, end), (start, _) in pairwise(spans))


def test_allowed_words():
    assert errors("The frend came.", only="spelling") != []
    assert errors("The frend came.", only="spelling", allow=["Frend"]) == []


def test_transfer_hints_come_from_the_word_and_never_the_label():
    documents = [errmine.Document("", "The sofa is confortable, my freind.", l1) for l1 in ("Thai", "Spanish")]
    first, second = (analysis.findings for analysis in errmine.analyze(documents, Settings(only="spelling")))
    assert first == second
    assert {"French", "Spanish"} <= set(first[0].transfer)
    assert first[1].transfer == ()
