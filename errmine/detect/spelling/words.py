"""Tokens -> the words to be spelt: compounds in their parts, possessives without their ending."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from errmine.detect.casing import shouted
from errmine.detect.spelling.dictionary import CLITICS, dictionary
from errmine.detect.spelling.foreign import unaccented
from errmine.detect.spelling.morphology import affixes
from errmine.detect.tokens import normalize
from errmine.records import Tokens

MAX_LETTERS = 30  # longer strings are not attempts at a word, and are left alone
_MAX_ACRONYM_LETTERS = 5
# A compound's parts in the source. The second pattern reads on over a typesetter's hyphen at the end of a line.
_PART_PATTERNS = (re.compile(r"[^\-‐‑\s][^\-‐‑]*"), re.compile(r"[^\-‐‑\s](?:[^\-‐‑]|[\-‐‑](?=\s))*"))
_CLITIC = re.compile(r"(?:['’‘´`ʼ]|&#?\w+;)\w{1,2}$")
_ENGLISH = re.compile(r"[a-z]+(?:'[a-z]+)?")
_MIXED_SCRIPT = re.compile(r"(?=.*[a-z].*[a-z])(?=.*[а-я])[a-zа-я]+")  # a slip of the keyboard layout


@dataclass
class Words:
    """Every word and mark in columns, since each is context for its neighbours. The rest hold places in them."""

    forms: list[str] = field(default_factory=list)  # a sentence in capitals is in lower case here
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    lower: list[str] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)  # the strings of letters that are no dictionary word
    openings: set[int] = field(default_factory=set)
    shouted: set[int] = field(default_factory=set)
    hyphenated: set[int] = field(default_factory=set)  # the parts of compounds
    before_clitic: set[int] = field(default_factory=set)  # words whose 's or 'll is left out of the columns
    exempt: set[int] = field(default_factory=set)  # right, though not English words
    settled: set[int] = field(default_factory=set)  # not to be checked


class _Part(NamedTuple):
    form: str
    start: int
    end: int
    is_settled: bool


def words_of(text: str, tokens: Tokens) -> Words:
    """Most tokens are words as they stand, so they are copied in stretches, between those that have parts."""
    words, stand_ins = Words(), set(tokens.stand_ins)
    places: list[int] = []  # of each token's first word
    copied = 0
    complex_tokens = [index for index, form in enumerate(tokens.forms) if len(form) > 1 and not form.isalpha()]
    for index in [*complex_tokens, len(tokens)]:
        places += range(len(words.forms), len(words.forms) + index - copied + 1)
        words.forms += tokens.forms[copied:index]
        words.starts += tokens.starts[copied:index]
        words.ends += tokens.ends[copied:index]
        if index < len(tokens):
            whole = _Part(tokens.forms[index], tokens.starts[index], tokens.ends[index], index in stand_ins)
            _add(words, [whole] if whole.is_settled else _parts(text, whole))
            if words.ends[-1] < whole.end:
                words.before_clitic.add(len(words.forms) - 1)
        copied = index + 1
    words.openings = {places[index] for index in tokens.sentence_starts}
    words.settled.update(places[index] for index in stand_ins)
    words.shouted = {at for index in shouted(tokens) for at in range(places[index], places[index + 1])}
    words.lower = list(map(str.lower, words.forms))
    known = dictionary().words
    words.unknown = [at for at, word in enumerate(words.lower) if word not in known and word.isalpha()]
    for at in words.shouted:
        words.forms[at] = words.lower[at]
    return words


@lru_cache(100_000)
def is_checkable(form: str) -> bool:
    """False for numbers, addresses, symbols, acronyms, brand-style capitals, names and other alphabets."""
    lower = form.lower()
    if len(form) > MAX_LETTERS or not (_ENGLISH.fullmatch(lower) or _MIXED_SCRIPT.fullmatch(lower)):
        return False
    if lower in dictionary().words:
        return (len(form) > 1 and not form.isupper()) or lower == "a"
    if form != lower and lower in dictionary().names:
        return False
    return len(form) > 1 and (form[1:] == lower[1:] or (form.isupper() and len(form) > _MAX_ACRONYM_LETTERS))


def _add(words: Words, parts: list[_Part]) -> None:
    for form, start, end, is_settled in parts:
        if is_settled:
            words.settled.add(len(words.forms))
        if len(parts) > 1:
            words.hyphenated.add(len(words.forms))
        words.forms.append(form)
        words.starts.append(start)
        words.ends.append(end)


def _parts(text: str, token: _Part) -> list[_Part]:
    form, start, end, _ = token
    lower = form.lower()
    if lower in dictionary().words or not form.replace("-", "").replace("'", "").isalpha():
        return [token]
    if "-" in form and unaccented(lower.replace("-", "")) in dictionary().zipf:
        return [token._replace(is_settled=True)]
    if lower.endswith(CLITICS) and (clitic := _CLITIC.search(text, start, end)):
        form, end = form.rpartition("'")[0], clitic.start()
    forms = form.split("-")
    if len(forms) == 1:
        return [_Part(form, start, end, False)]
    for pattern in _PART_PATTERNS:
        matches = list(pattern.finditer(text, start, end))
        if [normalize(match[0]) for match in matches] == forms:
            pairs = zip(forms, matches, strict=True)
            return [_Part(part, *match.span(), part.lower() in _bound_forms()) for part, match in pairs]
    return [token._replace(is_settled=True)]  # markup within the compound hides where its parts lie


@cache
def _bound_forms() -> frozenset[str]:
    prefixes, suffixes = affixes()
    return frozenset(prefixes + suffixes)
