"""Tell a word that was left in another language, such as `ciudad`, from a misspelling, such as `confortable`.

The evidence is the word alone. Using the writer's language would leak that label to the classifier.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import log

from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.counts import bundled
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.foreign import unaccented, zipf_by_language
from errmine.detect.spelling.rarities import is_rare_name, is_rare_word
from errmine.detect.spelling.words import Words
from errmine.records import Finding

_MIN_LETTERS = 4  # shorter strings are some language's word by chance
_ZIPF_SPREAD = 1.5  # a language is named only if the word is about as common there as anywhere
_MIN_LEAD_OVER_ENGLISH = 0.7  # on the Zipf scale: a word that English writers use as often is a loan
_BEFORE_A_NOUN = frozenset("a an her his my our some the their your".split())


def untranslated_words(
    words: Words, corrections: Mapping[int, Correction], min_lead: float
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The place of each word that is likelier to be foreign than misspelt, and the languages that have it.

    `corrections` holds the ranker's corrections by their place. A word's frequency in another language must exceed
    its correction's merit by `min_lead`, on the Zipf scale.
    """
    for at in words.unknown:
        if at in words.settled and at not in words.quoted:
            continue
        zipf, languages = _as_foreign(words.lower[at])
        if not languages or _may_be_name(words, at, languages):
            continue
        if at not in corrections or zipf - corrections[at].merit >= min_lead:
            yield at, languages


def untranslated_note(text: str, words: Words, at: int, languages: tuple[str, ...]) -> Finding:
    """The note that names a foreign word's languages."""
    start, end = words.starts[at], words.ends[at]
    return Finding(start, end, text[start:end], None, "style.foreign", " or ".join(languages), transfer=languages)


@lru_cache(20_000)
def _as_foreign(word: str) -> tuple[float, tuple[str, ...]]:
    """How common the word is where it is commonest, and the languages to name. There are none if English uses it."""
    plain = unaccented(word)
    zipfs = zipf_by_language(word) if len(word) >= _MIN_LETTERS else {}
    if not zipfs or plain in dictionary().zipf or is_rare_word(plain):
        return 0, ()
    highest, in_english = max(zipfs.values()), bundled("web-words").log_count(plain) / log(10)
    if highest < in_english + _MIN_LEAD_OVER_ENGLISH:
        return 0, ()
    return highest, tuple(sorted(language for language, zipf in zipfs.items() if zipf >= highest - _ZIPF_SPREAD))


def _may_be_name(words: Words, at: int, languages: tuple[str, ...]) -> bool:
    """A word with a capital is taken for a name, unless it looks like a German noun: `my Fahrrad`."""
    if words.forms[at].islower() and at not in words.shouted:
        return False
    if words.forms[at] == words.forms[at].upper() == words.lower[at]:  # a script that has no capitals
        return False
    follows_determiner = words.lower_at(at - 1) in _BEFORE_A_NOUN
    precedes_name = at + 1 < len(words.forms) and words.has_telling_capital(at + 1)
    is_noun = "German" in languages and follows_determiner and not precedes_name and words.forms[at].istitle()
    return not is_noun or is_rare_name(unaccented(words.lower[at]))
