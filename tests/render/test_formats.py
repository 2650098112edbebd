"""The tables of formats: every line of them works, a new line is enough, and no output's name misleads."""

import runpy
import sys
from pathlib import Path

import pytest
import typer
from marked import marked
from support import ROOT
from typer.testing import CliRunner

import errmine
import errmine.render
from errmine import ErrmineError, Failure
from errmine.cli.options.groups import with_options
from errmine.render import formats
from errmine.render.formats import Format

ESSAYS = [marked("My {frend|friend|spelling.omission} is here.", "a.txt"), marked("All is well.", "b.txt")]
TOY = """
def kinds(results, terminal):
    members = results if hasattr(results, "__iter__") else [results]
    return (terminal.paint(f"toy {type(member).__name__}") + "\\n" for member in members)
"""


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A format whose module is as good as in errmine/render/."""
    (tmp_path / "toy.py").write_text(TOY)
    monkeypatch.setattr(errmine.render, "__path__", [*errmine.render.__path__, str(tmp_path)])
    toy = Format("toy", "toy.kinds", takes=("terminal",), extensions=("plaything",))
    yield toy
    sys.modules.pop("errmine.render.toy", None)
    for table in formats.TABLES:
        if toy in table:
            table.remove(toy)


def command_line(command, *arguments):
    """Run a command whose module is loaded afresh, so that it sees the tables as they now are."""
    namespace = runpy.run_module(f"errmine.cli.{command}")
    app = typer.Typer(add_completion=False)
    app.command()(with_options(namespace[command]))
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, env={"COLUMNS": "200"})


@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize(
    ("command", "table", "arguments", "kind"),
    [
        ("tag", formats.FINDINGS, [], "Analysis"),
        ("fix", formats.CORRECTIONS, [], "Correction"),
        ("profile", formats.PROFILES, [], "Profile"),
        ("search", formats.HITS, ["--word", "hotel"], "Hit"),
        ("classify", formats.PREDICTIONS, [], "Prediction"),
        ("evaluate", formats.REPORTS, ["--folds", 2, "--preset", "koppel"], "Report"),
    ],
)
def test_a_new_format_is_one_file_and_one_line(command, table, arguments, kind, toy, corpus_file, folder):
    table.append(toy)
    assert "|toy" in command_line(command, "--help").stdout
    assert command_line(command, corpus_file, *arguments, "-j", 1, "-o", "out.plaything").exit_code == 0
    assert Path("out.plaything").read_text().startswith(f"toy {kind}\n")
    with pytest.raises(ErrmineError, match=r"end its name with \.plaything"):
        command_line(command, corpus_file, *arguments, "-f", "toy", "-o", f"out.{table[1].name}")
    with pytest.raises(ErrmineError, match=r"not a \.plaything file"):
        command_line(command, corpus_file, *arguments, "-f", "text", "-o", "new.plaything")


def test_the_api_and_other_commands_know_a_new_format(toy, folder):
    formats.FINDINGS.append(toy)
    errmine.write(ESSAYS, "out.plaything")
    assert Path("out.plaything").read_text() == "toy Analysis\n" * 2
    with pytest.raises(ErrmineError, match="not one of this command's formats"):
        formats.choose(formats.HITS, None, Path("out.plaything"))


@pytest.mark.parametrize("format", formats.FINDINGS, ids=lambda format: format.name)
def test_the_api_writes_findings_in_every_format(format, folder):
    errmine.write([Failure("lost.doc", "is locked"), *ESSAYS], "out", format.name)
    files = list(Path("out").glob("[!.]*")) if format.folder else [Path("out")]
    assert files and all(path.stat().st_size or path.name == "b.ann" for path in files)
    assert format.is_binary or any(b"friend" in path.read_bytes() for path in files)
    assert files[0].read_bytes().startswith(b"\xef\xbb\xbf") == (format.name == "csv")


@pytest.mark.parametrize(
    ("table", "results", "expected"),
    [
        (formats.CORRECTIONS, lambda: errmine.corrections(ESSAYS[:1]), b"My friend is here."),
        (formats.HITS, lambda: errmine.search(ESSAYS, code="spelling"), b"frend"),
        (formats.PROFILES[:-1], lambda: errmine.profile(ESSAYS), b"Missing letter"),
        (formats.PREDICTIONS[:-1], lambda: errmine.classify(["My frend is here."]), b"short"),
    ],
)
def test_the_api_writes_every_other_kind_of_result(table, results, expected, folder):
    for format in table:
        path = Path(f"out.{format.file_extensions[0]}")
        errmine.write(results(), path)
        assert expected in path.read_bytes(), format.name


def test_the_api_keeps_the_subfolders_and_the_extensions_of_corrected_texts(folder):
    folder({"in/Ana/town.md": "My frend.", "in/Ben/town.tex": "Hello."})
    corrections = list(errmine.corrections(errmine.read("in"), errmine.Settings(only="spelling")))
    errmine.write(corrections, "out")
    errmine.write(corrections[1], "one.tex")
    assert [Path(name).read_text() for name in ("out/Ana/town.md", "out/Ben/town.tex", "one.tex")] == [
        "My friend.",
        "Hello.",
        "Hello.",
    ]


def test_the_api_prints_and_states_only_the_settings_that_it_was_told(capsys):
    errmine.write(ESSAYS[0], hints=True)
    assert "a.txt:1:4: Spelling" in (printed := capsys.readouterr().out) and "friend" not in printed
    errmine.write(errmine.profile(ESSAYS))
    assert "dialect" not in capsys.readouterr().out
    errmine.write(errmine.profile(ESSAYS), settings=errmine.Settings(dialect="uk"))
    assert "dialect: uk" in capsys.readouterr().out


def test_the_api_refuses_what_the_command_line_refuses(folder):
    folder({"mine.csv": "Mine."})
    for arguments, options, message in [
        ((ESSAYS, "mine.csv"), {}, "not written by errmine"),
        ((ESSAYS, "out.csv"), {"hints": True}, "formats that students read: text, html and docx"),
        ((ESSAYS, None, "brat"), {}, "name a folder"),
        ((ESSAYS, None, "docx"), {}, "name a folder"),
        ((ESSAYS, "out", "pdf"), {}, "the format must be text, jsonl"),
        (([Failure("a.doc", "is locked")], "out.csv"), {}, "no results to write: a.doc: is locked"),
        (("My frend.", "out.csv"), {}, "must be analyses"),
        ((errmine.classify(["Hello."]), "out.html"), {}, "use `errmine classify`"),
    ]:
        with pytest.raises(ErrmineError, match=message):
            errmine.write(*arguments, **options)
    assert [path.name for path in Path().iterdir()] == ["mine.csv"]
    errmine.write(ESSAYS, "mine.csv", force=True)
    assert "frend" in Path("mine.csv").read_text()


@pytest.mark.parametrize(
    ("given", "name", "chosen"),
    [
        (None, "a.PNG", "png"),
        (None, "a.htm", "html"),
        (None, "a.ndjson", "jsonl"),
        (None, "results.2026", "text"),
        ("csv", "a.txt", "csv"),
        ("png", "figure", "png"),
        (None, "a.tex", "text"),
    ],
)
def test_a_name_chooses_its_format(given, name, chosen):
    assert formats.choose(formats.PROFILES, given, Path(name), text_as=["tex"]).name == chosen


@pytest.mark.parametrize(
    ("given", "name"),
    [
        *((None, f"a.{suffix}") for suffix in "jpg svg odt pdf parquet rtf xlsx pptx yaml jsonl.gz errmine".split()),
        ("csv", "a.html"),
        ("csv", "a.tsv"),
        ("csv", "a.tex"),
        ("jsonl", "a.json"),
        ("text", "a.docx"),
        ("spacy", "a.txt"),
    ],
)
def test_a_name_that_would_mislead_is_refused(given, name):
    with pytest.raises(ErrmineError):
        formats.choose(formats.FINDINGS, given, Path(name), text_as=["tex"])


def test_the_manual_lists_each_commands_formats():
    rows = (ROOT / "docs" / "output.md").read_text().splitlines()
    for table in formats.TABLES:
        names = ", ".join(f"`{format.name}`" for format in table)
        assert any(row.endswith(f"| {names} |") for row in rows), names
