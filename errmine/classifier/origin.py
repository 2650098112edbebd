"""What a model was made with, so that a report can name it and a change of tagger is noticed."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from errmine import lexicons


@dataclass(frozen=True)
class Origin:
    """The versions of errmine and of the tagger that a model was trained with, and the model's file."""

    errmine: str  # the version that trained it
    tagger: str  # `tagger_version` at that time
    path: Path | None = None  # the file that it was loaded from

    @classmethod
    def now(cls) -> "Origin":
        """The origin of a model that is trained now."""
        from importlib.metadata import version

        return cls(version("errmine"), tagger_version())

    @property
    def tagger_now(self) -> str:
        """This errmine's tagger, for a report to compare with the model's."""
        return tagger_version()

    @property
    def file_hash(self) -> str | None:
        """The SHA-256 of the model's file, if it was loaded from one."""
        return hashlib.sha256(self.path.read_bytes()).hexdigest() if self.path else None


@cache
def tagger_version() -> str:
    """A short hash of the grammar network's last layers and the speller's ranker, which any retraining changes."""
    weights = [lexicons.FOLDER / "grammar" / "last.onnx", lexicons.FOLDER / "spelling" / "ranker.npz"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in weights)).hexdigest()[:12]
