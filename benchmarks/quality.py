"""errmine beside other checkers, on the test writers: python -m benchmarks.quality [CHECKER...]"""

import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.correction import correction_score
from benchmarks.harness import ERRMINE, PEER, Run, print_table, saved, timed
from benchmarks.peers import PEERS
from benchmarks.scoring import score
from recipes import corpora

# Each column's corpus, its measure in scoring.py, and the figure that is taken from that measure.
COLUMNS = {
    "FCE corrected": ("fce", "spelling", "corrected"),
    "REALEC corrected": ("realec", "spelling", "corrected"),
    "TOEFL-Spell corrected": ("toefl-spell", "spelling", "corrected"),
    "Native spelling flags": ("micusp", "alarms", "spelling_per_1000_words"),
    "FCE F0.5": ("fce", "detection", "f05"),
    "W&I F0.5": ("wi", "detection", "f05"),
    "Native flags": ("micusp", "alarms", "per_1000_words"),
    "Web flags": ("cweb", "alarms", "per_1000_words"),
}
CORRECTION_COLUMNS = ("Correction F0.5", "Correction precision")
SPELLING_CORPORA = {corpus for corpus, measure, _ in COLUMNS.values() if measure == "spelling"}


def runs_of(checker: str, rows: dict[str, list[dict[str, Any]]], folder: Path) -> list[Run]:
    """Run a checker on all the corpora."""
    command = [*ERRMINE, "tag", "--format", "jsonl", "--no-cache"] if checker == "errmine" else [*PEER, checker]

    def run_on(names: set[str], **environment: str) -> Run:
        corpus = saved((row for name in sorted(names) for row in rows[name]), folder / "corpus.jsonl")
        return timed(*command, corpus, **environment)

    if checker == "pyspellchecker":  # its suggestions are slow, so it makes them only where they are scored as spelling
        return [run_on(SPELLING_CORPORA), run_on(rows.keys() - SPELLING_CORPORA, FLAGS_ONLY="1")]
    return [run_on(set(rows))]


def measured(checker: str, rows: dict[str, list[dict[str, Any]]], folder: Path) -> list[object]:
    """A checker's row of the table."""
    runs = runs_of(checker, rows, folder)
    outputs = [line for run in runs for line in run.lines]
    figures = [score(measure, rows[corpus], outputs)[figure] for corpus, measure, figure in COLUMNS.values()]
    correction = correction_score(corpora.documents("wi", "test"), outputs)
    return [checker, *figures, correction.f05, correction.precision, round(sum(run.seconds for run in runs))]


def main(checkers: list[str]) -> None:
    rows = {corpus: corpora.rows(corpus, "test") for corpus, *_ in COLUMNS.values()}
    rows["realec"] = [row for row in rows["realec"] if "edits" in row]
    rows["cweb"] = corpora.correct_web_prose("test")
    with tempfile.TemporaryDirectory() as folder:
        header = ["Checker", *COLUMNS, *CORRECTION_COLUMNS, "Seconds"]
        print_table(header, (measured(checker, rows, Path(folder)) for checker in checkers))


if __name__ == "__main__":
    main(sys.argv[1:] or ["errmine", *PEERS])
