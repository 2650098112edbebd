"""The table of corpora: who publishes each, where, on what terms, and the function that converts it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from recipes.corpora import Row, converters


class Corpus(NamedTuple):
    """One download. It is converted into a file for each of its `parts`."""

    title: str
    credit: str
    terms: str
    address: str
    files: str  # those of the download that are read
    convert: Callable[[Path], Iterable[Row]] | None = None  # None for Brown, whose archive is read as it comes
    parts: tuple[str, ...] = ()  # each has its list of documents in ids/


CORPORA = {
    "fce": Corpus(
        "FCE",
        "Yannakoudakis, Briscoe and Medlock 2011, University of Cambridge",
        "Non-commercial research and education",
        "https://researchdatasets.cambridge.org/datasets/clc-fce-dataset",
        "`dataset/*/doc*.xml`",
        converters.fce,
        ("fce",),
    ),
    "wi": Corpus(
        "Write & Improve",
        "Yannakoudakis et al. 2018; Bryant et al. 2019, University of Cambridge",
        "Non-commercial research and education",
        "https://www.cl.cam.ac.uk/research/nl/bea2019st/",
        "`json/[ABC].train.json` of W&I+LOCNESS v2.1",
        converters.write_and_improve,
        ("wi",),
    ),
    "kupa": Corpus(
        "KUPA-KEYS",
        "Cambridge ALTA, King's College London, Université Paris Cité",
        "CC BY-NC-SA 4.0",
        "https://huggingface.co/datasets/ALTACambridge/KUPA-KEYS",
        "`KUPA-KEYS-META.csv`",
        converters.kupa,
        ("kupa",),
    ),
    "realec": Corpus(
        "REALEC",
        "HSE University",
        "CC BY-SA 4.0",
        "https://realec.org/index.xhtml#/exam/",
        "`exam/*/*.txt`, each with its `.ann`",
        converters.realec,
        ("realec",),
    ),
    "toefl-spell": Corpus(
        "TOEFL-Spell",
        "Flor, Fried and Rozovskaya 2019, ETS",
        "CC BY-SA 4.0",
        "https://github.com/EducationalTestingService/TOEFL-Spell",
        "`Annotations.tsv`",
        converters.toefl_spell,
        ("toefl-spell",),
    ),
    "zaebuc": Corpus(
        "ZAEBUC",
        "Habash and Palfreyman 2022",
        "CC BY-NC-SA 4.0",
        "http://www.zaebuc.org",
        "`EN-all.alignment-FINAL.tsv` of the written corpus",
        converters.zaebuc,
        ("zaebuc",),
    ),
    "jfleg": Corpus(
        "JFLEG",
        "Napoles, Sakaguchi and Tetreault 2017",
        "CC BY-NC-SA 4.0",
        "https://github.com/keisks/jfleg",
        "`dev.src` and `test.src`, each with `.ref0` to `.ref3`",
        converters.jfleg,
        ("jfleg",),
    ),
    "cweb": Corpus(
        "CWEB",
        "Flachs et al. 2020",
        "CC BY-NC-SA 4.0",
        "https://github.com/SimonHFL/CWEB",
        "`data/raw/CWEB-[GS].dev.*`",
        converters.cweb,
        ("cweb",),
    ),
    "micusp": Corpus(
        "MICUSP",
        "University of Michigan",
        "Study, teaching and research",
        "http://micusp.elicorpora.info",
        "The papers in XML, such as `BIO.G0.02.1.xml`",
        converters.micusp,
        ("micusp", "micusp-l2"),  # by native speakers, and by others
    ),
    "brown": Corpus(
        "Brown corpus",
        "Francis and Kučera",
        "Non-commercial",
        "https://github.com/nltk/nltk_data",
        "`packages/corpora/brown.zip`, not unpacked",
    ),
}
