"""What a profile compares with what."""

from dataclasses import dataclass
from typing import Literal

from errmine.records import check_choice

Unit = Literal["words", "errors"]


@dataclass(frozen=True)
class Design:
    by: str = "l1"  # l1, family, author, or a metadata column
    against: str = "rest"  # rest, native, or a group
    per: Unit = "words"  # what the contrasts are relative to

    def __post_init__(self) -> None:
        check_choice("unit of `per`", self.per, Unit)
