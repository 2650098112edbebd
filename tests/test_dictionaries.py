"""Reading the user's dictionaries, and carrying them in Settings."""

import gzip
import json
import pickle
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spellchecker import SpellChecker

import errmine
from errmine import ErrmineError, Settings, dictionary_files

COUNTED = {"podocyte": 1200, "Sjögren": 3}
UNCOUNTED = {"podocyte": 1, "Sjögren": 1}


def read(folder, contents, name="words.txt"):
    path = folder / name
    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return dict(Settings(dictionary=path).dictionary)


@pytest.mark.parametrize(
    "contents",
    [
        "podocyte 1200\nSjögren 3\n",
        "podocyte\t1200\r\nSjögren\t3",
        "podocyte,1200\rSjögren,3\r",
        "podocyte; 1 200\nSjögren; 3,0\n",
        "podocyte: 1,200\nSjögren: 3\n",
        "   1200 podocyte\n      3 Sjögren\n",
        "# Kidneys\npodocyte 1000  # cells\n\n\npodocyte 200\nSjögren 3\n",
        'sep=,\nWord,Count\n"podocyte","1,200"\n,\nSjögren,3\n',
        "Terms of week 3\n\nrank,frequency,term,meaning\n1,1.2E+03,podocyte,a cell\n2,3,Sjögren,a doctor\n",
        "\ufeffpodocyte,1200\nSjögren,3\n",
        "podocyte\t1200\nSjögren\t3\n".encode("utf-16"),
        json.dumps(COUNTED),
        f"```json\n{json.dumps(COUNTED)}\n```\n",
        gzip.compress(json.dumps(COUNTED).encode(), mtime=0),
    ],
)
def test_words_with_counts(tmp_path, contents):
    assert read(tmp_path, contents) == COUNTED


@pytest.mark.parametrize(
    ("contents", "name"),
    [
        ("podocyte\nSjögren\n", "words.txt"),
        (" podocyte , Sjögren \n", "words.txt"),
        ("1. podocyte\n2. Sjögren\n", "words.txt"),
        ("- podocyte\n- Sjögren\n", "words.md"),
        ('["podocyte", "Sjögren"]', "words.json"),
        ("2\npodocyte/SM\nSjögren/M\n", "hunspell.dic"),
        ("#LID 1033\r\npodocyte\r\nSjögren\r\n".encode("utf-16"), "CUSTOM.DIC"),
        ("OOoUserDict1\nlang: <none>\ntype: positive\n---\npodocyte\nSjögren\n", "standard.dic"),
        ("personal_ws-1.1 en 2 utf-8\npodocyte\nSjögren\n", "aspell.pws"),
    ],
)
def test_words_alone(tmp_path, contents, name):
    assert read(tmp_path, contents, name) == UNCOUNTED


def test_phrases_keep_their_own_numbers(tmp_path):
    assert read(tmp_path, "type 2 diabetes\nmyasthenia gravis 4\nCOVID-19\n") == {
        "type 2 diabetes": 1,
        "myasthenia gravis": 4,
        "COVID-19": 1,
    }


def test_pyspellcheckers_own_export(tmp_path):
    checker = SpellChecker(language=None)
    checker.word_frequency.load_words(["podocyte", "podocyte", "zonulin"])
    checker.export(tmp_path / "words.json.gz")
    assert Settings(dictionary=tmp_path / "words.json.gz").dictionary == (("podocyte", 2), ("zonulin", 1))


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("# nothing yet\n", "has no words"),
        ("zonulin 2\npodocyte -4\n", "line 2: the count of 'podocyte' must be a whole number"),
        ("podocyte\t1.200\n", "line 1: the count of 'podocyte'"),
        ("podocyte,1,200\n", "line 1: has several numbers"),
        ("word,count\npodocyte,many\n", "line 2: the count of 'podocyte'"),
        ('{"podocyte": 3,}', "is not valid JSON"),
        ('{"podocyte": [3]}', "give each word its count"),
        (b"PK\x03\x04 a workbook", "save the words as plain text"),
        (b"{\\rtf1 podocyte}", "save the words as plain text"),
        (gzip.compress(b"podocyte\n" * 50, mtime=0)[:20], "damaged gzip"),
        (bytes(range(32)) * 9, "is not text"),
        ("Sjögren\nBarré\n".encode() + b"podo\xffcyte\n", "line 3: has a character that can't be read"),
    ],
)
def test_an_error_names_the_file_and_the_cause(tmp_path, contents, cause):
    with pytest.raises(ErrmineError, match=f"words.txt: .*{cause}"):
        read(tmp_path, contents)


def test_a_missing_file_and_a_folder(tmp_path):
    for path in (tmp_path / "absent.txt", tmp_path):
        with pytest.raises(ErrmineError, match="can't be read as a dictionary"):
            Settings(dictionary=path)


def test_the_limit_holds_for_the_unpacked_size(tmp_path, monkeypatch):
    monkeypatch.setattr(dictionary_files, "MAX_BYTES", 1_000)
    with pytest.raises(ErrmineError, match="too large"):
        read(tmp_path, gzip.compress(b"podocyte\n" * 200))


def test_files_and_words_are_merged(tmp_path):
    (tmp_path / "words.txt").write_text("podocyte 2\n")
    settings = Settings(dictionary=[tmp_path / "words.txt", "zonulin", ("podocyte", 3)])
    assert settings.dictionary == (("podocyte", 5), ("zonulin", 1))


@pytest.mark.parametrize("given", [7, {"podocyte": -1}, {"podocyte": 1.5}, [None], ["words.txt"]])
def test_other_values_are_refused(given):
    with pytest.raises(ErrmineError):
        Settings(dictionary=given)


def test_settings_keep_a_dictionary_wherever_they_are_sent():
    settings = Settings(dictionary=COUNTED)
    through_json = Settings.from_json(json.loads(json.dumps(settings.to_json())))
    assert len({settings, replace(settings), through_json, pickle.loads(pickle.dumps(settings))}) == 1
    assert settings != Settings(dictionary=UNCOUNTED)


PIECES = [
    *"\n\r\t ,;|:#\"'’-./{}[]\0ßİ²٣",
    "word",
    "count",
    "zonulin",
    "Barré",
    "s",
    "0",
    "12",
    "1e99",
    "\\ud800",
    "```",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.sampled_from(["words.txt", "words.dic"]))
def test_any_file_is_used_or_refused_plainly(tmp_path_factory, pieces, name):
    try:
        entries = read(tmp_path_factory.getbasetemp(), "".join(pieces), name)
    except ErrmineError as error:
        assert name in str(error)
        return
    text = "The zonulen of Barre, and zonulins."
    for finding in errmine.tag(text, Settings(only="spelling", dictionary=entries)):
        assert text[finding.start : finding.end] == finding.original != finding.suggestion
