"""Cut a text into the windows of subwords that the network reads. Training and tagging cut it alike."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from tokenizers import Tokenizer

from errmine import lexicons
from errmine.detect.tokens import SENTENCE_ENDS
from errmine.records import Tokens

WINDOW_TOKENS = 80
MAX_TOKEN_PIECES = 5  # with WINDOW_TOKENS, keeps any window inside the network's 512 positions
_START, _END = 0, 2  # RoBERTa's marks for a window's two ends
_LONGEST_FORM = 40  # characters; the pieces of the rest would be dropped anyway
_CLOSING_MARKS = frozenset("\"')") | SENTENCE_ENDS
_UNSPACED = frozenset(",;:)") | SENTENCE_ENDS


class Window(NamedTuple):
    """Some consecutive tokens of a text, as subwords (pieces) between a start mark and an end mark."""

    tokens: range
    pieces: list[int]
    heads: list[int]  # where each token's first piece stands


class WindowMaker:
    """Call it with a text's tokens, and the form in which to read each."""

    def __init__(self) -> None:
        self._subwords = Tokenizer.from_file(str(lexicons.FOLDER / "grammar" / "subwords.json"))
        self._pieces = lru_cache(200_000)(self._encode)

    def __call__(self, tokens: Tokens, forms: Sequence[str], room: int = WINDOW_TOKENS) -> Iterator[Window]:
        """Pack whole sentences into windows of `room` tokens, so that each is read beside its neighbours."""
        first, pieces, heads = 0, [_START], list[int]()
        for part in _parts(tokens):
            if heads and len(heads) + len(part) > room:
                yield Window(range(first, part.start), [*pieces, _END], heads)
                first, pieces, heads = part.start, [_START], []
            elif heads and forms[part.start - 1] not in _CLOSING_MARKS:
                pieces += self._pieces("\n")  # a heading or a greeting ended
            for form in forms[part.start : part.stop]:
                heads.append(len(pieces))
                pieces += self._pieces(form)
        if heads:
            yield Window(range(first, len(tokens)), [*pieces, _END], heads)

    def _encode(self, form: str) -> list[int]:
        spaced = form if form in _UNSPACED or form == "\n" else f" {form[:_LONGEST_FORM]}"
        return self._subwords.encode(spaced, add_special_tokens=False).ids[:MAX_TOKEN_PIECES]


def _parts(tokens: Tokens) -> Iterator[range]:
    """Sentences, with any that overflows a window cut into even parts."""
    for sentence in tokens.sentences():
        part_count = ceil(len(sentence) / WINDOW_TOKENS)
        size = ceil(len(sentence) / part_count)
        yield from (sentence[offset : offset + size] for offset in range(0, len(sentence), size))
