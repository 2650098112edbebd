"""Sweep each of the search's weights on the dev writers' misspellings: python -m recipes.spelling.search_weights

For each value, this prints how often the intended word is among the results, and how many results there are.
It writes nothing, since the weights decide what the ranker is trained on.
"""

from statistics import mean

from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.search import Search, Weights, sound
from errmine.detect.spelling.words import is_checkable
from recipes import corpora
from recipes.spelling import texts
from recipes.spelling.counting import misspellings

FACTORS = (0.5, 0.8, 1.25, 2)


def dev_misspellings() -> list[tuple[str, str]]:
    """The distinct non-words that the dev writers put for one word."""
    documents = [row for name in texts.LEARNERS + texts.PARTLY_MARKED for row in corpora.documents(name, "dev")]
    pairs = {pair for document in documents for pair in misspellings(document)}
    known = dictionary().zipf
    non_words = [(written, meant) for written, meant in pairs if written not in known and is_checkable(written)]
    return sorted((written, meant) for written, meant in non_words if meant in known)


def report(label: str, weights: Weights, pairs: list[tuple[str, str]]) -> None:
    """Print one line of the table."""
    search = Search(dictionary(), weights)
    results = [search.nearest(written, sound(written)) for written, _ in pairs]
    found = mean(meant in nearest for (_, meant), nearest in zip(pairs, results, strict=True))
    print(f"{label:24} found {found:.3f}  results {mean(map(len, results)):.1f}")


def main() -> None:
    pairs, bundled = dev_misspellings(), Weights()
    report(f"bundled ({len(pairs)} words)", bundled, pairs)
    for name, value in bundled._asdict().items():
        for factor in FACTORS:
            report(f"{name} = {value * factor:.3g}", bundled._replace(**{name: value * factor}), pairs)


if __name__ == "__main__":
    main()
