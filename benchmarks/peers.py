"""Run another checker, and print its findings as errmine does: python -m benchmarks.peers NAME CORPUS.jsonl"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from importlib.resources import files
from multiprocessing import Pool
from pathlib import Path
from typing import Any, NamedTuple

WORD = re.compile(r"[A-Za-z]+(?:['’][a-z]+)?")
HARPER_STYLE = {"Enhancement", "Formatting", "Readability", "Redundancy", "Regionalism", "Style"}
LANGUAGETOOL_STYLE = {"BRITISH_ENGLISH", "REDUNDANCY", "STYLE", "TYPOGRAPHY"}
LOOK_BACK = 3  # characters in which to find the end of the sentence before


class Flag(NamedTuple):
    """An error that a checker reports."""

    start: int
    end: int
    suggestion: str | None
    is_spelling: bool


Checker = Callable[[str], Iterator[Flag]]


def word_by_word(correct: Callable[[str], str | None]) -> Checker:
    """Make a checker from a function that returns a right word unchanged, and for a wrong one a suggestion or None.

    Capitalised words are skipped as names, unless they open a sentence.
    """
    remembered = cache(correct)

    def check(text: str) -> Iterator[Flag]:
        for match in WORD.finditer(text):
            word = match[0].lower().replace("’", "'")
            before = text[max(match.start() - LOOK_BACK, 0) : match.start()].strip(" ")
            opens_sentence = not before or before[-1] in ".!?\n"
            if (match[0].islower() or opens_sentence) and (meant := remembered(word)) != word:
                yield Flag(match.start(), match.end(), meant, is_spelling=True)

    return check


def pyspellchecker() -> Checker:
    """pyspellchecker. With FLAGS_ONLY set it suggests nothing, since its search takes seconds on a long word."""
    from spellchecker import SpellChecker

    checker = SpellChecker()

    def correct(word: str) -> str | None:
        if word in checker:
            return word
        return None if os.environ.get("FLAGS_ONLY") else checker.correction(word)

    return word_by_word(correct)


def symspell() -> Checker:
    """SymSpell, with the English dictionary that comes with it."""
    from symspellpy import SymSpell, Verbosity

    checker = SymSpell()
    checker.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    return word_by_word(lambda word: next((found.term for found in checker.lookup(word, Verbosity.TOP)), None))


def aspell() -> Checker:
    """GNU Aspell, through its pipe."""
    process = subprocess.Popen(
        ["aspell", "pipe", "--lang=en"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    assert process.stdin and process.stdout
    ask, answers = process.stdin, process.stdout
    answers.readline()  # its version

    def correct(word: str) -> str | None:
        print(f"^{word}", file=ask, flush=True)
        answer = "".join(iter(answers.readline, "\n"))
        if answer.startswith("&"):  # wrong, with suggestions: `& teh 2 1: the, tech`
            suggestions = answer.partition(": ")[2].split(",")
            return suggestions[0].strip().lower()
        return None if answer.startswith("#") else word  # `#` is wrong, without any

    return word_by_word(correct)


def harper() -> Checker:
    """Harper, without its advice on style."""
    from harper import Language, Linter, SuggestionKind

    linter = Linter()

    def check(text: str) -> Iterator[Flag]:
        for lint in linter.lint(text, language=Language.PLAINTEXT):
            if lint.lint_kind not in HARPER_STYLE:
                meant = next((suggestion.replacement_text for suggestion in lint.suggestions), None)
                if meant and lint.suggestions[0].kind == SuggestionKind.INSERT_AFTER:
                    meant = text[lint.span.start : lint.span.end] + meant
                yield Flag(lint.span.start, lint.span.end, meant, lint.lint_kind == "Spelling")

    return check


def languagetool() -> Checker:
    """The LanguageTool server that `main` started, without its advice on style."""
    from language_tool_python import LanguageTool

    tool = LanguageTool("en-US", remote_server=os.environ["LANGUAGETOOL_URL"])
    tool.disabled_categories = LANGUAGETOOL_STYLE

    def check(text: str) -> Iterator[Flag]:
        for match in tool.check(text):
            meant = next(iter(match.replacements), None)
            yield Flag(match.offset, match.offset + match.error_length, meant, match.category == "TYPOS")

    return check


PEERS = {peer.__name__: cache(peer) for peer in (pyspellchecker, symspell, aspell, harper, languagetool)}


def output_line(job: tuple[str, dict[str, Any]]) -> str:
    """Check one document with the named peer, and return its line of JSON."""
    name, row = job
    findings = [
        {
            "start": start,
            "end": end,
            "suggestion": meant,
            "severity": "error",
            "code": "spelling.other" if is_spelling else "grammar.other",
        }
        for start, end, meant, is_spelling in PEERS[name]()(row["text"])
    ]
    return json.dumps({"id": row["id"], "findings": findings})


def main(name: str, corpus: str) -> None:
    with ExitStack() as stack:
        if name == "languagetool":
            from errmine.detect.languagetool_server import local_server

            os.environ["LANGUAGETOOL_URL"] = stack.enter_context(local_server())
        pool = stack.enter_context(Pool(len(os.sched_getaffinity(0))))
        jobs = ((name, json.loads(line)) for line in Path(corpus).read_text().splitlines())
        for line in pool.imap(output_line, jobs, chunksize=4):
            print(line)


if __name__ == "__main__":
    main(*sys.argv[1:])
