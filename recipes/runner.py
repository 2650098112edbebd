"""Run steps in order, and keep a record of the content that each one read and wrote.

Task runners such as doit and make see only whether an output exists, and cannot tell which inputs the checkpoints of
a stopped step came from. Both need this record, and little else is left to do.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from errmine.atomic import replacing
from errmine.records import ErrmineError
from recipes.fingerprints import Checksums, Folders, checksums, installed_version

RECORD_FILE = "steps.json"


class Step(NamedTuple):
    """A recipe, which is run as `python -m recipes.NAME`. Files are given as patterns: see `Folders`."""

    name: str
    makes: str
    minutes: int  # on two cores; 0 for under one
    reads: tuple[str, ...]  # without its code in recipes/, which is found from its imports
    writes: tuple[str, ...]
    resumes_from: tuple[str, ...] = ()  # work files that it uses, if they exist, instead of making them again
    packages: tuple[str, ...] = ()  # those whose version can change what it writes
    sources: str = ""  # what its files in lexicons/ are derived from, for their credits


class _Attempt(TypedDict):
    inputs: Checksums
    outputs: Checksums | None  # None until the step has succeeded


class Runner:
    """Knows which of the steps are out of date, and runs them."""

    def __init__(self, steps: Sequence[Step], folders: Folders) -> None:
        self.steps = list(steps)
        self.folders = folders
        self._record_file = folders.work / RECORD_FILE
        self._attempts: dict[str, _Attempt] = {}
        if self._record_file.exists():
            try:
                self._attempts = json.loads(self._record_file.read_bytes())
            except ValueError as error:
                raise ErrmineError(f"{self._record_file} is damaged: delete it, and use --assume-done") from error

    def reason_to_run(self, step: Step) -> str | None:
        """Why the step is out of date, or None if it is not."""
        attempt = self._attempts.get(step.name)
        if attempt is None:
            return "it has not been run"
        if changed := _changed(attempt["inputs"], self.inputs(step)):
            return f"its input {changed} has changed"
        if attempt["outputs"] is None:
            return "it did not finish"
        if changed := _changed(attempt["outputs"], self.outputs(step)):
            return f"its output {changed} has changed"
        return None

    def inputs(self, step: Step) -> Checksums:
        """What a step depends on now. Files that it or a later step writes are left out, or it would never be done."""
        this_and_later = self.steps[self.steps.index(step) :]
        written = self.folders.files(pattern for other in this_and_later for pattern in other.writes)
        read = self.folders.files(step.reads) | self.folders.source_files(f"recipes.{step.name}")
        versions = {package: installed_version(package) for package in step.packages}
        return checksums({name: path for name, path in read.items() if name not in written}) | versions

    def outputs(self, step: Step) -> Checksums:
        """What stands now where a step writes."""
        return checksums(self.folders.files(step.writes))

    def run(self, step: Step, afresh: bool = False) -> None:
        """Run a step. It goes on from its work files only if it was stopped while it had these same inputs."""
        self._require(step.reads, f"{step.name} needs {{}}, which is missing: see recipes/README.md")
        last_attempt, attempt = self._attempts.get(step.name), _Attempt(inputs=self.inputs(step), outputs=None)
        if last_attempt is None and not afresh and (unknown := self.folders.files(step.resumes_from)):
            raise ErrmineError(
                f"{step.name} would resume from {next(iter(unknown))}, which was made from unknown inputs: "
                "pass --force to start it afresh, or --assume-done to keep what it has made"
            )
        if afresh or last_attempt != attempt:
            self._delete_work_files(step)
        self._record(step, attempt)
        # A fixed hash seed keeps sets in one order, so that the same inputs give the same bytes.
        environment = os.environ | {"PYTHONHASHSEED": "0"}
        command = [sys.executable, "-m", f"recipes.{step.name}"]
        if status := subprocess.run(command, cwd=self.folders.root, env=environment).returncode:
            raise ErrmineError(f"{step.name} failed with status {status}")
        self.mark_done(step, attempt["inputs"])

    def mark_done(self, step: Step, inputs: Checksums) -> None:
        """Record that the step's present outputs were made from these inputs."""
        self._require(step.writes, f"{step.name} has not written {{}}")
        outputs = self.outputs(step)
        for earlier in self.steps[: self.steps.index(step)]:  # a step may rewrite a file that an earlier one wrote
            if earlier.name in self._attempts and (earlier_outputs := self._attempts[earlier.name]["outputs"]):
                earlier_outputs |= {name: outputs[name] for name in earlier_outputs.keys() & outputs.keys()}
        self._record(step, _Attempt(inputs=inputs, outputs=outputs))

    def _require(self, patterns: Sequence[str], complaint: str) -> None:
        for pattern in patterns:
            if not self.folders.paths(pattern):
                raise ErrmineError(complaint.format(pattern))

    def _delete_work_files(self, step: Step) -> None:
        for pattern in step.resumes_from:
            for path in self.folders.paths(pattern).values():
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()

    def _record(self, step: Step, attempt: _Attempt) -> None:
        self._attempts[step.name] = attempt
        self.folders.work.mkdir(parents=True, exist_ok=True)
        with replacing(self._record_file) as new_file:
            new_file.write_text(json.dumps(self._attempts, indent=1), encoding="utf-8")


def _changed(recorded: Checksums, present: Checksums) -> str | None:
    """The first name whose content differs, or that is on only one side."""
    return min((name for name in recorded | present if recorded.get(name) != present.get(name)), default=None)
