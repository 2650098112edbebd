"""Give a command whole groups of options.

A group of options is a function. A command that has a parameter annotated `Annotated[T, Options(group)]` is given
all of the group's options on the command line, and the group's result as that argument.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import typer

from ..output import refuse_overwriting


@dataclass(frozen=True)
class Options:
    group: Callable[..., object]


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    own = inspect.signature(command).parameters
    groups = {
        name: mark.group
        for name, parameter in own.items()
        for mark in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(mark, Options)
    }
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    flat = {name: p for name, p in own.items() if name not in groups} | {
        n: p for m in members.values() for n, p in m.items()
    }

    @wraps(command)
    def expanded(**given: Any) -> None:
        _protect_inputs(given)
        results = {name: group(**{option: given[option] for option in members[name]}) for name, group in groups.items()}
        command(**{name: results[name] if name in groups else given[name] for name in own})

    expanded.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat.values()])  # type: ignore[attr-defined]
    expanded.__annotations__ = {name: parameter.annotation for name, parameter in flat.items()}
    return expanded


def _protect_inputs(given: dict[str, Any]) -> None:
    """Whichever option names a file to read, no output may be that file."""
    named = [given.get(option) for option in ("metadata", "language_table", "allow", "model", "test")]
    for option in ("output", "matrix"):
        refuse_overwriting(given.get(option), [*given.get("paths", ()), *filter(None, named)])


def panel_option(panel: str, text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, **more)
