"""Derive lexicons/rare-pos-bigrams.tsv: the 250 rarest pairs of word classes in Brown, as errmine's tagger tags it.

Two rare tags seldom meet anywhere, which says nothing about a writer. So pairs are ranked by their count divided by the
count that their two tags would give by chance. This follows Chodorow and Leacock, whom Koppel cites.
"""

from collections import Counter
from itertools import pairwise, product

from errmine import analyze, lexicons
from errmine.records import Analysis, Document
from recipes import corpora

SIZE = 250
MAX_PER_MILLION = 25  # tokens; a commoner pair is never called rare
NOT_WORD_CLASSES = {"ADD", "HYPH", "LS", "NFP", "SYM", "XX"}  # addresses, marks, list numbers, symbols and scraps


def count_in_brown() -> tuple[Counter[str], Counter[tuple[str, str]]]:
    """Count each tag, and each pair of neighbouring tags within a sentence."""
    tags, pairs = Counter[str](), Counter[tuple[str, str]]()
    for analysis in analyze(Document(str(number), text) for number, text in enumerate(corpora.brown())):
        assert isinstance(analysis, Analysis)
        tags.update(analysis.tags)
        for sentence in analysis.tokens.sentences():
            pairs.update(pairwise(analysis.tags[sentence.start : sentence.stop]))
    return tags, pairs


def main() -> None:
    """Write the table."""
    tags, pairs = count_in_brown()

    def frequency_against_chance(pair: tuple[str, str]) -> float:
        first, second = pair
        return (pairs[pair] + 1) / (tags[first] * tags[second])  # adding 1 keeps unseen pairs from tying

    word_classes = sorted(tag for tag in tags if tag[0].isalpha() and tag not in NOT_WORD_CLASSES)
    max_count = MAX_PER_MILLION * tags.total() / 1e6
    rare = [pair for pair in product(word_classes, word_classes) if pairs[pair] <= max_count]
    rare.sort(key=frequency_against_chance)
    rows = "".join(f"{first}\t{second}\t{pairs[first, second]}\n" for first, second in rare[:SIZE])
    header = "# first tag, second tag, count in Brown\n"
    (lexicons.FOLDER / "rare-pos-bigrams.tsv").write_text(header + rows, encoding="utf-8")


if __name__ == "__main__":
    main()
