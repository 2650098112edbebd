"""Run the recipes in order, and skip those that are up to date."""

from collections.abc import Sequence
from typing import Annotated

import typer

from errmine.records import ErrmineError
from recipes import corpora
from recipes.fingerprints import Folders
from recipes.runner import Runner, Step
from recipes.steps import STEPS

FOLDERS = Folders(corpora.ROOT, corpora.WORK, corpora.FOLDER)
FORCED = "it is forced"

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command(help=__doc__)
def main(
    names: Annotated[list[str] | None, typer.Argument(help="Only these steps, or groups such as `grammar`.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", "--list", help="Say what would run, and why.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Run the steps afresh, even if up to date.")] = False,
    assume_done: Annotated[bool, typer.Option("--assume-done", help="Record the steps as done, unrun.")] = False,
) -> None:
    steps = chosen_steps(names or [])
    if assume_done and (force or dry_run):
        raise typer.BadParameter("--assume-done goes with neither --force nor --dry-run")
    try:
        runner = Runner(STEPS, FOLDERS)
        if assume_done:
            for step in steps:
                runner.mark_done(step, runner.inputs(step))
        elif dry_run:
            print_plan(runner, steps, force)
        else:
            run_steps(runner, steps, force)
    except ErrmineError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


def chosen_steps(names: Sequence[str]) -> list[Step]:
    """The steps with these names or in these groups, in the table's order. No names stand for all."""
    groups = {step.name: {step.name, step.name.partition(".")[0]} for step in STEPS}
    if unknown := set(names).difference(*groups.values()):
        raise typer.BadParameter(f"there is no step {min(unknown)!r}; --list names them")
    return [step for step in STEPS if not names or groups[step.name].intersection(names)]


def run_steps(runner: Runner, steps: Sequence[Step], force: bool) -> None:
    """Run the steps that are out of date. Each is judged only once those before it have run."""
    for step in steps:
        reason = FORCED if force else runner.reason_to_run(step)
        typer.echo(f"{step.name}: running, as {reason}" if reason else f"{step.name}: up to date")
        if reason:
            runner.run(step, afresh=force)


def print_plan(runner: Runner, steps: Sequence[Step], force: bool) -> None:
    """Say of each step whether it would run, might run after an earlier one, or is up to date."""
    may_change: set[str] = set()
    for step in steps:
        if reason := FORCED if force else runner.reason_to_run(step):
            typer.echo(f"{step.name}: would run, as {reason}")
        elif affected := may_change.intersection(runner.inputs(step)):
            typer.echo(f"{step.name}: would run if an earlier step changes {min(affected)}")
        else:
            typer.echo(f"{step.name}: up to date")
            continue
        may_change.update(runner.folders.files(step.writes))


if __name__ == "__main__":
    app(prog_name="python -m recipes")
