"""What `search` looks for, and where a text has it."""

import fnmatch
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from errmine.detect.tokens import normalize, tokenize, touched
from errmine.patterns.matching import Patterns
from errmine.profiles.types import types_of
from errmine.records import Analysis, ErrmineError, Finding, Tokens
from errmine.taxonomy import CODES, matching


class Match(NamedTuple):
    """A span that a query selects. It has a finding if the query is for findings."""

    start: int
    end: int
    finding: Finding | None = None


class Query:
    """Words or patterns select spans, and codes and details select findings. Both select findings in those spans."""

    def __init__(
        self,
        words: Sequence[str],
        codes: Sequence[str],
        details: Sequence[str],
        patterns: Patterns | None,
        user_codes: Sequence[str] = (),
    ) -> None:
        if not (words or codes or details or patterns):
            raise ErrmineError("say what to search for: a word, a code, a detail or a pattern")
        if words and patterns:
            raise ErrmineError("search by word or by pattern, not both: a pattern can name words, as LOWER")
        self.codes = frozenset(code for prefix in codes for code in matching(prefix, [*CODES, *user_codes]))
        self._phrases = [_phrase(word) for word in words]
        self._details = [_wildcard(detail.strip()) for detail in details]
        self._patterns = patterns

    @property
    def is_for_findings(self) -> bool:
        """Whether the matches are findings, rather than any words."""
        return bool(self.codes or self._details)

    @property
    def needs_tagging(self) -> bool:
        """Whether the texts must be analysed. If not, tokenizing is enough, and is many times quicker."""
        return self.is_for_findings or bool(self._patterns and self._patterns.need_tags)

    def matches(self, analysis: Analysis) -> list[Match]:
        """What the query selects in one text, in text order."""
        tokens = analysis.tokens
        if not self.is_for_findings:
            return [Match(tokens.starts[span[0]], tokens.ends[span[-1]]) for span in self._token_spans(analysis)]
        findings = list(filter(self._is_wanted, analysis.findings))
        if self._phrases or self._patterns:
            matched = set(chain.from_iterable(self._token_spans(analysis)))
            findings = [found for found in findings if not matched.isdisjoint(touched(tokens, found.start, found.end))]
        return [Match(finding.start, finding.end, finding) for finding in findings]

    def _token_spans(self, analysis: Analysis) -> Sequence[range]:
        return self._patterns.spans(analysis) if self._patterns else _phrase_spans(analysis.tokens, self._phrases)

    def _is_wanted(self, finding: Finding) -> bool:
        if self.codes and finding.code not in self.codes:
            return False
        if not self._details:
            return True
        # Any detail that a profile's row has will do: `m>n`, but also `m/n` or `effect>efect`.
        details = [kind.detail.casefold() for kind in types_of(finding) if kind.detail]
        return any(wanted.match(detail) for wanted in self._details for detail in details)


def _wildcard(typed: str) -> re.Pattern[str]:
    """A pattern for what the user typed. Only `*` is special, since `?` and `[` are marks that people search for."""
    literal = re.sub(r"[?\[]", r"[\g<0>]", typed.replace("’", "'").casefold())
    return re.compile(fnmatch.translate(literal))


def _phrase(typed: str) -> list[re.Pattern[str]]:
    """A pattern for each token of a phrase, which is split as the texts are."""
    forms = []
    for part in typed.split():
        forms += [normalize(part)] if "*" in part else tokenize(part).forms  # the tokenizer would cut at the `*`
    if not forms:
        raise ErrmineError(f"{typed!r} holds no word to search for")
    return [_wildcard(form) for form in forms]


def _phrase_spans(tokens: Tokens, phrases: Iterable[list[re.Pattern[str]]]) -> list[range]:
    """The tokens of each occurrence of any of the phrases, in text order."""
    forms = [form.casefold() for form in tokens.forms]
    for at in tokens.stand_ins:
        forms[at] = ""  # the name that stands in for an equation or code is not really in the text
    spans = {span for phrase in phrases for span in _occurrences(phrase, forms, tokens.sentence_starts)}
    return sorted(spans, key=lambda span: (span.start, span.stop))


def _occurrences(phrase: list[re.Pattern[str]], forms: list[str], sentence_starts: list[int]) -> Iterator[range]:
    first_forms = set(filter(phrase[0].match, set(forms)))
    for first in range(len(forms) - len(phrase) + 1):
        if forms[first] not in first_forms:
            continue
        span = range(first, first + len(phrase))
        is_in_one_sentence = bisect_right(sentence_starts, span[0]) == bisect_right(sentence_starts, span[-1])
        if is_in_one_sentence and all(test.match(forms[at]) for test, at in zip(phrase, span, strict=True)):
            yield span
