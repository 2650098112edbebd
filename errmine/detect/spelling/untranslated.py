"""Tell a word that was left in another language, such as `ciudad`, from a misspelling, such as `confortable`.

The evidence is the word alone. Using the writer's language would leak that label to the classifier.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import log

from rapidfuzz.distance import Prefix

from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.counts import bundled
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.foreign import LEAD_OVER_ENGLISH, unaccented
from errmine.detect.spelling.other_languages import ForeignWord, look_up
from errmine.detect.spelling.rarities import is_rare_name, is_rare_word
from errmine.detect.spelling.search import sound
from errmine.detect.spelling.words import Words
from errmine.records import Finding

# These are policies. Only `min_lead` can be tuned, since the corpora do not mark foreign words.
_MIN_LETTERS = 4  # shorter strings are some language's word by chance
_LEAD_OVER_RARE_WORD = 1.7  # large English dictionaries list `voiture`, but French uses it far more
_LEAST_ENGLISH_ZIPF = 1.5  # what an English word may have that the counts have missed
_COGNATE_SOUNDS = 6  # opening sounds that a foreign word seldom shares with an English one by chance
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
        word, rival = words.lower[at], corrections.get(at)
        found = _as_foreign(word)
        if not found or _may_be_name(words, at, found.languages):
            continue
        if not rival or (found.zipf - rival.merit >= min_lead and not _is_cognate(word, rival.meant.lower())):
            yield at, found.languages


def untranslated_note(text: str, words: Words, at: int, languages: tuple[str, ...]) -> Finding:
    """The note that names a foreign word's languages."""
    start, end = words.starts[at], words.ends[at]
    return Finding(start, end, text[start:end], None, "style.foreign", " or ".join(languages), transfer=languages)


@lru_cache(20_000)
def _as_foreign(word: str) -> ForeignWord | None:
    """The word's entry in other languages, unless English has it too, or uses it nearly as often."""
    plain = unaccented(word)
    found = look_up(plain) if len(word) >= _MIN_LETTERS else None
    if not found or plain in dictionary().zipf:
        return None
    zipf_in_english = bundled("web-words").log_count(plain) / log(10)
    lead_needed = _LEAD_OVER_RARE_WORD if is_rare_word(plain) else LEAD_OVER_ENGLISH
    return found if found.zipf >= max(zipf_in_english, _LEAST_ENGLISH_ZIPF) + lead_needed else None


def _is_cognate(word: str, english: str) -> bool:
    """Whether the English word is probably the foreign one's counterpart, and so worth suggesting: `balkon`."""
    return Prefix.similarity(sound(word), sound(english)) >= _COGNATE_SOUNDS


def _may_be_name(words: Words, at: int, languages: tuple[str, ...]) -> bool:
    """A word with a capital is taken for a name, unless it looks like a German noun: `my Fahrrad`."""
    if words.forms[at] == words.lower[at] and at not in words.shouted:
        return False
    follows_determiner = words.lower_at(at - 1) in _BEFORE_A_NOUN
    precedes_name = at + 1 < len(words.forms) and words.has_telling_capital(at + 1)
    is_noun = "German" in languages and follows_determiner and not precedes_name and words.forms[at].istitle()
    return not is_noun or is_rare_name(unaccented(words.lower[at]))
