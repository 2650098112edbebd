"""The error types of annotated corpora in errmine's codes. docs/codes.md prints the map for FCE and REALEC."""

import re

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
# These cover too much to stand for a code, which is guessed from the correction as it is for an edit without a type.
MIXED_TYPES = frozenset({"", "Mec", "NA", "R:OTHER"})

# How errmine words its notes in brat, which can't show an empty span or an empty correction.
BRAT_MISSING_BEFORE, BRAT_MISSING_AFTER = "missing here: ", "missing after this: "
BRAT_DELETION, BRAT_UNKNOWN = "(delete)", "?"

_PATTERNS = [(code, re.compile(pattern)) for code, pattern in (*TYPE_PATTERNS.items(), *M2_TYPE_PATTERNS.items())]


def code_of_type(corpus_type: str) -> str:
    """errmine's code for a corpus's type. One of errmine's own codes is kept."""
    if corpus_type in CODES:
        return corpus_type
    return next((code for code, pattern in _PATTERNS if pattern.fullmatch(corpus_type)), "grammar.other")


def brat_type(code: str) -> str:
    """brat allows no stop in a type's name."""
    return code.replace(".", "_")


def code_of_brat_type(name: str) -> str | None:
    code = name.replace("_", ".", 1)
    return code if code in CODES else None
