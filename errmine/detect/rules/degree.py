"""Comparatives and superlatives."""

from errmine.detect.casing import cased_like
from errmine.detect.inflections import paradigms
from errmine.detect.rules.rule import Match, Rule
from errmine.detect.rules.sentence import Sentence, word_set
from errmine.detect.spelling.dictionary import dictionary

# Where a comparative is rarer than this, as `prouder` is, natives write `more` too. It is a judgement, not tuned.
_ZIPF_OF_USUAL_COMPARATIVE = 3.8


def more_for_ending(sentence: Sentence, at: int) -> Match | None:
    """Correct `more easy` and `more easier` to `easier`, and `the most big` to `the biggest`."""
    words, tags = sentence.words, sentence.tags
    before, word, adjective = words[at - 1], words[at], words[at + 1]
    if not (forms := paradigms("adjective").get(adjective)):
        return None
    positive, comparative, superlative = forms
    meant = comparative if word == "more" else superlative
    has_article = before == ("a" if word == "more" else "the")
    may_count = tags[at + 2].startswith(("NN", "JJ", "VBN", "VBG"))  # more big shops
    if may_count and not has_article:
        return None
    if not tags[at + 1].startswith(("JJ", "RB")) or positive in ("far", "well"):
        return None
    if (word, adjective) == ("more", "later"):  # in `I will say more later`, `more` is the verb's object
        return None
    # `More and more hot`, `more sad than angry`, `more warm and welcoming` and `most kind` are English.
    is_idiom = before in ("and", "or") or tags[at + 2 : at + 4] in (["IN", "JJ"], ["CC", "JJ"], [",", "JJ"])
    is_usual = dictionary().zipf.get(comparative, 0) >= _ZIPF_OF_USUAL_COMPARATIVE
    is_comparison = word == "more" or has_article
    if adjective == meant or (adjective == positive and is_usual and is_comparison and not is_idiom):
        return Match(at, at + 2, cased_like(sentence.forms[at], meant))
    return None


RULES = [Rule(more_for_ending, word_set("more most"), "grammar.word-form", 0.85)]
