import shutil
from typing import Annotated

import typer


def cache(clear: Annotated[bool, typer.Option("--clear", help="Delete every stored analysis.")] = False) -> None:
    """Show where analyses are kept between runs, or clear them."""
    from errmine.batch.cache import SIZE_LIMIT, default_folder

    folder = default_folder()
    if clear and folder.exists():
        shutil.rmtree(folder)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"{folder}: {size / 1e6:.1f} MB, of at most {SIZE_LIMIT / 1e6:.0f}")
