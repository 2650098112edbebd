"""Which stops, question marks and exclamation marks end a sentence."""

TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr"})
SENTENCE_ENDS = frozenset({".", "!", "?", "..."})
_CLOSERS = frozenset("\"')]") | SENTENCE_ENDS
_NEVER_LAST = TITLES | frozenset(
    "al approx avg ca cf co eg esp excl fig figs ie inc incl pp sp viz vol vols vs".split()
)
# These end a sentence only if a capital follows.
_SELDOM_LAST = frozenset(
    """
    abbr abbrev acc acct addr adj admin adv alt appt appx apr apt arr assn assoc asst attn aug ave bldg bln blvd bros
    capt ch chap cl cm col coll comp corp ctrl dec dep dept dia diam dist div doz ed eds elec encl eng env eq eqn eqs
    est etc exp ext feb fl freq fri ft gal gen gov govt grp hon hr hrs hwy ibid illus info inst intl intro irreg jan jul
    jun kg km lang lb lbs lib ln lt ltd max mech mfg mg mgmt mgr mil min mins misc mkt ml mln mm mo mon mph mtg natl nos
    nov nr num obj oct opp org orig oz para pct pg pkg pl prelim pres prev prob proc pron pt pts qt qtr qty qual quot rd
    rec ref refs reg rel req res resp rev rm sci sec secs sect sep sept sgt soc spp sq std ste subj supp suppl syn tbs
    tbsp tel temp thu thur thurs trans tsp tue tues univ var vb ver wk wks yd yds yr yrs
    """.split()
)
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
    return (lower in _SELDOM_LAST or word in _DAYS) and not following[0].isupper() and following != '"'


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
