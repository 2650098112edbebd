"""What the HTML pages share: one self-contained file each, with everything escaped."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from errmine.render.plain import counted, visible

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def page(template: str, **values: object) -> Iterator[str]:
    """Fill in a template. One that extends base.html may set `styles`, its CSS files, and `script`, its main module."""
    return _environment().get_template(template).generate(**values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("errmine.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_with_controls_visible,
    )
    environment.globals |= {"version": version("errmine"), "joined_styles": _styles, "joined_script": _script}
    environment.filters |= {"counted": counted, "visible": visible}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment


def _with_controls_visible(value: object) -> object:
    """Escaping leaves control characters in a user's text, so they are spelt out here."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return visible(value, keep_lines=True)
    return value


@cache
def _source(name: str) -> str:
    return files("errmine.render").joinpath("templates", name).read_text(encoding="utf-8")


def _styles(names: Sequence[str]) -> Markup:
    """The content of these CSS files."""
    return Markup("\n".join(map(_source, names)))


def _script(main_module: str) -> Markup:
    """A JavaScript module and all that it imports, joined. They then share a scope, so their names must differ."""
    sources = (_source(name) for name in _in_import_order(main_module))
    return Markup("\n".join(_EXPORT.sub("", _IMPORT.sub("", source)) for source in sources))


def _in_import_order(module: str) -> list[str]:
    """A module and all that it imports, each after those that it needs."""
    needed = [name for imported in _IMPORT.findall(_source(module)) for name in _in_import_order(imported)]
    return list(dict.fromkeys([*needed, module]))
