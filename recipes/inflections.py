"""Derive lexicons/inflections.tsv from LemmInflect's tables, for the lemmas that wordfreq finds common."""

from lemminflect import getAllInflections
from wordfreq import top_n_list

from errmine import lexicons

LEMMAS_AMONG = 60_000  # the commonest words
INFLECTED_AMONG = 150_000  # at least one inflected form must be among so many of the commonest words
# For each kind of word, LemmInflect's name for it and the Penn tags of its forms, the lemma's first.
KINDS = {
    "noun": ("NOUN", ["NN", "NNS"]),
    "verb": ("VERB", ["VB", "VBZ", "VBD", "VBN", "VBG"]),
    "adjective": ("ADJ", ["JJ", "JJR", "JJS"]),
}


def inflected_forms(lemma: str, kind: str) -> list[str]:
    """A lemma's other forms in the order of `KINDS`. Empty unless LemmInflect has them all, each in letters alone."""
    part_of_speech, tags = KINDS[kind]
    spellings = getAllInflections(lemma, part_of_speech)
    spellings.setdefault("VBN", spellings.get("VBD", ()))  # a participle is listed only if it differs from the past
    if not all(spellings.get(tag) for tag in tags):
        return []
    forms = [spellings[tag][0] for tag in tags[1:]]
    return forms if all(form.isalpha() for form in forms) else []


def main() -> None:
    lemmas = [word for word in top_n_list("en", LEMMAS_AMONG) if word.isalpha() and len(word) > 1]
    attested = set(top_n_list("en", INFLECTED_AMONG))
    lines = []
    for lemma in lemmas:
        for kind in KINDS:
            forms = inflected_forms(lemma, kind)
            if attested.intersection(forms):
                lines.append("\t".join([kind, lemma, *forms]) + "\n")
    (lexicons.FOLDER / "inflections.tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
