"""Turn the ranker's chances for a suspect into one correction, or none."""

from rapidfuzz.distance import OSA

from errmine.detect.spelling.corrections import Correction
from errmine.detect.spelling.dictionary import dictionary
from errmine.detect.spelling.morphology import affixes, has_prefix, has_suffix
from errmine.detect.spelling.ranker import Ranking

_MAX_SLIPS_OF_DERIVATION = 2


def winner(ranking: Ranking) -> Correction | None:
    """The likeliest change to a suspect. None if the suspect is better explained as a coined word."""
    suspect, chances = ranking
    choices = suspect.choices
    best = max(range(1, len(chances)), key=chances.__getitem__)
    meant = choices.words[best]
    if _is_coinage(suspect.written, meant):
        return None
    last = suspect.position + 1 if meant == choices.joined else suspect.position
    return Correction(suspect.position, last, meant, chance=1 - chances[0], merit=choices.merits[best])


def _is_coinage(word: str, nearest: str) -> bool:
    """Whether a word is built by rule from a real one, and is no slip: `friendology` was not meant for `friendly`.

    A prefix is never a slip. To drop it from `unenjoyable` would reverse the sense.
    """
    known = dictionary().words
    if word in known:
        return False
    prefix = word.removesuffix(nearest)
    if len(prefix) > 1 and prefix != word and prefix in affixes().prefixes:
        return True
    is_far = OSA.distance(word, nearest) > _MAX_SLIPS_OF_DERIVATION
    return is_far and (has_suffix(word, known) or has_prefix(word, known))
