"""The converters, on invented files in each publisher's form, and the record of the documents that are used."""

import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import needs_corpora
from typer.testing import CliRunner

from errmine import Document, Edit, ErrmineError
from recipes import corpora
from recipes.corpora import converters, selection
from recipes.corpora.__main__ import app
from recipes.corpora.catalogue import CORPORA
from recipes.corpora.rewrites import TOKEN, rewritten_row
from recipes.corpora.selection import Selection


@pytest.fixture
def converted(folder, tmp_path):
    """A function from a converter and some files to their rows."""

    def convert(converter, files):
        folder(files)
        return list(converter(tmp_path))

    return convert


def edits(row):
    return [tuple(edit.values()) for edit in row["edits"]]


def test_fce(converted):
    answer = (
        '<p>I saw <NS type="MD"><c>a</c></NS> <NS type="W"><i><NS type="S"><i>dgo</i><c>dog</c></NS> big</i>'
        '<c>big dog</c></NS>.</p><p><NS type="RP"><i><NS type="S"><i>bey</i><c>bye</c></NS></i><c>Bye</c></NS></p>'
    )
    script = f"<learner><language>Thai</language><score>21.00</score><coded_answer>{answer}</coded_answer></learner>"
    (row,) = converted(converters.fce, {"dataset/0100_2000_6/doc7.xml": script})
    assert (row["id"], row["author"], row["prompt"]) == ("0100_2000_6-doc7", "0100_2000_6-doc7", "0100_2000_6")
    assert (row["text"], row["l1"], row["level"]) == ("I saw dgo big.\n\nbey", "Thai", 21)
    assert edits(row) == [
        (5, 5, "MD", "a", False),
        (6, 13, "W", "big dog", False),
        (6, 9, "S", "dog", True),
        (16, 19, "S", "bye", True),
        (16, 19, "RP", "Bye", False),
    ]


def test_write_and_improve(converted):
    essay = {"text": "He go.\n", "id": "1-5", "cefr": "A2.i", "edits": [[0, [[3, 5, "goes"], [0, 2, None]]]]}
    lines = json.dumps(essay | {"userid": "77"}) + "\n" + json.dumps(essay | {"id": "1-6"})
    known, unknown = converted(converters.write_and_improve, {"json/A.train.json": lines, "json/A.dev.json": lines})
    assert (known["id"], known["author"], known["level"], known["text"]) == ("wi-1-5", "wi-77", "A2.i", "He go.\n")
    assert edits(known) == [(3, 5, None, "goes"), (0, 2, None, None)]
    assert unknown["author"] == "wi-1-6"


def test_kupa(converted):
    table = 'id,nativelang,prompt_id,answer,cefr_a0,cefr_h1\nabc,Slovenian,8,"I said ""no"".\nTwice. ",B1.i,C1.i\n'
    (row,) = converted(converters.kupa, {"KUPA-KEYS-META.csv": table})
    name = "kupa-ba7816bf8f"  # SHA-256 of `abc`
    assert row == {
        "id": name, "author": name, "l1": "Slovene", "prompt": "8", "level": "C1.i", "text": 'I said "no".\nTwice. ',
    }  # fmt: skip


@pytest.mark.parametrize("unpacked_in", ["data/exam/exam2014", "exam2014"])
def test_realec(converted, unpacked_in):
    notes = "T1\tSpelling 0 3\tTeh\n#1\tAnnotatorNotes T1\tThe \nT2\tRedundant_comp 0 7\tTeh end\nA1\tDelete T2\n"
    files = {"XY_3_1.txt": "Teh end.", "XY_3_1.ann": notes, "XY_3_2.txt": "Fine.", "XY_3_2.ann": "", "Z_4_1.txt": ""}
    graph, opinion = converted(converters.realec, {f"{unpacked_in}/{name}": text for name, text in files.items()})
    assert graph["author"] == opinion["author"] == "realec-ad63cce820"
    assert (graph["id"], graph["prompt"], opinion["prompt"]) == (graph["author"] + "-1", "graph", "opinion")
    assert edits(graph) == [(0, 7, "Redundant_comp", ""), (0, 3, "Spelling", "The ")]
    assert "edits" not in opinion


def test_micusp(converted):
    paragraphs = ["short " * 40, "\tlong " * 39 + "<q>a quotation</q>", "more " * 559, "late " * 50]
    paper = (
        '<TEI.2><particDesc><person id="P1"><firstLang>Mandarin </firstLang></person></particDesc><text><body>'
        f'<div type="opener"><p>{"abstract " * 50}</p></div><div type="main"><p>{"</p><p>".join(paragraphs)}</p></div>'
        "</body></text></TEI.2>"
    )
    (row,) = converted(converters.micusp, {"BIO.G0.01.1.xml": paper})
    assert (row["id"], row["author"], row["l1"], row["prompt"]) == ("micusp-BIO.G0.01.1", "micusp-P1", "Chinese", "BIO")
    assert row["text"] == "long " * 39 + "a quotation\n\n" + " ".join(["more"] * 559)


def test_toefl_spell(converted):
    table = 'Filename\tOffsetSpan\tMisspelling\tType\tCorrection\n1\t0-4\t"frend\tM\tfriend\n1\t5-9\ta n\tMWM\tan\n'
    rows = converted(converters.toefl_spell, {"Annotations.tsv": table})
    assert rows == [{"author": "1", "word": '"frend', "correction": "friend"}]


def test_zaebuc(converted):
    pairs = [("", "The"), ("cat", "cat"), ("it", ""), ("sleep", "sleeps.")]
    table = "Document\tRaw\tCorrected\n" + "".join(f"EN-1-42\t{raw}\t{right}\n" for raw, right in pairs)
    (row,) = converted(converters.zaebuc, {"EN-all.alignment-FINAL.tsv": table})
    assert (row["id"], row["text"], row["corrected"]) == ("zaebuc-42", "cat it sleep", ["The cat sleeps."])
    assert edits(row) == [(0, 0, None, "The"), (4, 12, None, "sleeps.")]


def test_jfleg(converted):
    files = {f"dev/dev.ref{number}": "He does n't know ( yet ) . \n" for number in range(4)}
    (row,) = converted(converters.jfleg, files | {"dev/dev.src": "He do n't know , it 's 5 % \n"})
    assert (row["id"], row["text"]) == ("jfleg-dev-0", "He don't know, it's 5%")
    assert row["corrected"] == ["He doesn't know (yet)."] * 4


@given(*[st.lists(st.sampled_from(["a", "it's", "well-known", ",", "b."]), max_size=8).map(" ".join)] * 2)
def test_derived_edits_lead_to_the_corrected_text(written, wanted):
    derived = tuple(Edit(**edit) for edit in rewritten_row("", written, [wanted])["edits"])
    result = corpora.corrected(Document("", written, edits=derived))
    assert "".join(TOKEN.findall(result)) == wanted.replace(" ", "")


def test_only_the_outer_of_nested_edits_is_applied():
    nested = (Edit(0, 3, "S", "bye"), Edit(0, 3, "RP", "Bye"), Edit(4, 7, "S", "now"), Edit(4, 11, "W", "for now"))
    assert corpora.corrected(Document("", "bey nwo for", edits=nested)) == "Bye for now"


def test_the_split_never_changes():
    splits = [corpora.split_of(f"writer-{number}") for number in range(1000)]
    assert [splits.count(name) for name in ("train", "dev", "test")] == [818, 74, 108]


def test_a_split_holds_only_its_own_writers():
    dev, others = corpora.rows("imitations", "dev"), corpora.rows("imitations", "train", "test")
    assert {corpora.split_of(row["author"]) for row in dev} == {"dev"}
    assert {corpora.split_of(row["author"]) for row in others} == {"train", "test"}


def test_a_long_text_of_common_words_gets_small_edits():
    row = rewritten_row("", "so it is " * 70, ["and " + "so it is " * 70])
    assert edits(row) == [(0, 0, None, "and")]


def test_a_corrected_level_is_no_change_of_content():
    row = {"id": "a", "author": "a", "text": "Hello."}
    assert Selection.of([row | {"level": 20}]) == Selection.of([row | {"level": 21}])


def cweb_files(*sentences):
    text = "".join(f"{sentence}\n" for sentence in sentences)
    return {f"downloads/cweb/raw/CWEB-G.dev.{name}": text for name in ("source", "ann1", "ann2")}


@pytest.fixture
def command(folder, tmp_path, monkeypatch):
    """A function that runs the command, in a project that uses the third and first sentences of CWEB."""
    monkeypatch.setattr(corpora, "FOLDER", tmp_path / "converted")
    monkeypatch.setattr(selection, "IDS_FOLDER", tmp_path)
    folder(cweb_files("One.", "Two.", "Three."))
    first, _, third = converters.cweb(tmp_path)
    Selection.of([third, first]).save("cweb")
    return lambda line: CliRunner().invoke(app, line.split())


def test_just_the_recorded_documents_are_converted_in_their_order(command):
    assert command("check cweb").exit_code == 1
    with pytest.raises(ErrmineError, match=r"cweb\.jsonl\.gz is missing.*README"):
        corpora.rows("cweb")
    for line in ("convert downloads cweb", "convert downloads cweb", "check cweb"):
        result = command(line)
        assert (result.exit_code, result.output) == (0, "cweb: 2 documents, as recorded\n")
    assert [document.text for document in corpora.documents("cweb")] == ["Three.", "One."]


def test_missing_documents_are_named_and_nothing_is_written_unasked(command, folder):
    folder(cweb_files("One."))
    result = command("convert downloads cweb")
    assert result.exit_code == 1
    assert "1 of 2 documents are missing, such as cweb-G-dev-2" in result.output
    assert not corpora.FOLDER.exists()
    assert command("convert downloads cweb --allow-missing").exit_code == 0
    assert command("check cweb").exit_code == 1


def test_other_content_is_reported_and_replaces_nothing_unasked(command, folder):
    command("convert downloads cweb")
    folder(cweb_files("Uno.", "Two.", "Three."))
    assert "--force" in command("convert downloads cweb").output
    assert command("check cweb").exit_code == 0
    assert "not as recorded" in command("convert downloads cweb --force").output
    assert command("check cweb").exit_code == 1


@pytest.mark.parametrize(
    ("name", "files", "cause"),
    [
        ("cweb", {"downloads/cweb/raw/CWEB-G.dev.ann2": "One.\n"}, "has 1 lines, but CWEB-G.dev.source has 3"),
        ("jfleg", {}, "unpack the download from https://github.com/keisks/jfleg"),
        ("jfleg", {"downloads/jfleg/dev.src": "One ."}, "dev.ref0"),
        ("kupa", {"downloads/kupa/KUPA-KEYS-META.csv": "id\n1\n"}, "nativelang"),
        ("fce", {"downloads/fce/exam/doc1.xml": "<learner><cut"}, "doc1.xml"),
        ("icle", {}, "no corpus 'icle'"),
    ],
)
def test_a_bad_download_names_the_cause(command, folder, name, files, cause):
    folder(files)
    result = command(f"convert downloads {name}")
    assert result.exit_code
    assert cause in result.output


def test_brown_is_copied_and_read(command, folder):
    folder({"downloads/brown/brown.zip": ""})
    with zipfile.ZipFile("downloads/brown/brown.zip", "w") as archive:
        archive.writestr("brown/README", "Not a text")
        archive.writestr("brown/ca01", "``/`` Is/bez 1/2/cd enough/ap ''/'' ?/. ?/.")
    assert command("convert downloads brown").exit_code == 0
    assert corpora.brown() == ['" Is 1/2 enough " ?']


def test_a_document_found_twice_is_taken_once_but_every_word_of_an_essay_is_kept():
    essay, word = {"id": "a", "author": "x"}, {"author": "b", "word": "teh"}
    assert Selection(["a", "b"], "").choose_from([word, essay, word, essay]) == [essay, word, word]


@given(st.lists(st.sampled_from(["wi-a-0", "wi-a-1", "wi-a-2", "wi-b-0", "wi-b-1", "7"]), min_size=1, unique=True))
def test_ids_are_read_as_they_were_saved(tmp_path_factory, ids):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(selection, "IDS_FOLDER", tmp_path_factory.getbasetemp())
        Selection(ids, "sum").save("wi")
        assert Selection.load("wi") == (ids, "sum")


@needs_corpora(*(f"{part}.jsonl.gz" for corpus in CORPORA.values() for part in corpus.parts), "fce-xml", "samples")
@pytest.mark.parametrize("name", ["fce", "wi", "kupa", "realec", "toefl-spell", "zaebuc", "cweb", "micusp"])
def test_samples_of_the_publishers_files_give_the_rows_in_use(name):
    """Runs where ERRMINE_CORPORA also keeps some of the files as they were downloaded."""
    samples = corpora.FOLDER / ("fce-xml" if name == "fce" else f"samples/{name}")
    rows, in_use = list(CORPORA[name].convert(samples)), corpora.read_rows(corpora.FOLDER / f"{name}.jsonl.gz")
    assert rows
    assert [row.get("id") for row in rows if row not in in_use] == []
