"""Choose a repair for each token that the network flags, where one is likely enough."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from errmine.detect.casing import capitalized, has_inner_capital, is_pronoun_i, shouted
from errmine.detect.edits.wording import Proposal, finding_with_repair, finding_without_repair
from errmine.detect.grammar.steps import CONTINUED, Rewrite, carry_out
from errmine.detect.grammar.tagger import Flag
from errmine.detect.names import is_placeholder
from errmine.detect.rules.sounds import indefinite_article
from errmine.detect.spelling.dictionary import dictionary
from errmine.records import Analysis, Finding

_LONGEST_EDIT = 10  # tokens
_INDEFINITE_ARTICLES = ("a", "an")
_MOST_OF_THE_CHANCE = 0.5
_LIKELY_TO_CONTINUE = 0.3  # the share of CONTINUED above which a flag belongs to the error before it


class NetworkFindings(NamedTuple):
    """The findings that are made from the network's flags."""

    repaired: list[Finding]  # those with a suggestion, the likeliest first
    unrepaired: list[Finding]


def network_findings(
    analysis: Analysis, flags: Sequence[Flag], excused: set[int], least_chance: float
) -> NetworkFindings:
    """Turn a text's flags into findings.

    No finding touches an `excused` token. A repair is suggested if its chance of being right is `least_chance` or more.
    """
    if not flags:
        return NetworkFindings([], [])
    forms = analysis.tokens.forms
    proposer = _Proposer(analysis, excused)
    proposals, without_repair = list[Proposal](), list[Flag]()
    for flag in _with_comma_splices_moved(forms, flags):
        if flag.at in excused or not _is_readable(forms[flag.at]) or proposer.only_swaps_a_and_an(flag):
            continue
        proposal = proposer.likeliest(flag)
        if proposal and proposal.chance >= least_chance:
            proposals.append(proposal)
        else:
            without_repair.append(flag)

    proposals.sort(key=lambda proposal: -proposal.chance)
    repaired_tokens = {at for proposal in proposals for at in proposal.span}
    left_over = [flag for flag in without_repair if flag.at not in repaired_tokens]
    return NetworkFindings(
        [finding_with_repair(analysis, proposal) for proposal in proposals],
        [finding_without_repair(analysis, run) for run in _runs(left_over, proposer.openings)],
    )


def _with_comma_splices_moved(forms: list[str], flags: Iterable[Flag]) -> Iterator[Flag]:
    """Move the flag of a comma splice from the word after the comma to the comma, which should be a full stop.

    The network may flag only that word, as the second half of a punctuation edit whose first half it did not flag.
    """
    last_flagged = -1
    for flag in flags:
        before = flag.at - 1
        share = flag.repairs.get(CONTINUED, 0)
        wants_capital = share > _MOST_OF_THE_CHANCE and flag.code == "grammar.punctuation"
        if wants_capital and before > last_flagged and forms[before] == ",":
            yield Flag(before, flag.confidence, flag.code, {"replace .": share})
        else:
            yield flag
        last_flagged = flag.at


def _is_readable(form: str) -> bool:
    """False for emoji and words in other alphabets, on which the network was not trained."""
    return form.isascii() or any(map(str.isascii, form))


def _runs(flags: Sequence[Flag], openings: set[int]) -> Iterator[list[Flag]]:
    """Group neighbouring flags that are one error: they have one code, or the second only continues the first."""
    run: list[Flag] = []
    for flag in flags:
        if run:
            is_next = flag.at == run[-1].at + 1 and flag.at not in openings
            is_same_error = flag.code == run[-1].code or flag.repairs.get(CONTINUED, 0) > _LIKELY_TO_CONTINUE
            if not (is_next and is_same_error):
                yield run
                run = []
        run.append(flag)
    if run:
        yield run


class _Proposer:
    """Works out what the network's repairs would do to one text."""

    def __init__(self, analysis: Analysis, excused: set[int]) -> None:
        self._forms, self._reading, self._excused = analysis.tokens.forms, analysis.reading, excused
        self._in_capitals = shouted(analysis.tokens)
        self.openings = set(analysis.tokens.sentence_starts)

    def only_swaps_a_and_an(self, flag: Flag) -> bool:
        """Whether the flag's main repair is to write `a` for `an` or the reverse. A rule judges that, by sound."""
        if self._forms[flag.at].lower() not in _INDEFINITE_ARTICLES:
            return False
        return any(flag.repairs.get(f"replace {article}", 0) > _MOST_OF_THE_CHANCE for article in _INDEFINITE_ARTICLES)

    def likeliest(self, flag: Flag) -> Proposal | None:
        """The flag's likeliest outcome, if any is usable. Repairs that come to the same words count together."""
        ahead = self._forms[flag.at : flag.at + _LONGEST_EDIT]
        shares: dict[tuple[int, tuple[str, ...]], float] = defaultdict(float)
        for repair, share in flag.repairs.items():
            rewrite = carry_out(repair, ahead)
            if not rewrite:
                continue
            words = rewrite.words if repair.startswith("case") else self._fitted(flag.at, rewrite)
            if self._is_usable(repair, range(flag.at, flag.at + rewrite.width), words):
                shares[rewrite.width, tuple(words)] += share
        if not shares:
            return None
        width, best_words = max(shares, key=shares.__getitem__)
        chance = flag.confidence * shares[width, best_words]
        return Proposal(flag, range(flag.at, flag.at + width), list(best_words), chance)

    def _fitted(self, at: int, rewrite: Rewrite) -> list[str]:
        """A repair's words as they must be written here. Repairs know nothing of letter case or the next sound."""
        words = list(rewrite.words)
        for place, word in enumerate(rewrite.words):
            if word in _INDEFINITE_ARTICLES:
                is_last = place + 1 == len(words)
                following = self._spelt_right(at + rewrite.width) if is_last else words[place + 1]
                if following[:1].isalnum():
                    words[place] = indefinite_article(following)
        return self._cased(at, rewrite.width, words) if words else words

    def _cased(self, at: int, width: int, words: list[str]) -> list[str]:
        """The words, with the capitals that they need in place of the `width` tokens from `at` on."""
        if at in self._in_capitals:
            return [word.upper() for word in words]
        first = self._forms[at]
        opens_sentence = at in self.openings
        if opens_sentence and not (is_placeholder(self._reading[at]) or has_inner_capital(first)):
            words = [word.lower() if word == first else word for word in words]  # it may have moved from the front
        words = [capitalized(word) if is_pronoun_i(word) else word for word in words]
        if first[0].isupper() and (opens_sentence or (width == 1 and not is_pronoun_i(first))):
            words[0] = capitalized(words[0])
        return words

    def _is_usable(self, repair: str, span: range, words: list[str]) -> bool:
        """Whether it is safe to suggest these words in place of the span."""
        written = self._forms[span.start : span.stop]
        if words == written or not self._excused.isdisjoint(span):
            return False
        reaches_next_sentence = len(span) > 1 and not self.openings.isdisjoint(span[1:])
        if reaches_next_sentence and written[0][0].isalnum():  # only a change to the stop itself may do that
            return False
        touches_name = any(map(is_placeholder, self._reading[span.start : span.stop]))
        if touches_name and not repair.startswith("swap"):
            return False
        before_and_after = {" ".join(written).lower(), " ".join(words).lower()}
        if before_and_after == {"a", "an"}:  # a rule judges that, by sound
            return False
        makes_a_new_word = repair == "join" or repair.startswith("suffix")
        return not makes_a_new_word or words[0].lower().removesuffix("'s") in dictionary().words

    def _spelt_right(self, at: int) -> str:
        """A token with its spelling put right. Empty past the end of the text."""
        if at >= len(self._forms):
            return ""
        return self._forms[at] if is_placeholder(self._reading[at]) else self._reading[at]
