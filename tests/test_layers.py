"""The import contracts in pyproject.toml hold, and notice an import that breaks them."""

import shutil
import subprocess
import sys

import pytest
from support import ROOT


@pytest.fixture
def source(tmp_path):
    """A copy of the package's Python files, laid out as they are installed."""
    no_data = shutil.ignore_patterns("__pycache__", "*.np?", "*.onnx", "*.errmine", "*.tsv", "*.json")
    for folder, installed_as in {"errmine": "errmine", "cli": "errmine/cli", "lexicons": "errmine/lexicons"}.items():
        shutil.copytree(ROOT / folder, tmp_path / installed_as, ignore=no_data)
    return tmp_path / "errmine"


def lint_imports(source):
    """The exit status of import-linter on the copy, and its report on one line."""
    script = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    command = [sys.executable, "-c", script, "--no-cache", ROOT / "pyproject.toml"]
    done = subprocess.run(command, cwd=source.parent, capture_output=True, encoding="utf-8", check=False)
    return done.returncode, " ".join((done.stdout + done.stderr).split())


def test_the_contracts_hold(source):
    status, report = lint_imports(source)
    assert status == 0, report


def test_planted_imports_are_refused(source):
    forbidden = [
        ("features", "profiles"),
        ("profiles", "features"),
        ("corpus", "render"),
        ("detect", "classifier"),
        ("api", "cli"),
        ("lexicons", "records"),
        ("classifier", "detect.spelling"),
    ]
    for importer, imported in forbidden:
        (source / importer / "planted.py").write_text(f"def later():\n    import errmine.{imported}\n")
    (source / "unplaced.py").touch()

    status, report = lint_imports(source)
    assert status == 1
    for importer, imported in forbidden:
        assert f"errmine.{importer} is not allowed to import errmine.{imported}" in report
    assert "errmine.unplaced" in report
