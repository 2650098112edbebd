"""The CPU time of each command and format once the texts are analysed: python -m benchmarks.outputs [WORDS [JOB...]]

Each job is a whole process that reads its analyses from the cache. It runs on WORDS words (by default a class's
30,000), and on ten copies of them under other writers' names. JOB keeps the jobs whose names start with it.
"""

import csv
import os
import sys
import tempfile
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import errmine
from benchmarks.harness import ERRMINE, print_table, saved, timed
from errmine.render import formats
from recipes import corpora

COPIES = 10
API_SCRIPT = """
import sys, errmine
corpus, output, format = sys.argv[1:]
documents = errmine.read(corpus)
analyses = errmine.analyze(documents, resources=errmine.Resources(jobs=1, cache=True))
errmine.write({results}, output, format)
"""


class Job(NamedTuple):
    """One command in one format, and the Python expression that gives the same results."""

    command: str
    format: formats.Format
    results: str
    options: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """The job as the table names it, without the options' values."""
        return " ".join([self.command, *self.options[:1], "-f", self.format.name])


def jobs(sheet: Path) -> Iterator[Job]:
    """Every format of the commands that write what the tagger found."""
    for format in formats.FINDINGS:
        yield Job("tag", format, "analyses")
    jsonl = formats.choose(formats.FINDINGS, "jsonl", output=None)
    yield Job("tag", jsonl, f"errmine.read_review({str(sheet)!r}).apply(analyses)", ("--review", str(sheet)))
    for format in formats.CORRECTIONS:
        yield Job("fix", format, "errmine.corrections(analyses)")
    for format in formats.HITS:
        yield Job("search", format, "errmine.search(analyses, code='grammar')", ("--code", "grammar"))
    yield Job("search", formats.HITS[0], "errmine.search(documents, word='the')", ("--word", "the"))
    for format in formats.PROFILES:
        yield Job("profile", format, f"errmine.profile(analyses, examples={'examples' in format.shows})")


def cpu_seconds(*command: str | Path) -> float:
    """The CPU time of a command and of all that it starts."""
    before = os.times()
    timed(*command)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def write_corpus(words: int, copies: int, path: Path) -> Path:
    """Write so many copies of the first `words` words of FCE's training essays."""
    pool = corpora.rows("fce", "train")
    totals = accumulate(len(row["text"].split()) for row in pool)
    rows = [row for row, total in zip(pool, totals, strict=True) if total <= words]
    renamed = (
        {"id": f"{row['id']}-{copy}", "author": f"{row['author']}-{copy}", "l1": row["l1"], "text": row["text"]}
        for copy in range(copies)
        for row in rows
    )
    return saved(renamed, path)


def write_sheet(corpus: Path) -> None:
    """Write a review sheet beside the corpus, which calls every tenth grammar finding wrong."""
    analyses = errmine.analyze(errmine.read(corpus), resources=errmine.Resources(jobs=1, cache=True))
    hits = errmine.to_records(errmine.search(analyses, code="grammar"))[::10]
    with corpus.with_suffix(".csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*hits[0], "verdict"])
        writer.writeheader()
        writer.writerows(hit | {"verdict": "wrong"} for hit in hits)


def run_job(job: Job, corpus: Path, through_api: bool = False) -> float:
    """The CPU seconds of one job, which writes into a folder of its own."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.html" if job.format.name == "html" else "out")  # one page, not one for each student
        if through_api:
            return cpu_seconds(
                sys.executable, "-c", API_SCRIPT.format(results=job.results), corpus, output, job.format.name
            )
        return cpu_seconds(*ERRMINE, job.command, corpus, *job.options, "-j", "1", "-f", job.format.name, "-o", output)


def measurements(words: int, wanted: tuple[str, ...], folder: Path) -> Iterator[list[object]]:
    """A row of the table for each job."""
    usual, large = write_corpus(words, 1, folder / "usual.jsonl"), write_corpus(words, COPIES, folder / "large.jsonl")
    first_run = cpu_seconds(*ERRMINE, "tag", usual, "-j", "1", "-f", "jsonl")  # this fills the cache
    yield ["`tag -f jsonl`, analysing", f"{first_run:.2f}", "1.00", "", ""]
    write_sheet(usual)
    write_sheet(large)
    for job, large_job in zip(jobs(usual.with_suffix(".csv")), jobs(large.with_suffix(".csv")), strict=True):
        if job.name.startswith(wanted or ""):
            seconds, large_seconds = run_job(job, usual), run_job(large_job, large)
            api_seconds = run_job(large_job, large, through_api=True)
            ratios = seconds / first_run, large_seconds / seconds, api_seconds / large_seconds
            yield [f"`{job.name}`", f"{seconds:.2f}", *(f"{ratio:.2f}" for ratio in ratios)]


def main(words: str = "30000", *wanted: str) -> None:
    header = ["Job", "CPU seconds", "Ratio to analysing", "Ten times the texts", "API to CLI, at ten times"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ERRMINE_CACHE"] = folder
        print_table(header, measurements(int(words), wanted, Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
