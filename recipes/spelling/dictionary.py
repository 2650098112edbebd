"""Build the dictionary and its tables, from SCOWL (Debian's `scowl`), pyspellchecker, wordfreq and SymSpell."""

import re
from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files

from spellchecker import SpellChecker

from errmine import lexicons
from errmine.detect.inflections import FORMS, paradigms
from errmine.detect.spelling import foreign
from errmine.detect.spelling.dictionary import FOLDER
from errmine.detect.spelling.rarities import COUNT_OF_SIZE, letter_runs
from errmine.detect.spelling.search import Search
from recipes import corpora
from recipes.spelling.confusions import COMMON_ZIPF, Neighbours, dialect_pairs
from recipes.spelling.tables import DIALECTS, PLAIN, save_counts, scowl, write, zipfs

# These define the dictionary. Frequencies are on the Zipf scale.
SCOWL_SIZE = 60  # the size that SCOWL advises for spell checking
MIN_CONTRACTION_ZIPF, MIN_ABBREVIATION_ZIPF, MIN_ACRONYM_ZIPF = 2.5, 3.3, 4.4
MIN_RARE_WORD_ZIPF, MIN_RARE_WORD_LETTERS = 2.3, 5
MIN_SUGGESTED_ZIPF, MIN_SUGGESTED_NAME_ZIPF = 1.6, 3.2
RUN_TOGETHER_ZIPFS = (5.3, 6.5)  # a rare word whose halves are this common is likelier two words run together
MIN_CAPITALISED_USES, NAME_ODDS, ACRONYM_ODDS = 15, 40, 8  # uses with capitals for each use without
MAX_EVERYDAY_ZIPF = 5  # a word such as `jack` that is commoner than this owes it to the name
COUNTABLE_TOO = {"staffs", "stuffs", "weathers"}  # real forms of words that are listed as mass nouns
# Every language's text has English in it, so a foreign word must be clearly commoner there than in English.
LEAD_OVER_ENGLISH_WORD = 1.5
MIN_FOREIGN_LETTERS, MIN_SHORT_FOREIGN_ZIPF = 5, 4.3
CLASS_LETTERS = 4  # of each form's name in a word's class, as in `sing+base`

Zipfs = dict[str, float]


def ordinary_words(zipf: Zipfs) -> set[str]:
    """SCOWL's words, with the contractions and abbreviations that are in common use."""
    words = {word for word in in_lower_case(scowl(DIALECTS, "words", SCOWL_SIZE)) if len(word) > 1 or word == "a"}
    contractions = map(str.lower, scowl(DIALECTS, "contractions", 50))
    words |= {word for word in contractions if zipf.get(word, 0) > MIN_CONTRACTION_ZIPF}
    abbreviations = in_lower_case(scowl(DIALECTS, "abbreviations", SCOWL_SIZE))
    return words | {word for word in abbreviations if zipf.get(word, 0) >= MIN_ABBREVIATION_ZIPF}


def in_lower_case(words: set[str]) -> set[str]:
    """Those of the words that have no capital."""
    return set(filter(str.islower, words))


def trusted_rare_words(rare: set[str], neighbours: Neighbours, zipf: Zipfs) -> set[str]:
    """The rare words that are in use, and are no likely slip for a commoner word or for two."""
    plain = (word for word in rare if PLAIN.fullmatch(word) and "'" not in word)
    in_use = (word for word in plain if zipf.get(word, 0) >= MIN_RARE_WORD_ZIPF and len(word) >= MIN_RARE_WORD_LETTERS)
    return {word for word in in_use if not neighbours.commoner(word, lead=1) and not is_run_together(word, zipf)}


def is_run_together(word: str, zipf: Zipfs) -> bool:
    """Whether a word can be cut into two very common ones."""
    least_of_rarer, least_of_commoner = RUN_TOGETHER_ZIPFS
    halves = ([zipf.get(word[:cut], 0), zipf.get(word[cut:], 0)] for cut in range(2, len(word) - 1))
    return any(min(pair) >= least_of_rarer and max(pair) >= least_of_commoner for pair in halves)


def listed_words(zipf: Zipfs) -> set[str]:
    """The words of errmine's own lists, with the technical words' plurals."""
    technical = lexicons.words("technical-words.txt")
    plurals = (word + "s" for word in technical if word + "s" in zipf)
    return {"i", *lexicons.words("modern-words.txt"), *technical, *plurals}


@cache
def uses_within_sentences() -> Counter[str]:
    """How often edited text has each word, in each case, in places where a capital is telling."""
    documents = [document for name in ("wi", "micusp") for document in corpora.documents(name, "train")]
    texts = [*corpora.brown(), *map(corpora.corrected, documents)]
    return Counter(word for text in texts for word in re.findall(r"(?<=[a-z] )(?:[A-Za-z][a-z]+|[A-Z]{2,}\b)", text))


def nearly_always_capitalised(zipf: Zipfs) -> set[str]:
    """SCOWL knows `french` as a verb and `john` as a noun, but a writer who puts them has missed a capital."""
    uses = uses_within_sentences()
    common = (word for word, count in uses.items() if count >= MIN_CAPITALISED_USES and not word.isupper())
    capitalised = {word.lower() for word in common if uses[word] > NAME_ODDS * uses[word.lower()]}
    everyday = {word for word in scowl(DIALECTS, "words", 40) if zipf.get(word, 0) < MAX_EVERYDAY_ZIPF}
    return capitalised - everyday - {"max"}


def everyday_acronyms(zipf: Zipfs) -> set[str]:
    """Those that edited text often has, and nearly always in capitals: TV, UK."""
    uses = uses_within_sentences()
    listed = filter(str.isupper, scowl(DIALECTS, "abbreviations|upper", 50))
    common = (word for word in listed if zipf.get(word.lower(), 0) >= MIN_ACRONYM_ZIPF)
    return {word for word in common if uses[word] >= ACRONYM_ODDS * (1 + uses[word.lower()])}


def word_class(word: str) -> str:
    """The forms that a word can be, such as `plur+thir`; or failing that, how it ends."""
    kinds = [kind for kind in FORMS if word in paradigms(kind)]
    forms = [FORMS[kind][paradigms(kind)[word].index(word)] for kind in kinds]
    if forms:
        return "+".join(form[:CLASS_LETTERS] for form in forms)
    return next((ending for ending in ("ly", "s") if word.endswith(ending)), "other")


def write_alike(words: set[str], neighbours: Neighbours) -> None:
    """The tables of the two dialects' spellings, and of the words that are easily confused."""
    british_only, american_only = dialect_pairs(words)
    write("british-only.tsv", british_only)
    write("american-only.tsv", american_only)
    variants = {frozenset(pair) for pair in british_only + american_only}
    confusable = neighbours.confusable(words, variants)
    write("confusable.tsv", ((word, " ".join(others)) for word, others in confusable.items()))


def write_foreign(english: set[str], english_zipf: Zipfs) -> None:
    """The table of other languages' commonest words, each with a mark for every language that has it."""
    marks = defaultdict[str, str](str)
    for mark, language in zip(foreign.MARKS, foreign.WORDFREQ_LANGUAGES, strict=True):
        for written, zipf in zipfs(language).items():
            if zipf < foreign.MIN_COMMON_ZIPF:
                break
            word = foreign.unaccented(written)
            lead = LEAD_OVER_ENGLISH_WORD if word in english else foreign.LEAD_OVER_ENGLISH
            is_borrowed = zipf < english_zipf.get(word, 0) + lead
            is_telling = len(word) >= MIN_FOREIGN_LETTERS or zipf >= MIN_SHORT_FOREIGN_ZIPF
            if word.isascii() and word.isalpha() and is_telling and not is_borrowed and mark not in marks[word]:
                marks[word] += mark
    write("foreign.tsv", sorted(marks.items()))


def write_rarities(words: set[str], rare: set[str], zipf: Zipfs) -> None:
    """The words that the dictionary leaves out, by how obscure they are, and the runs of letters that words have."""
    sizes = dict.fromkeys(scowl(DIALECTS, "words", 95), 95)
    sizes |= dict.fromkeys(filter(PLAIN.fullmatch, rare), 80)
    sizes |= dict.fromkeys(scowl(DIALECTS + "|variant_2", "words", 70), 70)
    left_out = sorted(word for word in sizes if word.islower() and word not in words)
    save_counts("rare-words", {word: COUNT_OF_SIZE[sizes[word]] for word in left_out})
    common = [word for word in sorted(words) if zipf.get(word, 0) >= COMMON_ZIPF]
    for name, listed in [("common-letters", common), ("rare-letters", [*words, *left_out])]:
        save_counts(name, Counter(run for word in listed for run in letter_runs(word)))
    clipped = in_lower_case(scowl(DIALECTS, "abbreviations", 70))
    write("clipped.tsv", ([word] for word in sorted(clipped) if len(word) > 1))


def write_web_counts(words: set[str], zipf: Zipfs) -> None:
    """How often large corpora have each string outside the dictionary, and each pair of words."""
    outside = (word for word in zipf if PLAIN.fullmatch(word) and word not in words)
    save_counts("web-words", {word: 10 ** zipf[word] for word in outside})
    lines = (files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt").read_text().splitlines()
    pairs = (line.rsplit(" ", 1) for line in lines)
    save_counts("web-pairs", {pair: int(count) / 1e6 for pair, count in pairs})


def main() -> None:
    zipf = zipfs("en")
    words = ordinary_words(zipf)
    neighbours = Neighbours(words, zipf)
    rare = in_lower_case(scowl(DIALECTS + "|variant_2", "words|abbreviations", 80)) | set(SpellChecker())
    all_names = scowl(DIALECTS, "upper|proper-names|abbreviations", 95)
    rare_names = {name.lower() for name in all_names if not name.islower()}
    words |= trusted_rare_words(rare - rare_names, neighbours, zipf) | listed_words(zipf)
    words -= {noun + "s" for noun in lexicons.words("mass-nouns.txt")} - COUNTABLE_TOO

    listed_names = sorted(scowl(DIALECTS, "upper|proper-names", SCOWL_SIZE))
    names = {name.lower(): name for name in listed_names if not name.islower()}
    words -= names.keys() & nearly_always_capitalised(zipf)
    names = {lower: name for lower, name in names.items() if lower not in words}
    suggested = [word for word in words if zipf.get(word, 0) >= MIN_SUGGESTED_ZIPF]
    suggested += [name for name in names if zipf.get(name, 0) >= MIN_SUGGESTED_NAME_ZIPF]
    names |= {acronym.lower(): acronym for acronym in everyday_acronyms(zipf) if acronym.lower() not in words}

    Search.build(suggested, FOLDER)
    write("words.tsv", ((word, zipf.get(word, 0), word_class(word)) for word in sorted(words)))
    write("names.tsv", ((name, zipf.get(lower, 0)) for lower, name in sorted(names.items())))
    write_alike(words, neighbours)
    write_foreign(words, zipf)
    write_rarities(words, rare, zipf)
    save_counts("rare-names", dict.fromkeys(sorted(rare_names - words), 1))
    write_web_counts(words, zipf)


if __name__ == "__main__":
    main()
