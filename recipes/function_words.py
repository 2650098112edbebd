"""Derive lexicons/function-words.txt: the closed-class words and adverbs commonest in Brown, and spaCy's stop words."""

from collections import Counter
from itertools import chain

from spacy.lang.en.stop_words import STOP_WORDS

from errmine import lexicons
from recipes import corpora

SIZE = 512
LEAST_FUNCTION_SHARE = 0.6  # of a word's uses
# How Brown's tags begin for determiners, auxiliaries, conjunctions, prepositions, pronouns, qualifiers, adverbs,
# interjections, wh-words and `not`.
FUNCTION_TAGS = tuple("ab ap at be cc cs do dt ex hv in md p ql r to uh w *".split())


def main() -> None:
    uses, function_uses = Counter[str](), Counter[str]()
    for word, tag in chain.from_iterable(corpora.tagged_brown()):
        uses[word.lower()] += 1
        function_uses[word.lower()] += tag.startswith(FUNCTION_TAGS)
    words = []
    for word, count in uses.most_common():
        is_function_word = word in STOP_WORDS or function_uses[word] > LEAST_FUNCTION_SHARE * count
        if is_function_word and word.replace("'", "").isalpha():
            words.append(word)
    lines = ["# Commonest first.", *words[:SIZE], ""]
    (lexicons.FOLDER / "function-words.txt").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
