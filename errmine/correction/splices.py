"""Turn findings into exact changes to their text: with the right spaces, in its quote style, and around its markup."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from errmine.correction.layout import LINE_END, SPACES, Layout, Span, Splice
from errmine.correction.rewording import replace_word, replace_words
from errmine.detect.tokens import normalize, touched
from errmine.records import Analysis, Finding

_APOSTROPHE_IN_A_WORD = re.compile(r"(?<=\w)(?:['’]|&rsquo;|&apos;|&#(?:39|8217);)(?=\w)")
_MARKUP_CHARACTERS = frozenset("&<>%$#_*\\{}`")
_CLOSING_MARKS = frozenset(",.;:!?)]}”")  # these follow a word without a space


class Splicer:
    """Works out the splices for one analysed text."""

    def __init__(self, analysis: Analysis) -> None:
        self._text, self._tokens = analysis.document.text, analysis.tokens
        self._layout = Layout(analysis.document)
        self._apostrophe = _usual_apostrophe(self._text)

    def splices(self, findings: Iterable[Finding]) -> tuple[list[Splice], int]:
        """The changes that carry out the findings, and how many findings they cover.

        A finding is left out if it has no suggestion, or if applying it would harm the markup.
        """
        splices, covered = [], 0
        for run in self._runs_of_deletions(findings):
            joined = run[0] if len(run) == 1 else replace(run[0], end=run[-1].end)
            if splice := self._splice(joined):
                splices.append(splice)
                covered += len(run)
        return _without_overlaps(splices), covered

    def _runs_of_deletions(self, findings: Iterable[Finding]) -> list[list[Finding]]:
        """Each finding alone, but neighbouring deletions together: otherwise each would leave a space for the other."""
        runs: list[list[Finding]] = []
        for finding in findings:
            previous = runs[-1][-1] if runs else None
            both_delete = previous and previous.suggestion == finding.suggestion == ""
            if previous and both_delete and not self._text[previous.end : finding.start].strip(SPACES):
                runs[-1].append(finding)
            else:
                runs.append([finding])
        return runs

    def _splice(self, finding: Finding) -> Splice | None:
        new = finding.suggestion
        if new is None or self._would_add_markup(finding.original, new):
            return None
        if not finding.original:
            return self._insertion(finding.start, new.replace("'", self._apostrophe)) if new else None
        if not new:
            return self._deletion(finding.start, finding.end)
        return self._replacement(finding, new)

    def _would_add_markup(self, old: str, new: str) -> bool:
        """Whether the new words bring in a character that the text's format would obey, such as `%` in LaTeX."""
        return self._layout.has_markup and not _MARKUP_CHARACTERS.isdisjoint(set(new) - set(old))

    def _insertion(self, place: int, new: str) -> Splice:
        """Insert a word before any tag that opens on the next word, or a mark after any tag that closes the last."""
        is_word = new[0].isalnum()
        place = self._layout.before_tags(place) if is_word else self._layout.after_tags(place)
        before, after = self._layout.neighbours(place, place)
        if is_word:
            needs_space_before = before.isalnum() or before in _CLOSING_MARKS
            needs_space_after = after and not after.isspace() and after not in _CLOSING_MARKS
        else:
            needs_space_before = False
            needs_space_after = after.isalnum() and new[0] in _CLOSING_MARKS
        return Splice(place, place, f"{' ' if needs_space_before else ''}{new}{' ' if needs_space_after else ''}")

    def _deletion(self, start: int, end: int) -> Splice | None:
        """Delete the words and the spaces on one side of them, but leave line ends where they are."""
        text, layout = self._text, self._layout
        if layout.markup_within(start, end) or layout.is_between_tags(start, end):
            return None
        spaces_start, spaces_end = layout.before_spaces(start), layout.after_spaces(end)
        starts_line = spaces_start == 0 or text[spaces_start - 1] in "\r\n"
        line_end_after = LINE_END.match(text, spaces_end)
        if starts_line and line_end_after:  # the line goes too, since an empty one would end the paragraph
            return Splice(spaces_start, line_end_after.end(), "")

        if line_end_inside := LINE_END.search(text, start, end):
            has_spaces_after = spaces_end > end
            return Splice(spaces_start, spaces_end, line_end_inside[0] if has_spaces_after else "")

        before, after = layout.neighbours(start, end)
        is_mark_on_a_word = not text[start].isalnum() and before and not before.isspace()
        if is_mark_on_a_word:
            would_join_words = before.isalnum() and after.isalnum()
            return Splice(start, end, " " if would_join_words else "")

        ends_line = line_end_after or spaces_end == len(text)
        if spaces_end > end and not ends_line:
            return Splice(start, spaces_end, "")
        return Splice(start if starts_line else spaces_start, end, "")  # a line keeps its indentation

    def _replacement(self, finding: Finding, new: str) -> Splice | None:
        """Replace the finding's words, and keep the spaces and markup between them."""
        start, end = finding.start, finding.end
        old_words = self._words_within(start, end)
        if finding.code == "grammar.spacing" or not old_words:
            return None if self._layout.markup_within(start, end) else Splice(start, end, new)
        new_words = self._in_the_texts_style(new, finding.original, old_words)
        if old_words == [(start, end)]:
            return replace_word(self._layout, (start, end), " ".join(new_words))
        return replace_words(self._layout, (start, end), old_words, new_words)

    def _words_within(self, start: int, end: int) -> list[Span]:
        """The part of each token that lies in a span."""
        tokens = self._tokens
        return [(max(tokens.starts[at], start), min(tokens.ends[at], end)) for at in touched(tokens, start, end)]

    def _in_the_texts_style(self, new: str, original: str, old_words: list[Span]) -> list[str]:
        """The words of a suggestion. One that stays keeps its written form, and a new one the text's apostrophe."""
        words = new.split(" ")
        if normalize(original) == new.strip():  # the written form is the error: a full-width comma, say
            return words
        as_written = {normalize(self._text[start:end]): self._text[start:end] for start, end in old_words}
        own_apostrophe = _APOSTROPHE_IN_A_WORD.search(original)
        apostrophe = own_apostrophe[0] if own_apostrophe else self._apostrophe
        return [as_written.get(word, word.replace("'", apostrophe)) for word in words]


def _usual_apostrophe(text: str) -> str:
    """The text's commonest apostrophe. If it has none, the one that suits its quotation marks."""
    if apostrophes := Counter(_APOSTROPHE_IN_A_WORD.findall(text)):
        return str(apostrophes.most_common(1)[0][0])
    return "’" if "“" in text else "'"


def _without_overlaps(splices: Iterable[Splice]) -> list[Splice]:
    """Sort the splices. Findings never overlap, but two splices may claim the same space, and the first gets it."""
    kept: list[Splice] = []
    for splice in sorted(splices):
        start = max(splice.start, kept[-1].end) if kept else splice.start
        kept.append(Splice(start, max(start, splice.end), splice.new))
    return kept
