"""Turn tokens into the words to be checked. Compounds are cut into their parts, and possessives lose their ending."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import compress, count
from typing import NamedTuple

from errmine.detect.casing import shouted
from errmine.detect.spelling.dictionary import CLITICS, dictionary
from errmine.detect.spelling.foreign import unaccented
from errmine.detect.spelling.memo import memoized
from errmine.detect.spelling.morphology import affixes
from errmine.detect.tokens import normalize
from errmine.records import Tokens

MAX_LETTERS = 30  # longer strings are not attempts at a word, and are left alone
MAX_ACRONYM_LETTERS = 5
# A compound's parts in the source. The second pattern reads on over a typesetter's hyphen at the end of a line.
_PART_PATTERNS = (re.compile(r"[^\-‐‑\s][^\-‐‑]*"), re.compile(r"[^\-‐‑\s](?:[^\-‐‑]|[\-‐‑](?=\s))*"))
_CLITIC = re.compile(r"(?:['’‘´`ʼ]|&#?\w+;)\w{1,2}$")
_ENGLISH = re.compile(r"[a-z]+(?:'[a-z]+)?")
_MIXED_SCRIPT = re.compile(r"(?=.*[a-z].*[a-z])(?=.*[а-я])[a-zа-я]+")  # a slip of the keyboard layout
_lower_case = memoized(str.lower)  # a string that is reused keeps its hash, which speeds every later look-up


@dataclass
class Words:
    """A text's words and punctuation marks. The first four fields are columns, and the others hold places in them."""

    forms: list[str] = field(default_factory=list)  # a sentence in capitals is in lower case here
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    lower: list[str] = field(default_factory=list)
    unknown: list[int] = field(default_factory=list)  # the strings of letters that are no dictionary word
    openings: set[int] = field(default_factory=set)  # the first word of each sentence
    shouted: set[int] = field(default_factory=set)  # the words of sentences in capitals
    hyphenated: set[int] = field(default_factory=set)  # the parts of compounds
    before_clitic: set[int] = field(default_factory=set)  # words whose 's or 'll is left out of the columns
    quoted: set[int] = field(default_factory=set)  # the exempt words that belong to a run in another language
    exempt: set[int] = field(default_factory=set)  # right, though not English words
    settled: set[int] = field(default_factory=set)  # not to be checked, or reported already

    def lower_at(self, at: int) -> str:
        """The word at a place, in lower case. Outside the text, it is a full stop."""
        return self.lower[at] if 0 <= at < len(self.lower) else "."

    def has_telling_capital(self, at: int) -> bool:
        """Whether a word has a capital that is not explained by the start of a sentence, and so may be a name."""
        return self.forms[at] != self.lower[at] and at not in self.openings


class _Part(NamedTuple):
    form: str
    start: int
    end: int
    is_settled: bool


def places_where(test: Callable[[str], object], items: Iterable[str]) -> list[int]:
    """The places of the items that pass a test. With a cached or built-in test, this runs no Python for each item."""
    return list(compress(count(), map(test, items)))


def words_of(text: str, tokens: Tokens) -> Words:
    """The words of a tokenized text."""
    words = Words()
    first_words = _add_tokens(words, text, tokens)
    words.openings = {first_words[token] for token in tokens.sentence_starts}
    words.settled.update(first_words[token] for token in tokens.stand_ins)
    words.shouted = {at for token in shouted(tokens) for at in range(first_words[token], first_words[token + 1])}
    words.lower = list(map(_lower_case, words.forms))
    words.unknown = places_where(_is_unknown, words.forms)
    for at in words.shouted:
        words.forms[at] = words.lower[at]
    return words


def _add_tokens(words: Words, text: str, tokens: Tokens) -> list[int]:
    """Fill the columns. Returns the place of each token's first word, and then the number of words.

    Most tokens are words as they stand, so they are copied in stretches, between those that may have parts.
    """
    stand_ins = set(tokens.stand_ins)
    first_words: list[int] = []
    copied = 0
    for token in [*places_where(_may_have_parts, tokens.forms), len(tokens)]:
        first_words += range(len(words.forms), len(words.forms) + token - copied + 1)
        words.forms += tokens.forms[copied:token]
        words.starts += tokens.starts[copied:token]
        words.ends += tokens.ends[copied:token]
        if token < len(tokens):
            whole = _Part(tokens.forms[token], tokens.starts[token], tokens.ends[token], token in stand_ins)
            _add_parts(words, [whole] if whole.is_settled else _parts(text, whole))
            if words.ends[-1] < whole.end:
                words.before_clitic.add(len(words.forms) - 1)
        copied = token + 1
    return first_words


@memoized
def is_checkable(form: str) -> bool:
    """Whether the ranker should judge a word. It skips numbers, symbols, acronyms, names and other alphabets."""
    lower = form.lower()
    if len(form) > MAX_LETTERS or not (_ENGLISH.fullmatch(lower) or _MIXED_SCRIPT.fullmatch(lower)):
        return False
    if lower in dictionary().words:
        return (len(form) > 1 and not form.isupper()) or lower == "a"
    if form != lower and lower in dictionary().names:
        return False
    has_inner_capitals = form[1:] != lower[1:]
    is_shouted = form.isupper() and len(form) > MAX_ACRONYM_LETTERS
    return len(form) > 1 and (is_shouted or not has_inner_capitals)


@memoized
def _is_unknown(form: str) -> bool:
    word = form.lower()
    return word not in dictionary().words and word.isalpha()


@memoized
def _may_have_parts(form: str) -> bool:
    return len(form) > 1 and not form.isalpha()


def _add_parts(words: Words, parts: list[_Part]) -> None:
    for form, start, end, is_settled in parts:
        if is_settled:
            words.settled.add(len(words.forms))
        if len(parts) > 1:
            words.hyphenated.add(len(words.forms))
        words.forms.append(form)
        words.starts.append(start)
        words.ends.append(end)


def _parts(text: str, token: _Part) -> list[_Part]:
    """The words within a token that has a hyphen or an apostrophe. A dictionary word stays whole."""
    form, start, end, _ = token
    lower = form.lower()
    if lower in dictionary().words or not form.replace("-", "").replace("'", "").isalpha():
        return [token]
    if "-" in form and unaccented(lower.replace("-", "")) in dictionary().zipf:
        return [token._replace(is_settled=True)]  # one word, written with a hyphen: `co-operate`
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
    """The parts of compounds that need not be words, such as `anti`."""
    return frozenset(affixes().prefixes + affixes().suffixes)
