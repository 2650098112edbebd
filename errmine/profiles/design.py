"""What a profile compares with what."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Design:
    by: str = "l1"  # l1, family, author, or a metadata column
    against: str = "rest"  # rest, native, or a group
    per: Literal["words", "errors"] = "words"  # what the contrasts are relative to
