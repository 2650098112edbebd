"""`errmine explain`: what the codes mean, errmine's own and those of the user's rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated

import typer

from errmine import ErrmineError, Settings, check_rules
from errmine.render.plain import counted, visible
from errmine.taxonomy import CODES, family, label, matching
from errmine.user_rules.rule import UserRule

from .options.tagging import Config, Isolated, Rules, chosen_settings

_EXAMPLE_FAILED = 3
_CODE_WIDTH = 25


def explain(
    code: Annotated[str | None, typer.Argument(help="A code or a prefix; without one, the list.")] = None,
    check: Annotated[bool, typer.Option("--check", help="Try your rules on their examples; 3 if one fails.")] = False,
    rules: Rules = None,
    config: Config = None,
    isolated: Isolated = False,
) -> None:
    """Say what a code means, with a wrong and a right example."""
    given = {"rules": rules, "only": (), "ignore": ()} if rules else {}
    settings = chosen_settings(given, config, isolated)
    codes = settings.known_codes if code is None else matching(code, settings.known_codes)
    if check:
        _check(replace(settings, only=(), ignore=(), rules=tuple(r for r in settings.rules if r.code in codes)))
    elif code is None:
        print("\n".join(f"{name:<{_CODE_WIDTH}} {label(name)}" for name in codes))
    else:
        for name in codes:
            print("\n".join(map(visible, _explanation(name, settings.rules))), end="\n\n")


def _explanation(code: str, rules: Sequence[UserRule]) -> Iterator[str]:
    """The lines about one code: what errmine says of it, then each of the user's rules that has it."""
    entries = [
        (rule.message, list[tuple[str | None, str | None]](rule.examples)) for rule in rules if rule.code == code
    ]
    if own := CODES.get(code):
        entries.insert(0, (own.meaning, [(own.wrong, own.right)]))
    headings = ("noted", "plain") if family(code) == "style" else ("wrong", "right")

    yield f"{code}: {label(code)}"
    for meaning, examples in entries:
        yield f"  {meaning}"
        for example in examples:
            yield from (f"  {heading}: {text}" for heading, text in zip(headings, example, strict=True) if text)


def _check(settings: Settings) -> None:
    if not settings.rules:
        raise ErrmineError("there is no rule of your own to check: give --rules FILE")
    failures = check_rules(settings)
    for failure in failures:
        print(visible(failure))
    for rule in settings.rules:
        if not rule.examples:
            print(f"{rule.code}: has no examples to check")
    examples = counted(sum(len(rule.examples) for rule in settings.rules), "example")
    print(
        f"errmine explain: {counted(len(failures), 'failure')} in {examples} of {counted(len(settings.rules), 'rule')}"
    )
    if failures:
        raise typer.Exit(_EXAMPLE_FAILED)
