"""Decide whether a dot with no space after it is part of code, as in `np.mean`, or a stop that has lost its space."""

import re

from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.visible import NAME_MARK

_TIGHT_DOT = re.compile(r"\.[a-z]{2}")
_DOTTED = re.compile(r"(?<![^\s(\"“])([a-z]{2,40})?\.([a-z]{2,40})(?![\w@/-]|\.\w)")
_ZIPF_OF_FUNCTION_WORDS = 5.8  # a definition, not tuned: words this common are pronouns, articles and the like
_OPENING_WORDS = frozenset(
    """
    although another anyway besides during each every everybody everyone everything furthermore however later many maybe
    moreover nobody nowadays often perhaps please sometimes therefore though thus today tomorrow unless while yesterday
    """.split()
)


def opens_sentence_plainly(word: str) -> bool:
    """Whether a word that touches the stop before it is prose, and not the second half of `user.name` or `.NET`."""
    if len(word) == 1:
        return word in "AI"
    lower = word.partition("'")[0].lower()
    zipf = dictionary().zipf.get(lower, 0)
    is_adverb = lower.endswith("ly") and dictionary().words.get(lower) == "ly"
    is_capitalized_word = word.capitalize() == word and zipf > 0
    return zipf >= _ZIPF_OF_FUNCTION_WORDS or lower in _OPENING_WORDS or is_adverb or is_capitalized_word


def with_identifiers_marked(text: str) -> str:
    """Rewrite code such as `np.mean` and `.gitignore` so that each is tokenized as a name. Offsets stay the same."""
    return _DOTTED.sub(_marked, text) if _TIGHT_DOT.search(text) else text


def _marked(match: re.Match[str]) -> str:
    """A dotted word as it is, or if it is code, a name of the same length."""
    before, after = match.groups()
    zipf = dictionary().zipf
    if before is None:
        is_code = after not in zipf
    else:
        # Nearly any two letters are in the dictionary, so such a word must be a common one.
        is_word = zipf.get(before, 0) >= _ZIPF_OF_FUNCTION_WORDS if len(before) == 2 else before in zipf
        is_code = not is_word and not opens_sentence_plainly(after)
    return NAME_MARK.ljust(len(match[0]), "_") if is_code else match[0]
