"""`errmine cache`: show or clear the stored analyses."""

from typing import Annotated

import typer

from errmine.render.plain import visible


def cache(clear: Annotated[bool, typer.Option("--clear", help="Delete every stored analysis.")] = False) -> None:
    """Show where analyses are kept between runs, or clear them."""
    from errmine.batch import cache as analyses

    if clear:
        analyses.clear()
    folder = visible(str(analyses.default_folder()))
    size = f"{analyses.size() / 1e6:.1f} MB, of at most {analyses.SIZE_LIMIT / 1e6:.0f}"
    print(f"{folder}: {size}; an entry is kept for {analyses.LIFETIME_DAYS} days")
