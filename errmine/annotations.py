"""Translate the error types of annotated corpora into errmine's codes. docs/codes.md prints FCE's and REALEC's."""

import re
from functools import lru_cache

from errmine.taxonomy import CODES

# FCE's types are an action (Missing, Unnecessary, Replace, Form, Inflection, Derivation, AGreement, Count) and a
# part of speech. The first pattern that matches wins.
TYPE_PATTERNS = {
    "spelling.other": "S|SX|SA|Spelling",
    "spelling.capitalization": "Capitalisation",
    "grammar.article": "[MURF]D|Articles",
    "grammar.preposition": "[MURD]T|Prepositions|Prepositional_.*",
    "grammar.punctuation": "[MUR]P|Punctuation",
    "grammar.tense": "TV|Tense|Tense_choice",
    "grammar.verb-form": "[FI]V|Tense_form|Voice|Verb_.*|Infinitive_constr|Gerund_phrase",
    "grammar.number": "(AG|F|I|C)N|Noun_number|Countable_uncountable",
    "grammar.agreement": "AG.?|Agreement_errors",
    "grammar.word-form": "[DFI][ADIJNQVY]|Category_confusion|Suffix|Prefix|Derivation|(Compar|Superl)ative_ad.*",
    "grammar.word-order": "W|Word_order|Standard",
    "grammar.missing-word": "M.?|Absence_comp_.*",
    "grammar.word-choice": "R.?|L|CL|CQ|CD|ID|lex_.*_choice|Word_choice|Often_confused",
}
# M2 files have ERRANT's types (an action, a colon and a class) or NUCLE's.
M2_TYPE_PATTERNS = {
    "spelling.other": "R:SPELL",
    "grammar.article": ".:DET|ArtOrDet",
    "grammar.preposition": ".:(PREP|PART)|Prep",
    "grammar.punctuation": ".:PUNCT|R:ORTH",
    "grammar.tense": ".:VERB:TENSE|Vt|Vm",
    "grammar.verb-form": ".:VERB:(FORM|INFL)|Vform",
    "grammar.number": "R:NOUN:(NUM|INFL)|Nn",
    "grammar.agreement": "R:VERB:SVA|SVA",
    "grammar.word-form": "R:(MORPH|ADJ:FORM)|.:NOUN:POSS|Wform|Pform|Npos",
    "grammar.word-order": "R:WO|WOinc|WOadv",
    "grammar.run-on": "Srun",
    "grammar.fragment": "Sfrag",
    "grammar.missing-word": "M:[A-Z]+|V0",
    "grammar.word-choice": "R:[A-Z]+|Wci|Wtone|Pref|Trans",
}
# These say only that a phrase was rewritten, not what kind of error it had.
UNSPECIFIC_TYPES = frozenset({None, "AS", "CE", "ID", "L", "M", "R", "U", "X", "UNK", "R:OTHER", "M:OTHER", "U:OTHER"})
# These are too broad to translate. The code is worked out from the correction, as for an edit without a type.
MIXED_TYPES = frozenset({"", "Mec", "NA", "R:OTHER"})

# brat can't show an empty span or an empty correction, so these notes stand for them. docs/formats.md defines them.
BRAT_MISSING_BEFORE, BRAT_MISSING_AFTER = "missing here: ", "missing after this: "
BRAT_DELETION, BRAT_UNKNOWN = "(delete)", "?"


@lru_cache(1024)
def code_of_type(corpus_type: str) -> str:
    """errmine's code for a corpus's error type. A type that is already one of errmine's codes is kept."""
    if corpus_type in CODES:
        return corpus_type
    for code, pattern in (*TYPE_PATTERNS.items(), *M2_TYPE_PATTERNS.items()):
        if re.fullmatch(pattern, corpus_type):
            return code
    return "grammar.other"


def brat_type(code: str) -> str:
    """A code as the name of a brat type, which may not hold a full stop."""
    return code.replace(".", "_")


def code_of_brat_type(name: str) -> str | None:
    """The code that `brat_type` gives this name, or None if the type is not one of errmine's."""
    code = name.replace("_", ".", 1)
    return code if code in CODES else None
