"""Derive edits for the corpora that give whole corrected texts in place of edits."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

# A word with its inner apostrophes and hyphens, or one mark. errmine's own tokenizer is not used, so that a change to
# it moves neither the corpora's edits nor the scores.
TOKEN = re.compile(r"\w+(?:['’-]\w+)*|[^\w\s]")


def rewritten_row(name: str, text: str, corrected: Sequence[str]) -> dict[str, Any]:
    """Build the row of a text that is its own writer. Its edits lead to the first of the corrected versions."""
    edits = list(_edits_between(text, corrected[0]))
    return {"id": name, "author": name, "text": text, "corrected": list(corrected), "edits": edits}


def _edits_between(text: str, corrected: str) -> Iterator[dict[str, Any]]:
    """Yield an untyped edit for each run of tokens that differs. An insertion stands at the start of the next token."""
    written, wanted = list(TOKEN.finditer(text)), list(TOKEN.finditer(corrected))
    matcher = SequenceMatcher(None, [token[0] for token in written], [token[0] for token in wanted], autojunk=False)
    for operation, first, stop, wanted_first, wanted_stop in matcher.get_opcodes():
        if operation == "equal":
            continue
        removed, added = written[first:stop], wanted[wanted_first:wanted_stop]
        start = written[first].start() if first < len(written) else len(text)
        end = removed[-1].end() if removed else start
        correction = corrected[added[0].start() : added[-1].end()] if added else ""
        yield {"start": start, "end": end, "type": None, "correction": correction}
