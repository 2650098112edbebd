"""What docs/input.md and docs/formats.md copy from the code."""

import re

import pytest
from support import ROOT

from errmine import columns
from errmine.corpus import formats, layouts, limits, tables
from errmine.corpus.layouts import icle, icnale
from errmine.languages import bundled_languages

INPUT = (ROOT / "docs" / "input.md").read_text("utf-8")
FORMATS = (ROOT / "docs" / "formats.md").read_text("utf-8")


def table(page, header):
    """The rows under the header that has this first cell, as lists of cells."""
    lines = page[page.index(f"\n| {header} |") + 1 :].partition("\n\n")[0].splitlines()
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines[2:]]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def test_every_name_of_a_column_is_listed_in_order():
    listed = {name.strip("`"): tuple(map(columns.tidy, quoted(others))) for name, others, _ in table(INPUT, "Column")}
    assert {name: others for name, others in listed.items() if others} == columns.ALIASES


def test_every_extension_of_a_table_is_listed():
    (extensions,) = (quoted(files) for files, read_as in table(INPUT, "Files") if "[table]" in read_as)
    assert extensions == list(tables.TABLE_FORMATS)


def test_every_format_is_listed_with_what_its_offsets_index():
    listed = {}
    for extensions, _, indexed in table(FORMATS, "Extension"):
        for extension in quoted(extensions):
            listed.setdefault(extension, indexed == "the file")
    del listed[".ann"]
    assert listed == {extension: known.is_text for extension, known in formats.FORMATS.items()}


def test_every_layout_is_listed():
    listed = {re.match(r"\w+", corpus)[0].lower() for corpus, *_ in table(INPUT, "Corpus")}
    assert listed == {*layouts.LAYOUTS, "fce"}


def test_the_codes_and_regions_of_corpora_are_listed():
    assert re.findall(r"\b[A-Z]{2}\b", INPUT.partition("ICLE's codes")[2].partition(".")[0]) == list(icle.LANGUAGES)
    regions = [name for name in icnale.LANGUAGES.values() if not bundled_languages().find(name)]
    assert f"{', '.join(regions[:-1])} and {regions[-1]} stay regions" in INPUT


def test_each_formats_limit_is_stated():
    stated = {extension: limit for files, limit in table(FORMATS, "What") for extension in quoted(files)}
    assert stated == {name: f"{known.byte_limit // limits.MILLION} MB" for name, known in formats.FORMATS.items()}


@pytest.mark.parametrize(
    ("page", "what", "numbers"),
    [
        (INPUT, "A document", [limits.DOCUMENT_CHARACTERS]),
        (INPUT, "A table other than JSON Lines", [limits.FILE_BYTES]),
        (INPUT, "A workbook", [limits.MARKUP_BYTES, limits.WORKBOOK_CELLS]),
        (INPUT, "JSON Lines", [limits.JSON_LINE_CHARACTERS]),
        (INPUT, "A zip", [limits.ARCHIVE_MEMBERS, limits.FILE_BYTES]),
        (FORMATS, "A document", [limits.DOCUMENT_CHARACTERS]),
        (FORMATS, "A Word or ODT file, unpacked", [limits.FILE_BYTES, limits.MARKUP_BYTES]),
        (FORMATS, "A PDF", [limits.PDF_PAGES]),
    ],
    ids=lambda value: "page" if value in (INPUT, FORMATS) else None,
)
def test_the_other_limits_are_stated(page, what, numbers):
    in_digits = re.sub(" (MB|million)", "000000", dict(table(page, "What"))[what]).replace(",", "")
    assert [int(number) for number in re.findall(r"\d+", in_digits)] == numbers
