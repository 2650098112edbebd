"""No command destroys a file that is not errmine's, and no output's name lies."""

import os
import stat
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import COMMAND
from typer.testing import CliRunner

import errmine
from errmine import ErrmineError, ownership
from errmine.atomic import replacing
from errmine.cli.app import app
from errmine.render.destinations import write_file, write_folder


def tag(arguments):
    """The message of the refusal, or None if the command ran."""
    result = CliRunner().invoke(app, ["tag", *arguments.split(), "--only", "spelling", "-j", "1"])
    if isinstance(result.exception, ErrmineError):
        return str(result.exception)
    assert result.exit_code == 0, result.exception
    return None


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def essays(folder):
    folder({"in/a.txt": "My frend.", "in/b.txt": "I recomend it.", "notes.txt": "Mine."})


def test_a_forgotten_output_name_costs_no_essay(essays):
    before = contents()
    assert "was not written by errmine" in tag("-o in/a.txt in/b.txt")
    assert contents() == before


def test_a_file_that_only_looks_like_output_is_kept(essays):
    tag("in -o out.jsonl")
    Path("mine.jsonl").write_bytes(Path("out.jsonl").read_bytes())
    assert "was not written by errmine" in tag("in -o mine.jsonl")


def test_a_rerun_replaces_its_own_output_until_the_user_edits_it(essays):
    assert tag("in -o out.csv") is tag("in/a.txt -o out.csv") is None
    assert "recomend" not in Path("out.csv").read_text()
    Path("out.csv").write_text(Path("out.csv").read_text() + "my verdict\n")
    assert "was changed after errmine wrote it" in tag("in -o out.csv")
    assert tag("in -o out.csv --force") is tag("in -o out.csv") is None


def test_the_record_moves_with_its_folder_and_holds_no_names(essays, monkeypatch, tmp_path):
    Path("first").mkdir()
    tag("in -o first/Ana-Ruiz.csv")
    Path("first").rename("second")
    monkeypatch.setenv("ERRMINE_CACHE", str(tmp_path / "elsewhere"))
    assert tag("in -o second/Ana-Ruiz.csv") is None
    ledger = Path("second", ownership.LEDGER).read_text()
    assert "Ana" not in ledger and len(ledger.splitlines()) == 2


def test_an_empty_file_may_be_replaced(essays):
    Path("tmp.Xq3z").touch()
    assert tag("in -o tmp.Xq3z") is None


@pytest.mark.parametrize(
    "arguments",
    [
        "in/a.txt -o in/a.txt",
        "in -o in/a.txt",
        "in -o link.txt",
        "in --allow notes.txt -o notes.txt",
        "in/a.txt -f brat -o in",
        ". -f brat -o in",
    ],
)
def test_an_input_is_not_overwritten_even_by_force(essays, arguments):
    Path("link.txt").symlink_to("in/b.txt")
    before = contents()
    assert "input" in tag(f"{arguments} --force")
    assert contents() == before


def test_an_export_keeps_the_users_additions(essays):
    assert tag("in -f brat -o brat") is None
    Path("brat/guidelines.txt").write_text("Mine.")
    assert tag("in -f brat -o brat") is None
    marks = min(Path("brat").glob("*.ann"))
    marks.write_text(marks.read_text() + "T9\tmine 0 2\tMy\n")
    before = contents()
    assert "was changed after errmine wrote it" in tag("in -f brat -o brat")
    assert contents() == before
    assert tag("in -f brat -o brat --force") is None
    assert "mine" not in marks.read_text() and Path("brat/guidelines.txt").exists()


def test_a_folder_with_subfolders_is_checked_before_any_work(folder):
    write_folder([("Ana/week 1/a.txt", "one")], Path("out"))
    write_folder([("Ana/week 1/a.txt", "two")], Path("out"))
    Path("out/Ana/week 1/a.txt").write_text("mine")
    with pytest.raises(ErrmineError, match="was changed"):
        write_folder(map(pytest.fail, ["the work began"]), Path("out"))


def test_an_export_replaces_no_file_that_the_user_added_and_stays_in_its_folder(folder):
    write_folder([("a.txt", "one")], Path("out"))
    Path("out/b.txt").write_text("mine")
    with pytest.raises(ErrmineError, match="not written by errmine"):
        write_folder([("b.txt", "two")], Path("out"))
    with pytest.raises(ErrmineError, match="outside"):
        write_folder([("../c.txt", "two")], Path("out"))


def test_an_outdated_list_of_unread_documents_goes_unless_it_is_the_users(folder):
    write_folder([("a.txt", "one"), ("unread.txt", "b.doc: can't be read")], Path("out"))
    Path("out/unread.log").write_text("mine")
    write_folder([("b.txt", "two")], Path("out"))
    assert {path.name for path in Path("out").glob("[!.]*")} == {"a.txt", "b.txt", "unread.log"}


def test_a_file_saved_during_the_work_is_kept(folder):
    def slow_work():
        Path("out.txt").write_text("mine")
        yield "result"

    with pytest.raises(ErrmineError, match="not written by errmine"):
        write_file(slow_work(), Path("out.txt"))
    assert contents() == {Path("out.txt"): b"mine"}


def test_the_ledger_is_not_written_through_a_link(folder, caplog):
    folder({"thesis.txt": "mine"})
    Path(ownership.LEDGER).symlink_to("thesis.txt")
    write_file(["result"], Path("out.txt"))
    assert (Path("thesis.txt").read_text(), Path("out.txt").read_text()) == ("mine", "result")
    assert "--force" in caplog.text


def test_exports_are_documents_only_in_the_folder_that_was_named(folder):
    write_folder([("a.txt", "corrected")], out := Path("out"))
    write_file(["report"], out / "report.txt")
    (out / "b.txt").write_text("an essay")
    files = [out / name for name in ("a.txt", "b.txt", "report.txt")]
    assert ownership.outputs_among(files, out, was_named=True) == {out / "report.txt"}
    assert ownership.outputs_among(files, out, was_named=False) == {out / "a.txt", out / "report.txt"}


def test_redirected_output_is_errmines_unless_it_was_appended(essays):
    for name, mode in (("findings.txt", "w"), ("notes.txt", "a")):
        with Path(name).open(mode) as file:
            subprocess.run([*COMMAND, "tag", "in", "--only", "spelling"], stdout=file, check=True)
    assert ownership.is_own_output(Path("findings.txt"))
    assert not ownership.is_own_output(Path("notes.txt"))


@given(st.lists(st.tuples(st.sampled_from(["errmine", "user"]), st.binary(min_size=1, max_size=4)), max_size=6))
def test_errmine_replaces_only_what_it_wrote(tmp_path_factory, history):
    path, written = tmp_path_factory.mktemp("out") / "out", set()
    for who, content in history:
        if who == "user":
            path.write_bytes(content)
        elif not path.exists() or path.read_bytes() in written:
            write_file(content, path)
            written.add(content)
        else:
            with pytest.raises(ErrmineError):
                write_file(content, path)


def test_replacing_keeps_links_and_modes_and_is_whole_or_nothing(folder):
    folder({"essay.txt": "old"})
    Path("essay.txt").chmod(0o640)
    (link := Path("link.txt")).symlink_to("essay.txt")
    with pytest.raises(KeyboardInterrupt), replacing(link) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert link.read_text() == "old"
    with replacing(link) as partial:
        partial.write_text("new")
    assert link.is_symlink() and link.read_text() == "new" and stat.S_IMODE(link.stat().st_mode) == 0o640
    assert sorted(os.listdir()) == ["essay.txt", "link.txt"]  # noqa: PTH208


def test_a_folder_is_not_named_like_a_file(essays):
    assert "is a folder of files" in tag("in -f brat -o marks.txt")
    assert "is a folder of files" in tag("in -f brat -o marks.csv")


def test_a_model_replaces_only_a_model_of_errmines(folder):
    folder({"thesis": "mine"})
    model = errmine.load_model()
    with pytest.raises(ErrmineError, match="not written by errmine"):
        errmine.save_model(model, "thesis")
    with pytest.raises(ErrmineError, match=r"not a \.docx file"):
        errmine.save_model(model, "new.docx")
    errmine.save_model(model, "thesis", force=True)
    errmine.save_model(model, "thesis")
    assert errmine.load_model("thesis").languages == model.languages
