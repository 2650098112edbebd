"""Derive lexicons/proper-words.tsv: places, nationalities and dates from CLDR (Babel), and names from SCOWL."""

from babel import Locale

from errmine import lexicons
from errmine.detect.spelling.dictionary import dictionary
from recipes.spelling.tables import DIALECTS, scowl

SCOWL_SIZE = 60  # SCOWL's size for a spelling checker; larger ones add rarer words
NAME_ZIPF_LIMIT = 5.3  # a word this common is seldom meant as the name that is spelt like it
STEM_LETTERS = 4  # that a nationality shares with its country
NATIONALITY_ENDINGS = ("an", "ese", "ish")
IRREGULAR_NATIONALITIES = set("british danish dutch european french greek polish spaniard swede swiss turk".split())
ENGLISH = Locale("en")


def nationalities_of(places: set[str], proper_names: set[str]) -> set[str]:
    """Languages' names that are no ordinary words, and names that are made from a place's."""
    languages = {name.lower() for name in ENGLISH.languages.values()}
    from_languages = (languages & proper_names) - dictionary().words.keys()
    stems = {place[:STEM_LETTERS] for place in places}
    with_ending = (name for name in dictionary().names if name.endswith(NATIONALITY_ENDINGS))
    from_places = {name for name in with_ending if name[:STEM_LETTERS] in stems}
    return (from_languages | from_places | IRREGULAR_NATIONALITIES) - places


def days_and_months() -> set[str]:
    """Their names in lower case, singular and plural."""
    names = [*ENGLISH.days["format"]["wide"].values(), *ENGLISH.months["format"]["wide"].values()]
    return {name.lower() + ending for name in names for ending in ("", "s")}


def main() -> None:
    known = dictionary()
    proper_names = {name.lower() for name in scowl(DIALECTS, "upper|proper-names", SCOWL_SIZE) if not name.isupper()}
    places = {name.lower() for name in ENGLISH.territories.values() if name.isalpha()} - {"world"}
    nationalities = nationalities_of(places, proper_names)
    words_of_kind = {  # a word of two kinds gets the later
        "also-a-name": {word for word in proper_names & known.words.keys() if known.zipf[word] < NAME_ZIPF_LIMIT},
        "nationals": {f"{name}s" for name in nationalities} & known.zipf.keys(),
        "nationality": nationalities,
        "place": places,
        "calendar": days_and_months(),
    }
    kind_of = {word: kind for kind, words in words_of_kind.items() for word in words}
    lines = (f"{word}\t{kind}\n" for word, kind in sorted(kind_of.items()))
    (lexicons.FOLDER / "proper-words.tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
