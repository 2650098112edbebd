"""Whole processes on the same texts and cores, as ratios to a peer: python -m benchmarks.speed [WORDS]"""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path

from benchmarks.harness import ERRMINE, PEER, Run, print_table, saved, timed
from recipes import corpora

ESSAY = Path(__file__).parents[1] / "examples" / "essays" / "holiday.txt"
# spaCy would import PyTorch where it is installed, which would flatter errmine.
SPACY = (
    f"import sys; sys.modules['torch'] = None; import spacy; spacy.load('en_core_web_sm')(open({str(ESSAY)!r}).read())"
)
API = "import errmine, sys; print(sum(len(a.findings) for a in errmine.analyze(errmine.read(sys.argv[1]))))"


def typical(run: Callable[[], Run]) -> Run:
    """The median of three, for a job so short that one run is mostly noise."""
    return sorted(run() for _ in range(3))[1]


def comparisons(words: int, folder: Path) -> Iterator[list[object]]:
    pool = sorted(corpora.rows("fce") + corpora.rows("kupa"), key=lambda row: row["id"][::-1])
    rows = [
        row
        for row, total in zip(pool, accumulate(len(row["text"].split()) for row in pool), strict=True)
        if total <= words
    ]
    corpus, tenth = saved(rows, folder / "corpus.jsonl"), saved(rows[::10], folder / "tenth.jsonl")
    pieces = [piece for row in rows for piece in re.split(r"(?<=[.!?])\s+", row["text"]) if re.search(r"\w", piece)]
    sentences = saved([{"id": str(at), "text": piece} for at, piece in enumerate(pieces)], folder / "sentences.jsonl")
    for name, part in (("book.txt", rows), ("chapter.txt", rows[::10])):
        (folder / name).write_text("\n\n".join(row["text"] for row in part))

    def errmine(command: str, *arguments: str | Path, cache: str = "") -> Run:
        caching = [] if cache else ["--no-cache"]
        return timed(*ERRMINE, command, *arguments, "--format", "jsonl", *caching, ERRMINE_CACHE=str(folder / cache))

    def row(job: str, ours: Run, peer: str, theirs: Run) -> list[object]:
        return [
            job,
            f"{ours.seconds:.2f}",
            round(ours.megabytes),
            peer,
            f"{theirs.seconds:.2f}",
            f"{ours.seconds / theirs.seconds:.2f}",
        ]

    harper, tag = timed(*PEER, "harper", corpus), errmine("tag", corpus, cache="cache")
    yield row("`tag`", tag, "Harper", harper)
    yield row("`tag`", tag, "LanguageTool", timed(*PEER, "languagetool", corpus))
    yield row("`tag --only spelling`", errmine("tag", corpus, "--only", "spelling"), "Harper", harper)
    yield row("`errmine.analyze`", timed(sys.executable, "-c", API, corpus), "`tag`", tag)
    yield row("`fix`", errmine("fix", corpus), "`tag`", tag)
    yield row("`tag` again", typical(partial(errmine, "tag", corpus, cache="cache")), "its first run", tag)
    for command in ("classify", "profile"):
        first = errmine(command, corpus)
        yield row(f"`{command}`", first, "`tag`", tag)
        again = typical(partial(errmine, command, corpus, cache="cache"))
        yield row(f"`{command}` after `tag`", again, "its first run", first)
    yield row("`tag`", tag, "a tenth of the documents", errmine("tag", tenth))
    yield row(
        "`tag`, as one file",
        errmine("tag", folder / "book.txt"),
        "a tenth of the file",
        errmine("tag", folder / "chapter.txt"),
    )
    yield row("`tag`, a sentence a document", errmine("tag", sentences), "Harper", timed(*PEER, "harper", sentences))
    spacy = typical(partial(timed, sys.executable, "-c", SPACY))
    for command in ("tag", "classify"):
        yield row(
            f"`{command}`, one essay",
            typical(partial(errmine, command, ESSAY)),
            "spaCy loads and parses it",
            spacy,
        )


def main(words: int = 300_000) -> None:
    print(f"{words:,} words, {len(os.sched_getaffinity(0))} cores\n")
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Job", "Seconds", "MB", "Beside", "Its seconds", "Time ratio"], comparisons(words, Path(folder)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
