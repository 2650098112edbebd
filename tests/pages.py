"""Take the code blocks out of a page of the manual, run them, and compare what they print with what the page shows."""

import contextlib
import io
import re
import shlex

from support import ROOT
from typer.testing import CliRunner

from errmine.cli.app import app

_FIGURE = r"[<>]?\d+(?:[.,]\d+)*"
_BARS = re.compile("[█▉▊▋▌▍▎▏]")


def code_blocks(page, *languages):
    """The language and the content of each of a page's fenced blocks that is in one of these languages."""
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return [(language, content) for language, content in blocks if language in languages]


def commands(block):
    """Each command of a console block, with the lines that are shown below it."""
    for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *shown = part.splitlines()
        yield command, shown


def run_command(command):
    """What a command prints. It must exit with 0, unless it ends with a comment such as `# exits with 3`."""
    program, *arguments = shlex.split(command, comments=True)
    assert program == "errmine"
    result = CliRunner().invoke(app, arguments, catch_exceptions=False, env={"COLUMNS": "140"})
    status = re.search(r"# exits with (\d+)$", command)
    assert result.exit_code == (int(status[1]) if status else 0), f"{command}\n{result.output}"
    return result.output


def run_python(block, namespace):
    """Run a block, and check that it prints what its `# prints` comments say."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(block, namespace)
    assert_shows(printed.getvalue(), re.findall(r"# prints (.*)", block))


def assert_shows(output, shown):
    """The output has these lines, in this order. Spacing, bars and figures may differ, and `…` stands for anything."""
    lines = map(_tidy, output.splitlines())
    for wanted in shown:
        literal = re.escape(re.sub(_FIGURE, "0", _tidy(wanted)))
        pattern = literal.replace("0", _FIGURE).replace("…", ".*")
        assert any(re.fullmatch(pattern, line) for line in lines), f"{wanted!r} is not in:\n{output}"


def _tidy(line):
    return " ".join(_BARS.sub("", line).split())
