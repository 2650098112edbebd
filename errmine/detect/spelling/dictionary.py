"""Which strings are English words, how common they are, and in which dialect."""

from functools import cache, cached_property

from errmine import lexicons

FOLDER = lexicons.FOLDER / "spelling"
CLITICS = ("'s", "'d", "'ll", "'ve", "'re")
_OWN_CLASS_ZIPF = 5.6


def columns(name: str) -> list[list[str]]:
    """A large table, read without building a list for each row."""
    text = (FOLDER / name).read_text(encoding="utf-8")
    width, cells = text[: text.index("\n")].count("\t") + 1, text.replace("\n", "\t").split("\t")[:-1]
    return [cells[column::width] for column in range(width)]


class Dictionary:
    """Keys are in lower case. Frequencies are on the Zipf scale: 3 is once in a million words, 6 once in a thousand."""

    def __init__(self) -> None:
        words, self._word_zipfs, classes = columns("words.tsv")
        names, self._name_zipfs = columns("names.tsv")
        self.words = dict(zip(words, classes, strict=True))  # word -> its rough part of speech
        self.names = dict(zip(map(str.lower, names), names, strict=True))  # only ever written with a capital
        self.american = dict(zip(*columns("british-only.tsv"), strict=True))  # colour -> color
        self.british = dict(zip(*columns("american-only.tsv"), strict=True))
        self._unpaired_variants = dict(map(str.split, lexicons.lines("dialect-pairs.txt")))

    @cached_property
    def zipf(self) -> dict[str, float]:
        return dict(zip([*self.words, *self.names], map(float, self._word_zipfs + self._name_zipfs), strict=True))

    def are_variants(self, word: str, other: str) -> bool:
        """Whether two words are one word's British and American spellings."""
        tables = (self.american, self.british, self._unpaired_variants)
        return any(table.get(word) == other or table.get(other) == word for table in tables)

    def word_class(self, word: str) -> str:
        """Stands in for a word in sequences too rare to have been counted. Common words are their own class."""
        if self.zipf.get(word, 0) >= _OWN_CLASS_ZIPF or not word[-1].isalnum():
            return f"<{word}>"
        return f"<{self.words.get(word) or ('number' if word[0].isdigit() else 'name')}>"


@cache
def dictionary() -> Dictionary:
    return Dictionary()
