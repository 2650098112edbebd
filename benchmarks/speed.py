"""Time whole processes on the same texts and cores, as ratios to a peer: python -m benchmarks.speed [WORDS]"""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

from benchmarks.harness import ERRMINE, PEER, Run, print_table, saved, timed
from recipes import corpora

Row = list[object]
ESSAY = Path(__file__).parents[1] / "examples" / "essays" / "holiday.txt"
SENTENCES_CALLED_SINGLY = 5_000

ANALYZE_SCRIPT = """
import errmine, sys
print(sum(len(analysis.findings) for analysis in errmine.analyze(errmine.read(sys.argv[1]))))
"""
CALLS_SCRIPT = """
import json, sys
{define_check}
print(sum(len(list(check(json.loads(line)["text"]))) for line in open(sys.argv[1])))
"""
ERRMINE_CALLS_SCRIPT = CALLS_SCRIPT.format(define_check="from errmine import tag as check")
HARPER_CALLS_SCRIPT = CALLS_SCRIPT.format(define_check="from benchmarks.peers import harper; check = harper()")
SPACY_SCRIPT = """
import sys
sys.modules["torch"] = None  # spaCy would import PyTorch where it is installed, which would flatter errmine
import spacy
spacy.load("en_core_web_sm")(open(sys.argv[1]).read())
"""


def run_errmine(command: str, *arguments: str | Path, cache: Path | None = None) -> Run:
    """Time one command that writes JSON Lines, with a cache in the given folder or with none."""
    if cache is None:
        return timed(*ERRMINE, command, *arguments, "--format", "jsonl", "--no-cache")
    return timed(*ERRMINE, command, *arguments, "--format", "jsonl", ERRMINE_CACHE=str(cache))


def run_script(script: str, path: Path) -> Run:
    """Time a Python script that takes one file."""
    return timed(sys.executable, "-c", script, path)


def typical(run: Callable[[], Run]) -> Run:
    """The median of three, for a job so short that one run is mostly noise."""
    return sorted(run() for _ in range(3))[1]


def compared(job: str, ours: Run, peer: str, theirs: Run) -> Row:
    """One row of the table."""
    ratio = ours.seconds / theirs.seconds
    return [job, f"{ours.seconds:.2f}", round(ours.megabytes), peer, f"{theirs.seconds:.2f}", f"{ratio:.2f}"]


def essays_of(words: int) -> list[dict[str, Any]]:
    """A fixed mixture of FCE's and KUPA-KEYS's essays, with at most so many words in all."""
    mixed = sorted(corpora.rows("fce") + corpora.rows("kupa"), key=lambda essay: essay["id"][::-1])
    totals = accumulate(len(essay["text"].split()) for essay in mixed)
    return [essay for essay, total in zip(mixed, totals, strict=True) if total <= words]


def on_a_corpus(essays: list[dict[str, Any]], folder: Path) -> Iterator[Row]:
    """`tag` beside its peers, and the other commands beside `tag`."""
    corpus, cache = saved(essays, folder / "corpus.jsonl"), folder / "cache"
    harper, tag = timed(*PEER, "harper", corpus), run_errmine("tag", corpus, cache=cache)
    yield compared("`tag`", tag, "Harper", harper)
    yield compared("`tag`", tag, "LanguageTool", timed(*PEER, "languagetool", corpus))
    spelling = typical(partial(run_errmine, "tag", corpus, "--only", "spelling"))
    yield compared("`tag --only spelling`", spelling, "Harper", harper)
    yield compared("`errmine.analyze`", run_script(ANALYZE_SCRIPT, corpus), "`tag`", tag)
    yield compared("`fix`", run_errmine("fix", corpus), "`tag`", tag)
    yield compared("`search`", run_errmine("search", corpus, "--code", "grammar"), "`tag`", tag)
    yield compared("`tag` again", typical(partial(run_errmine, "tag", corpus, cache=cache)), "Its first run", tag)
    for command in ("classify", "profile"):
        first = run_errmine(command, corpus)
        yield compared(f"`{command}`", first, "`tag`", tag)
        again = typical(partial(run_errmine, command, corpus, cache=cache))
        yield compared(f"`{command}` after `tag`", again, "Its first run", first)
    tenth = saved(essays[::10], folder / "tenth.jsonl")
    yield compared("`tag`", tag, "A tenth of the documents", run_errmine("tag", tenth))


def on_one_long_file(essays: list[dict[str, Any]], folder: Path) -> Iterator[Row]:
    """`tag` on all the essays in one file, beside a file a tenth as long."""
    book, chapter = folder / "book.txt", folder / "chapter.txt"
    book.write_text("\n\n".join(essay["text"] for essay in essays))
    chapter.write_text("\n\n".join(essay["text"] for essay in essays[::10]))
    yield compared("`tag`, as one file", run_errmine("tag", book), "A tenth of the file", run_errmine("tag", chapter))


def on_sentences(essays: list[dict[str, Any]], folder: Path) -> Iterator[Row]:
    """A document for each sentence, through the command and then through one call for each."""
    pieces = [piece for essay in essays for piece in re.split(r"(?<=[.!?])\s+", essay["text"])]
    sentences = [{"id": str(at), "text": piece} for at, piece in enumerate(pieces) if re.search(r"\w", piece)]
    path = saved(sentences, folder / "sentences.jsonl")
    yield compared("`tag`, a sentence a document", run_errmine("tag", path), "Harper", timed(*PEER, "harper", path))
    path = saved(sentences[:SENTENCES_CALLED_SINGLY], folder / "calls.jsonl")
    ours, harper = run_script(ERRMINE_CALLS_SCRIPT, path), run_script(HARPER_CALLS_SCRIPT, path)
    yield compared("`errmine.tag`, a call for each sentence", ours, "Harper, called alike", harper)


def on_one_essay() -> Iterator[Row]:
    """A cold start, beside spaCy's."""
    spacy = typical(partial(run_script, SPACY_SCRIPT, ESSAY))
    for command in ("tag", "classify"):
        ours = typical(partial(run_errmine, command, ESSAY))
        yield compared(f"`{command}`, one essay", ours, "spaCy loads and parses it", spacy)


def comparisons(words: int, folder: Path) -> Iterator[Row]:
    """Every row of the table. Inputs are written to `folder`."""
    essays = essays_of(words)
    yield from on_a_corpus(essays, folder)
    yield from on_one_long_file(essays, folder)
    yield from on_sentences(essays, folder)
    yield from on_one_essay()


def main(words: int = 300_000) -> None:
    print(f"{words:,} words, {len(os.sched_getaffinity(0))} cores\n")
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Job", "Seconds", "MB", "Beside", "Its seconds", "Time ratio"], comparisons(words, Path(folder)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
