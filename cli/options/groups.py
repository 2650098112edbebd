"""Let several commands share a group of options.

A group is a function whose parameters are typer options. If a command has a parameter annotated
`Annotated[T, Options(group)]`, the command line offers the group's options, and the command gets the group's result.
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
    """Marks a command's parameter as the result of a group of options."""

    group: Callable[..., object]


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Wrap a command for typer: each group is replaced by its options, and the outputs are checked before it runs."""
    parameters = inspect.signature(command).parameters
    groups = {name: group for name, parameter in parameters.items() if (group := _group_of(parameter))}
    options_of_group = {name: inspect.signature(group).parameters for name, group in groups.items()}
    all_options = {name: parameter for name, parameter in parameters.items() if name not in groups}
    for options in options_of_group.values():
        all_options.update(options)

    @wraps(command)
    def expanded(**given: Any) -> None:
        with guarded(given):
            arguments = {name: given[name] for name in parameters if name not in groups}
            for name, group in groups.items():
                arguments[name] = group(**{option: given[option] for option in options_of_group[name]})
            command(**arguments)

    by_keyword = [option.replace(kind=option.KEYWORD_ONLY) for option in all_options.values()]
    expanded.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    expanded.__annotations__ = {name: option.annotation for name, option in all_options.items()}
    return expanded


def panel_option(panel: str, text: str, *names: str, **more: Any) -> Any:
    """A typer option with this help text, which --help lists under the heading `panel`."""
    return typer.Option(*names, help=text, rich_help_panel=panel, **more)


def _group_of(parameter: inspect.Parameter) -> Callable[..., object] | None:
    annotations = getattr(parameter.annotation, "__metadata__", ())
    return next((annotation.group for annotation in annotations if isinstance(annotation, Options)), None)
