"""The network's flags on tokens -> findings in the text."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from errmine.detect.casing import capitalized, cased_like
from errmine.detect.grammar.repairs import UNKNOWN, code_of_change, repaired
from errmine.detect.grammar.rules import indefinite_article
from errmine.records import Analysis, Finding

_ONE_CONSTRUCTION = {"grammar.agreement", "grammar.number", "grammar.preposition", "grammar.tense", "grammar.verb-form"}


class Flag(NamedTuple):
    at: int
    confidence: float
    code: str
    repair: str


def findings(analysis: Analysis, flags: Iterable[Flag]) -> list[Finding]:
    found: list[Finding] = []
    openings, previous = set(analysis.tokens.sentence_starts), -2
    for flag in flags:
        if _is_not_ours(analysis, flag):
            continue
        make = _missing if flag.repair.startswith("insert ") else _wrong
        finding = make(analysis, flag, flag.at in openings)
        if flag.at == previous + 1 and flag.at not in openings and finding.original and found[-1].original:
            found[-1:] = _reconciled(analysis.document.text, found[-1], finding)
        else:
            found.append(finding)
        previous = flag.at
    return found


def _is_not_ours(analysis: Analysis, flag: Flag) -> bool:
    """A repeated word has a rule of its own, and the network knows nothing of emoji or other alphabets."""
    word = _form_at(analysis, flag.at)
    is_repeated = word.isalpha() and word.lower() == _form_at(analysis, flag.at + 1)
    return (is_repeated and flag.repair in ("delete", UNKNOWN)) or not any(map(str.isascii, word))


def _reconciled(text: str, first: Finding, second: Finding) -> list[Finding]:
    """Each flag was raised alone, so two on neighbouring words may be one error."""
    if first.code == second.code and first.suggestion == second.suggestion and not first.suggestion:
        detail = first.detail and second.detail and f"{first.detail} {second.detail[1:]}"
        confidence = max(first.confidence, second.confidence)
        return [
            replace(
                first, end=second.end, original=text[first.start : second.end], detail=detail, confidence=confidence
            )
        ]
    if first.suggestion and second.suggestion and {first.code, second.code} <= _ONE_CONSTRUCTION:
        # Either repair will do and both would not, as in `for go`: `to go` or `for going`.
        surer = max(first, second, key=lambda finding: finding.confidence)
        return [f if f is surer else replace(f, suggestion=None, detail=None) for f in (first, second)]
    return [first, second]


def _missing(analysis: Analysis, flag: Flag, opens_sentence: bool) -> Finding:
    tokens, missing = analysis.tokens, _in_use(flag.repair.removeprefix("insert "), _form_at(analysis, flag.at))
    is_mark = not missing[0].isalnum()
    place = tokens.ends[flag.at - 1] if is_mark and flag.at else tokens.starts[flag.at]  # a mark follows its word
    code = "grammar.run-on" if missing == "." and not opens_sentence else flag.code
    suggestion = capitalized(missing) if opens_sentence else missing
    return Finding(place, place, "", suggestion, code, missing.lower(), flag.confidence)


def _wrong(analysis: Analysis, flag: Flag, opens_sentence: bool) -> Finding:
    tokens = analysis.tokens
    start, end, word = tokens.starts[flag.at], tokens.ends[flag.at], tokens.forms[flag.at]
    finding = Finding(
        start, end, analysis.document.text[start:end], repaired(word, flag.repair), flag.code, None, flag.confidence
    )
    if finding.suggestion is None or flag.repair.startswith("case"):
        return finding
    # If an article is itself wrong for the other, the rule that listens to the next word has that.
    meant = _in_use(finding.suggestion, "" if word.lower() in ("a", "an") else _form_at(analysis, flag.at + 1))
    suggestion = meant if word.partition("'")[0] == "I" and not opens_sentence else cased_like(word, meant)
    is_preposition = code_of_change(word, meant) == "grammar.preposition"
    code = "grammar.preposition" if is_preposition and "to" not in (word.lower(), meant) else flag.code
    return replace(finding, suggestion=suggestion, code=code, detail=f"{meant}>{word}".lower())


def _form_at(analysis: Analysis, at: int) -> str:
    return "".join(analysis.tokens.forms[at : at + 1])


def _in_use(words: str, following: str) -> str:
    """Repairs are named in lower case, and know nothing of the next word's first sound."""
    if words in ("a", "an") and following:
        return indefinite_article(following)
    return " ".join(capitalized(word) if word.partition("'")[0] == "i" else word for word in words.split())
