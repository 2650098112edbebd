"""The bundled dictionary: which strings are English words, how common they are, and in which dialect."""

from functools import cache, cached_property

from errmine import lexicons

FOLDER = lexicons.FOLDER / "spelling"
CLITICS = ("'s", "'d", "'ll", "'ve", "'re")
_OWN_CLASS_ZIPF = 5.6


def columns(name: str) -> list[list[str]]:
    """The columns of a tab-separated table in lexicons/spelling. This is far quicker than a list for each row."""
    text = (FOLDER / name).read_text(encoding="utf-8")
    first_row = text[: text.index("\n")]
    width = first_row.count("\t") + 1
    cells = text.replace("\n", "\t").split("\t")
    cells.pop()  # the last line end leaves an empty cell
    return [cells[column::width] for column in range(width)]


class Dictionary:
    """English words and names. Every table is keyed by a word in lower case."""

    def __init__(self) -> None:
        words, self._word_zipfs, classes = columns("words.tsv")
        names, self._name_zipfs = columns("names.tsv")
        self.words = dict(zip(words, classes, strict=True))  # each word's rough part of speech
        self.names = dict(zip(map(str.lower, names), names, strict=True))  # each name with its capitals
        self.american = dict(zip(*columns("british-only.tsv"), strict=True))  # for `colour`, `color`
        self.british = dict(zip(*columns("american-only.tsv"), strict=True))  # for `color`, `colour`
        self._other_variants = dict(map(str.split, lexicons.lines("dialect-pairs.txt")))

    @cached_property
    def zipf(self) -> dict[str, float]:
        """How common each word and name is: 3 is once in a million words, and 6 once in a thousand."""
        zipfs = map(float, self._word_zipfs + self._name_zipfs)
        return dict(zip([*self.words, *self.names], zipfs, strict=True))

    def are_variants(self, word: str, other: str) -> bool:
        """Whether two words are one word's British and American spellings."""
        tables = (self.american, self.british, self._other_variants)
        return any(table.get(word) == other or table.get(other) == word for table in tables)

    def word_class(self, word: str) -> str:
        """A label such as `<plur>`, for sequences too rare to have been counted. Common words are their own class."""
        if self.zipf.get(word, 0) >= _OWN_CLASS_ZIPF or not word[-1].isalnum():
            return f"<{word}>"
        if word in self.words:
            return f"<{self.words[word]}>"
        return "<number>" if word[0].isdigit() else "<name>"


@cache
def dictionary() -> Dictionary:
    """The bundled dictionary, read once."""
    return Dictionary()
