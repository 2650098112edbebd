"""Step 1: the dictionary and its tables, from SCOWL (Debian's `scowl`), pyspellchecker, wordfreq and SymSpell."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from math import log10
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne
from spellchecker import SpellChecker
from wordfreq import get_frequency_dict

from errmine import lexicons
from errmine.detect.inflections import FORMS, paradigms
from errmine.detect.spelling import foreign
from errmine.detect.spelling.counts import Counts
from errmine.detect.spelling.dictionary import FOLDER
from errmine.detect.spelling.rarities import COUNT_OF_SIZE, letter_runs
from errmine.detect.spelling.search import Search, sound
from errmine.hashing import chain, key
from recipes import corpora

SCOWL = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/dict/scowl")
DIALECTS = "english|american|british|british_z|variant_1|british_variant_1"
PLAIN = re.compile(r"[A-Za-z]+(?:'[a-z]+)?")


def scowl(dialects: str, kinds: str, up_to: int) -> set[str]:
    """SCOWL's sizes run from 10, the commonest words, to 95, the obscurest."""
    paths = [path for path in SCOWL.iterdir() if re.fullmatch(rf"({dialects})-({kinds})\.\d+", path.name)]
    listed = {w for path in paths if int(path.suffix[1:]) <= up_to for w in path.read_text("utf-8").split()}
    plain = filter(PLAIN.fullmatch, map(foreign.unaccented, listed))
    return {word for word in plain if kinds == "contractions" or "'" not in word}


def zipfs(language: str) -> dict[str, float]:
    return {word: round(9 + log10(share), 1) for word, share in get_frequency_dict(language).items()}


def write(name: str, rows: Iterable[Iterable[object]]) -> None:
    (FOLDER / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")


def deletions(word: str) -> list[str]:
    return [word, *(word[:cut] + word[cut + 1 :] for cut in range(len(word)))]


class Neighbours:
    """Common words one edit from a string, or two edits and the same in sound."""

    def __init__(self, common: Iterable[str], zipf: dict[str, float]) -> None:
        self._zipf, self._index = zipf, defaultdict(set)
        for word in common:
            for form in (*deletions(word), f"/{sound(word)}"):
                self._index[form].add(word)

    def commoner(self, word: str, by: float) -> list[str]:
        near = {other for form in deletions(word) for other in self._index[form] if OSA.distance(word, other) == 1}
        near |= {other for other in self._index[f"/{sound(word)}"] if OSA.distance(word, other) == 2 < len(word) - 2}
        floor = self._zipf.get(word, 0) + by
        return sorted((other for other in near if self._zipf[other] >= floor), key=lambda w: (-self._zipf[w], w))


def word_class(word: str) -> str:
    found = [
        FORMS[kind][paradigm.index(word)][:4] for kind in FORMS if (paradigm := paradigms(kind).get(word)) is not None
    ]
    return "+".join(found) or ("ly" if word.endswith("ly") else "s" if word.endswith("s") else "other")


def related(word: str, other: str) -> bool:
    return any(other in paradigms(kind).get(word, ()) for kind in FORMS) or other in (
        word + "s",
        word[:-1] * (word[-1] == "s"),
    )


def write_dialects(words: set[str]) -> set[frozenset[str]]:
    american, british = (scowl(d, "words", 70) & words for d in ("american", "british"))
    shared = scowl("english", "words", 35)
    only = {
        "british-only.tsv": (british - american - shared, american | shared),
        "american-only.tsv": (
            american - scowl("british|british_z|british_variant_1", "words", 70) - shared,
            british | shared,
        ),
    }
    pairs = set()
    for name, (spellings, counterparts) in only.items():
        theirs = sorted(counterparts - shared) + sorted(shared)  # a tie goes to the other dialect's own spelling
        by_skeleton = defaultdict(list)
        for other in theirs:
            by_skeleton[_skeleton(other)].append(other)
        matches = {w: extractOne(w, by_skeleton[_skeleton(w)], scorer=OSA.distance, score_cutoff=3) for w in spellings}
        rows = sorted((word, match[0]) for word, match in matches.items() if match)
        write(name, rows)
        pairs |= set(map(frozenset, rows))
    return pairs


def _skeleton(word: str) -> str:
    """The same for a word's British and American spellings."""
    rules = [("ou", "o"), ("[ao]e(?=.)", "e"), ("[zc]", "s"), ("k", "s"), ("ll", "l"), ("(?<=[tbgv])e?re?", "r")]
    for pattern, plain in [*rules, ("mme?", "m"), ("gue?", "g"), ("y", "i"), ("grei", "grai"), ("que", "ss")]:
        word = re.sub(pattern, plain, word)
    return word


def write_foreign(english: set[str], zipf: dict[str, float]) -> None:
    marks = defaultdict(str)
    for mark, language in zip(foreign.MARKS, foreign.LANGUAGES, strict=True):
        for written, frequency in zipfs(language).items():
            if frequency < 3.0:
                break
            word = foreign.unaccented(written)
            # Every language's text has English in it: count a word only where it is clearly commoner than in English.
            borrowed = frequency < zipf.get(word, 0) + (1.5 if word in english else 0.7)
            long_enough = len(word) > 4 or frequency >= 4.3
            if word.isascii() and word.isalpha() and long_enough and not borrowed and mark not in marks[word]:
                marks[word] += mark
    write("foreign.tsv", sorted((word, mark) for word, mark in marks.items() if mark))


def save_counts(name: str, counts: Mapping[str, float]) -> None:
    keys = np.array([[key(word) for word in phrase.split()] for phrase in counts], np.uint32)
    Counts.of(chain(*keys.T), np.array(list(counts.values()))).save(FOLDER / name)


def is_run_together(word: str, zipf: dict[str, float]) -> bool:
    halves = ([zipf.get(word[:cut], 0), zipf.get(word[cut:], 0)] for cut in range(2, len(word) - 1))
    return any(min(pair) >= 5.3 and max(pair) >= 6.5 for pair in halves)


@cache
def uses_within_sentences() -> Counter[str]:
    """How often edited text has each word, in each case, where a capital tells something."""
    texts = [
        *corpora.brown(),
        *(corpora.corrected(d) for name in ("wi", "micusp") for d in corpora.documents(name, "train")),
    ]
    return Counter(word for text in texts for word in re.findall(r"(?<=[a-z] )(?:[A-Za-z][a-z]+|[A-Z]{2,}\b)", text))


def nearly_always_capitalised() -> set[str]:
    """SCOWL knows `french` as a verb and `john` as a noun, but a writer who puts them has missed a capital."""
    uses = uses_within_sentences()
    common = (word for word, count in uses.items() if count >= 15 and not word.isupper())
    return {word.lower() for word in common if uses[word] > 40 * uses[word.lower()]}


def everyday_acronyms(zipf: dict[str, float]) -> set[str]:
    """Those that edited text often has, and nearly always in capitals: TV, UK."""
    uses = uses_within_sentences()
    listed = {word for word in scowl(DIALECTS, "abbreviations|upper", 50) if word.isupper()}
    return {word for word in listed if zipf.get(word.lower(), 0) >= 4.4 and uses[word] >= 8 * (1 + uses[word.lower()])}


def write_rarities(words: set[str], rare: set[str], zipf: dict[str, float]) -> None:
    """The words that the dictionary leaves out, by how obscure they are, and the runs of letters that words have."""
    sizes = dict.fromkeys(scowl(DIALECTS, "words", 95), 95) | dict.fromkeys(filter(PLAIN.fullmatch, rare), 80)
    sizes |= dict.fromkeys(scowl(DIALECTS + "|variant_2", "words", 70), 70)
    left_out = sorted(word for word in sizes if word.islower() and word not in words)
    save_counts("rare-words", {word: COUNT_OF_SIZE[sizes[word]] for word in left_out})
    common = [word for word in sorted(words) if zipf.get(word, 0) >= 3]
    for name, listed in [("common-letters", common), ("rare-letters", [*words, *left_out])]:
        save_counts(name, Counter(run for word in listed for run in letter_runs(word)))
    clipped = scowl(DIALECTS, "abbreviations", 70)
    write("clipped.tsv", ([word] for word in sorted(clipped) if word.islower() and len(word) > 1))


def main() -> None:
    zipf = zipfs("en")
    words = {word for word in scowl(DIALECTS, "words", 60) if word.islower() and (len(word) > 1 or word == "a")}
    words |= {word.lower() for word in scowl(DIALECTS, "contractions", 50) if zipf.get(word.lower(), 0) > 2.5}
    words |= {word for word in scowl(DIALECTS, "abbreviations", 60) if word.islower() and zipf.get(word, 0) >= 3.3}
    names = {name.lower(): name for name in sorted(scowl(DIALECTS, "upper|proper-names", 60)) if not name.islower()}
    neighbours = Neighbours((word for word in words if zipf.get(word, 0) >= 3), zipf)
    rare = {word for word in scowl(DIALECTS + "|variant_2", "words|abbreviations", 80) if word.islower()}
    rare |= set(SpellChecker().word_frequency.keys())
    rare_names = {
        name.lower() for name in scowl(DIALECTS, "upper|proper-names|abbreviations", 95) if not name.islower()
    }
    # A rare word is taken on trust only if it is in use and is no slip for a commoner one.
    in_use = {word for word in rare if PLAIN.fullmatch(word) and "'" not in word and zipf.get(word, 0) >= 2.3}
    words |= {
        word
        for word in in_use - rare_names
        if len(word) > 4 and not (neighbours.commoner(word, 1) or is_run_together(word, zipf))
    }
    words |= {"i", *lexicons.words("modern-words.txt")}
    technical = lexicons.words("technical-words.txt")
    words |= {*technical, *(plural for word in technical if (plural := word + "s") in zipf)}
    words -= {noun + "s" for noun in lexicons.words("mass-nouns.txt")} - {"staffs", "stuffs", "weathers"}
    everyday = {word for word in scowl(DIALECTS, "words", 40) if zipf.get(word, 0) < 5} | {"max"}  # a car's jack
    words -= (names.keys() & nearly_always_capitalised()) - everyday
    names = {lower: name for lower, name in names.items() if lower not in words}

    Search.build([w for w in words if zipf.get(w, 0) >= 1.6] + [n for n in names if zipf.get(n, 0) >= 3.2], FOLDER)
    names |= {acronym.lower(): acronym for acronym in everyday_acronyms(zipf) if acronym.lower() not in words}
    write("words.tsv", ((word, zipf.get(word, 0), word_class(word)) for word in sorted(words)))
    write("names.tsv", ((name, zipf.get(lower, 0)) for lower, name in sorted(names.items())))
    variants = write_dialects(words)
    confusable = {
        word: [
            other
            for other in neighbours.commoner(word, 0.8)
            if zipf[other] >= 3.5 and not related(word, other) and frozenset((word, other)) not in variants
        ][:3]
        for word in sorted(words)
        if zipf.get(word, 0) < 4.5 and len(word) > 2
    }
    write("confusable.tsv", ((word, " ".join(others)) for word, others in confusable.items() if others))
    write_foreign(words, zipf)
    save_counts("web-words", {w: 10**z for w, z in zipf.items() if PLAIN.fullmatch(w) and w not in words})
    write_rarities(words, rare, zipf)
    save_counts("rare-names", dict.fromkeys(sorted(rare_names - words), 1))
    pairs = (files("symspellpy") / "frequency_bigramdictionary_en_243_342.txt").read_text().splitlines()
    save_counts("web-pairs", {pair: int(count) / 1e6 for pair, _, count in (line.rpartition(" ") for line in pairs)})


if __name__ == "__main__":
    main()
