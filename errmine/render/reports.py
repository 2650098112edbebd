"""An evaluation's or an experiment's tables: as text, JSON, HTML, or a folder of CSV files and figures."""

import json
from base64 import b64encode
from collections.abc import Iterator

from errmine.evaluation.report import Report
from errmine.render import csv
from errmine.render.terminal import Terminal


def as_text(report: Report, terminal: Terminal, command: str) -> Iterator[str]:
    yield from (terminal.paint(note, "") + "\n\n" for note in report.notes)
    yield from (terminal.table(table.title, table.header, table.rows) for table in report.tables)
    yield f"errmine {command}: {terminal.paint(report.title, '')}\n"


def as_json(report: Report) -> Iterator[str]:
    tables = {table.name: table.records() for table in report.tables}
    yield json.dumps({"errmine": report.title, **report.headline, "notes": report.notes, "tables": tables}) + "\n"


def as_html(report: Report) -> Iterator[str]:
    from errmine.render.html import page
    from errmine.render.plots import plotted

    tables = [(table, table.plot and b64encode(plotted(table, "svg")).decode()) for table in report.tables]
    return page("evaluation.html", report=report, tables=tables)


def as_files(report: Report) -> Iterator[tuple[str, str | bytes]]:
    from errmine.render.plots import plotted

    for table in report.tables:
        yield f"{table.name}.csv", "\ufeff" + "".join(csv.table(table.header, table.rows))
        if table.plot:
            yield f"{table.name}.png", plotted(table, "png")
