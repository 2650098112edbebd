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
_A_WORD_ITSELF = 3.5  # on the Zipf scale: `app` and `maths` are written without a stop
_DAYS = frozenset({"Wed", "Sat", "Sun"})  # words in their own right, unless they have a capital
_BEFORE_NUMBERS = frozenset({"art", "mar", "no"})  # words in their own right, unless a number follows


def is_abbreviation_stop(forms: list[str], at: int) -> bool:
    """Whether the token is the stop of an abbreviation or an initial, in a sentence that goes on."""
    if forms[at] != "." or not 0 < at < len(forms) - 1:
        return False
    word, following = forms[at - 1], forms[at + 1]
    lower = word.lower()
    if lower in _NEVER_LAST or (len(word) == 1 and word >= "A" and word != "I" and word.isalpha()):
        return True
    if lower in _BEFORE_NUMBERS:
        return following[0].isdigit()
    if following[0].isupper() or following == '"':
        return False
    is_clipped = lower in _clipped_words() and dictionary().zipf.get(lower, 0) < _A_WORD_ITSELF
    return is_clipped or lower in _SELDOM_LAST or word in _DAYS


def after_stops(forms: list[str], starts: list[int], ends: list[int]) -> set[int]:
    """The tokens that open a sentence because the one before has ended with its mark."""
    openings, after = set(), 0
    for at in [at for at, form in enumerate(forms) if form in SENTENCE_ENDS]:
        if at < after or is_abbreviation_stop(forms, at):
            continue
        after = at + 1
        while after < len(forms) and forms[after] in _CLOSERS and starts[after] == ends[after - 1]:
            after += 1
        may_go_on = forms[at] == "..." or forms[after - 1] not in SENTENCE_ENDS
        if after < len(forms) and forms[after] not in ",;:" and not (may_go_on and forms[after].islower()):
            openings.add(after)
    return openings


@cache
def _clipped_words() -> frozenset[str]:
    return frozenset(*columns("clipped.tsv"))
