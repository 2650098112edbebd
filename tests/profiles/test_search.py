import csv
import io
import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from marked_corpora import marked, three_languages
from rich.cells import cell_len
from support import json_lines, run

import errmine
from errmine import Document, Edit, ErrmineError, Failure, search
from errmine.api.exporting import to_records
from errmine.render import concordances
from errmine.render.terminal import Terminal

TEXT = "It depends of you. Depending on the weather,\nwe don’t go out. Of course not? Go"


def matches(texts, **query):
    return [hit.match for hit in search(texts, **query)]


@pytest.fixture(scope="module")
def gold():
    return list(errmine.gold(three_languages()))


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("of", ["of", "Of"]),
        ("DEPEND*", ["depends", "Depending"]),
        ("depend", []),
        ("weather, we", ["weather,\nwe"]),
        ("don't", ["don’t"]),
        ("depend* *", ["depends of", "Depending on"]),
        ("?", ["?"]),
        ("you . depending", []),  # a phrase stays within its sentence
        (["go", "out", "go"], ["go", "out", "Go"]),
    ],
)
def test_words(word, expected):
    assert matches([TEXT], word=word) == expected


def test_a_hit_has_its_sentence_and_its_labels():
    document = Document("a", TEXT, "es", "Ana", {"level": "B1", "code": "X7"})
    assert to_records(search([document], word="weather")) == [
        {
            "id": "a", "start": 36, "end": 43, "left": "Depending on the ", "match": "weather",
            "right": ",\nwe don’t go out.", "code": None, "detail": None, "suggestion": None,
            "l1": "Spanish", "author": "Ana", "level": "B1", "label_code": "X7",
        }
    ]  # fmt: skip


@given(st.text("ab .?\n😀", max_size=40), st.data())
def test_any_finding_lies_in_its_sentence(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    (hit,) = search(errmine.gold([Document("a", text, edits=(Edit(start, end, "RT", None),))]), code="grammar")
    assert text[start - len(hit.left) : end + len(hit.right)] == hit.left + hit.match + hit.right
    assert hit.match == text[start:end]


def test_a_finding_across_two_sentences_has_both():
    text = "It rained. We left. Because it was late. The end."
    (hit,) = search(errmine.gold([Document("a", text, edits=(Edit(18, 27, "RP", " because"),))]), code="grammar")
    assert (hit.left, hit.match, hit.right) == ("We left", ". Because", " it was late.")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"code": "spelling"}, {"efect": 42, "confortable": 14, "acomodation": 28}),
        ({"code": ["article", "grammar.prep"]}, {"": 72, "on": 44}),
        ({"detail": "in>on"}, {"on": 44}),
        ({"detail": "on>in"}, {}),
        ({"detail": "*>on"}, {"on": 44}),
        ({"detail": "m/n"}, {"confortable": 14}),
        ({"detail": "effect>efect"}, {"efect": 42}),
        ({"code": "undoubled", "detail": "m"}, {"acomodation": 14}),
        ({"code": "grammar", "word": "on"}, {"on": 44}),
    ],
)
def test_findings(gold, query, expected):
    assert Counter(matches(gold, **query)) == expected


def test_a_sample_is_seeded_and_spread_over_writers():
    prolific = [marked(f"p{n}", "A", "prolific", errors={"article": 10}) for n in range(20)]
    analyses = list(errmine.gold([*prolific, *(marked(f"{n}", "A", f"w{n}", errors={"article": 2}) for n in range(9))]))

    def sample(size, seed=0, items=analyses):
        return list(search(items, code="article", sample=size, seed=seed))

    assert len({hit.author for hit in sample(10)}) == 10
    assert sample(15) == sample(15, items=analyses[::-1]) != sample(15, seed=1)
    assert sample(15)[:6] == sample(6) and len(sample(1000)) == 218


def test_sorting():
    text = "Big cat zooms. Cold dog barks. Any cat sleeps."
    firsts = {
        side: [hit.left[0] for hit in search([text], word=["cat", "dog"], sort=side)]
        for side in ("left", "match", "right")
    }
    assert firsts == {"left": list("ABC"), "match": list("ABC"), "right": list("CAB")}


def test_patterns_see_errmines_tags(analyses):
    found = list(search(analyses, pattern=[{"TAG": "MD"}, {"LOWER": "recommend", "POS": "VERB"}]))
    assert found and {hit.match for hit in found} == {"would recommend"}
    assert len(found) == sum(a.document.text.count("would recommend") for a in analyses)


def test_patterns_keep_the_longest_match_within_a_sentence(tmp_path):
    very = [{"LOWER": "very", "OP": "+"}, {"IS_ALPHA": True}]
    assert matches(["So. It is very very good, and very\n\nGood."], pattern=very) == ["very very good"]
    assert matches(["a b c"], pattern=[{}, {}]) == ["a b", "b c"]
    forms = [json.dumps(very), json.dumps([very, very]), f"{json.dumps({'label': 'X', 'pattern': very})}\n" * 2]
    for form in forms:
        (tmp_path / "p.json").write_text(form, encoding="utf-8-sig")
        assert matches(["Very nice."], pattern=tmp_path / "p.json") == ["Very nice"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({}, "say what to search for"),
        ({"word": " "}, "no word"),
        ({"code": "artcle"}, "no code matches"),
        ({"word": "a", "sample": 0}, "one hit or more"),
        ({"word": "a", "pattern": [{"LOWER": "a"}]}, "not both"),
        ({"pattern": []}, "an entry for each token"),
        ({"pattern": [1]}, "an entry for each token"),
        ({"pattern": [{"ENT_TYPE": "GPE"}]}, "no ENT_TYPE"),
        ({"pattern": [{"LOWR": "be"}]}, "spaCy can't use"),
        ({"pattern": [{"TEXT": {"REGEX": "("}}]}, "spaCy can't use"),
        ({"pattern": [{"TAG": "NN"}]}, "needs tags"),
        ({"pattern": Path(__file__)}, "is not JSON"),
    ],
)
def test_a_bad_query_is_explained(gold, query, message):
    with pytest.raises(ErrmineError, match=message):
        list(search(gold, **query))


def test_the_concordance_lines_up_and_counts_every_hit(gold):
    wide = marked("漢\x1b[2J", "Chinese", errors={"two-slips": 1})
    items = [*errmine.gold([wide]), Failure("lost.doc", "can't be read"), *gold]
    text = "".join(concordances.as_text(search(items, code="spelling", sample=43), Terminal()))
    lines = [line for line in text.splitlines() if "]{" in line]
    assert len({cell_len(line.partition("[")[0]) for line in lines}) == 1
    assert "[efect]{effect}" in text and "\x1b" not in text and "Not read: lost.doc" in text
    assert f"{len(lines)} shown of 71 hits in 29 documents by 29 writers" in text


def test_the_sheet_goes_round_from_search_to_search_and_profile(folder):
    rows = [
        {"id": "a", "text": "My frend has a café. - It is confortable.", "l1": "es"},
        {"id": "b", "text": "Hi.", "age": 9},
    ]
    folder({"in.jsonl": "".join(json.dumps(row) + "\n" for row in rows)})
    arguments = ["in.jsonl", "--only", "spelling", "-j", "1"]
    run("search", *arguments, "--code", "spelling", "-o", "sheet.csv")
    sheet = Path("sheet.csv").read_text(encoding="utf-8-sig")
    assert [(row["match"], row["l1"], row["verdict"]) for row in csv.DictReader(io.StringIO(sheet))] == [
        ("frend", "Spanish", ""),
        ("confortable", "Spanish", ""),
    ]
    Path("sheet.csv").write_text(sheet.replace("friend,", "friend,wrong").replace("comfortable,", "comfortable,right"))
    left = json_lines(run("search", *arguments, "--code", "spelling", "--review", "sheet.csv", "-f", "jsonl").stdout)
    assert [hit["match"] for hit in left] == ["confortable"]
    assert "0.09 to 0.91" in run("profile", *arguments, "--review", "sheet.csv").stdout
