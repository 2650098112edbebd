"""CONTRIBUTING.md's examples work as they are written, in a copy of the package."""

import shutil
import subprocess
import sys

from pages import code_blocks
from support import ROOT

TRIAL = """
import errmine
from errmine.estimators import FeatureCounter

analyses = list(errmine.analyze(errmine.read("film.srt")))
print([(error.original, error.suggestion) for error in analyses[0].errors])
print(FeatureCounter(["long-words"]).fit(analyses * 2).get_feature_names_out())
errmine.write(analyses, "totals.tsv")
"""
SUBTITLES = "1\n00:00:01,000 --> 00:00:03,000 algn\nWe went to the restaurant anyways.\n"


def apply_diff(diff, folder):
    """Add each `+` line to the file, just before the unchanged line that follows it in the diff."""
    heading, *lines = diff.splitlines()
    path = folder / heading.removeprefix("+++ ")
    source = path.read_text(encoding="utf-8").splitlines()
    for added, unchanged in zip(lines[::2], lines[1::2], strict=True):
        source.insert(source.index(unchanged[1:]), added.removeprefix("+"))
    path.write_text("\n".join(source), encoding="utf-8")


def test_a_reader_a_detector_a_feature_group_and_an_output_format(tmp_path):
    shutil.copytree(ROOT / "errmine", tmp_path / "errmine")
    (tmp_path / "lexicons").symlink_to(ROOT / "lexicons")
    for language, block in code_blocks("CONTRIBUTING.md", "python", "diff"):
        if language == "diff":
            apply_diff(block, tmp_path)
        else:
            name = block.splitlines()[0].strip('"')
            (tmp_path / name).write_text(block, encoding="utf-8")
    (tmp_path / "film.srt").write_text(SUBTITLES)

    done = subprocess.run([sys.executable, "-c", TRIAL], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    errors, features = done.stdout.splitlines()
    assert errors == "[('anyways', 'anyway')]"
    assert "long-words: 10 letters" in features
    assert (tmp_path / "totals.tsv").read_text() == "film.srt\t1\n"
