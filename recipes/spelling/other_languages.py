"""The table of other languages' words, from pyspellchecker's lists: python -m recipes.spelling.other_languages

Reading those lists takes seconds, so the speller uses this table of hashes instead.
"""

from math import log10

from spellchecker import SpellChecker
from wordfreq import available_languages

from errmine.detect.spelling import foreign
from errmine.detect.spelling.dictionary import dictionary
from recipes.spelling.tables import save_counts, zipfs

UNSEEN_COUNT = 50  # what pyspellchecker gives a word that its dictionary has and its corpus lacks
MIN_BASQUE_COUNT = 3  # its Basque list is the exception, with true counts down to 1
MIN_ZIPF = 2.7
MIN_ZIPF_OF_OTHER_ALPHABET = 3.7  # such a word is never taken for a misspelling, so it matters less
LEAD_OVER_ENGLISH = 0.7  # every language's text has some English in it


def listed_words(language: str) -> dict[str, float]:
    """How common each of pyspellchecker's words is: by wordfreq where it can say, since many have no true count."""
    frequency = SpellChecker(language).word_frequency
    if language in available_languages():
        measured = zipfs(language)
        return {word: measured.get(word.casefold(), 0) for word in frequency.dictionary}
    counted = {word: count for word, count in frequency.items() if count >= MIN_BASQUE_COUNT and count != UNSEEN_COUNT}
    return {word: 9 + log10(count / frequency.total_words) for word, count in counted.items()}


def main() -> None:
    english = zipfs("en")
    counts: dict[str, float] = {}
    for language in foreign.PYSPELLCHECKER_LANGUAGES:
        for written, zipf in listed_words(language).items():
            if zipf < MIN_ZIPF:
                continue
            word = foreign.unaccented(written)
            is_english = word in dictionary().zipf or zipf < english.get(word, 0) + LEAD_OVER_ENGLISH
            is_wanted = word[0].isascii() or zipf >= MIN_ZIPF_OF_OTHER_ALPHABET
            if word.isalpha() and is_wanted and not is_english:
                key = foreign.table_key(language, word)
                counts[key] = max(counts.get(key, 0), 10**zipf)
    save_counts("other-languages", counts)


if __name__ == "__main__":
    main()
