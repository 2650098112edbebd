"""Text for a terminal: colour that only repeats what the words say, bars and tables."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.style import Style
from rich.table import Table
from rich.text import Text

from errmine.render.plain import visible


@dataclass(frozen=True)
class Terminal:
    colour: bool = False
    width: int = 100

    def paint(self, text: str, style: str) -> str:
        """The only way in for a user's text, which is never read as markup."""
        return Style.parse(style).render(visible(text)) if self.colour and style else visible(text)

    def table(self, title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
        cells = [[_formatted(value) for value in row] for row in rows]
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for column, name in enumerate(header):
            is_number = all(row[column][:1] in "0123456789+-." for row in cells)
            table.add_column(Text(visible(name)), justify="right" if is_number else "left")
        for row in cells:
            table.add_row(*map(Text, row))
        page = io.StringIO()
        # A wide table overflows rather than losing digits.
        Console(
            file=page, width=1000, force_terminal=self.colour, color_system="standard" if self.colour else None
        ).print(table)
        return "\n".join([self.paint(title, "bold"), *map(str.rstrip, page.getvalue().splitlines()), "", ""])


def _formatted(value: object) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else visible(str(value))


def bar(share: float, width: int) -> str:
    whole, eighths = divmod(round(8 * width * min(max(share, 0), 1)), 8)
    return ("█" * whole + ["", *"▏▎▍▌▋▊▉"][eighths]).ljust(width)
