"""What several test files share."""

import json
import os
import random
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

import errmine
from recipes import corpora

ROOT = Path(__file__).parents[1]
ESSAYS = ROOT / "examples" / "essays"
COMMAND = [sys.executable, "-m", "errmine"]

SENTENCES = [
    "The hotel near the station was comfortable and the staff were intelligent.",
    "I would recommend the museum because the quality of the paintings is excellent.",
    "It is difficult to find a good job in a small town.",
    "The government should build a different kind of school for the children.",
    "We had a really pleasant evening at the restaurant by the river.",
    "For example, my brother sent the letter to the wrong address.",
    "The problem is that a student cannot always afford the books.",
    "Perhaps the teacher will give us the results tomorrow morning.",
    "My friend plays the piano and she practises every afternoon.",
    "It was impossible to hear the speaker from the back of the hall.",
    "The company opened a new office in the middle of the city.",
    "I usually read the newspaper while I am waiting for the train.",
]
# Each invented group of writers has habits of its own, and the two Romance ones share some.
HABITS = {
    "Spanish": [(r"([lfms])\1(?=\w{3})", r"\1"), ("comf", "conf"), ("quality", "cuality"), ("It is", "Is")],
    "French": [("comf", "conf"), ("example", "exemple"), ("ddress", "dress"), (r"^(The|It|We)", r"Indeed, \1")],
    "Russian": [(r" (the|a) ", " "), ("is that", "is, that")],
    "Japanese": [("really", "rearly"), ("problem", "probrem"), (r"^(The|It|We|My)", r"So \1"), ("books", "book")],
}


def needs_corpora(*files):
    """Skip a test unless these files are in ERRMINE_CORPORA."""
    missing = [name for name in files if not (corpora.FOLDER / name).exists()]
    return pytest.mark.skipif(bool(missing), reason=f"ERRMINE_CORPORA lacks {', '.join(missing)}")


def invented_corpus(writers=10, seed=0):
    """Two essays by each of so many writers for each language of HABITS. The saved models were trained on this."""
    chance, documents = random.Random(seed), []
    for language, habits in HABITS.items():
        for number in range(2 * writers):
            sentences = chance.sample(SENTENCES, 7)
            for pattern, replacement in habits:
                sentences = [re.sub(pattern, replacement, s) if chance.random() < 0.8 else s for s in sentences]
            text = re.sub(r"(?<=So |d, )\w", lambda match: match[0].lower(), " ".join(sentences))
            author = f"writer-{seed}-{len(documents) // 2}"
            documents.append(
                errmine.Document(f"essay-{len(documents)}", text, language, author, {"prompt": "ab"[number // 2 % 2]})
            )
    return documents


def run(*arguments, stdin=None, **environment):
    """Run errmine in a process of its own, and fail if it prints a traceback."""
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=os.environ | environment, timeout=300
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


def errors(text, **settings):
    """The written words, the code and the suggestion of each error in a text."""
    found = errmine.tag(text, errmine.Settings(**settings))
    return [(f.original, f.code, f.suggestion) for f in found if f.severity == "error"]


def wait_for(condition, seconds=90):
    """Call a function until it returns something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not true after {seconds} seconds"
        time.sleep(0.05)
    return result


def required(available, what):
    """A missing tool skips a test on a user's machine, and fails it in CI, which installs them all."""
    if not available:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return available
