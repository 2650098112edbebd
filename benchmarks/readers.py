"""CPU time of every reader at one and ten times the usual size: python -m benchmarks.readers [INPUT...]

Times are given as ratios to tokenizing the same prose, which every command does next, so they hold on other machines.
Growth is the time for ten times the input over the time for the input: 10 is linear.
"""

import csv
import gzip
import io
import json
import logging
import resource
import shutil
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

import errmine
from benchmarks.harness import ERRMINE, print_table, timed
from errmine.detect.tokens import tokenize

ESSAY = Path(__file__).parents[1] / "examples" / "essays" / "holiday.txt"
ESSAY_SENTENCES, THESIS_SENTENCES, TABLE_ROWS, FOLDER_FILES = 30, 3000, 10_000, 1000
SENTENCES_IN_A_PARAGRAPH, LINES_ON_A_PAGE = 5, 50
ENOUGH_SECONDS = 0.1  # a quicker job is repeated
Sentences = Sequence[str]
Writer = Callable[[Path, Sentences], object]


def sentences(count: int) -> list[str]:
    """The example essay's sentences in ASCII, repeated up to a count."""
    essay = " ".join(ESSAY.read_text("utf-8").split()).encode("ascii", "ignore").decode()
    return list(islice(cycle(f"{sentence.rstrip('.')}." for sentence in essay.split(". ")), count))


def batches(items: Sentences, size: int) -> list[Sentences]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def marked_up(items: Sentences, paragraph: str, emphasis: str = "{}", plain: str = "{}") -> str:
    """Paragraphs in a format's own markup, each with its first sentence emphasised."""
    paragraphs = []
    for first, *others in batches(items, SENTENCES_IN_A_PARAGRAPH):
        paragraphs.append(paragraph.format(emphasis.format(first) + plain.format(" " + " ".join(others))))
    return "".join(paragraphs)


def write_docx(path: Path, items: Sentences) -> None:
    import docx

    word_file = docx.Document()
    last = word_file.add_paragraph()
    for first, *others in batches(items, SENTENCES_IN_A_PARAGRAPH):
        paragraph = last.insert_paragraph_before()
        paragraph.add_run(first).italic = True
        paragraph.add_run(" " + " ".join(others))
    word_file.save(str(path))


def write_odt(path: Path, items: Sentences) -> None:
    body = marked_up(list(map(escape, items)), "<text:p>{}</text:p>", "<text:span>{}</text:span>")
    namespace = 'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"'
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("content.xml", f"<document {namespace}><body>{body}</body></document>")


def write_pdf(path: Path, items: Sentences) -> None:
    """A sentence on each line. PDFium rebuilds the table of objects, which is left out."""
    pages = batches(items, LINES_ON_A_PAGE)
    page_objects = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{page_objects}]/Count {len(pages)}>>"]
    objects.append("<</Type/Font/Subtype/Type1/BaseFont/Times-Roman>>")
    for lines in pages:
        drawing = "BT /F 8 Tf 13 TL 40 750 Td " + "".join(f"({line})'" for line in lines) + " ET"
        contents = f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{contents}>>")
        objects.append(f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF")


def write_fce(path: Path, items: Sentences) -> None:
    answer = marked_up(list(map(escape, items)), "<p>{}</p>", "<NS><i>{}</i><c>So.</c></NS>")
    path.write_text(f"<learner><language>Thai</language><coded_answer>{answer}</coded_answer></learner>")


def write_brat(path: Path, items: Sentences) -> None:
    path.write_text("\n".join(items))
    lines, start = [], 0
    for number, sentence in enumerate(items):
        lines.append(f"T{number}\tSpelling {start} {start + len(sentence)}\t{sentence}\n")
        start += len(sentence) + 1
    path.with_suffix(".ann").write_text("".join(lines))


def records(items: Sentences) -> list[dict[str, object]]:
    return [
        {"id": f"e{number}", "text": text, "l1": "es", "author": f"w{number // 5}", "level": "B1"}
        for number, text in enumerate(items)
    ]


def json_lines(items: Sentences, **more: object) -> str:
    return "".join(json.dumps(record | more) + "\n" for record in records(items))


def write_csv(path: Path, items: Sentences) -> None:
    rows, content = records(items), io.StringIO()
    csv.writer(content).writerows([list(rows[0]), *(row.values() for row in rows)])
    path.write_text(content.getvalue())


def write_xlsx(path: Path, items: Sentences) -> None:
    import openpyxl  # type: ignore[import-untyped]

    rows, workbook = records(items), openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for cells in (list(rows[0]), *(list(row.values()) for row in rows)):
        sheet.append(cells)
    workbook.save(path)


def write_folder(path: Path, items: Sentences) -> None:
    """A folder for each student, with five files in it."""
    for student, essays in enumerate(batches(items, 5)):
        folder = path / f"student{student}"
        folder.mkdir(parents=True)
        for number, text in enumerate(essays):
            (folder / f"{number}.txt").write_text(text)


def write_zip(path: Path, items: Sentences) -> None:
    write_folder(path.with_suffix(""), items)
    shutil.make_archive(str(path.with_suffix("")), "zip", path.with_suffix(""))


def text_file(content: Callable[[Sentences], str]) -> Writer:
    return lambda path, items: path.write_text(content(items))


DOCUMENTS: dict[str, Writer] = {
    "txt": text_file(lambda items: marked_up(items, "{}\n\n")),
    "md": text_file(lambda items: marked_up(items, "{}\n\n", "*{}*")),
    "html": text_file(lambda items: marked_up(items, "<p>{}</p>\n", "<em>{}</em>")),
    "tex": text_file(lambda items: marked_up(items, "\\begin{{quote}}{}\\end{{quote}}\n\n", "\\emph{{{}}}")),
    "rtf": text_file(lambda items: "{\\rtf1 " + marked_up(items, "\\pard {}\\par\n", "{{\\i {}}}") + "}"),
    "docx": write_docx,
    "odt": write_odt,
    "pdf": write_pdf,
    "fce.xml": write_fce,
    "brat.txt": write_brat,
}
TABLES: dict[str, Writer] = {
    "jsonl": text_file(json_lines),
    "jsonl.gz": lambda path, items: path.write_bytes(gzip.compress(json_lines(items).encode())),
    "json": text_file(lambda items: json.dumps(records(items))),
    "csv": write_csv,
    "xlsx": write_xlsx,
    "m2": text_file(lambda items: "".join(f"S {text}\nA 0 1|||R|||A|||REQUIRED|||-NONE-|||0\n\n" for text in items)),
    "wi.json": text_file(partial(json_lines, userid=1, edits=[[0, [[0, 1, "A"]]]])),
}
# Each input's name, its usual number of sentences, and how to write it. A row or a folder's file holds one sentence.
INPUTS: list[tuple[str, int, Writer]] = [
    *((f"essay.{extension}", ESSAY_SENTENCES, writer) for extension, writer in DOCUMENTS.items()),
    *((f"thesis.{extension}", THESIS_SENTENCES, writer) for extension, writer in DOCUMENTS.items()),
    *((f"table.{extension}", TABLE_ROWS, writer) for extension, writer in TABLES.items()),
    ("folder", FOLDER_FILES, write_folder),
    ("archive.zip", FOLDER_FILES, write_zip),
]
THROUGH_THE_COMMAND = ("essay.txt", "essay.docx", "essay.pdf", "folder")


def cpu_seconds(job: Callable[[], object]) -> float:
    """The mean CPU time of a job in this process."""
    start, runs = time.process_time(), 0
    while (spent := time.process_time() - start) < ENOUGH_SECONDS:
        job()
        runs += 1
    return spent / runs


def command_seconds(path: Path) -> float:
    """The CPU time of checking a file's spelling through the command line."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    timed(*ERRMINE, "tag", path, "--only", "spelling", "--no-cache", "-j", "1", "--format", "jsonl")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def read_all(path: Path) -> None:
    for item in errmine.read(path):
        if isinstance(item, errmine.Failure):
            raise SystemExit(f"{item.id} {item.error}")


def api_rows(wanted: Sequence[str], folder: Path) -> Iterator[list[object]]:
    """Write each input into the folder, in a subfolder for each size, and time `errmine.read` on it."""
    for name, count, write in INPUTS:
        if wanted and name not in wanted:
            continue
        usual, tenfold = folder / "1" / name, folder / "10" / name
        write(usual, sentences(count))
        write(tenfold, sentences(10 * count))
        read_all(usual)  # loads the reader's library
        seconds = cpu_seconds(partial(read_all, usual))
        growth = cpu_seconds(partial(read_all, tenfold)) / seconds
        tokenizing = cpu_seconds(partial(tokenize, " ".join(sentences(count))))
        yield [name, f"{1000 * seconds:.1f}", f"{seconds / tokenizing:.2f}", f"{growth:.1f}"]


def command_rows(folder: Path) -> Iterator[list[object]]:
    names = [name for name in THROUGH_THE_COMMAND if (folder / "1" / name).exists()]
    seconds = {name: command_seconds(folder / "1" / name) for name in names}
    for name in names:
        growth = command_seconds(folder / "10" / name) / seconds[name]
        yield [name, f"{seconds[name]:.2f}", f"{seconds[name] / seconds[names[0]]:.2f}", f"{growth:.1f}"]


def main(wanted: Sequence[str]) -> None:
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "1").mkdir()
        (folder / "10").mkdir()
        print_table(["`errmine.read`", "Milliseconds", "Ratio to tokenizing", "Growth"], api_rows(wanted, folder))
        print_table(["`tag --only spelling`", "Seconds", "Ratio to the first", "Growth"], command_rows(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
