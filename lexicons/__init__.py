"""The bundled word lists, tables and models. README.md gives each one's source, terms and recipe."""

from pathlib import Path

FOLDER = Path(__file__).parent


def lines(name: str) -> list[str]:
    """The lines of a list, less blank lines and comments."""
    text = (FOLDER / name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("# ")]


def rows(name: str) -> list[list[str]]:
    """The cells of a tab-separated table."""
    return [line.split("\t") for line in lines(name)]


def phrases(name: str) -> list[list[str]]:
    """The words of each phrase, in a list whose phrases are parted by commas."""
    return [phrase.split() for line in lines(name) for phrase in line.split(",")]


def words(name: str) -> list[str]:
    """The words of a list that has several to a line."""
    return [word for line in lines(name) for word in line.split()]
