"""Write lexicons/grammar/accuracy.tsv, which reports quote: the tagger's scores on FCE's test writers."""

import errmine
from errmine import lexicons
from errmine.evaluation.tagger import HEADER, TaggerScores
from recipes import corpora


def cell(value: object) -> str:
    """A share to two decimals, a dash for None, and anything else as it is."""
    if value is None:
        return "-"
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def main() -> None:
    scores = TaggerScores()
    for analysis in errmine.analyze(corpora.documents("fce", "test")):
        assert isinstance(analysis, errmine.Analysis)
        scores.add(analysis)
    rows = ("\t".join(map(cell, row)) for row in scores.table().rows)
    lines = [f"# {', '.join(HEADER)}", *rows, ""]
    (lexicons.FOLDER / "grammar" / "accuracy.tsv").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
