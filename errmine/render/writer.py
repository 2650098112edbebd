"""Write results in a chosen format to a chosen place. The command line and `errmine.write` both end here."""

from dataclasses import dataclass
from pathlib import Path

from errmine.records import ErrmineError
from errmine.render.destinations import is_folder, write_file, write_folder
from errmine.render.formats import FINDINGS, Format, listed
from errmine.render.terminal import Terminal


@dataclass(frozen=True)
class Writer:
    """Make it before the work starts, so that an impossible output is refused at once."""

    format: Format
    output: Path | None  # None for standard output
    force: bool = False  # whether to replace a file that errmine did not write

    def __post_init__(self) -> None:
        needs_a_name = self.format.folder and (self.format.is_binary or not self.format.file)
        if needs_a_name and self.output is None:
            raise ErrmineError(f"{self.format.name} is written as files for each document: name a folder with -o")

    def write(self, results: object, **options: object) -> None:
        """Render and write the results. `options` are those that the format's table lists."""
        format, output = self.format, self.output
        options["terminal"] = Terminal() if output else Terminal.of_standard_output()
        if output and format.folder and (is_folder(output) or not format.file):
            write_folder(format.render(results, options, as_folder=True), output, self.force)
        else:
            write_file(format.render(results, options), output, self.force, format.is_for_spreadsheets)


def formats_for_students() -> str:
    """The names of the formats that can show hints in place of corrections."""
    return listed([format for format in FINDINGS if "hints" in format.takes], " and ")


def check_hints(format: Format, hints: bool) -> None:
    """Raise if hints are asked of a format that would give the corrections away."""
    if hints and "hints" not in format.takes:
        raise ErrmineError(f"--hints is for the formats that students read: {formats_for_students()}")
