"""Other checkers behind errmine's own output format: python -m benchmarks.peers NAME CORPUS.jsonl"""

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
from typing import Any

Flag = tuple[int, int, str | None, bool]  # start, end, suggestion, whether it is a matter of spelling
Checker = Callable[[str], Iterator[Flag]]
WORD = re.compile(r"[A-Za-z]+(?:['’][a-z]+)?")
HARPER_STYLE = {"Enhancement", "Formatting", "Readability", "Redundancy", "Regionalism", "Style"}


def word_by_word(correct: Callable[[str], str | None]) -> Checker:
    """`correct` returns a word that it accepts unchanged. As most users would, this skips capitalised words."""
    remembered = cache(correct)

    def check(text: str) -> Iterator[Flag]:
        for match in WORD.finditer(text):
            word = match[0].lower().replace("’", "'")
            opens_sentence = text[max(match.start() - 3, 0) : match.start()].strip(" ")[-1:] in ".!?\n"
            if (match[0].islower() or opens_sentence) and (meant := remembered(word)) != word:
                yield *match.span(), meant, True

    return check


def pyspellchecker() -> Checker:
    from spellchecker import SpellChecker

    checker = SpellChecker()
    # Its search takes seconds on a long word, and is not worth making where only the flags are counted.
    return word_by_word(
        lambda w: w if w in checker else None if os.environ.get("FLAGS_ONLY") else checker.correction(w)
    )


def symspell() -> Checker:
    from symspellpy import SymSpell, Verbosity

    checker = SymSpell()
    checker.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    return word_by_word(lambda word: next((found.term for found in checker.lookup(word, Verbosity.TOP)), None))


def aspell() -> Checker:
    process = subprocess.Popen(
        ["aspell", "pipe", "--lang=en"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    assert process.stdin and process.stdout
    ask, answers = process.stdin, process.stdout
    answers.readline()

    def correct(word: str) -> str | None:
        print(f"^{word}", file=ask, flush=True)
        answer = "".join(iter(answers.readline, "\n"))
        meant = answer.partition(": ")[2].split(",")[0].strip().lower()
        return meant if answer.startswith("&") else None if answer.startswith("#") else word

    return word_by_word(correct)


def harper() -> Checker:
    from harper import Language, Linter, SuggestionKind

    linter = Linter()

    def check(text: str) -> Iterator[Flag]:
        for lint in linter.lint(text, language=Language.PLAINTEXT):
            if lint.lint_kind not in HARPER_STYLE:
                meant = next((suggestion.replacement_text for suggestion in lint.suggestions), None)
                if meant and lint.suggestions[0].kind == SuggestionKind.INSERT_AFTER:
                    meant = text[lint.span.start : lint.span.end] + meant
                yield lint.span.start, lint.span.end, meant, lint.lint_kind == "Spelling"

    return check


def languagetool() -> Checker:
    from language_tool_python import LanguageTool

    tool = LanguageTool("en-US", remote_server=os.environ["LANGUAGETOOL_URL"])
    tool.disabled_categories = {"BRITISH_ENGLISH", "REDUNDANCY", "STYLE", "TYPOGRAPHY"}

    def check(text: str) -> Iterator[Flag]:
        for match in tool.check(text):
            yield (
                match.offset,
                match.offset + match.error_length,
                next(iter(match.replacements), None),
                match.category == "TYPOS",
            )

    return check


PEERS = {peer.__name__: cache(peer) for peer in (pyspellchecker, symspell, aspell, harper, languagetool)}


def output_line(job: tuple[str, dict[str, Any]]) -> str:
    name, row = job
    findings = [
        {
            "start": start,
            "end": end,
            "suggestion": meant,
            "severity": "error",
            "code": "spelling.other" if spelt else "grammar.other",
        }
        for start, end, meant, spelt in PEERS[name]()(row["text"])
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
