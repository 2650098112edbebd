"""The user's own rules: what they find and suggest, and that every command treats them like errmine's own."""

import csv
import io
import json
import pickle
import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import hypothesis
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, SENTENCES
from typer.testing import CliRunner

import errmine
from errmine import Document, ErrmineError, Resources, Settings
from errmine.classifier.model import counter_for
from errmine.cli.app import app
from errmine.detect.inflections import lemma

EXAMPLE = ROOT / "examples" / "rules.toml"
MESSAGE = "=1+1 <script>alert(1)</script> [bold]no[/bold] \x1b[2J"
DISCUSS = {
    "code": "my.discuss-about",
    "message": MESSAGE,
    "pattern": [{"LEMMA": "discuss"}, {"LOWER": "about"}],
    "suggestion": "{1}",
    "examples": [{"wrong": "We discussed about it.", "right": "We discussed it."}],
}
TEXT = "We discussed about the goverment. They are discussing about\nit."


def rule(pattern, suggestion=None, code="mine", **more):
    return {"code": code, "message": "Mend this.", "pattern": pattern, "suggestion": suggestion, **more}


def found(text, *rules, **settings):
    findings = errmine.tag(text, Settings(rules=rules, **settings))
    return [(finding.original, finding.suggestion) for finding in findings if finding.message]


def command(*arguments, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == status, result.output or result.exception
    return result.stdout


@pytest.fixture
def files(folder):
    rows = [
        {"id": n, "l1": ("Spanish", "German")[n % 2], "text": SENTENCES[n] + " " + TEXT * (n % 2)} for n in range(8)
    ]
    folder({"rules.json": json.dumps([DISCUSS]), "a.txt": TEXT, "c.jsonl": "\n".join(map(json.dumps, rows))})


@pytest.mark.parametrize(
    ("word", "tag", "expected"),
    [
        ("leaves", "NNS", "leaf"), ("leaves", "VBZ", "leave"), ("found", "VBD", "find"), ("found", "VB", "found"),
        ("were", "VBD", "be"), ("got", "VBN", "get"), ("children", "NNS", "child"), ("worse", "JJR", "bad"),
        ("travelled", "VBD", "travel"), ("erythrocytes", "NNS", "erythrocyte"), ("doesn't", "VBZ", "doesn't"),
        ("it's", "VBZ", "it's"), ("his", "PRP$", "his"), ("building", "NN", "building"),
    ],
)  # fmt: skip
def test_lemmas(word, tag, expected):
    assert lemma(word, tag) == expected


VERY = [{"LOWER": "very", "OP": "+"}, {"LOWER": "unique"}]
SWAP = [{"LOWER": {"IN": ["tea", "paris", "i"]}}, {"LOWER": "and"}, {"LOWER": "you"}]


@pytest.mark.parametrize(
    ("text", "its_rule", "meant"),
    [
        ("Utilize the map.", rule("utilize", "use"), "Use the map."),
        ("WE UTILIZE THE MAP.", rule("utilize", "use"), "WE USE THE MAP."),
        ('He said, "Utilize it."', rule("utilize", "use"), 'He said, "Use it."'),
        ("She utilized the map.", rule([{"LEMMA": "utilize"}], "{use:1}"), "She used the map."),
        ("She has a brother.", rule([{"LOWER": "brother"}], "{1:plural}"), "She has a brothers."),
        ("It is very very unique.", rule(VERY, r"\2"), "It is unique."),
        ("It is a very big egg.", rule("very big", "enormous"), "It is an enormous egg."),
        ("It is a very odd egg.", rule("a very odd", "a {3}"), "It is an odd egg."),
        ("Basically we agree.", rule("basically", ""), "We agree."),
        ("Tea and you are nice.", rule(SWAP, "{3} {2} {1}"), "You and tea are nice."),
        ("Paris and you are nice.", rule(SWAP, "{3} {2} {1}"), "You and Paris are nice."),
        ("I and you are late.", rule(SWAP, "{3} {2} {1}"), "You and I are late."),
        (
            "We like the goverment.",
            rule([{"LOWER": "the"}, {"LEMMA": "government"}], "our {2}"),
            "We like our government.",
        ),
        (
            "See ann@example.com now.",
            rule([{"LOWER": "see"}, {"LIKE_EMAIL": True}], "mail {2}"),
            "Mail ann@example.com now.",
        ),
        (
            "So, we left.",
            rule([{"LOWER": "so"}, {"LOWER": "then", "OP": "?"}, {"TEXT": ","}], "thus {2} {3}"),
            "Thus, we left.",
        ),
        ("I don’t know.", rule([{"LOWER": "Don’t"}], "do not"), "I do not know."),
    ],
)
def test_suggestions(text, its_rule, meant):
    assert errmine.correct(text, Settings(rules=[its_rule], only="mine")) == meant


def test_a_word_that_lacks_the_form_gets_no_suggestion():
    assert found("We like the map.", rule([{"LOWER": "the"}], "{1:past}")) == [("the", None)]


def test_what_a_rule_leaves_alone():
    assert found("We use the map.", rule([{"LOWER": {"IN": ["use", "utilize"]}}], "use")) == []
    assert found("We utilize it.", rule("utilize"), allow="Utilize") == []
    assert found("Run `it` at www.example.com now.", rule("Jordan"), rule([{"LIKE_URL": True}])) == []
    assert found("Roy, A. (2001). How to utilize salt. Hill Press.", rule("utilize")) == []
    assert found("We left. Early birds sang.", rule([{"LOWER": "left"}, {}, {"LOWER": "early"}])) == []


def test_a_match_is_found_anywhere_in_a_text_without_stops():
    assert len(found("we utilize it and " * 150, rule("utilize it and"))) == 150


def test_a_rule_displaces_errmines_error_unless_it_is_left_out():
    text, mine = "It is a confortable bed.", rule("confortable bed", "cosy bed")
    for ignore, codes in [("style", ["mine"]), ("style,mine", ["spelling.substitution"])]:
        assert [found.code for found in errmine.tag(text, Settings(rules=[mine], ignore=ignore.split(",")))] == codes


def test_a_rule_displaces_the_same_missing_word():
    settings = Settings(rules=[rule("listen", "listen to")])
    (analysis,) = errmine.analyze(["We listen music."], settings)
    gap = errmine.Finding(10, 10, "", "to", "grammar.preposition")
    both = replace(analysis, findings=[analysis.errors[0], gap], displaced=[])
    assert settings.select(both).displaced == [gap]


def test_a_style_rule_is_a_note_beside_the_errors():
    findings = errmine.tag("We saw teh kids.", Settings(rules=[rule("teh kids", code="style.informal")]))
    assert [(finding.severity, finding.original) for finding in findings] == [("error", "teh"), ("note", "teh kids")]


def test_a_rule_may_have_one_of_errmines_codes_even_for_spelling_alone():
    assert found("We use e-mail.", rule("e-mail", "email", "spelling.other"), only="spelling") == [("e-mail", "email")]


def test_a_code_names_itself_and_not_a_longer_one():
    rules = [rule("a", code="grammar.articles"), rule("b", code="My.Rule")]
    assert Settings(rules=rules, only="grammar.article,my.rule".split(",")).codes == {"grammar.article", "My.Rule"}


TESTS = st.sampled_from([{}, {"POS": "NOUN"}, {"TAG": "DT"}, {"POS": "ADJ", "OP": "*"}, {"IS_PUNCT": True}])
RULES = st.builds(rule, st.lists(TESTS, min_size=1, max_size=3), st.sampled_from([None, "", "{1}", "a {1}.", "odd"]))


@hypothesis.settings(max_examples=25)
@given(st.lists(RULES, min_size=1, max_size=3))
def test_errors_never_overlap_and_errmines_own_can_be_had_back(rules):
    text = "The goverment is a old, slow thing. i think, that we needs more car."
    (plain,), (analysis,) = errmine.analyze([text]), errmine.analyze([text], Settings(rules=rules))
    assert all(text[finding.start : finding.end] == finding.original for finding in analysis.findings)
    assert all(one.end <= other.start for one, other in pairwise(analysis.distinct_errors))
    assert analysis.without_user_rules() == plain


def test_a_classifier_counts_the_same_with_rules(corpus, analyses, model, tmp_path):
    settings = Settings(rules=[rule([{"POS": "NOUN"}], "thing", "grammar.number")])
    with_rules = list(errmine.analyze(corpus[:3], settings))
    assert any(analysis.displaced for analysis in with_rules)
    counter = counter_for(model.estimator.groups_, True)
    assert (counter.transform(with_rules) != counter.transform(analyses[:3])).nnz == 0
    errmine.save_model(replace(model, settings=settings), tmp_path / "m.errmine")
    assert errmine.load_model(tmp_path / "m.errmine").settings == Settings()


def test_the_cache_and_workers_get_the_rules_and_not_their_path(files):
    def suggestions():
        settings = pickle.loads(pickle.dumps(Settings(rules="rules.json", only="my")))
        assert Settings.from_json(json.loads(json.dumps(settings.to_json()))) == settings
        Path("rules.json").unlink()
        (analysis,) = errmine.analyze([TEXT], settings, Resources(cache=True))
        return [finding.suggestion for finding in analysis.findings]

    assert suggestions() == ["discussed", "discussing"]
    Path("rules.json").write_text(json.dumps(DISCUSS | {"suggestion": "{talk:1} about"}))
    assert suggestions() == ["talked about", "talking about"]


def test_search_and_profile_take_analyses_made_with_rules():
    documents = [Document("a", TEXT, "Spanish"), Document("b", SENTENCES[0], "German")]
    analyses = list(errmine.analyze(documents, Settings(rules=[DISCUSS])))
    assert [hit.suggestion for hit in errmine.search(analyses, code="discuss-about")] == ["discussed", "discussing"]
    rows = [row for row in errmine.profile(analyses).rows if row.code == DISCUSS["code"] and row.group == "Spanish"]
    assert {(row.level, row.count) for row in rows} == {("code", 2), ("words", 1)}


def test_the_spacy_component(files):
    for rules in ("rules.json", [DISCUSS]):
        nlp = spacy.blank("en")
        nlp.add_pipe("errmine", config={"settings": {"rules": rules, "only": "my"}})
        doc = nlp(TEXT)
        assert [span.text for span in doc.spans["errmine"]] == ["discussed about", "discussing about"]


@pytest.mark.parametrize("format", ["text", "jsonl", "csv", "html", "m2", "conllu"])
def test_every_format_has_the_finding_and_its_message_stays_text(files, format):
    output = command("tag", "a.txt", "--rules", "rules.json", "--format", format)
    assert "my.discuss-about" in output
    assert "\x1b" not in output
    assert format == "m2" or "[bold]no[/bold]" in output
    assert format != "html" or "<script>alert" not in output
    if format == "csv":
        assert next(csv.DictReader(io.StringIO(output)))["message"].startswith("'=1+1")


def test_folders_of_word_and_brat_files(files):
    for format in ("docx", "brat"):
        command("tag", "a.txt", "--rules", "rules.json", "--format", format, "-o", format)
    assert "my_discuss-about" in Path("brat/annotation.conf").read_text()
    assert "my_discuss-about" in Path("brat/a.ann").read_text()
    assert Path("docx/a.docx").is_file()


@pytest.mark.parametrize("format", ["text", "html"])
def test_hints_hide_the_message_and_the_code(files, format):
    output = command("tag", "a.txt", "--rules", "rules.json", "--format", format, "--hints")
    assert "[bold]no" not in output
    assert "discuss-about" not in output


def test_fix_search_review_and_profile_with_rules_from_the_settings_file(files):
    Path("errmine.toml").write_text('only = ["my.discuss-about"]\nrules = "rules.json"')
    assert command("fix", "a.txt").startswith("We discussed the goverment. They are discussing\nit.")
    header, first, _ = csv.reader(io.StringIO(command("search", "a.txt", "--code", "my", "--format", "csv")))
    first[header.index("verdict")] = "wrong"
    with Path("sheet.csv").open("w", newline="") as sheet:
        csv.writer(sheet).writerows([header, first])
    assert command("fix", "a.txt", "--review", "sheet.csv").startswith("We discussed about the")
    for format in ("text", "html"):
        assert "My discuss about" in command("profile", "c.jsonl", "--format", format)


def test_a_settings_file_may_not_take_rules_from_outside_its_folder(files, folder):
    folder({"inner/errmine.toml": 'rules = ["../rules.json"]'})
    with pytest.raises(ErrmineError, match="outside this file's folder: to use it, give --config or --rules"):
        errmine.configuration.load(Path("inner/errmine.toml"))


def test_explain(files):
    assert "my.discuss-about          My discuss about" in command("explain", "--rules", "rules.json")
    assert command("explain", "my", "--rules", "rules.json").splitlines()[1:4] == [
        r"  =1+1 <script>alert(1)</script> [bold]no[/bold] \x1b[2J",
        "  wrong: We discussed about it.",
        "  right: We discussed it.",
    ]


def test_the_example_file_passes_its_check():
    assert "0 failures in 11 examples of 6 rules" in command("explain", "--check", "--rules", EXAMPLE)


def test_a_failing_example_says_why(files):
    examples = [{"wrong": "We sang."}, {"right": "We discuss about."}, {"wrong": TEXT[:22], "right": "We talked."}]
    Path("rules.json").write_text(json.dumps(DISCUSS | {"examples": examples}))
    missed, flagged, misrepaired, _ = command("explain", "--check", "--rules", "rules.json", status=3).splitlines()
    assert 'finds nothing in the wrong example "We sang."' in missed
    assert "sang/sing/VERB/VBD/ROOT" in missed
    assert flagged == 'my.discuss-about: flags "discuss about" in the right example "We discuss about."'
    assert misrepaired.endswith('to "We discussed the", not to "We talked."')


def test_the_manuals_examples(folder):
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(toml|json|python)\n(.*?)```", page, re.DOTALL))
    folder({"rules.toml": blocks["toml"], "rules.json": blocks["json"]})
    assert errmine.check_rules(Settings(rules=["rules.toml", "rules.json"])) == []
    exec(blocks["python"], {})
