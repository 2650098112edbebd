"""Put errors into clean text, of the kinds and at the rates that learners make them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable

from errmine.detect.casing import cased_like
from errmine.detect.grammar.repairs import repaired
from errmine.detect.tokens import tokenize
from recipes.grammar.examples import Labelled


class Corrupter:
    def __init__(self, texts: Iterable[Labelled]) -> None:
        self._uses = Counter[str]()
        self._written_for = defaultdict[str, list[str]](list)
        for text in texts:
            forms = [form.lower() for form in text.tokens.forms]
            self._uses.update(forms)
            for form, following, repair, code in zip(forms, forms[1:], text.repair, text.code, strict=False):
                action, _, argument = (repair or "").partition(" ")
                if action == "insert":
                    self._written_for[argument].append("")
                elif action == "delete":
                    self._written_for[following].append(f"{form} {following}")
                elif repair and code != "spelling.other" and (meant := repaired(form, repair)):
                    self._written_for[meant.lower()].append(form)

    def __call__(self, text: str, chance: random.Random) -> str:
        forms = []
        for form in tokenize(text).forms:
            slips = self._written_for.get(form.lower(), [])
            if chance.random() < min(len(slips) / (self._uses[form.lower()] + 10), 0.25):
                form = cased_like(form, chance.choice(slips))
            forms.append(form)
        return " ".join(forms)
