"""An evaluation's or an experiment's tables: as text, JSON, HTML, or a folder of CSV files and figures."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from errmine.classifier.recipe import Recipe
from errmine.evaluation.report import Plan, Report
from errmine.records import Failure
from errmine.render import csv
from errmine.render.destinations import BYTE_ORDER_MARK
from errmine.render.provenance import Provenance
from errmine.render.report_words import GUIDES, conclusions, worded
from errmine.render.terminal import Terminal


@dataclass(frozen=True)
class Run:
    """What a report was made from."""

    provenance: Provenance
    recipe: Recipe
    plan: Plan
    failures: Sequence[Failure] = ()
    test: str | None = None

    def facts(self) -> list[str]:
        """Sentences that name the corpus, the tagger's settings and the classifier's."""
        recipe = self.recipe
        classifier = (
            f"Classifier: preset: {recipe.preset}; strategy: {recipe.strategy}; family method: {recipe.family_method}; "
            f"names {'hidden' if recipe.mask_names else 'visible'}; languages of {recipe.min_writers} writers or more; "
            f"seed: {self.plan.seed}."
        )
        test = f" Test corpus: {self.test}." if self.test else ""
        return [self.provenance.corpus() + test, self.provenance.method(), classifier]


def as_text(report: Report, terminal: Terminal, command: str = "evaluate", run: Run | None = None) -> Iterator[str]:
    """The notes, tables and conclusions, and how the report was made. `command` is named in the closing line."""
    for note in report.notes:
        yield terminal.paint(note) + "\n\n"
    for table in map(worded, report.tables):
        yield terminal.table(table.title, table.header, table.rows)
    for conclusion in conclusions(report):
        yield terminal.paint(conclusion, "bold") + "\n\n"
    if run:
        yield from terminal.not_read(run.failures)
        for fact in run.facts():
            yield terminal.paint(fact, "dim") + "\n"
    yield f"errmine {command}: {terminal.paint(report.title)}\n"


def as_json(report: Report, run: Run | None = None) -> Iterator[str]:
    """One JSON object, with the headline figures and every table."""
    fields = {"errmine": report.title, **report.headline, "notes": report.notes, "conclusions": conclusions(report)}
    unread = [{"id": failure.id, "error": failure.error} for failure in run.failures] if run else []
    tables = {table.name: table.records() for table in report.tables}
    yield json.dumps(fields | {"unread": unread, "tables": tables}) + "\n"


def as_html(report: Report, run: Run | None = None) -> Iterator[str]:
    """A page with every table and its figure."""
    from errmine.render.html import page
    from errmine.render.plots import plotted

    tables = []
    for table in map(worded, report.tables):
        figure = b64encode(plotted(table, "svg")).decode() if table.plot else None
        tables.append((table, figure))
    return page(
        "evaluation.html", report=report, tables=tables, guides=GUIDES, conclusions=conclusions(report), run=run
    )


def as_files(report: Report) -> Iterator[tuple[str, str | bytes]]:
    """The name and content of a CSV file for each table, and of a PNG for each that has a figure."""
    from errmine.render.plots import plotted

    for table in report.tables:
        yield f"{table.name}.csv", BYTE_ORDER_MARK + "".join(csv.table(table.header, table.rows))
        if table.plot:
            yield f"{table.name}.png", plotted(table, "png")
