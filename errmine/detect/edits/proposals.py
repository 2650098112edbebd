"""The network's flags on tokens -> findings, each with the edit that repairs it where one is likely enough."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from errmine.detect.casing import capitalized, shouted
from errmine.detect.grammar.repairs import code_of_change
from errmine.detect.grammar.steps import CONTINUED, Rewrite, carry_out
from errmine.detect.grammar.tagger import Flag
from errmine.detect.names import is_placeholder
from errmine.detect.rules import indefinite_article
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.slips import slips
from errmine.records import Analysis, Finding

_LONGEST_EDIT = 10  # tokens
_INDEFINITE = ("a", "an")
_CLAUSE_ENDS = (".", ";", "!", "?")
_CLOSE_UP = frozenset(",.;:!?)'")  # no space comes before these
# What the speller let through is a real word, or a matter of sentence structure.
_AS_GRAMMAR = {"spelling.other": "grammar.word-choice", "spelling.capitalization": "grammar.punctuation"}


class Proposal(NamedTuple):
    """A flag, the tokens that it is about, and the words to put there, if any are likely enough."""

    flag: Flag
    span: range  # empty where something is missing
    words: list[str] | None = None
    chance: float = 0  # that these are the right words


class Proposer:
    """Makes one text's findings from its flags. `excused` tokens are known to be right, and are never touched."""

    def __init__(self, analysis: Analysis, excused: Collection[int], sure_of_repair: float) -> None:
        self._text, self._tokens, self._reading = analysis.document.text, analysis.tokens, analysis.reading
        self._excused, self._sure_of_repair = excused, sure_of_repair
        self._openings, self._in_capitals = set(self._tokens.sentence_starts), shouted(self._tokens)

    def findings(self, flags: Iterable[Flag]) -> tuple[list[Finding], list[Finding]]:
        """The findings that have a suggestion, likeliest first, and those that have none."""
        ours = [flag for flag in self._at_their_causes(flags) if self._is_ours(flag)]
        proposals = list(filter(None, map(self._propose, ours)))
        repaired = sorted((p for p in proposals if p.words is not None), key=lambda proposal: -proposal.chance)
        covered = {at for proposal in repaired for at in proposal.span}
        unrepaired = [p.flag for p in proposals if p.words is None and p.flag.at not in covered]
        return list(map(self._edit, repaired)), list(map(self._without_edit, self._runs(unrepaired)))

    def _at_their_causes(self, flags: Iterable[Flag]) -> Iterator[Flag]:
        """A word after a comma that only carries on an edit wants a capital, so the comma should be a full stop."""
        previous = -1
        for flag in flags:
            share, before = flag.repairs.get(CONTINUED, 0), flag.at - 1
            is_capital = share > 0.5 and flag.code == "grammar.punctuation" and before > previous
            moved = Flag(before, flag.confidence, flag.code, {"replace .": share})
            yield moved if is_capital and self._tokens.forms[before] == "," else flag
            previous = flag.at

    def _is_ours(self, flag: Flag) -> bool:
        """The network knows nothing of emoji or other alphabets."""
        return flag.at not in self._excused and any(map(str.isascii, self._tokens.forms[flag.at]))

    def _propose(self, flag: Flag) -> Proposal | None:
        """The likeliest outcome, counting together the repairs that come to the same words. None if a rule has it."""
        ahead = self._tokens.forms[flag.at : flag.at + _LONGEST_EDIT]
        shares = defaultdict[tuple[int, tuple[str, ...]], float](float)
        for repair, share in flag.repairs.items():
            if rewrite := carry_out(repair, ahead):
                words = self._in_use(flag.at, rewrite, keep_case=repair.startswith("case"))
                if self._is_usable(flag.at, repair, Rewrite(rewrite.width, words)):
                    shares[rewrite.width, tuple(words)] += share
                elif ahead[0].lower() in _INDEFINITE and repair in ("replace a", "replace an") and share > 0.5:
                    return None
        (width, best), share = max(shares.items(), key=lambda item: item[1], default=((1, ()), 0.0))
        chance = flag.confidence * share
        if chance < self._sure_of_repair or not shares:
            return Proposal(flag, range(flag.at, flag.at + 1))
        return Proposal(flag, range(flag.at, flag.at + width), list(best), chance)

    def _in_use(self, at: int, rewrite: Rewrite, keep_case: bool) -> list[str]:
        """Repairs are named in lower case, and know nothing of the next word's first sound."""
        if keep_case:
            return rewrite.words
        following = [*rewrite.words[1:], self._spelt(at + rewrite.width)]
        words = [
            indefinite_article(after) if word in _INDEFINITE and after[:1].isalnum() else word
            for word, after in zip(rewrite.words, following, strict=False)
        ]
        if at in self._in_capitals:
            return [word.upper() for word in words]
        first = self._tokens.forms[at]
        has_own_capital = is_placeholder(self._reading[at]) or first[1:] != first[1:].lower()
        if at in self._openings and not has_own_capital:  # it may have moved from the front
            words = [word.lower() if word == first else word for word in words]
        words = [capitalized(word) if _is_pronoun_i(word) else word for word in words]
        takes_capital = first[0].isupper() and (
            at in self._openings or (rewrite.width == 1 and not _is_pronoun_i(first))
        )
        return [capitalized(words[0]), *words[1:]] if words and takes_capital else words

    def _is_usable(self, at: int, repair: str, rewrite: Rewrite) -> bool:
        span = range(at, at + rewrite.width)
        written = self._tokens.forms[span.start : span.stop]
        if rewrite.words == written or any(token in self._excused for token in span):
            return False
        if not self._openings.isdisjoint(span[1:]) and written[0][0].isalnum():
            return False  # only a change to the stop itself may reach into the next sentence
        if not repair.startswith("swap") and any(is_placeholder(self._reading[token]) for token in span):
            return False
        if len(written) == len(rewrite.words) == 1 and {written[0].lower(), rewrite.words[0].lower()} == {"a", "an"}:
            return False
        makes_a_new_word = repair == "join" or repair.startswith("suffix")
        return not makes_a_new_word or rewrite.words[0].lower().removesuffix("'s") in dictionary().words

    def _edit(self, proposal: Proposal) -> Finding:
        flag, span, words, _ = proposal
        assert words is not None
        tokens, suggestion = self._tokens, _spaced(words)
        if span:
            start, end = tokens.starts[span[0]], tokens.ends[span[-1]]
        else:
            follows_its_word = flag.at and words[0] in _CLOSE_UP
            start = end = tokens.ends[flag.at - 1] if follows_its_word else tokens.starts[flag.at]
        if span and flag.at and words and words[0] in _CLOSE_UP and tokens.forms[flag.at][0].isalnum():
            start = tokens.ends[flag.at - 1]  # a mark in place of a word also takes the space before it
        elif span and words and words[0][0].isalnum() and flag.at and tokens.ends[flag.at - 1] == start:
            suggestion = " " * (tokens.forms[flag.at] in _CLOSE_UP) + suggestion  # and a word for a mark needs one
        code, detail = self._typed(proposal, _spaced(tokens.forms[span.start : span.stop]), _spaced(words))
        return Finding(start, end, self._text[start:end], suggestion, code, detail, flag.confidence)

    def _typed(self, proposal: Proposal, written: str, meant: str) -> tuple[str, str | None]:
        """The code and the detail. Where the edit shows its own kind, that outranks the network's vote."""
        code = _AS_GRAMMAR.get(proposal.flag.code, proposal.flag.code)
        if written.lower() == meant.lower():
            return "grammar.punctuation", None
        if written.replace(" ", "") == meant:
            return next(iter(slips(written, meant)))
        shown = code_of_change(written, meant)
        is_infinitive = "to" in (written.lower(), meant.lower())
        if meant.startswith(_CLAUSE_ENDS) and written in ("", ",") and proposal.flag.at not in self._openings:
            code = "grammar.run-on"
        elif shown in ("grammar.word-order", "grammar.punctuation") or (
            shown == "grammar.preposition" and not is_infinitive
        ):
            code = shown
        return code, (f"{meant}>{written}" if written else meant).lower()

    def _runs(self, flags: Sequence[Flag]) -> Iterator[list[Flag]]:
        """Neighbouring flags that are one error: of one kind, or the second only carrying on from the first."""
        run: list[Flag] = []
        for flag in flags:
            is_next = run and flag.at == run[-1].at + 1 and flag.at not in self._openings
            if run and not (is_next and (flag.code == run[-1].code or flag.repairs.get(CONTINUED, 0) > 0.3)):
                yield run
                run = []
            run.append(flag)
        if run:
            yield run

    def _without_edit(self, run: list[Flag]) -> Finding:
        surest = max(run, key=lambda flag: flag.confidence)
        start, end = self._tokens.starts[run[0].at], self._tokens.ends[run[-1].at]
        code = _AS_GRAMMAR.get(surest.code, surest.code)
        return Finding(start, end, self._text[start:end], None, code, None, surest.confidence)

    def _spelt(self, at: int) -> str:
        """A token with its spelling put right; empty past the end of the text."""
        if at >= len(self._tokens):
            return ""
        return self._tokens.forms[at] if is_placeholder(self._reading[at]) else self._reading[at]


def _is_pronoun_i(word: str) -> bool:
    return word.partition("'")[0] in ("i", "I")


def _spaced(words: Sequence[str]) -> str:
    return "".join(word if word in _CLOSE_UP else f" {word}" for word in words).lstrip()
