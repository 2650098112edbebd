"""Derive lexicons/rare-pos-bigrams.tsv: the 250 rarest pairs of word classes in Brown, as errmine's tagger tags it.

Two rare tags seldom meet anywhere, which says nothing about a writer. So, after Chodorow and Leacock, whom Koppel
cites, a pair is as rare as its count is small beside the count that its two tags would give by chance.
"""

from collections import Counter
from itertools import pairwise, product

from errmine import analyze, lexicons
from errmine.records import Analysis, Document
from recipes import corpora

SIZE = 250
MAX_PER_MILLION = 25


def main() -> None:
    tags, pairs = Counter[str](), Counter[tuple[str, str]]()
    for analysis in analyze(Document(str(number), text) for number, text in enumerate(corpora.brown())):
        assert isinstance(analysis, Analysis)
        tags.update(analysis.tags)
        for sentence in analysis.tokens.sentences():
            pairs.update(pairwise(analysis.tags[sentence.start : sentence.stop]))
    word_tags = sorted(tag for tag in tags if tag[0].isalpha() and tag not in ("HYPH", "NFP", "SYM", "XX", "ADD", "LS"))
    rare = [pair for pair in product(word_tags, word_tags) if pairs[pair] <= MAX_PER_MILLION * tags.total() / 1e6]
    rare.sort(key=lambda pair: (pairs[pair] + 1) / (tags[pair[0]] * tags[pair[1]]))
    rows = "".join(f"{first}\t{second}\t{pairs[first, second]}\n" for first, second in rare[:SIZE])
    (lexicons.FOLDER / "rare-pos-bigrams.tsv").write_text("# first tag, second tag, count in Brown\n" + rows)


if __name__ == "__main__":
    main()
