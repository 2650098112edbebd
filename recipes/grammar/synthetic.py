"""Put errors into clean text, of the kinds and at the rates that learners make them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from errmine.detect.casing import capitalized, cased_like, sentence_case
from errmine.detect.grammar.steps import carry_out
from errmine.detect.inflections import FORMS, inflect
from errmine.detect.tokens import SENTENCE_ENDS, tokenize
from recipes.grammar.examples import Labelled

Phrase = tuple[str, ...]
LONGEST_PHRASE = 3
HIGHEST_RATE = 0.25
UNSEEN_USES = 8  # added to every phrase's count, so that one slip in one use does not make a rate of 1


class Corrupter:
    """Learns from labelled texts what learners write in place of each phrase, and of each kind of inflected form."""

    def __init__(self, texts: Iterable[Labelled]) -> None:
        self._phrase_uses, self._form_uses = Counter[Phrase](), Counter[Phrase]()
        self._written_for = defaultdict[Phrase, list[Phrase]](list)
        self._forms_written_for = defaultdict[Phrase, list[str]](list)
        for text in texts:
            words = [text.spelt(at).lower() for at in range(len(text.tokens))]
            self._phrase_uses.update(phrase for at in range(len(words)) for phrase in _phrases_at(words, at))
            self._form_uses.update(map(_forms_of, words))
            for at, repair in enumerate(text.repair):
                if repair and 0 < at < len(words) - LONGEST_PHRASE:
                    self._learn(words, at, repair)

    def __call__(self, text: str, chance: random.Random) -> str:
        """The text with errors in it. Some texts get few and some get many, as weak and strong writers' do."""
        weakness = chance.uniform(0.4, 1.8)
        return "\n\n".join(
            self._corrupt(sentence_case(tokenize(paragraph)), weakness, chance) for paragraph in text.split("\n\n")
        )

    def _learn(self, words: list[str], at: int, repair: str) -> None:
        rewrite = carry_out(repair, words[at : at + 10])
        if rewrite is None or repair.startswith("case"):
            return
        written, meant = tuple(words[at : at + rewrite.width]), tuple(rewrite.words)
        before, after = (words[at - 1],), tuple(words[at + rewrite.width : at + rewrite.width + 1])
        if repair.startswith("inflect") and len(meant) == len(written) == 1:
            forms = [form for form in _forms_of(written[0]) if inflect(meant[0], form) == written[0]]
            self._forms_written_for[_forms_of(meant[0])] += forms[:1]
            return
        # Half of the slips are tied to the word before, as `depend of` is, and half to themselves or the next word.
        if at % 2 and before[0].isalpha() and len(meant) < LONGEST_PHRASE:
            self._written_for[before + meant].append(before + written)
        elif meant:
            self._written_for[meant].append(written)
        else:
            self._written_for[after].append(written + after)

    def _corrupt(self, forms: list[str], weakness: float, chance: random.Random) -> str:
        words, written, at = [form.lower() for form in forms], list[str](), 0
        while at < len(words):
            width, slip = self._slip(words, at, weakness, chance) or (1, None)
            if slip is None:
                written.append(forms[at])
            else:
                written += _in_case(slip, forms[at : at + width])
                stop_is_lost = words[at + width - 1] in SENTENCE_ENDS and SENTENCE_ENDS.isdisjoint(slip)
                if stop_is_lost and at + width < len(forms) and forms[at + width] != "I":
                    forms[at + width] = words[at + width]
            at += width
        return " ".join(written)

    def _slip(self, words: list[str], at: int, weakness: float, chance: random.Random) -> tuple[int, Phrase] | None:
        """How many words go wrong here, and what is written for them."""

        def happens(slips: int, uses: int) -> bool:
            return chance.random() < weakness * min(slips / (uses + UNSEEN_USES), HIGHEST_RATE)

        for phrase in _phrases_at(words, at):
            if (slips := self._written_for.get(phrase)) and happens(len(slips), self._phrase_uses[phrase]):
                return len(phrase), chance.choice(slips)
        kind = _forms_of(words[at])
        if (forms := self._forms_written_for.get(kind)) and happens(len(forms), self._form_uses[kind]):
            return 1, (inflect(words[at], chance.choice(forms)) or words[at],)
        return None


def _phrases_at(words: Sequence[str], at: int) -> Iterator[Phrase]:
    return (tuple(words[at : at + width]) for width in range(min(LONGEST_PHRASE, len(words) - at), 0, -1))


@cache
def _forms_of(word: str) -> Phrase:
    """The inflected forms that a word can be: `walks` is a plural or a third person."""
    return tuple(form for forms in FORMS.values() for form in forms if inflect(word, form) == word)


def _in_case(slip: Phrase, right: Sequence[str]) -> list[str]:
    cased = [capitalized(word) if word.partition("'")[0] == "i" else word for word in slip]
    return [cased_like(right[0], cased[0]), *cased[1:]] if cased and right[0] != "I" else cased
