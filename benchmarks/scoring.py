"""Score a checker's or a classifier's JSON Lines against a corpus, and print the figures as one JSON object.

    errmine tag CORPUS --format jsonl      | python -m benchmarks.scoring detection|spelling|alarms|cases CORPUS
    errmine fix CORPUS --format jsonl      | python -m benchmarks.scoring cases CORPUS
    errmine classify CORPUS --format jsonl | python -m benchmarks.scoring language CORPUS

Only the output is read, so errmine and its peers are scored alike. A document without a line of output has no answer.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from errmine.detect.tokens import touched
from errmine.evaluation.tagger import f05
from errmine.records import Tokens
from recipes.corpora import Row, read_rows
from recipes.corpora.rewrites import TOKEN

Pairs = Sequence[tuple[Row, Row]]  # each document, and the output for it
Figures = dict[str, Any]

MISSPELLING_TYPES = ("S", "Spelling")  # FCE's, and REALEC's
SELDOM_MARKED = "grammar.spacing"  # the corpora's annotators mostly let it pass
CALIBRATION_BINS = 5
DECIMALS = 4
# Fixed here, so that a figure does not move with errmine's table of languages. Any other language is its own family.
FAMILIES = {
    "Romance": "Catalan French Italian Portuguese Romanian Spanish",
    "Germanic": "Danish Dutch English German Norwegian Swedish",
    "Slavic": "Bulgarian Czech Polish Russian Slovene Ukrainian",
    "Uralic": "Estonian Finnish Hungarian",
}
_FAMILY_OF = {language: family for family, languages in FAMILIES.items() for language in languages.split()}


def score(measure: str, documents: Iterable[Row], outputs: Iterable[Row]) -> Figures:
    """Pair the documents with their outputs by id, and compute one of `MEASURES`."""
    output_of = {output["id"]: output for output in outputs}
    figures = MEASURES[measure]([(document, output_of.get(document["id"], {})) for document in documents])
    return {name: round(value, DECIMALS) if isinstance(value, float) else value for name, value in figures.items()}


def errors_in(output: Row) -> list[Row]:
    """The findings of an output that are errors, without the notes."""
    return [finding for finding in output.get("findings", []) if finding["severity"] == "error"]


def detection(pairs: Pairs) -> Figures:
    """Precision, recall and F0.5 by token, over every kind of error. Documents without edits are left out."""
    right = flagged = marked = 0
    for document, output in pairs:
        if "edits" not in document:
            continue
        tokens = _tokens(document["text"])
        flags = [finding for finding in errors_in(output) if finding["code"] != SELDOM_MARKED]
        flagged_tokens, marked_tokens = _tokens_under(tokens, flags), _tokens_under(tokens, document["edits"])
        right += len(flagged_tokens & marked_tokens)
        flagged += len(flagged_tokens)
        marked += len(marked_tokens)
    precision, recall = _share(right, flagged), _share(right, marked)
    return {"precision": precision, "recall": recall, "f05": f05(precision, recall)}


def spelling(pairs: Pairs) -> Figures:
    """Of the corpus's one-word misspellings, the share that is flagged and the share that gets the right word."""
    total = flagged = corrected = 0
    for document, output in pairs:
        for edit in document.get("edits", []):
            written, meant = document["text"][edit["start"] : edit["end"]], (edit["correction"] or "").strip()
            if edit["type"] not in MISSPELLING_TYPES or not (written.isalpha() and meant.isalpha()):
                continue
            total += 1
            finding = next((finding for finding in errors_in(output) if _span(finding) == _span(edit)), None)
            if finding:
                flagged += 1
                corrected += (finding["suggestion"] or "").lower() == meant.lower()
    return {"misspellings": total, "flagged": _share(flagged, total), "corrected": _share(corrected, total)}


def alarms(pairs: Pairs) -> Figures:
    """Flagged spans per 1,000 words. In correct prose, each is a false alarm."""
    words = spans = spelling_spans = 0
    for document, output in pairs:
        errors = errors_in(output)
        words += len(document["text"].split())
        spans += len({_span(finding) for finding in errors})
        spelling_spans += len({_span(finding) for finding in errors if finding["code"].startswith("spelling.")})
    return {
        "per_1000_words": 1000 * _share(spans, words),
        "spelling_per_1000_words": 1000 * _share(spelling_spans, words),
    }


def cases(pairs: Pairs) -> Figures:
    """The share of cases that pass, and the ids of the others. tests/data/README.md describes a case."""
    failed = [case["id"] for case, output in pairs if not _passes(case, output)]
    return {"passed": _share(len(pairs) - len(failed), len(pairs)), "failed": failed}


class _Guess(NamedTuple):
    actual: str
    likeliest: str
    probability: float  # of the likeliest language
    answer: str | None  # None where the classifier could not tell

    @property
    def is_right(self) -> bool:
        return self.likeliest == self.actual

    @property
    def has_right_family(self) -> bool:
        return _FAMILY_OF.get(self.likeliest, self.likeliest) == _FAMILY_OF.get(self.actual, self.actual)


def language(pairs: Pairs) -> Figures:
    """The likeliest language's accuracy and calibration, and how often the answers that were given are right.

    Documents in a language that the classifier does not know are left out.
    """
    known = {name for _, output in pairs for name in output.get("probabilities") or {}}
    guesses = [_guess(document, output) for document, output in pairs if document["l1"] in known]
    if not guesses:
        return {"documents": 0}
    languages = {guess.actual for guess in guesses}
    recalls = [_mean([guess.is_right for guess in guesses if guess.actual == name]) for name in languages]
    answered = [guess for guess in guesses if guess.answer]
    return {
        "documents": len(guesses),
        "accuracy": _mean([guess.is_right for guess in guesses]),
        "balanced_accuracy": _mean(recalls),
        "family_accuracy": _mean([guess.has_right_family for guess in guesses]),
        "calibration_error": _calibration_error(guesses),
        "answered": len(answered) / len(guesses),
        "accuracy_when_answered": _mean([guess.answer == guess.actual for guess in answered]),
    }


MEASURES: dict[str, Callable[[Pairs], Figures]] = {
    measure.__name__: measure for measure in (detection, spelling, alarms, cases, language)
}


def _share(part: float, whole: int) -> float:
    return part / whole if whole else 0.0


def _mean(values: Sequence[float]) -> float:
    return _share(sum(values), len(values))


def _span(finding_or_edit: Row) -> tuple[int, int]:
    return finding_or_edit["start"], finding_or_edit["end"]


def _tokens(text: str) -> Tokens:
    found = list(TOKEN.finditer(text))
    starts, ends = [token.start() for token in found], [token.end() for token in found]
    return Tokens([token[0] for token in found], starts, ends, sentence_starts=[0])


def _tokens_under(tokens: Tokens, spans: Iterable[Row]) -> set[int]:
    return {at for span in spans for at in touched(tokens, *_span(span))}


def _passes(case: Row, output: Row) -> bool:
    if "fixed" in case:
        return output.get("corrected") in case["fixed"]
    findings = output.get("findings")
    if findings is None:
        return False
    banned_prefixes = tuple(case.get("never", [""] if case.get("clean") else []))
    quotes_the_text = all(case["text"][slice(*_span(finding))] == finding["original"] for finding in findings)
    has_all_wanted = all(any(_fits(finding, wanted) for finding in findings) for wanted in case.get("must", []))
    has_banned = any(finding["code"].startswith(banned_prefixes) for finding in errors_in(output))
    return quotes_the_text and has_all_wanted and not has_banned


def _fits(finding: Row, wanted: Row) -> bool:
    """Whether a finding has every field that a case asks for. A wanted code may be a prefix."""
    has_code: bool = finding["code"].startswith(wanted.get("code", ""))
    return has_code and all(finding.get(field) == value for field, value in wanted.items() if field != "code")


def _guess(document: Row, output: Row) -> _Guess:
    probabilities = output.get("probabilities") or {"": 0.0}
    likeliest = max(probabilities, key=probabilities.__getitem__)
    return _Guess(document["l1"], likeliest, probabilities[likeliest], output.get("language"))


def _calibration_error(guesses: Sequence[_Guess]) -> float:
    """The gap between probability and accuracy, averaged over bins of probability by their sizes."""
    overconfidence = defaultdict[int, float](float)
    for guess in guesses:
        bin_number = min(int(guess.probability * CALIBRATION_BINS), CALIBRATION_BINS - 1)
        overconfidence[bin_number] += guess.probability - guess.is_right
    return sum(map(abs, overconfidence.values())) / len(guesses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("corpus", type=Path, help="a .jsonl or .jsonl.gz file")
    options = parser.parse_args()
    if not options.corpus.is_file():
        parser.error(f"there is no file {options.corpus}")
    outputs = (json.loads(line) for line in sys.stdin if line.strip())
    print(json.dumps(score(options.measure, read_rows(options.corpus), outputs)))


if __name__ == "__main__":
    main()
