"""A profile for a reader: one screen for each group."""

from collections.abc import Iterator

from errmine.profiles.profile import SIGNIFICANT, Group, Profile, Row
from errmine.render.plain import counted
from errmine.render.terminal import Terminal, bar

_DISTINCTIVE, _COMMONEST = 6, 6
_CONTEXT = 30  # characters on each side of an example


def profile(report: Profile, terminal: Terminal) -> Iterator[str]:
    for group in report.groups:
        yield "\n".join(_screen(report, group, terminal)) + "\n\n"
    yield f"errmine profile: {counted(len(report.groups), 'group')}; --format csv or html has every row\n"


def _screen(report: Profile, group: Group, terminal: Terminal) -> Iterator[str]:
    sizes = [counted(group.documents, "document"), counted(group.writers, "writer"), counted(group.words, "word")]
    rate = f"{1000 * group.errors / max(group.words, 1):.0f} errors per 1,000 words"
    caution = "; a small group" if group.is_small else ""
    yield f"{terminal.paint(group.name, 'bold underline')}  {', '.join(sizes)}; {rate}{caution}"
    commonest, distinctive = report.commonest(group.name), report.distinctive(group.name)[:_DISTINCTIVE]
    if is_compared := any(row.log_ratio is not None for row in report.rows_by_group[group.name]):
        against = "the rest" if report.design.against == "rest" else report.design.against
        yield terminal.paint(f"  More than {against} (q < {SIGNIFICANT}){'' if distinctive else ': nothing'}", "bold")
    for row in distinctive:
        times = 2 ** (row.log_ratio or 0)
        yield f"{_measured(row, times / 8, terminal)}, {times:.1f}× ({counted(row.writers, 'writer')})"
        yield _example(report, row, terminal)
    yield terminal.paint("  Commonest" if commonest else "  No errors found", "bold")
    for row in commonest[: _COMMONEST if is_compared else 10]:
        yield f"{_measured(row, row.count / commonest[0].count, terminal)} ({counted(row.documents, 'document')})"
        if not is_compared:
            yield _example(report, row, terminal)


def _measured(row: Row, share: float, terminal: Terminal) -> str:
    label = terminal.paint(f"{row.type.label:<38.38}", "")
    return f"  {label} {terminal.paint(bar(share, 12), 'cyan')} {row.per_1000_words:5.2f} per 1,000"


def _example(report: Profile, row: Row, terminal: Terminal) -> str:
    _, sentence, start, end = report.examples(row)[0]
    before = "…" * (start > _CONTEXT) + sentence[max(start - _CONTEXT, 0) : start]
    after = sentence[end : end + _CONTEXT] + "…" * (len(sentence) > end + _CONTEXT)
    marked = terminal.paint(f"[{sentence[start:end][:_CONTEXT] or '‸'}]", "bold red")
    return f"      {terminal.paint(before, 'dim')}{marked}{terminal.paint(after, 'dim')}"
