"""The exact text that each plain format gives for findings made by hand."""

import csv as csv_module
import json
import re

import pytest
from marked import marked
from marked_corpora import marked as essay
from marked_corpora import three_languages
from rich.cells import cell_len

import errmine
from errmine import Correction, Document
from errmine.annotations import BRAT_MISSING_AFTER, BRAT_MISSING_BEFORE
from errmine.render import brat, concordances, conllu, corrections, csv, docx, m2, text_findings, text_profile
from errmine.render.profile_data import packed
from errmine.render.provenance import Provenance
from errmine.render.terminal import Terminal


def entry(source, width=100):
    """The lines of `tag`'s first entry."""
    first, *_ = text_findings.findings([marked(source)], Terminal(width=width), hints=False, notes=False)
    return first.splitlines()


def test_an_entry_has_its_line_and_column_and_carets_under_wide_characters():
    place, sentence, carets, _ = entry("Hello.\r\n\r\nIn 東京 my {frend|friend|spelling.omission} lives.")
    assert place.startswith("a.txt:3:10: ")
    assert carets == " " * cell_len(sentence.partition("frend")[0]) + "^^^^^ friend"


def test_a_long_sentence_is_cut_to_the_terminal():
    _, sentence, carets, _ = entry("very " * 30 + "{frend|friend|spelling.omission}" + " very" * 30, width=60)
    assert len(sentence) == 60 and sentence.strip()[0] == sentence[-1] == "…"
    assert carets.index("^") == sentence.index("frend")


def test_a_missing_word_does_not_run_into_the_next():
    hits = errmine.search([marked("We had {|a|grammar.article}good day.")], code="grammar")
    assert "We had [‸]{a} good day." in next(concordances.as_text(hits, Terminal()))


def test_a_groups_screen_sorts_its_contrasts_by_direction():
    profile = errmine.profile(errmine.gold(three_languages()))
    screen = next(part for part in text_profile.profile(profile, Provenance(), Terminal()) if part.startswith("Spa"))
    _, more, less, _ = re.split(r"More than|Less than|Commonest", screen)
    assert "Article" in less and "Article" not in more and "efect" in more


def test_the_page_calls_a_pairs_difference_sure_only_if_it_is():
    profile = errmine.profile(errmine.gold(three_languages()))
    data = json.loads(json.dumps(packed(profile, profile.tally.types)))
    for pair in data["pairs"].values():
        assert pair["sure"] == [number for number, q in zip(pair["types"], pair["q"], strict=True) if q < 0.05]
    assert any(0 < len(pair["sure"]) < len(pair["types"]) for pair in data["pairs"].values())


@pytest.mark.parametrize("cell", ["=1+1", " =1+1", "\t@SUM(1)", "＋1"])
def test_no_cell_runs_as_a_formula(cell):
    _, (written,) = csv_module.reader(csv.table(["name"], [[cell]]))
    assert written.startswith("'")


def test_the_matrix_has_a_finer_type_once_three_documents_have_it():
    documents = [essay(f"{n}", errors={"preposition": 1, "undoubled": n > 0}, sentences=3) for n in range(3)]
    header = next(csv.matrix(errmine.profile(errmine.gold(documents)))).strip().split(",")
    assert "grammar.preposition:in>on" in header
    assert "spelling.undoubled" in header and "spelling.undoubled:f" not in header


def test_m2_names_each_operation_and_keeps_an_edit_in_one_block():
    source = "We like {the||grammar.article} music{. And| and|grammar.fragment} {|the|grammar.article}sea."
    assert "".join(m2.findings([marked(source)])).splitlines() == [
        "S We like the music . And sea .",
        "A 2 3|||U:grammar.article||||||REQUIRED|||grammar.article|||0",
        "A 4 6|||R:grammar.fragment|||and|||REQUIRED|||grammar.fragment|||0",
        "A 6 6|||M:grammar.article|||the|||REQUIRED|||grammar.article|||0",
        "",
    ]


def test_brat_hides_the_writers_country_and_says_on_which_side_a_word_is_missing():
    files = dict(
        brat.files([marked("<ICLE-FR-UCL-0001.1>\nWell{|,|grammar.punctuation} see {|a|grammar.article}cat.")])
    )
    assert files["a.txt"] == " " * 20 + "\nWell see cat."
    notes = re.findall(r"AnnotatorNotes T\d\t(.*)", files["a.ann"])
    assert notes == [f"{BRAT_MISSING_AFTER},", f"{BRAT_MISSING_BEFORE}a"]


def test_conllus_last_column():
    block = "".join(conllu.sentences([marked("Thanks {alot|a lot|spelling.joined}.")]))
    assert [line.split("\t")[-1] for line in block.splitlines() if line[:1].isdigit()] == [
        "TokenRange=0:6",
        r"CorrectForm=a\slot|Error=spelling.joined|SpaceAfter=No|TokenRange=7:11",
        "TokenRange=11:12",
    ]


def test_a_word_files_name_leaves_out_the_teachers_own_folders():
    essays = [marked("Hello.", f"/home/teacher/class/{name}/town.txt") for name in ("Ana", "Ben")]
    assert [name for name, _ in docx.files(essays)] == ["Ana_town.docx", "Ben_town.docx"]


def test_a_corrected_text_cannot_command_a_screen_and_reaches_a_file_as_it_is():
    correction = Correction(Document("a", "A frend\x1b[2J\n"), "A friend\x1b[2J\n", applied=1, left=0)
    screen = Terminal(is_screen=True)
    assert "".join(corrections.only_text([correction], screen, None)) == "A friend\\x1b[2J\n"
    assert "\x1b" not in "".join(corrections.diff([correction], screen))
    assert "+A friend\x1b[2J\n" in corrections.diff([correction], Terminal())
