import re
import shutil

import pytest

import errmine

ESSAY = "An essay of mine."
ICLE = "<ICLE-BG-SUN-0001.1>\nAn essay <R> of mine <*>."
LAYOUTS = {
    "icle-2": ({"BGSU1003.txt": ICLE}, "Bulgarian"),
    "icle-3": (
        {"texts/FRUL1001.txt": ICLE, "metadata.csv": "File name,Native language,Title\nFRUL1001,Dutch,Money\n"},
        "Dutch",
    ),
    "toefl11": (
        {
            "data/text/index.csv": "Filename,Prompt,Language,Score Level\n88.txt,P6,KOR,high\n",
            "data/text/responses/original/88.txt": ESSAY,
            "data/text/responses/tokenized/88.txt": "An essay of mine .",
        },
        "Korean",
    ),
    "toefl11-parts": (
        {"data/text/index-dev.csv": "88.txt,P6,TEL,low\n", "data/text/responses/original/88.txt": ESSAY},
        "Telugu",
    ),
    "toefl11-2013": ({"index-training.csv": "88.txt,P6,ZHO,low\n", "tokenized/88.txt": ESSAY}, "Chinese"),
    "icnale-plus": (
        {"WEP_VNM_SMK0_002_B1_2_ORIG.txt": ESSAY, "WEP_VNM_SMK0_002_B1_2_EDIT.txt": "Edited."},
        "Vietnamese",
    ),
    "icnale-india": ({"WEP_IND_SMK0_002_B1_2.txt": ESSAY}, "India"),
    "icnale": (
        {
            "Unmerged/WE_ENS_PTJ0_001_XX_1.txt": "\ufeff" + ESSAY,
            "Classified/W_ENS_PTJ0_001_XX_1.txt": "\ufeff" + ESSAY,
            "A Tagged/WE_ENS_PTJ0_001_XX_1.txt": "An_DT essay_NN",
            "Merged/WE_ENS_PTJ_XX_1.txt": ESSAY,
        },
        "English",
    ),
    "pelic": (
        {
            "pelic.csv": f"answer_id,anon_id,L1,level_id,question_id,version,text\n"
            f"1,e0,Arabic,4,5,1,{ESSAY}\n2,e0,Arabic,4,5,2,Redraft.\n",
            "corpus_files/answer.csv": f"answer_id,question_id,anon_id,version,text\n1,5,e0,1,{ESSAY}\n",
        },
        "Arabic",
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_each_essay_once_with_its_label_and_no_markup(folder, name, is_zipped):
    files, language = LAYOUTS[name]
    folder({f"corpus/{path}": content for path, content in files.items()})
    (document,) = errmine.read(shutil.make_archive("corpus", "zip", ".", "corpus") if is_zipped else "corpus")
    prose = document.text
    for span in reversed(document.markup):
        prose = prose[: span.start] + prose[span.end :]
    assert (re.findall(r"\w+", prose), document.l1) == (["An", "essay", "of", "mine"], language)
    authors = {"icnale": "ENS_001", "icnale-plus": "WEP_VNM_002", "icnale-india": "WEP_IND_002", "pelic": "e0"}
    assert document.author == authors.get(name)


def test_an_icle_code_that_is_not_known_gives_no_language(folder, caplog):
    folder({"corpus/PAAM1001.txt": ICLE})
    (document,) = errmine.read("corpus")
    assert (document.l1, document.label("subcorpus")) == (None, "PA")
    assert "no language for PA" in caplog.text


def test_an_index_beside_originals_is_not_always_toefl11(folder):
    folder({"in/index.csv": "week,topic\n1,pets\n", "in/original/a.txt": ESSAY, "in/revised/a.txt": ESSAY})
    assert len(list(errmine.read("in"))) == 2


def test_one_file_named_like_a_corpus_hides_no_others(folder):
    folder({f"in/{name}.txt": ESSAY for name in ("W_ENS_PTJ0_001_XX_1", "a", "b")})
    assert len(list(errmine.read("in"))) == 3


def test_fce_xml_closes_the_gap_of_a_missing_word(folder):
    body = 'I saw <NS type="MD"><c>a</c></NS> <NS type="S"><i>dgo</i><c>dog</c></NS> <NS type="MY"><c>there</c></NS>.'
    folder({"a.xml": f"<learner><language>Thai</language><coded_answer><p>{body}</p></coded_answer></learner>"})
    (document,) = errmine.read("a.xml")
    assert (document.text, document.l1) == ("I saw dgo.", "Thai")
    assert [(e.start, e.end, e.correction) for e in document.edits] == [(6, 6, "a"), (6, 9, "dog"), (9, 9, "there")]


@pytest.mark.parametrize(
    "files",
    [
        {"a/WEP_VNM_SMK0_002_B1_2.txt": "Edited.", "b/WEP_VNM_SMK0_002_B1_2_ORIG.txt": ESSAY},
        {"a/W_CHN_PTJ0_001_B1_1.txt": "An_DT essay_NN of_IN mine_PRP is_VBZ ", "b/W_CHN_PTJ0_001_B1_1.txt": ESSAY},
        LAYOUTS["toefl11"][0],
    ],
)
def test_the_writers_own_text_is_taken_of_two_copies(folder, files):
    folder({f"corpus/{path}": content for path, content in files.items()})
    assert [document.text for document in errmine.read("corpus")] == [ESSAY]
