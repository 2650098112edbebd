"""A profile for a reader: one screen for each group, then how it was made."""

from collections.abc import Iterator
from importlib.metadata import version

from errmine.profiles.precision import ALL_ERRORS
from errmine.profiles.profile import Profile
from errmine.profiles.rows import SIGNIFICANT, Group, Row
from errmine.render import profile_terms
from errmine.render.concordances import marked_match
from errmine.render.plain import counted
from errmine.render.provenance import Provenance
from errmine.render.terminal import Terminal, bar

# How many rows each list has, so that a group fits a screen of 24 lines
_MORE, _LESS, _COMMONEST = 5, 3, 6
_COMMONEST_ALONE = 10  # for a group that has no contrasts to show
_CONTEXT = 30  # characters on each side of an example
_LABEL_WIDTH, _BAR_WIDTH = 44, 12
_FULL_BAR = 3  # the log ratio that fills a contrast's bar


def profile(report: Profile, provenance: Provenance, terminal: Terminal) -> Iterator[str]:
    """A screen for each group, then the precision if there was a review, and how the profile was made."""
    for group in report.groups:
        yield "\n".join(_screen(report, group, terminal)) + "\n\n"
    if report.precision:
        yield _precision(report, terminal)
    yield from terminal.not_read(report.failures)
    key = f"Examples read [as written]{{correction}}. Made by errmine {version('errmine')}."
    for fact in (profile_terms.comparison(report), provenance.corpus(), provenance.method(), key):
        yield terminal.paint(fact, "dim") + "\n"
    yield f"errmine profile: {terminal.paint(profile_terms.size(report))}; --format csv or html has every row\n"


def _screen(report: Profile, group: Group, terminal: Terminal) -> Iterator[str]:
    """The lines about one group: its size, its contrasts, and its commonest errors."""
    sizes = [counted(group.documents, "document"), counted(group.writers, "writer"), counted(group.words, "word")]
    errors = f"{counted(group.errors, 'error')}, {1000 * group.errors / max(group.words, 1):.0f} per 1,000 words"
    caution = "; a small group" if group.is_small else ""
    yield f"{terminal.paint(group.name, 'bold underline')}  {', '.join(sizes)}; {errors}{caution}"
    against = profile_terms.reference(report, group.name)
    if against:
        yield from _contrasts(report, report.strongest(group.name), against, terminal)
    commonest = report.commonest(group.name)
    yield terminal.paint("  Commonest" if commonest else "  No errors found", "bold")
    for row in commonest[: _COMMONEST if against else _COMMONEST_ALONE]:
        yield f"{_measured(row, row.count / commonest[0].count, terminal)} ({counted(row.documents, 'document')})"
        if not against:
            yield from _example(report, row, terminal)


def _contrasts(report: Profile, rows: list[Row], against: str, terminal: Terminal) -> Iterator[str]:
    more = [row for row in rows if row.is_more][:_MORE]
    less = [row for row in rows if not row.is_more][:_LESS]
    for direction, chosen in (("More", more), ("Less", less)):
        yield terminal.paint(f"  {direction} than {against} (q < {SIGNIFICANT}){'' if chosen else ': nothing'}", "bold")
        for row in chosen:
            measured = _measured(row, abs(row.log_ratio or 0) / _FULL_BAR, terminal)
            yield f"{measured}, against {profile_terms.measure(row).comparison:.2f} ({counted(row.writers, 'writer')})"
            if direction == "More":
                yield from _example(report, row, terminal)


def _measured(row: Row, bar_share: float, terminal: Terminal) -> str:
    """A row's label, a bar, and its value."""
    label = terminal.paint(row.label.ljust(_LABEL_WIDTH))
    unit = " per 1,000" if row.per == "words" else "% of errors"
    its_bar = terminal.paint(bar(bar_share, _BAR_WIDTH), "cyan")
    return f"  {label} {its_bar} {profile_terms.measure(row).value:5.2f}{unit}"


def _example(report: Profile, row: Row, terminal: Terminal) -> Iterator[str]:
    """A line with one of the row's examples, if it has any."""
    for found in report.occurrences(row)[:1]:
        start, end = found.span_in_sentence
        before, written, after = found.sentence[:start], found.sentence[start:end], found.sentence[end:]
        before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before
        after = f"{after[:_CONTEXT]}…" if len(after) > _CONTEXT else after
        marked, correction = marked_match(written, found.mark.findings[0].suggestion if found.mark else None, after)
        parts = [(before, "dim"), (marked, "bold red"), (correction, "green"), (after, "dim")]
        yield "      " + "".join(terminal.paint(text, style) for text, style in parts)


def _precision(report: Profile, terminal: Terminal) -> str:
    rows = [
        ("all errors" if code == ALL_ERRORS else code, reviewed, right, f"{precision:.2f}", f"{low:.2f} to {high:.2f}")
        for code, reviewed, right, precision, low, high in report.precision
    ]
    header = ["code", "reviewed", "right", "precision", "95% interval"]
    return terminal.table("Precision on this corpus, from the review", header, rows)
