"""Derive lexicons/inflections.tsv from LemmInflect's tables, for the lemmas that wordfreq finds common."""

from lemminflect import getAllInflections
from wordfreq import top_n_list

from errmine import lexicons

KINDS = {
    "noun": ("NOUN", ["NN", "NNS"]),
    "verb": ("VERB", ["VB", "VBZ", "VBD", "VBN", "VBG"]),
    "adjective": ("ADJ", ["JJ", "JJR", "JJS"]),
}


def main() -> None:
    common = top_n_list("en", 60_000)
    attested = set(top_n_list("en", 150_000))
    rows = []
    for lemma in filter(str.isalpha, common):
        for kind, (part_of_speech, tags) in KINDS.items():
            forms = getAllInflections(lemma, part_of_speech)
            forms.setdefault("VBN", forms.get("VBD", ()))
            if len(lemma) > 1 and all(forms.get(tag) for tag in tags):
                paradigm = [lemma, *(forms[tag][0] for tag in tags[1:])]
                if all(form.isalpha() for form in paradigm) and attested.intersection(paradigm[1:]):
                    rows.append("\t".join([kind, *paradigm]))
    (lexicons.FOLDER / "inflections.tsv").write_text("\n".join(rows) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
