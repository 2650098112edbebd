"""What the HTML pages share: one self-contained file each, with everything escaped."""

from collections.abc import Iterator
from importlib.metadata import version

from jinja2 import Environment, PackageLoader, StrictUndefined

from errmine.render.plain import counted


def page(template: str, **values: object) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("errmine.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = counted
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment.get_template(template).generate(version=version("errmine"), **values)
