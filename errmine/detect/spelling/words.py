"""Tokens -> the words to be spelt: compounds in their parts, possessives without their ending."""

import re
from dataclasses import dataclass, field

from errmine.detect.casing import shouted
from errmine.detect.spelling.dictionary import CLITICS, Dictionary
from errmine.detect.spelling.foreign import unaccented
from errmine.detect.spelling.morphology import affixes
from errmine.detect.tokens import normalize
from errmine.records import Tokens

MAX_LETTERS = 30  # longer strings are not attempts at a word, and are left alone
_PART = re.compile(r"[^\-‐‑\s][^\-‐‑]*")
_CLITIC = re.compile(r"['’‘´`ʼ]\w{1,2}$")
_ENGLISH = re.compile(r"[a-z]+(?:'[a-z]+)?")
_MIXED_SCRIPT = re.compile(r"(?=.*[a-z].*[a-z])(?=.*[а-я])[a-zа-я]+")  # a slip of the keyboard layout


@dataclass
class Words:
    """Every word and mark in columns, since each is context for its neighbours."""

    forms: list[str] = field(default_factory=list)  # a sentence in capitals is in lower case here
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    lower: list[str] = field(default_factory=list)
    openings: set[int] = field(default_factory=set)
    shouted: set[int] = field(default_factory=set)
    settled: set[int] = field(default_factory=set)  # not to be checked


def words_of(text: str, tokens: Tokens, dictionary: Dictionary) -> Words:
    words, in_capitals, openings = Words(), shouted(tokens), set(tokens.sentence_starts)
    for index, (form, start, end) in enumerate(zip(tokens.forms, tokens.starts, tokens.ends, strict=True)):
        if index in openings:
            words.openings.add(len(words.forms))
        whole = len(form) == 1 or form.isalpha()
        for part, part_start, part_end, settled in (
            [(form, start, end, False)] if whole else _parts(text, form, start, end, dictionary)
        ):
            if settled:
                words.settled.add(len(words.forms))
            if index in in_capitals:
                words.shouted.add(len(words.forms))
                part = part.lower()
            words.forms.append(part)
            words.starts.append(part_start)
            words.ends.append(part_end)
    words.lower = [form.lower() for form in words.forms]
    return words


def is_checkable(form: str, dictionary: Dictionary) -> bool:
    """False for numbers, addresses, symbols, acronyms, brand-style capitals, names and other alphabets."""
    lower = form.lower()
    if len(form) > MAX_LETTERS or not (_ENGLISH.fullmatch(lower) or _MIXED_SCRIPT.fullmatch(lower)):
        return False
    if lower in dictionary.words:
        return len(form) > 1 or lower == "a"
    if form != lower and lower in dictionary.names:
        return False
    return len(form) > 1 and (form[1:] == lower[1:] or (form.isupper() and len(form) > 5))


def _parts(text: str, form: str, start: int, end: int, dictionary: Dictionary) -> list[tuple[str, int, int, bool]]:
    lower = form.lower()
    if lower in dictionary.words or not form.replace("-", "").replace("'", "").isalpha():
        return [(form, start, end, False)]
    if "-" in form and unaccented(lower.replace("-", "")) in dictionary.zipf:
        return [(form, start, end, True)]
    if lower.endswith(CLITICS) and (clitic := _CLITIC.search(text[start:end])):
        end = start + clitic.start()
    matches = list(_PART.finditer(text, start, end))
    bound = {*affixes()[0], *affixes()[1]} if len(matches) > 1 else set()
    return [(part := normalize(match[0]), *match.span(), part.lower() in bound) for match in matches]
