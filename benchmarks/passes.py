"""What further passes of `fix` gain, by ERRANT on W&I: python -m benchmarks.passes [SPLIT]"""

import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher

import errmine
from benchmarks.correction import scores_by_type
from benchmarks.harness import print_table
from errmine import Correction, Edit
from recipes import corpora

_PIECE = re.compile(r"\w+|\W")


def edits_made(correction: Correction) -> Iterator[Edit]:
    """The differences between a text and its correction. ERRANT aligns each sentence again, so rough ones will do."""
    old, new = _PIECE.findall(correction.document.text), _PIECE.findall(correction.corrected)
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            start, end = len("".join(old[:old_start])), len("".join(old[:old_end]))
            yield Edit(start, end, correction="".join(new[new_start:new_end]))


def measured(split: str, passes: int) -> list[object]:
    """One row of the table."""
    results = errmine.corrections(corpora.documents("wi", split), passes=passes)
    corrections = [result for result in results if isinstance(result, Correction)]
    documents = [correction.document for correction in corrections]
    score = scores_by_type(documents, [list(edits_made(correction)) for correction in corrections])["all"]
    return [passes, score.made, score.precision, score.recall, score.f05]


def main(split: str = "test") -> None:
    print_table(["Passes", "Edits", "Precision", "Recall", "F0.5"], (measured(split, passes) for passes in (1, 2)))


if __name__ == "__main__":
    main(*sys.argv[1:])
