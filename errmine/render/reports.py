"""An evaluation's or an experiment's tables: as text, JSON, HTML, or a folder of CSV files and figures."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from errmine.classifier.recipe import Recipe
from errmine.evaluation.report import Plan, Report
from errmine.records import Failure
from errmine.render import csv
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
        recipe = self.recipe
        classifier = (
            f"Classifier: preset: {recipe.preset}; strategy: {recipe.strategy}; family method: {recipe.family_method}; "
            f"names {'hidden' if recipe.mask_names else 'visible'}; languages of {recipe.min_writers} writers or more; "
            f"seed: {self.plan.seed}."
        )
        test = f" Test corpus: {self.test}." if self.test else ""
        return [self.provenance.corpus() + test, self.provenance.method(), classifier]


def as_text(report: Report, terminal: Terminal, command: str = "evaluate", run: Run | None = None) -> Iterator[str]:
    yield from (terminal.paint(note, "") + "\n\n" for note in report.notes)
    yield from (terminal.table(table.title, table.header, table.rows) for table in map(worded, report.tables))
    yield from (terminal.paint(conclusion, "bold") + "\n\n" for conclusion in conclusions(report))
    if run:
        yield from (terminal.paint(f"Not read: {lost.id}: {lost.error}", "red") + "\n" for lost in run.failures)
        yield from (terminal.paint(fact, "dim") + "\n" for fact in run.facts())
    yield f"errmine {command}: {terminal.paint(report.title, '')}\n"


def as_json(report: Report, run: Run | None = None) -> Iterator[str]:
    fields = {"errmine": report.title, **report.headline, "notes": report.notes, "conclusions": conclusions(report)}
    unread = [{"id": lost.id, "error": lost.error} for lost in run.failures] if run else []
    tables = {table.name: table.records() for table in report.tables}
    yield json.dumps(fields | {"unread": unread, "tables": tables}) + "\n"


def as_html(report: Report, run: Run | None = None) -> Iterator[str]:
    from errmine.render.html import page
    from errmine.render.plots import plotted

    tables = [(table, table.plot and b64encode(plotted(table, "svg")).decode()) for table in map(worded, report.tables)]
    return page(
        "evaluation.html", report=report, tables=tables, guides=GUIDES, conclusions=conclusions(report), run=run
    )


def as_files(report: Report) -> Iterator[tuple[str, str | bytes]]:
    from errmine.render.plots import plotted

    for table in report.tables:
        yield f"{table.name}.csv", "\ufeff" + "".join(csv.table(table.header, table.rows))
        if table.plot:
            yield f"{table.name}.png", plotted(table, "png")
