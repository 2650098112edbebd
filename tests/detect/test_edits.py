"""The stage that turns flags into edits, given flags by hand, so that no test depends on the network's weights."""

from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SENTENCES, errors

import errmine
from errmine import Finding, Settings
from errmine.detect.edits import errors as stage
from errmine.detect.edits.rivals import without_rivals
from errmine.detect.evidence import Evidence
from errmine.detect.grammar.calibration import Calibration
from errmine.detect.grammar.steps import carry_out
from errmine.detect.grammar.tagger import Flag
from errmine.detect.proofreading import check_spelling
from errmine.detect.reading import reading
from errmine.detect.tokens import tokenize
from errmine.records import Prose
from recipes.grammar.alignment import repairs


def flagged(text, *flags, candidates=()):
    """Each flag is a word, its code, and its repair or repairs; the earlier are surer. Rules see no tags."""
    spelt, spelling, unchecked = check_spelling(Prose(text), Settings())
    blank = [""] * len(spelt.tokens)
    analysis = replace(spelt, reading=reading(spelt.tokens, spelt.findings), tags=blank, roles=blank)
    raised = [
        Flag(spelt.tokens.forms.index(word), 0.9 - n / 20, f"grammar.{code}", {how: 1} if type(how) is str else how)
        for n, (word, code, how) in enumerate(flags)
    ]
    raised.sort(key=lambda flag: flag.at)
    spelling = spelling._replace(candidates=list(candidates))
    evidence = Evidence(analysis, spelling, unchecked, raised, Calibration(), Settings())
    return replace(analysis, findings=stage.errors(evidence))


def fixed(analysis):
    return next(errmine.corrections([analysis])).corrected


def spliced(analysis):
    """What a program gets that applies each suggestion as the manual describes it, but for the spaces."""
    text = analysis.document.text
    for finding in reversed(analysis.distinct_errors):
        text = f"{text[: finding.start]} {finding.suggestion} {text[finding.end :]}"
    return tokenize(text).forms


@pytest.mark.parametrize(
    ("text", "flags", "meant"),
    [
        ("It rained, we left.", [(",", "punctuation", "replace .")], "It rained. We left."),
        ("It rained we left.", [("we", "punctuation", "insert .")], "It rained. We left."),
        ("It rained, evrybody left.", [(",", "punctuation", "replace .")], "It rained. Everybody left."),
        ("We left. And they came.", [(".", "punctuation", "delete")], "We left and they came."),
        ("We left. So I came.", [(".", "punctuation", "replace ,")], "We left, so I came."),
        ("The life is short.", [("The", "article", "delete")], "Life is short."),
        ("Owl is a bird.", [("Owl", "article", "insert a")], "An owl is a bird."),
        ("French are kind.", [("French", "article", "insert the")], "The French are kind."),
        ("It was a big error.", [("big", "word-choice", "replace awful")], "It was an awful error."),
        ("It is a very odd idea.", [("very", "other", "delete")], "It is an odd idea."),
        ("She eats always fish.", [("eats", "word-order", "swap 1 1")], "She always eats fish."),
        ("Never I go there.", [("Never", "word-order", "swap 1 1")], "I never go there."),
        ("I have seen it last May.", [("have", "tense", "delete | inflect past")], "I saw it last May."),
        ("I saw it twice.", [("saw", "tense", "insert have | inflect participle")], "I have seen it twice."),
        ("It is a well known song.", [("well", "punctuation", "join -")], "It is a well-known song."),
        ("We sang, danced.", [(",", "punctuation", "replace and")], "We sang and danced."),
        ("WE ARE IN HOLIDAY NOW.", [("IN", "preposition", "replace on")], "WE ARE ON HOLIDAY NOW."),
        ("We saw the Moon.", [("the", "word-choice", "replace our")], "We saw our Moon."),
        ("It rained, we left.", [("we", "punctuation", "continued")], "It rained. We left."),
        ("Me and Ann, me went.", [("me", "word-choice", "replace i")], "Me and Ann, I went."),
    ],
)  # fmt: skip
def test_an_edit_is_a_whole_repair(text, flags, meant):
    analysis = flagged(text, *flags)
    assert fixed(analysis) == meant
    assert spliced(analysis) == tokenize(meant).forms


def test_a_comma_splice_is_one_run_on_with_its_capital():
    analysis = flagged("It rained, we left.", (",", "punctuation", "replace ."), ("we", "punctuation", "case upper"))
    assert [(f.original, f.suggestion, f.code, f.detail) for f in analysis.errors] == [
        (", we", ". We", "grammar.run-on", ".>,")
    ]


@pytest.mark.parametrize(
    ("text", "flag", "expected"),
    [
        ("We met at Monday Club.", ("at", "word-choice", "replace in"), ("at", "in", "grammar.preposition")),
        ("We eat always fish.", ("eat", "other", "swap 1 1"), ("eat always", "always eat", "grammar.word-order")),
        ("We like the Sea.", ("Sea", "other", "case lower"), ("Sea", "sea", "grammar.punctuation")),
        ("We sat in side it.", ("in", "other", "join"), ("in side", "inside", "spelling.split")),
        ("It is a big dog.", ("big", "word-choice", "replace large"), ("big", "large", "grammar.word-choice")),
        ("We sang well Ann left.", ("Ann", "other", "insert ."), ("", ".", "grammar.run-on")),
    ],
)
def test_the_span_and_code_of_an_edit(text, flag, expected):
    finding = flagged(text, flag).errors[0]
    assert (finding.original, finding.suggestion, finding.code) == expected


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("We like tea.", ("tea", "word-choice", "replace tea")),
        ("We like the French.", ("the", "other", "delete | delete")),
        ("We like tea. We do.", ("tea", "other", "delete | delete | delete")),
        ("We like tea pot.", ("like", "other", "join")),
        ("It is a herb.", ("a", "article", {"replace an": 0.45, "case lower": 0.1})),
    ],
)
def test_an_unsafe_repair_is_not_suggested(text, flag):
    assert [(finding.original, finding.suggestion) for finding in flagged(text, flag).errors] == [(flag[0], None)]


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("We like 🙂 a lot.", ("🙂", "other", "delete")),
        ("We have two Bs here.", ("Bs", "other", "delete")),
        ("It is a useful map.", ("a", "article", "replace an")),
    ],
)
def test_a_flag_that_the_network_cannot_judge_is_dropped(text, flag):
    assert flagged(text, flag).errors == []


def test_a_repair_may_reach_the_end_of_the_text():
    assert fixed(flagged("We want one", ("one", "article", "replace a"))) == "We want a"
    assert fixed(flagged("We want one.", (".", "punctuation", "delete"))) == "We want one"


def test_an_edit_in_mid_sentence_leaves_the_next_capital_alone():
    assert fixed(flagged("We saw big Fish.", ("big", "other", "replace our"))) == "We saw our Fish."


def test_a_change_of_case_has_no_detail():
    assert flagged("We like the Sea.", ("Sea", "other", "case lower")).errors[0].detail is None


def test_an_article_is_left_to_the_finding_that_has_it():
    flags = ("a", "article", "replace the"), ("big", "word-choice", "replace awful")
    assert fixed(flagged("It was a big error.", *flags)) == "It was the awful error."


def test_flags_apart_or_of_two_kinds_are_separate_findings():
    flags = ("took", "tense", "unknown"), ("out", "other", "unknown"), ("plan", "other", "unknown")
    assert [finding.original for finding in flagged("We took out a plan.", *flags).errors] == ["took", "out", "plan"]


def test_two_slips_of_one_word_both_stand():
    slips = [Finding(0, 9, "dissapear", "disappear", f"spelling.{kind}") for kind in ("doubled", "undoubled")]
    assert without_rivals(tokenize("dissapear"), slips) == slips


@pytest.mark.parametrize(
    "word", [Finding(8, 11, "see", "to see", "grammar.verb-form"), Finding(3, 7, "hope", "hope to", "grammar.other")]
)
def test_a_word_is_not_inserted_twice(word):
    tokens, gap = tokenize("We hope see it"), Finding(8, 8, "", "to", "grammar.missing-word")
    assert without_rivals(tokens, [word, gap]) == [word]
    assert without_rivals(tokens, [gap, word]) == [gap]


def test_a_flag_without_a_repair_is_no_rival_of_its_neighbour():
    findings = [Finding(3, 7, "have", None, "grammar.tense"), Finding(8, 10, "go", "gone", "grammar.verb-form")]
    assert without_rivals(tokenize("We have go"), findings) == findings


PLURAL, SINGULAR, ADD_A = ("number", "inflect plural"), ("number", "inflect singular"), ("article", "insert a")


@pytest.mark.parametrize(
    ("text", "surer", "other", "meant"),
    [
        ("We like old song.", ("song", *PLURAL), ("old", *ADD_A), "We like old songs."),
        ("We like old song.", ("old", *ADD_A), ("song", *PLURAL), "We like an old song."),
        ("I saw a birds.", ("a", "article", "delete"), ("birds", *SINGULAR), "I saw birds."),
        ("Go for eat.", ("for", "preposition", "replace to"), ("eat", "verb-form", "inflect gerund"), "Go to eat."),
        ("The cat purr.", ("purr", "agreement", "inflect third-person"), ("cat", *PLURAL), "The cat purrs."),
        ("We saw tall tower.", ("tall", *ADD_A), ("tower", *ADD_A), "We saw a tall tower."),
        ("It rained, so we left.", (",", "other", "replace ."), ("we", "other", "insert ;"), "It rained. So we left."),
        ("I need pen for exam.", ("pen", *ADD_A), ("exam", *PLURAL), "I need a pen for exams."),  # two errors
    ],
)
def test_of_rival_repairs_the_surer_is_kept(text, surer, other, meant):
    assert fixed(flagged(text, surer, other)) == meant


def test_repairs_that_come_to_the_same_words_count_together():
    split = {"insert a": 0.25, "insert an": 0.25, "insert the": 0.3}
    assert fixed(flagged("She is engineer.", ("engineer", "article", split))) == "She is an engineer."


def test_neighbouring_flags_without_a_likely_repair_are_one_finding():
    unsure = {"replace make": 0.1, "unknown": 0.9}
    analysis = flagged("We took out a plan.", ("took", "word-choice", unsure), ("out", "other", "continued"))
    assert [(f.original, f.suggestion, f.code) for f in analysis.errors] == [("took out", None, "grammar.word-choice")]


def test_a_real_word_is_respelt_only_if_the_network_agrees():
    candidate = Finding(6, 10, "leaf", "loaf", "spelling.other", None, 0.6)
    assert fixed(flagged("Eat a leaf of it.", candidates=[candidate])) == "Eat a leaf of it."
    agreed = flagged("Eat a leaf of it.", ("leaf", "word-choice", "unknown"), candidates=[candidate])
    assert fixed(agreed) == "Eat a loaf of it."


def test_an_earlier_detector_wins_a_token_but_not_the_gap_before_it():
    misspelt = Finding(3, 6, "teh", "the", "spelling.inversion")
    same_token, gap = Finding(3, 6, "teh", None, "grammar.other"), Finding(3, 3, "", "in", "grammar.preposition")
    assert without_rivals(tokenize("go teh door"), [misspelt, same_token, gap]) == [misspelt, gap]


def test_a_misspelling_with_two_slips_is_one_error():
    (analysis,) = errmine.analyze(["It will dissapear soon."])
    assert (len(analysis.errors), len(analysis.distinct_errors)) == (2, 1)


@pytest.mark.parametrize(("text", "word"), [("My frend is here.", "frend"), ("He gave me some advices.", "advices")])
def test_an_allowed_word_is_silenced_for_every_detector(text, word):
    assert word in [written for written, *_ in errors(text)]
    assert word not in [written for written, *_ in errors(text, allow=word)]


WORDS = st.sampled_from("the a an cat cats , . and is are to in go went quickly well known I it".split())
REPAIRS = st.sampled_from(
    ["delete", "delete | delete", "insert a", "insert ,", "insert .", "replace .", "replace ,", "replace and", "join -",
     "swap 1 1", "swap 1 2", "inflect plural", "case upper", "unknown", "continued", "insert to | inflect base"]
)  # fmt: skip


@given(st.sampled_from(SENTENCES), st.sampled_from(SENTENCES), st.data())
def test_no_two_edits_overlap(first, second, data):
    text = f"{first} {second}"
    words = data.draw(st.lists(st.sampled_from(tokenize(text).forms), unique=True, max_size=8))
    analysis = flagged(text, *((word, "other", data.draw(REPAIRS)) for word in words))
    assert all(text[finding.start : finding.end] == finding.original for finding in analysis.findings)
    assert all(one.end <= other.start for one, other in pairwise(analysis.distinct_errors))
    assert "  " not in fixed(analysis)


@given(st.lists(WORDS, max_size=4), st.lists(WORDS, max_size=4))
def test_the_repairs_that_training_names_give_the_words_meant(written, meant):
    named, made, at = repairs(written, meant, [""] * len(written)), [], 0
    if "unknown" in named.values():
        assert sorted(written) == sorted(meant)  # a reordering that no single swap makes
        return
    while at <= len(written):
        rewrite = carry_out(named.pop(at), written[at:]) if at in named else None
        made += rewrite.words if rewrite else written[at : at + 1]
        at += rewrite.width if rewrite else 1
    assert [word.lower() for word in made] == [word.lower() for word in meant]
