"""Write lexicons/grammar/accuracy.tsv, which reports quote: the tagger's scores on FCE's test writers."""

import errmine
from errmine import lexicons
from errmine.evaluation.tagger import HEADER, TaggerScores
from recipes import corpora


def main() -> None:
    scores = TaggerScores()
    for analysis in errmine.analyze(corpora.documents("fce", "test")):
        assert isinstance(analysis, errmine.Analysis)
        scores.add(analysis)
    cells = [
        ["-" if c is None else f"{c:.2f}" if isinstance(c, float) else str(c) for c in row]
        for row in scores.table().rows
    ]
    lines = [f"# {', '.join(HEADER)}", *map("\t".join, cells)]
    (lexicons.FOLDER / "grammar" / "accuracy.tsv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
