"""Findings for a reader: path:line:col, the sentence with the span marked, and a summary by type."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from errmine.excerpts import one_line
from errmine.records import Analysis, Failure
from errmine.render.marks import Mark, marks, problem
from errmine.render.plain import Positions, counted, visible
from errmine.render.terminal import Terminal, bar
from errmine.taxonomy import describe, label

_INDENT = "    "
_LEAST_CONTEXT = 30  # characters of the sentence, however narrow the terminal
_BAR_WIDTH = 20


def findings(items: Iterable[Analysis | Failure], terminal: Terminal, hints: bool, notes: bool) -> Iterator[str]:
    """An entry for each mark, and then the summary."""
    summary = _Summary(hints, notes)
    for item in items:
        if isinstance(item, Failure):
            summary.failures.append(item)
            continue
        positions = Positions(item.document.text)
        for mark in marks(item, hints, notes):
            yield _entry(item, mark, positions(mark.start), terminal)
        summary.add(item)
    yield from summary.lines(terminal)


class _Summary:
    """The totals of a run. A misspelling with two slips counts once, under its first."""

    def __init__(self, hints: bool, shows_notes: bool) -> None:
        self._hints, self._shows_notes = hints, shows_notes
        self._errors, self._notes = Counter[str](), Counter[str]()
        self._documents = self._words = 0
        self.failures: list[Failure] = []

    def add(self, analysis: Analysis) -> None:
        """Count one more document."""
        self._errors.update(finding.code for finding in analysis.distinct_errors)
        self._notes.update(finding.code for finding in analysis.findings if finding.severity == "note")
        self._documents += 1
        self._words += analysis.word_count

    def lines(self, terminal: Terminal) -> Iterator[str]:
        """The table of types, the unread documents, and the closing line."""
        if not self._documents:
            return
        if self._errors or self._notes:
            yield self._table(terminal)
        yield from terminal.not_read(self.failures)
        found = f"{counted(self._errors.total(), 'error')} and {counted(self._notes.total(), 'note')}"
        if self._notes and not self._shows_notes:
            found += " (--notes shows them)"
        size = f"{counted(self._documents, 'document')}, {counted(self._words, 'word')}"
        unread = f"; {len(self.failures):,} not read" if self.failures else ""
        yield f"errmine tag: {found} in {size}{unread}\n"

    def _table(self, terminal: Terminal) -> str:
        """The counts by type. With hints the codes are left out, since some of them name the answer."""
        counts = Counter[tuple[str, ...]]()
        for code, count in (self._errors + self._notes).items():
            names = (problem(code, hints=True).name,) if self._hints else (label(code), code)
            counts[names] += count
        most = max(counts.values())
        rows = [(count, bar(count / most, _BAR_WIDTH), *names) for names, count in counts.most_common()]
        header = ["count", "", "type"] if self._hints else ["count", "", "type", "code"]
        return terminal.table("Summary by type", header, rows)


def _entry(analysis: Analysis, mark: Mark, position: tuple[int, int], terminal: Terminal) -> str:
    """A mark's place and type, its sentence, and under that carets and the correction."""
    style = "bold red" if mark.is_error else "bold blue"
    line, column = position
    place = terminal.paint(f"{analysis.document.id}:{line}:{column}:", "bold")
    if mark.is_hint:
        title = terminal.paint(mark.what_is_wrong, style)
    else:
        title = "; ".join(
            f"{terminal.paint(describe(finding.code, finding.detail), style)} [{finding.code}]"
            for finding in mark.findings
        )

    before, marked, after = map(visible, one_line(analysis, mark.start, mark.end))
    room = max(terminal.width - len(_INDENT) - len(marked), _LEAST_CONTEXT)
    before, after = _trimmed(before, after, room)
    sentence = f"{before}{terminal.paint(marked, style)}{after}"
    carets = " " * cell_len(before) + terminal.paint("^" * max(cell_len(marked), 1), style)
    advice = terminal.paint(_short_advice(mark), "dim" if mark.correction is None else "green")
    entry = f"{place} {title}\n{_INDENT}{sentence}\n{_INDENT}{carets} {advice}".rstrip()
    if (message := mark.findings[0].message) and not mark.is_hint:
        entry += f"\n{_INDENT}{visible(message)}"
    return entry + "\n\n"


def _trimmed(before: str, after: str, room: int) -> tuple[str, str]:
    """The text on both sides of a mark, cut to fit. Each side has half the room, and what the other does not need."""
    room_before = max(room - len(after), room // 2)
    if len(before) > room_before:
        before = "…" + before[-room_before + 1 :]
    room_after = room - len(before)
    if len(after) > room_after:
        after = after[: room_after - 1] + "…"
    return before, after


def _short_advice(mark: Mark) -> str:
    """What follows the carets."""
    if mark.correction is None:
        return "no correction" if mark.lacks_correction else ""
    if not mark.correction:
        return "delete"
    if mark.correction.strip() == mark.original.strip():  # only spaces change, and they would not be seen
        return mark.what_is_right
    advice = mark.correction if mark.original else f'add "{mark.correction}"'
    transfer = mark.findings[0].transfer
    return f"{advice} (spelt like {', '.join(transfer)})" if transfer else advice
