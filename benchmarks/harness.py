"""What the benchmarks share: corpora on disk, timed processes, and tables."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

ERRMINE = [sys.executable, "-m", "errmine"]
PEER = [sys.executable, "-m", "benchmarks.peers"]


class Run(NamedTuple):
    """What a finished process cost, and what it printed."""

    seconds: float
    megabytes: float  # of the largest process
    output: str

    @property
    def lines(self) -> list[dict[str, Any]]:
        """The JSON objects in the output. Other lines, which Harper prints, are skipped."""
        return [json.loads(line) for line in self.output.splitlines() if line.startswith("{")]


def timed(*command: str | Path, **environment: str) -> Run:
    """Run a command with these extra environment variables. If it fails, so does the benchmark."""
    environment["PYTHONDONTWRITEBYTECODE"] = ""  # pip leaves bytecode, so users do not pay for compiling it
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=os.environ | environment) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def saved(rows: Iterable[dict[str, Any]], path: Path) -> Path:
    """Write rows as JSON Lines, and return the path."""
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print("|", " | ".join(header), "|")
    print("|---" * len(header) + "|")
    for row in rows:
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print("|", " | ".join(cells), "|", flush=True)
    print()
