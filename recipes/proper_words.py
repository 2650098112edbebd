"""Derive lexicons/proper-words.tsv: places, nationalities and dates from CLDR (Babel), and names from SCOWL."""

from babel import Locale

from errmine import lexicons
from errmine.detect.spelling.dictionary import dictionary
from recipes.spelling.dictionary import DIALECTS, scowl

IRREGULAR = [
    "british",
    "danish",
    "dutch",
    "european",
    "french",
    "greek",
    "polish",
    "spaniard",
    "swede",
    "swiss",
    "turk",
]


def main() -> None:
    english, known = Locale("en"), dictionary()
    proper = {name.lower() for name in scowl(DIALECTS, "upper|proper-names", 60) if not name.isupper()}
    places = {name.lower() for name in english.territories.values() if name.isalpha()} - {"world"}
    stems = {place[:4] for place in places}
    nationalities = {name.lower() for name in english.languages.values()} & proper - known.words.keys()
    nationalities |= {name for name in known.names if name.endswith(("an", "ese", "ish")) and name[:4] in stems}
    nationalities = (nationalities | set(IRREGULAR)) - places
    calendar = [*english.days["format"]["wide"].values(), *english.months["format"]["wide"].values()]
    kinds = dict.fromkeys((word for word in proper & known.words.keys() if known.zipf[word] < 5.3), "also-a-name")
    kinds |= dict.fromkeys({f"{name}s" for name in nationalities} & known.zipf.keys(), "nationals")
    kinds |= dict.fromkeys(nationalities, "nationality") | dict.fromkeys(places, "place")
    kinds |= {name.lower() + ending: "calendar" for name in calendar for ending in ("", "s")}
    rows = "".join(f"{word}\t{kind}\n" for word, kind in sorted(kinds.items()))
    (lexicons.FOLDER / "proper-words.tsv").write_text(rows, encoding="utf-8")


if __name__ == "__main__":
    main()
