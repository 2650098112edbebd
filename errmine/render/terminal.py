"""Colours, bars and tables for a terminal. Colour only repeats what the words say, so plain output loses nothing."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from errmine.records import Failure
from errmine.render.plain import visible

_UNLIMITED_WIDTH = 1000  # a wide table overflows the screen, rather than losing digits
_PARTIAL_BLOCKS = ["", *"▏▎▍▌▋▊▉"]  # by their width in eighths


@dataclass(frozen=True)
class Terminal:
    """Where text will be read. The default suits a file or a pipe."""

    colour: bool = False
    width: int = 100
    is_screen: bool = False

    @classmethod
    def of_standard_output(cls) -> "Terminal":
        """The screen's width and colours, if standard output is a screen."""
        if not sys.stdout.isatty():
            return cls()
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(colour, shutil.get_terminal_size().columns, is_screen=True)

    def paint(self, text: str, style: str = "") -> str:
        """One line of text in a rich style, such as `bold red`. Control characters are spelt out, never obeyed."""
        if not (self.colour and style):
            return visible(text)
        from rich.style import Style

        return Style.parse(style).render(visible(text))

    def not_read(self, failures: Iterable[Failure]) -> list[str]:
        """A line for each document that could not be read."""
        return [self.paint(f"Not read: {failure.id}: {failure.error}", "red") + "\n" for failure in failures]

    def table(self, title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
        """A titled table, followed by an empty line. Columns of numbers are aligned on the right."""
        from rich import box
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        cells = [[_cell_text(value) for value in row] for row in rows]
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for column, name in enumerate(header):
            holds_numbers = all(row[column][:1] in "0123456789+-." for row in cells)
            table.add_column(Text(visible(name)), justify="right" if holds_numbers else "left")
        for row in cells:
            table.add_row(*map(Text, row))  # as a plain string, `[sic]` would be read as markup

        page = io.StringIO()
        console = Console(
            file=page,
            width=_UNLIMITED_WIDTH,
            force_terminal=self.colour,
            color_system="standard" if self.colour else None,
        )
        console.print(table)
        lines = [self.paint(title, "bold"), *map(str.rstrip, page.getvalue().splitlines())]
        return "\n".join(lines) + "\n\n"


def bar(share: float, width: int) -> str:
    """A bar of `width` characters, of which this share (from 0 to 1) is filled."""
    eighths = round(8 * width * min(max(share, 0), 1))
    whole_blocks, eighths_left = divmod(eighths, 8)
    return ("█" * whole_blocks + _PARTIAL_BLOCKS[eighths_left]).ljust(width)


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    return f"{value:.3f}" if isinstance(value, float) else visible(str(value))
