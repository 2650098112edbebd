"""Put new words in place of old ones, and keep the line ends and the markup that lie in or between the old."""

import re

from errmine.correction.layout import LINE_END, Layout, Span, Splice

_HYPHENS = "-‐‑"
_HYPHEN_AT_A_LINE_END = re.compile(r"[-‐‑\u00ad][ \t]*(?:\r\n|[\n\r])[ \t]*")


def replace_word(layout: Layout, word: Span, new: str) -> Splice:
    """Replace one word. Markup or a line break inside it stays, after as many letters as it came after before."""
    text, (start, end) = layout.text, word
    insets = [(span.start, span.end) for span in layout.markup_within(start, end)]
    insets += [match.span() for match in _HYPHEN_AT_A_LINE_END.finditer(text, start, end)]
    pieces, position, rest = [], start, new
    for inset_start, inset_end in sorted(insets):
        if inset_start < position:  # it lies within the last one
            continue
        is_hyphen = text[inset_start] in _HYPHENS
        if is_hyphen and "-" in rest:  # the new word has a hyphen of its own, so the line breaks there
            letters, _, rest = rest.partition("-")
        else:
            length = min(inset_start - position, len(rest) - 1)  # one letter is left to follow
            letters, rest = rest[:length], rest[length:]
        pieces += [letters, text[inset_start:inset_end]]
        position = inset_end
    return Splice(start, end, "".join([*pieces, rest]))


def replace_words(layout: Layout, span: Span, old_words: list[Span], new_words: list[str]) -> Splice | None:
    """Replace several words. The gaps between the old ones go between the new. None if markup would be lost."""
    text = layout.text
    for start, end in old_words:
        if layout.markup_within(start, end) and text[start:end] not in new_words:
            return None

    gaps = _gaps(span, old_words)
    gaps_with_a_space = [(start, end) for start, end in gaps if any(map(str.isspace, text[start:end]))]
    reused = gaps_with_a_space[: len(new_words) - 1]
    dropped = [gap for gap in gaps if gap not in reused]
    if any(layout.markup_within(*gap) for gap in dropped):
        return None

    separators = [text[start:end] for start, end in reused]
    separators += [" "] * (len(new_words) - 1 - len(separators))
    new = "".join(word + separator for word, separator in zip(new_words, [*separators, ""], strict=True))
    dropped_line_ends = [text[start:end] for start, end in dropped if LINE_END.search(text, start, end)]
    if dropped_line_ends:
        return _with_line_end_moved(layout, Splice(*span, new), dropped_line_ends[0])
    return Splice(*span, new)


def _gaps(span: Span, words: list[Span]) -> list[Span]:
    """The stretches of a span that come before each of its words, where there are any."""
    previous_ends = [span[0], *(end for _, end in words[:-1])]
    return [(previous, start) for previous, (start, _) in zip(previous_ends, words, strict=True) if previous < start]


def _with_line_end_moved(layout: Layout, splice: Splice, line_end: str) -> Splice:
    """Put a line end that the new words have no gap for in place of the spaces after them, or else before them."""
    start, end, new = splice
    if layout.after_spaces(end) > end:
        return Splice(start, layout.after_spaces(end), new + line_end)
    if layout.before_spaces(start) < start:
        return Splice(layout.before_spaces(start), end, line_end + new)
    return splice
