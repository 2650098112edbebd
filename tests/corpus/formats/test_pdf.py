import io
import re
from pathlib import Path

import fuzzing
import pytest
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from errmine.corpus import limits
from errmine.corpus.errors import UnreadableError

PICTURE = None
BODY = [
    (72, 700 - 14 * n, line)
    for n, line in enumerate(["We walked along the river until", "the evening came, and", "then we went home."])
]
SENTENCE = "We walked along the river until the evening came , and then we went home ."


def pdf(*pages):
    """A page lists what is drawn, in order: PICTURE, or x and y in points, a text, and perhaps its style."""
    saved = io.BytesIO()
    with rc_context({"pdf.use14corefonts": True, "font.weight": "medium"}), PdfPages(saved) as document:
        for page in pages:
            figure = Figure(figsize=(595 / 72, 842 / 72), dpi=10)
            for drawn in page:
                if drawn is PICTURE:
                    figure.add_axes((0, 0, 1, 1)).imshow([[0, 1], [1, 0]], aspect="auto").axes.set_axis_off()
                else:
                    x, y, text, *style = drawn
                    figure.text(x / 595, y / 842, text, **dict(*style))
            document.savefig(figure)
    return saved.getvalue()


def words(document):
    return " ".join(document.text.split())


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
def test_columns_drawn_across_the_page_are_read_down_it(read, order):
    title, ending = (
        "A title that runs right across the gutters of this page, from side to side",
        "And a last line that also runs across all the gutters of this page, at its foot.",
    )
    cells = [
        (60 + 170 * column, 700 - 14 * row, f"This is column {column}, line {row}")
        for row in range(3)
        for column in order
    ]
    (document,) = read("a.pdf", pdf([(60, 740, title), *cells, (60, 630, "Ending"), (60, 610, ending)]))
    columns = [f"This is column {column}, line {row}" for column in range(3) for row in range(3)]
    assert words(document) == " ".join([title, *columns, "Ending", ending])


def test_a_full_line_ends_no_sentence_and_a_short_one_does(prose):
    lines = ["My trip", "Last summer we went by train, by bus and on foot to,", "“Old Town”, as they call it."]
    expected = 'My trip | Last summer we went by train , by bus and on foot to , " Old Town " , as they call it .'
    assert prose("a.pdf", pdf([(72, 700 - 14 * n, line) for n, line in enumerate(lines)])) == expected


def test_a_list_is_not_two_columns(read):
    items = [(x, 700 - 14 * n, text) for n in range(5) for x, text in ((72, f"{n}."), (100, "An item of the list"))]
    assert words(read("a.pdf", pdf(items))[0]) == " ".join(f"{n}. An item of the list" for n in range(5))


def test_justified_columns_as_libreoffice_saves_them(read):
    (document,) = read("a.pdf", (Path(__file__).parent / "saved" / "columns.pdf").read_bytes())
    found = re.findall(r"Paragraph (\d+) (.*?house\.)", words(document))
    assert [int(number) for number, _ in found] == list(range(36))
    assert len({rest for _, rest in found}) == 1
    assert "running head" not in document.text


@pytest.mark.parametrize("style", [{"rotation": 45, "size": 40}, {"rotation": 90}, {"size": 70}])
def test_a_watermark_is_left_out(prose, style):
    assert prose("a.pdf", pdf([BODY[0], (100, 670, "DRAFT", style), *BODY[1:]])) == SENTENCE


def test_text_on_its_side(prose):
    assert (
        prose("a.pdf", pdf([(800 - y, x, text, {"rotation": 90, "rotation_mode": "anchor"}) for x, y, text in BODY]))
        == SENTENCE
    )


def test_a_footnote_follows_the_sentence_that_runs_past_it(prose):
    mark, note = (226, 704, "1", {"size": 6}), (72, 150, "1 A note.", {"size": 8})
    assert prose("a.pdf", pdf([BODY[0], mark, note], BODY[1:])) == SENTENCE + " | #1 A note ."


@pytest.mark.parametrize(
    "stamp", [[], [(400, 20, "Scanned with a phone")], [(200, 400, "Trial version", {"size": 30})]]
)
def test_a_page_that_is_a_picture_is_reported(read, stamp):
    with pytest.raises(UnreadableError, match="OCR"):
        read("a.pdf", pdf([PICTURE, *stamp]))
    document, failure = read("a.pdf", pdf(BODY, [PICTURE, *stamp], []))
    assert (document.text.split()[-1], failure.id) == ("home.", "a.pdf:page 2")


def test_text_over_a_background_is_read(prose):
    assert prose("a.pdf", pdf([PICTURE, *BODY])) == SENTENCE


@pytest.mark.parametrize("footer", ["{}", "- {} -", "Page {} of 2"])
def test_running_heads_and_page_numbers_go_but_repeated_body_text_stays(read, footer):
    bodies = [["Dear Sir,", "I waited for"], ["20", "minutes.", "Dear Sir,"]]
    pages = [
        [(60, 800, f"Class 4b, essay {number}"), (300, 84, footer.format(number))]
        + [(60, 750 - 12 * row, line) for row, line in enumerate(body)]
        for number, body in enumerate(bodies, 1)
    ]
    assert read("a.pdf", pdf(*pages))[0].text == "Dear Sir,\nI waited for\n20\nminutes.\nDear Sir,"


@pytest.mark.parametrize("limit", ["PDF_PAGES", "DOCUMENT_CHARACTERS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UnreadableError, match="over the limit"):
        read("a.pdf", pdf(BODY, BODY))


def test_a_lone_pages_number_is_left_out(prose):
    assert prose("a.pdf", pdf([*BODY, (300, 60, "1")])) == SENTENCE


def test_large_type_is_a_heading_and_a_wide_step_ends_a_paragraph(read):
    (document,) = read("a.pdf", pdf([(72, 720, "My walk", {"size": 14}), *BODY, (72, 640, "It was late.")]))
    paragraphs = document.text.split("\n\n")
    assert (paragraphs[0], paragraphs[2], document.markup[0][:3]) == ("My walk", "It was late.", (0, 7, "heading"))


def test_short_names_beside_their_values_are_not_a_column(read):
    cells = [(x, 700 - 14 * n, text) for n in range(5) for x, text in ((72, f"Day {n}"), (300, "A walk by the river"))]
    assert words(read("a.pdf", pdf(cells))[0]) == " ".join(f"Day {n} A walk by the river" for n in range(5))


def test_equal_wide_spaces_in_justified_lines_are_no_gutter(read):
    line = "30 Tw (Internationalization Internationalization Internationalization) Tj 0 -14 Td "
    (document,) = read("a.pdf", fuzzing.pdf(line * 5))
    assert [len(line.split()) for line in document.text.splitlines()] == [3] * 5


def test_a_note_mark_that_touches_its_word_is_skipped(prose):
    assert (
        prose("a.pdf", fuzzing.pdf("(It was late) Tj /F 8 Tf 3 Ts (1) Tj /F 12 Tf 0 Ts ( then.) Tj"))
        == "It was late then ."
    )


def test_a_short_scan_is_read_if_ocr_has_laid_text_over_it(prose):
    picture = "ET q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q BT /F 12 Tf 72 600 Td"
    assert prose("a.pdf", fuzzing.pdf(f"{picture} 3 Tr (The end.) Tj")) == "The end ."


def test_a_font_without_letters_is_reported(read):
    _, failure = read("a.pdf", fuzzing.pdf("(It was late.) Tj", r"(\001\003\004\005\006\007) Tj"))
    assert "letters can't be told" in failure.error
