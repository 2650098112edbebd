"""Which stops, question marks and exclamation marks end a sentence."""

from functools import cache

from errmine.detect.names import TITLES
from errmine.detect.spelling.dictionary import columns, dictionary

SENTENCE_ENDS = frozenset({".", "!", "?", "..."})
_CLOSERS = frozenset("\"')]") | SENTENCE_ENDS
_NEVER_LAST = TITLES | frozenset(
    "al approx avg ca cf co eg esp excl fig figs ie inc incl pp sp viz vol vols vs".split()
)
# These end a sentence only if a capital follows, as do the less common of the dictionary's clipped words.
_SELDOM_LAST = frozenset(
    """
    addr admin alt appt appx apr apt aug avail ave bln blvd bros capt ch chap cl cm col comp corp ctrl dec dept dia docs
    ed eds elec env eqn eqs est etc exp feb fl fri ft gal gen gov govt grp hon hr hrs info intl intro jan jul jun kg km
    lang lb lbs lib ln lt ltd max mg mgmt mil min mins ml mln mm mo mph nos nov num oct org oz para pg pl pres pt qtr
    qual rd rec ref refs reg res rev rm sci sec secs sect sep sept sgt sq ste tel temp thu thur thurs trans tue tues var
    ver wks yds yr yrs
    """.split()
)
_ZIPF_OF_A_FULL_WORD = 3.5  # clipped words as common as `app` and `maths` are written without a stop
_DAYS = frozenset({"Wed", "Sat", "Sun"})  # words in their own right, unless they have a capital
_BEFORE_NUMBERS = frozenset({"art", "mar", "no"})  # words in their own right, unless a number follows


def is_abbreviation_stop(forms: list[str], at: int) -> bool:
    """Whether the token is the stop of an abbreviation or an initial, in a sentence that goes on."""
    if forms[at] != "." or not 0 < at < len(forms) - 1:
        return False
    word, following = forms[at - 1], forms[at + 1]
    lower = word.lower()
    is_initial = len(word) == 1 and word.isalpha() and word != "I"
    if lower in _NEVER_LAST or is_initial:
        return True
    if lower in _BEFORE_NUMBERS:
        return following[0].isdigit()
    if following[0].isupper() or following == '"':
        return False
    is_clipped = lower in _clipped_words() and dictionary().zipf.get(lower, 0) < _ZIPF_OF_A_FULL_WORD
    return is_clipped or lower in _SELDOM_LAST or word in _DAYS


def openings_after_stops(forms: list[str], starts: list[int], ends: list[int]) -> set[int]:
    """The tokens that open a sentence because the one before has ended with its mark."""
    stops = [at for at, form in enumerate(forms) if form in SENTENCE_ENDS]
    openings = set()
    following = 0  # the token after the latest stop, and after any quotes and brackets that close with it
    for stop in stops:
        if stop < following or is_abbreviation_stop(forms, stop):
            continue
        following = stop + 1
        while following < len(forms) and forms[following] in _CLOSERS and starts[following] == ends[following - 1]:
            following += 1
        if following == len(forms) or forms[following] in ",;:":
            continue
        may_go_on = forms[stop] == "..." or forms[following - 1] not in SENTENCE_ENDS  # as in: "Why?" she asked.
        if not (may_go_on and forms[following].islower()):
            openings.add(following)
    return openings


@cache
def _clipped_words() -> frozenset[str]:
    return frozenset(*columns("clipped.tsv"))
