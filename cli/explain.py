from typing import Annotated

import typer

from errmine.taxonomy import CODES, matching


def explain(
    code: Annotated[str | None, typer.Argument(help="A code or a prefix; without one, the list.")] = None,
) -> None:
    """Say what a code means, with a wrong and a right example."""
    if code is None:
        print("\n".join(f"{name:<25} {entry.label}" for name, entry in CODES.items()))
        return
    for name in matching(code):
        label, meaning, wrong, right = CODES[name]
        first, second = ("noted", "plain") if name.startswith("style.") else ("wrong", "right")
        print(f"{name}: {label}\n  {meaning}\n  {first}: {wrong}\n  {second}: {right}\n")
