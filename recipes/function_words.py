"""Derive lexicons/function-words.txt: the closed-class words and adverbs commonest in Brown, and spaCy's stop words."""

from collections import Counter

from spacy.lang.en.stop_words import STOP_WORDS

from errmine import lexicons
from recipes import corpora

SIZE = 512
# Brown's tags for determiners, auxiliaries, conjunctions, prepositions, pronouns, qualifiers, adverbs and wh-words.
FUNCTION_TAGS = (
    "ab",
    "ap",
    "at",
    "be",
    "cc",
    "cs",
    "do",
    "dt",
    "ex",
    "hv",
    "in",
    "md",
    "p",
    "ql",
    "r",
    "to",
    "uh",
    "w",
    "*",
)


def main() -> None:
    uses, as_function_word = Counter[str](), Counter[str]()
    for word, tag in (pair for text in corpora.tagged_brown() for pair in text):
        uses[word.lower()] += 1
        as_function_word[word.lower()] += tag.startswith(FUNCTION_TAGS)
    words = [word for word, count in uses.most_common() if word in STOP_WORDS or as_function_word[word] > 0.6 * count]
    chosen = [word for word in words if word.replace("'", "").isalpha()][:SIZE]
    (lexicons.FOLDER / "function-words.txt").write_text("# Commonest first.\n" + "\n".join(chosen) + "\n")


if __name__ == "__main__":
    main()
