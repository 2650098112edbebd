"""A converter for each corpus, from the folder that its publisher's download unpacks to.

Each yields a row for every document that it finds, however deep the files lie. The caller chooses among the rows.
"""

import csv
import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

from errmine import Document, ErrmineError, Failure
from errmine.corpus import formats
from errmine.corpus.errors import UnreadableError
from errmine.languages import bundled_languages
from recipes.corpora import Row
from recipes.corpora.rewrites import rewritten_row

PSEUDONYM_LENGTH = 10
REALEC_TASKS = {"1": "graph", "2": "opinion"}
MICUSP_OPENING_WORDS = 600  # paragraphs are taken until there are this many words
MICUSP_SHORTEST_PARAGRAPH = 41  # words; anything shorter may be a heading, a caption or a list item
# A space stands on each side of a word that FCE marks as missing. errmine's reader drops the second. The figures were
# measured with the first dropped, which gives the same text but puts the edit one character earlier.
_SPACE_BEFORE_MISSING_WORD = re.compile(rb" +(?=(?:</?NS[^>]*>|</?i>|<c>(?:(?!</c>).)*</c>)+ )")
_TOKENIZERS_SPACE = re.compile(r" (?=[,.;:!?%)]|(?:n't|'s|'re|'m|'ll|'ve|'d)\b)|(?<=\() ")


def fce(folder: Path) -> Iterator[Row]:
    """An XML file for each script, in a folder for each exam."""
    for path in sorted(folder.rglob("doc*.xml")):
        (script,) = _read(path, _SPACE_BEFORE_MISSING_WORD.sub(b"", path.read_bytes()))
        name, level = f"{path.parent.name}-{path.stem}", script.metadata["level"]
        nested = _are_nested(ElementTree.parse(path).getroot())
        edits = [edit | {"nested": flag} for edit, flag in zip(_edits(script), nested, strict=True)]
        labels = {"l1": script.l1, "prompt": path.parent.name, "level": float(level) if level else None}
        yield {"id": name, "author": name, **labels, "text": script.text, "edits": _widest_first(edits)}


def write_and_improve(folder: Path) -> Iterator[Row]:
    """The training essays of levels A, B and C. An essay without a user's id is its own writer."""
    for path in sorted(folder.rglob("[ABC].train.json")):
        for essay in _read(path):
            names = {"id": f"wi-{essay.id}", "author": f"wi-{essay.author or essay.id}"}
            yield {**names, "level": essay.metadata.get("level"), "text": essay.text, "edits": _edits(essay)}


def kupa(folder: Path) -> Iterator[Row]:
    """One table, with a row for each writer. The level is the first human marker's."""
    for record in _records(folder, "KUPA-KEYS-META.csv"):
        name, l1 = f"kupa-{_pseudonym(record['id'])}", bundled_languages().name(record["nativelang"])
        labels = {"l1": l1, "prompt": record["prompt_id"], "level": record["cefr_h1"]}
        yield {"id": name, "author": name, **labels, "text": record["answer"]}


def realec(folder: Path) -> Iterator[Row]:
    """brat's files, such as exam2014/XY_10_2.txt for the second task of writer XY_10.

    An essay in which nothing is marked was never annotated, so it gets no `edits`.
    """
    for path in sorted(folder.rglob("*_[12].txt")):
        if not path.stat().st_size:
            continue
        (essay,) = _read(path)
        writer, _, task = path.stem.rpartition("_")
        author = f"realec-{_pseudonym(f'{_realec_folder(path)}/{writer}')}"
        row = {"id": f"{author}-{task}", "author": author, "l1": "Russian", "prompt": REALEC_TASKS[task]}
        yield row | {"text": essay.text} | ({"edits": _widest_first(_edits(essay))} if essay.edits else {})


def micusp(folder: Path) -> Iterator[Row]:
    """A TEI file for each paper, such as BIO.G0.02.1.xml. Only the paper's opening is taken."""
    for path in sorted(folder.rglob("???.G?.*.xml")):
        paper = ElementTree.parse(path).getroot()
        person = paper.find(".//particDesc/person")
        if person is None:
            continue
        l1, discipline = bundled_languages().name(person.findtext("firstLang", "")), path.name.split(".")[0]
        names = {"id": f"micusp-{path.stem}", "author": f"micusp-{person.get('id')}"}
        yield {**names, "l1": l1, "prompt": discipline, "text": _opening(paper)}


def toefl_spell(folder: Path) -> Iterator[Row]:
    """One table of misspellings. Type M is a single token that is no word, as in the publisher's own evaluation."""
    for record in _records(folder, "Annotations.tsv"):
        if record["Type"] == "M":
            yield {"author": record["Filename"], "word": record["Misspelling"], "correction": record["Correction"]}


def zaebuc(folder: Path) -> Iterator[Row]:
    """One table that aligns each written word with its correction. Either may be empty."""
    essays = defaultdict[str, list[dict[str, str]]](list)
    for record in _records(folder, "EN-all.alignment-FINAL.tsv"):
        essays[record["Document"]].append(record)
    for document, records in essays.items():
        written = " ".join(record["Raw"] for record in records if record["Raw"])
        corrected = " ".join(record["Corrected"] for record in records if record["Corrected"])
        writer = document.rpartition("-")[2]
        yield rewritten_row(f"zaebuc-{writer}", written, [corrected]) | {"l1": "Arabic"}


def cweb(folder: Path) -> Iterator[Row]:
    """The untokenized development parts, G and S: a sentence a line, and a file for each of two annotators."""
    for path in sorted(folder.rglob("CWEB-[GS].dev.source")):
        part = path.stem.removeprefix("CWEB-").replace(".", "-")
        for number, (written, *corrected) in enumerate(_parallel_lines(path, [".ann1", ".ann2"])):
            yield rewritten_row(f"cweb-{part}-{number}", written, corrected)


def jfleg(folder: Path) -> Iterator[Row]:
    """A tokenized sentence a line, and a file for each of four rewritings. Marks and clitics are joined up again."""
    for path in sorted([*folder.rglob("dev.src"), *folder.rglob("test.src")]):
        for number, versions in enumerate(_parallel_lines(path, [".ref0", ".ref1", ".ref2", ".ref3"])):
            written, *corrected = (_TOKENIZERS_SPACE.sub("", version) for version in versions)
            yield rewritten_row(f"jfleg-{path.stem}-{number}", written, corrected)


def _read(path: Path, content: bytes | None = None) -> Iterator[Document]:
    """Read a file, or other content in its place, with errmine's reader for its format."""

    def sibling(extension: str) -> bytes | None:
        other = path.with_suffix(extension)
        return other.read_bytes() if other.exists() else None

    try:
        results = list(formats.read(str(path), io.BytesIO(content or path.read_bytes()), sibling=sibling))
    except (UnreadableError, ElementTree.ParseError) as error:
        raise ErrmineError(f"{path}: {error}") from error
    for result in results:
        if isinstance(result, Failure):
            raise ErrmineError(f"{result.id}: {result.error}")
        yield result


def _edits(document: Document) -> list[Row]:
    return [asdict(edit) for edit in document.edits or ()]


def _widest_first(edits: list[Row]) -> list[Row]:
    """Sort edits by their start, and those that start together by falling length."""
    return sorted(edits, key=lambda edit: (edit["start"], -edit["end"]))


def _are_nested(element: ElementTree.Element, is_in_an_error: bool = False) -> Iterator[bool]:
    """For each of an FCE script's errors, in the reader's order (inner first), whether it lies inside another."""
    is_error = element.tag == "NS"
    for child in element:
        if child.tag != "c":
            yield from _are_nested(child, is_in_an_error or is_error)
    if is_error:
        yield is_in_an_error


def _records(folder: Path, name: str) -> Iterator[dict[str, str]]:
    """The rows of the table with this name. In the publishers' .tsv files, a quotation mark is ordinary text."""
    for path in sorted(folder.rglob(name)):
        with path.open(encoding="utf-8-sig", newline="") as file:
            if path.suffix == ".tsv":
                yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            else:
                yield from csv.DictReader(file)


def _pseudonym(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:PSEUDONYM_LENGTH]


def _realec_folder(path: Path) -> str:
    """A file's folder as REALEC's archive names it, such as data/exam/exam2014, wherever it was unpacked."""
    folders = path.parent.as_posix()
    _, found, below_exam = folders.rpartition("/exam/")
    return f"data/exam/{below_exam if found else path.parent.name}"


def _opening(paper: ElementTree.Element) -> str:
    """The first long paragraphs of a MICUSP paper's main part."""
    paragraphs, length = [], 0
    for paragraph in paper.iterfind(".//body/div[@type='main']//p"):
        words = "".join(paragraph.itertext()).split()
        if len(words) >= MICUSP_SHORTEST_PARAGRAPH and length < MICUSP_OPENING_WORDS:
            paragraphs.append(" ".join(words))
            length += len(words)
    return "\n\n".join(paragraphs)


def _parallel_lines(source: Path, extensions: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Each line of a file, with the same line of the files beside it that have these extensions."""
    columns = []
    for path in [source, *map(source.with_suffix, extensions)]:
        with path.open(encoding="utf-8-sig") as lines:
            columns.append([line.strip() for line in lines])
        if len(columns[-1]) != len(columns[0]):
            raise ErrmineError(f"{path} has {len(columns[-1])} lines, but {source.name} has {len(columns[0])}")
    return zip(*columns, strict=True)
