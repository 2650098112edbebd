"""The templates of suggestions, such as `{make:1} a {3}`, in which numbers stand for the matched words."""

import re
from functools import cache
from string import Formatter
from typing import NamedTuple

from errmine.detect.inflections import FORMS, paradigms
from errmine.records import ErrmineError

FORM_NAMES = tuple(form for forms in FORMS.values() for form in forms)
_USAGE = "write {1} for the first word matched, {1:gerund} for a form of it, or {make:1} for a word in its form"


class Slot(NamedTuple):
    """A pair of braces in a template. Numbers are entries of the pattern, counted from 1."""

    word: int | str  # the entry whose words go here, or a word of the rule's own
    form: int | str | None  # the form to put it in: one of FORM_NAMES, or that of an entry's word


@cache
def parse(template: str) -> tuple[str | Slot, ...]:
    r"""A template's literal text and slots, in order. `\1` may be written for `{1}`, and `{{` for a brace."""
    try:
        fields = list(Formatter().parse(re.sub(r"\\([0-9]+)", r"{\1}", template)))
    except ValueError as error:
        raise ErrmineError(f"the suggestion {template!r} has a stray brace: write {{{{ or }}}} for one") from error
    parts: list[str | Slot] = []
    for literal, word, form, _conversion in fields:
        parts.append(literal)
        if word is not None:
            parts.append(_slot(word, form or ""))
    return tuple(parts)


def entries_used(template: str) -> list[int]:
    """The numbers in a template's slots."""
    slots = [part for part in parse(template) if isinstance(part, Slot)]
    return [field for slot in slots for field in slot if isinstance(field, int)]


def _slot(word: str, form: str) -> Slot:
    slot = Slot(_number_or_word(word), _number_or_word(form) if form else None)
    if isinstance(slot.form, str) and slot.form not in FORM_NAMES:
        raise ErrmineError(f"the suggestion names the form {form!r}: the forms are {', '.join(FORM_NAMES)}")
    if isinstance(slot.word, str):
        if slot.form is None:
            raise ErrmineError(f"the suggestion has {{{word}}}: {_USAGE}")
        if not any(slot.word in paradigms(kind) for kind in FORMS):
            raise ErrmineError(f"the suggestion inflects {word!r}, whose forms errmine does not know")
    return slot


def _number_or_word(field: str) -> int | str:
    field = field.strip().lower()
    return int(field) if re.fullmatch("[0-9]{1,9}", field) else field
