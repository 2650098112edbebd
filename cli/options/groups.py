"""Give a command whole groups of options.

A group of options is a function. A command that has a parameter annotated `Annotated[T, Options(group)]` is given
all of the group's options on the command line, and the group's result as that argument.
Its outputs are checked before it starts.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import typer

from ..guard import guarded


@dataclass(frozen=True)
class Options:
    group: Callable[..., object]


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command as typer should see it, with each group replaced by its options."""
    own = inspect.signature(command).parameters
    groups = {
        name: mark.group
        for name, parameter in own.items()
        for mark in getattr(parameter.annotation, "__metadata__", ())
        if isinstance(mark, Options)
    }
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}
    flat = {name: parameter for name, parameter in own.items() if name not in groups}
    for parameters in members.values():
        flat.update(parameters)

    @wraps(command)
    def expanded(**given: Any) -> None:
        with guarded(given):
            results = {}
            for name, group in groups.items():
                results[name] = group(**{option: given[option] for option in members[name]})
            command(**{name: results[name] if name in groups else given[name] for name in own})

    by_keyword = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in flat.values()]
    expanded.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    expanded.__annotations__ = {name: parameter.annotation for name, parameter in flat.items()}
    return expanded


def panel_option(panel: str, text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel, **more)
