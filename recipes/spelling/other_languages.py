"""Make the table of other languages' words from pyspellchecker's lists, which take seconds to read.

Those lists say which strings are words. wordfreq says how common they are, since many have no true count, and adds the
commonest inflected forms, and the commonest words of the languages that pyspellchecker lacks.
"""

from collections import defaultdict
from math import log10

from spellchecker import SpellChecker
from wordfreq import available_languages

from errmine.detect.spelling import foreign, other_languages
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.other_languages import LANGUAGES, PYSPELLCHECKER_LANGUAGES, ForeignWord
from recipes.spelling.tables import zipfs

UNSEEN_COUNT = 50  # what pyspellchecker gives a word that its dictionary has and its corpus lacks
MIN_COUNT = 3
MIN_LISTED_ZIPF, MIN_UNLISTED_ZIPF = 2.7, 4.0
OTHER_ALPHABETS = ("ar", "fa", "ru")
MIN_ZIPF_OF_OTHER_ALPHABET = 3.7  # such a word is never taken for a misspelling, so it matters less
ZIPF_SPREAD = 1.0  # a language is named only if the word is about as common there as anywhere


def words_of(language: str) -> dict[str, float]:
    """A language's words that are worth keeping, each with how common it is."""
    listed = SpellChecker(language if language in PYSPELLCHECKER_LANGUAGES else None).word_frequency
    if language in available_languages():
        measured = zipfs(language)
    else:
        counted = {word: count for word, count in listed.items() if count >= MIN_COUNT and count != UNSEEN_COUNT}
        measured = {word: 9 + log10(count / listed.total_words) for word, count in counted.items()}
    kept = {word: zipf for word, zipf in measured.items() if zipf >= MIN_UNLISTED_ZIPF}
    kept |= {word: zipf for word in listed if (zipf := measured.get(word.casefold(), 0)) >= MIN_LISTED_ZIPF}
    if language in OTHER_ALPHABETS:
        return {word: zipf for word, zipf in kept.items() if zipf >= MIN_ZIPF_OF_OTHER_ALPHABET and not word.isascii()}
    return kept


def entry(word: str, zipf_by_language: dict[str, float]) -> ForeignWord:
    """A word's row. A language that only `foreign.tsv` gives for it counts at that table's least frequency."""
    found = dict.fromkeys(foreign.languages_of(word), foreign.MIN_COMMON_ZIPF) | zipf_by_language
    highest = max(found.values())
    return ForeignWord(highest, tuple(sorted(name for name, zipf in found.items() if zipf >= highest - ZIPF_SPREAD)))


def main() -> None:
    english = zipfs("en")
    found = defaultdict[str, dict[str, float]](dict)
    for language, name in LANGUAGES.items():
        for written, zipf in words_of(language).items():
            word = foreign.unaccented(written)
            is_english = word in dictionary().zipf or zipf < english.get(word, 0) + foreign.LEAD_OVER_ENGLISH
            if word.isalpha() and not is_english:
                found[word][name] = max(found[word].get(name, 0), zipf)
    other_languages.save({word: entry(word, zipf_by_language) for word, zipf_by_language in found.items()})


if __name__ == "__main__":
    main()
