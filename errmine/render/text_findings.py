"""Findings for a reader: path:line:col, the sentence with the span marked, and a summary by type."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.cells import cell_len

from errmine.profiles.concordance import line
from errmine.records import Analysis, Failure, Finding
from errmine.render.plain import Positions, counted, visible
from errmine.render.terminal import Terminal, bar
from errmine.taxonomy import CODES, describe


def findings(items: Iterable[Analysis | Failure], terminal: Terminal, hints: bool, notes: bool) -> Iterator[str]:
    counts, documents, words = Counter[str](), 0, 0
    for analysis in (item for item in items if isinstance(item, Analysis)):
        positions = Positions(analysis.document.text)
        for span, together in groupby(analysis.findings if notes else analysis.errors, lambda f: (f.start, f.end)):
            yield _entry(analysis, list(together), positions(span[0]), terminal, hints)
        counts.update(finding.code for finding in analysis.findings)
        documents, words = documents + 1, words + analysis.word_count
    if not documents:
        return
    errors = Counter({code: count for code, count in counts.items() if not code.startswith("style.")})
    if shown := counts.most_common():
        rows = [(count, bar(count / shown[0][1], 20), CODES[code].label, code) for code, count in shown]
        yield terminal.table("Summary by type", ["count", "", "type", "code"], rows)
    noted = counted(counts.total() - errors.total(), "note")
    advice = " (--notes shows them)" if counts != errors and not notes else ""
    found = f"{counted(errors.total(), 'error')} and {noted}{advice}"
    yield f"errmine tag: {found} in {counted(documents, 'document')}, {counted(words, 'word')}\n"


def _entry(
    analysis: Analysis, together: Sequence[Finding], position: tuple[int, int], terminal: Terminal, hints: bool
) -> str:
    finding = together[0]
    style = "bold red" if finding.severity == "error" else "bold blue"
    place = terminal.paint(f"{analysis.document.id}:{position[0]}:{position[1]}:", "bold")
    labels = (f"{terminal.paint(describe(f.code, None if hints else f.detail), style)} [{f.code}]" for f in together)
    _, before, marked, after = map(visible, line(analysis, finding.start, finding.end))
    room = max(terminal.width - 4 - len(marked), 30)
    if len(before) > (kept := max(room - len(after), room // 2)):
        before = "…" + before[-kept + 1 :]
    if len(after) > (kept := room - len(before)):
        after = after[: kept - 1] + "…"
    carets = " " * cell_len(before) + terminal.paint("^" * max(cell_len(marked), 1), style)
    advice = "" if hints else terminal.paint(_advice(finding), "green")
    sentence = f"{before}{terminal.paint(marked, style)}{after}"
    return f"{place} {'; '.join(labels)}\n    {sentence}\n    {carets} {advice}".rstrip() + "\n\n"


def _advice(finding: Finding) -> str:
    if finding.suggestion is None:
        return ""
    advice = (
        "delete"
        if not finding.suggestion
        else finding.suggestion
        if finding.original
        else f'add "{finding.suggestion}"'
    )
    return f"{advice} (spelt like {', '.join(finding.transfer)})" if finding.transfer else advice
