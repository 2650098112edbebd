"""The error types of annotated corpora (FCE, REALEC) in errmine's codes. docs/codes.md prints the same map."""

import re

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
# These say only that a phrase was rewritten, not what kind of error it had.
UNSPECIFIC_TYPES = frozenset({None, "AS", "CE", "ID", "L", "M", "R", "U", "X"})
_COMPILED = {code: re.compile(pattern) for code, pattern in TYPE_PATTERNS.items()}


def code_of_type(corpus_type: str) -> str:
    return next((code for code, pattern in _COMPILED.items() if pattern.fullmatch(corpus_type)), "grammar.other")
