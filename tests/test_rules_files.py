"""Rules files: the forms that give the same rules, and the faults that get a clear error."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import errmine
from errmine import ErrmineError, Settings

RULE = {"code": "grammar.cafe", "message": "Not a café.", "pattern": [{"LOWER": "bar"}], "suggestion": "café"}
OTHER = RULE | {"code": "other"}
BODY = 'message = "Not a café."\npattern = [{LOWER = "bar"}]\nsuggestion = "café"\n'
TOML = f'[[rule]]\ncode = "grammar.cafe"\n{BODY}\n[[rule]]\ncode = "other"\n{BODY}'
LINES = f"{json.dumps(RULE)}\n\n{json.dumps(OTHER)}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.toml", TOML),
        ("r.toml", TOML.replace("[[rule]]", "[[rules]]").replace("LOWER", "lower").replace("code", "Code")),
        ("r.toml", TOML.replace('[{LOWER = "bar"}]', '"Bar"')),
        ("r.toml", f"[grammar.cafe]\n{BODY}[other]\n{BODY}"),
        ("r.TOML", TOML.replace("\n", "\r\n").encode("utf-8-sig")),
        ("r.toml.txt", TOML.replace("\n", "\r").encode("utf-16")),
        ("r.json", json.dumps([RULE, OTHER], indent=2)),
        ("r.json", json.dumps({"rules": [RULE, OTHER]})),
        ("r.json", json.dumps({"grammar.cafe": RULE, "other": OTHER})),
        ("r.jsonl", LINES),
        ("r.jsonl", LINES.replace('"code"', '"label"')),
        ("r.jsonl", "// mine\n" + LINES.replace('{"code"', '{"comment": "#1", "code"')),
        ("rules", LINES.replace("}\n", "},\n")),
    ],
)
def test_forms_of_a_file(folder, name, content):
    folder({name: content})
    assert Settings(rules=name) == Settings(rules=[RULE, OTHER])


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"code": None}, "rule 2: has no code"),
        ({"code": "my rule"}, "joined by hyphens"),
        ({"code": "grammar"}, "is reserved"),
        ({"message": " "}, r"rule 2 \(grammar.cafe\): has an empty message"),
        ({"mesage": "x"}, "did you mean message"),
        ({"label": "x"}, "has its code twice"),
        ({"pattern": None}, "has no pattern"),
        ({"pattern": {"LOWER": "a"}}, "an entry for each token"),
        ({"pattern": '[{"LOWER": "a"}]'}, "no quotes around it"),
        ({"pattern": [{}, {"LOWR": "a"}]}, "entry 2, LOWR"),
        ({"pattern": [{"LOWER": "a lot"}]}, "is not one word"),
        ({"pattern": [{"LOWER": {"IN": ["n't"]}}]}, "does not split"),
        ({"pattern": [{"POS": "VB"}]}, "no token has the POS 'VB'"),
        ({"pattern": [{"DEP": "obj"}]}, "dobj"),
        ({"pattern": [{"MORPH": "Number=Sing"}]}, "have no MORPH"),
        ({"pattern": [{"TEXT": {"REGEX": "("}}]}, "spaCy can't use"),
        ({"pattern": [{"OP": "{99999999999}"}]}, "more than 40 times"),
        ({"suggestion": ["a", "b"]}, "must be one string"),
        ({"suggestion": "{2}"}, "entry 2, and the pattern has 1 to 1"),
        ({"suggestion": "{0}"}, "entry 0"),
        ({"suggestion": "{1"}, "stray brace"),
        ({"suggestion": "{1.__class__}"}, "for the first word matched"),
        ({"suggestion": "{1:ing}"}, "the forms are"),
        ({"suggestion": "{blorp:1}"}, "whose forms errmine does not know"),
        ({"mark": [2, 1]}, "a first and a last"),
        ({"examples": [{"bad": "x"}]}, "`wrong`, `right` or both"),
        ({"wrong": [1]}, "a list of sentences"),
    ],
)
def test_a_fault_names_its_file_and_rule(folder, change, complaint):
    folder({"r.json": json.dumps([OTHER, RULE | change])})
    with pytest.raises(ErrmineError, match=complaint) as raised:
        Settings(rules="r.json")
    assert str(raised.value).startswith("r.json: rule 2")
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("r.toml", "\n", "is empty"),
        ("r.toml", "[[rule]]\ncode = “a”", "is not TOML: .*line 2.*straight quotes"),
        ("r.jsonl", LINES + "{oops}", "is not JSON: .*line 4"),
        ("r.yaml", "- code: a", "is YAML"),
        ("r.json", "[" * 100_000, "is not JSON"),
        ("r.json", '[{"LOWER": "a"}]', "unknown key 'LOWER'"),
        ("r.json", " " * 5_000_001, "larger than the limit"),
        ("r.docx", b"PK\x03\x04" + bytes(range(32)) * 9, "binary"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_is_no_rules_file(folder, name, content, complaint):
    folder({name: content})
    with pytest.raises(ErrmineError, match=f"^{name}: .*{complaint}"):
        Settings(rules=name)


KEYS = st.sampled_from("LOWER TEXT LEMMA POS OP IN REGEX FUZZY LENGTH >= IS_PUNCT pattern wrong right rules".split())
TEXTS = st.sampled_from(["a", "VERB", "*", "{2,1}", "{0}", "{1}", "{1:1}", "(", "", "\ud800", "\x00"]) | st.text(
    max_size=4
)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | TEXTS
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2))
PATTERNS = st.lists(st.dictionaries(KEYS, VALUES, max_size=2), min_size=1, max_size=2)
FIELDS = st.sampled_from([*RULE, "mark", "examples", "wrong"])


@given(st.dictionaries(FIELDS, VALUES, max_size=2) | st.fixed_dictionaries({"pattern": PATTERNS}))
def test_any_rule_is_refused_or_can_be_run_and_saved(change):
    with suppress(ErrmineError):
        settings = Settings(rules=[RULE | change])
        errmine.correct("A bar is near.", settings)
        assert Settings.from_json(json.loads(json.dumps(settings.to_json()))) == settings
