"""Which stops, question marks and exclamation marks end a sentence."""

TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr"})
SENTENCE_ENDS = frozenset({".", "!", "?", "..."})
_CLOSERS = frozenset("\"')]") | SENTENCE_ENDS
_NEVER_LAST = TITLES | frozenset("al approx ca cf co eg fig figs ie inc pp sp viz vol vols vs".split())
# These end a sentence only if a capital follows.
_SELDOM_LAST = frozenset(
    """
    abbr acc addr adj admin adv alt appt apr apt arr assoc asst attn aug ave avg bldg blvd bros capt ch chap cm col corp
    ctrl dec dep dept dist div doz ed eds encl eq eqn eqs esp est etc excl ext feb fl fri ft gal gen gov govt hon hr hrs
    ibid illus incl intl intro jan jul jun kg km lb lbs lt ltd max mfg mg mgmt mgr min mins misc ml mm mo mon mph natl
    nos nov nr obj oct opp orig oz para pct pg pkg pl pres prev pt pts qt qty rd ref refs reg resp rev sec secs sect sep
    sept sgt spp sq std subj suppl tbsp tel temp thu thur thurs trans tsp tue tues univ var ver wk wks yd yds yr yrs
    """.split()
)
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
    return lower in _SELDOM_LAST and not following[0].isupper() and following != '"'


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
