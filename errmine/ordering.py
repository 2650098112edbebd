"""Sort names as people expect to see them."""

import re
import unicodedata

_NUMBER = re.compile(r"([0-9]{1,9})")


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that puts "Week 2" before "Week 10", and Émile among the other Es."""
    decomposed = unicodedata.normalize("NFKD", name)
    unaccented = "".join(character for character in decomposed if not unicodedata.combining(character))
    parts = _NUMBER.split(unaccented.casefold())  # text and numbers alternate
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], name
