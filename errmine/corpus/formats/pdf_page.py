"""What PDFium finds on a page: its words with their places, and how much of it is picture."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import pypdfium2.raw as pdfium

# PDFium puts one of these for a hyphen at the end of a line, and no line break after it.
_LINE_END_HYPHENS = "\ufffe\x02"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
_POSSIBLE_NOTE_MARK = re.compile(r"(?<=[^\d\s])[\d*†‡][\d,–]*(?<![,–])|^\d+(?=[A-Za-z])")
_PLAIN = str.maketrans(dict.fromkeys(_LINE_END_HYPHENS, "-"))
_LOGO_SHARE, _SHAPES_OF_A_BORDER = 0.05, 20  # what a blank page may have
RAISED_OPENING, RAISED_CLOSING = "\x0e", "\x0f"  # around a footnote's mark, until the text is put together


class Placed(Protocol):
    @property
    def baseline(self) -> float: ...
    @property
    def size(self) -> float: ...


class Word(NamedTuple):
    """Places are in points, with the text upright: `baseline` grows down the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    angle: int  # of its line, in degrees


@dataclass
class Page:
    words: list[Word]  # in the order in which they are drawn
    top: float
    foot: float
    picture_share: float
    is_drawn_on: bool  # with anything, such as letters turned into curves
    is_recognised: bool  # OCR has laid invisible text over it


def read_page(page: Any, layer: Any) -> Page:
    """Text that runs in another direction than most does is left out: it is a watermark or a stamp."""
    words = list(_Characters(layer).words())
    letters_by_angle = Counter[int]()
    for word in words:
        if word.angle % 90 == 0:
            letters_by_angle[word.angle] += len(word.text)
    angle = max(letters_by_angle, key=letters_by_angle.__getitem__, default=0)
    left, bottom, right, top = page.get_bbox()
    first, last = sorted(_upright(x, y, angle)[1] for x, y in ((left, bottom), (right, top)))
    pictures = list(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    texts = page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]) if pictures else ()
    picture_share = sum(map(_area, pictures)) / max((right - left) * (top - bottom), 1)
    shapes = pdfium.FPDFPage_CountObjects(page) - len(words)
    return Page(
        words=[word for word in words if word.angle == angle],
        top=first,
        foot=last,
        picture_share=picture_share,
        is_drawn_on=picture_share > _LOGO_SHARE or shapes > _SHAPES_OF_A_BORDER,
        is_recognised=any(_is_invisible(text) for text in texts),
    )


def is_raised(text: Placed, beside: Placed) -> bool:
    return text.size < 0.85 * beside.size and text.baseline < beside.baseline - 0.15 * beside.size


def as_raised(text: str) -> str:
    return RAISED_OPENING + text + RAISED_CLOSING


def is_legible(words: list[Word]) -> bool:
    """A font without a table of its characters gives control codes and private characters."""
    text = "".join(word.text for word in words)
    unknown = sum(character == "\ufffd" or unicodedata.category(character) in ("Cc", "Co") for character in text[:2000])
    return unknown <= 0.3 * min(len(text), 2000)


class _Characters:
    def __init__(self, layer: Any) -> None:
        self._layer = layer.raw
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()

    def words(self) -> Iterator[Word]:
        # PDFium's text for a whole page leaves some characters out, so its offsets would not find their boxes.
        codes = (pdfium.FPDFText_GetUnicode(self._layer, at) for at in range(pdfium.FPDFText_CountChars(self._layer)))
        text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        for found in _WORD.finditer(text.replace(RAISED_OPENING, "\ufffd").replace(RAISED_CLOSING, "\ufffd")):
            yield self._word(found[0], found.start())

    def _word(self, text: str, start: int) -> Word:
        first = main = self._character(start)
        if not text[0].isalpha():  # it may open with a footnote's mark
            letter = next((at for at, character in enumerate(text) if character.isalpha()), 0)
            main = max(first, self._character(start + letter), key=lambda character: character.size)
        pdfium.FPDFText_GetLooseCharBox(self._layer, start + len(text) - 1, self._box)
        corners = ((self._box.left, self._box.bottom), (self._box.right, self._box.top))
        right = max(first.left, *(_upright(x, y, main.angle)[0] for x, y in corners))

        def marked_if_raised(mark: re.Match[str]) -> str:
            return as_raised(mark[0]) if is_raised(self._character(start + mark.start()), beside=main) else mark[0]

        if not text.isalpha():
            text = _POSSIBLE_NOTE_MARK.sub(marked_if_raised, text).translate(_PLAIN)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the halves of an emoji
        return Word(text, first.left, right, main.baseline, main.size, main.angle)

    def _character(self, at: int) -> Word:
        """Where a character starts, as a word without letters."""
        pdfium.FPDFText_GetMatrix(self._layer, at, self._matrix)
        pdfium.FPDFText_GetCharOrigin(self._layer, at, self._x, self._y)
        size = pdfium.FPDFText_GetFontSize(self._layer, at) * math.hypot(self._matrix.c, self._matrix.d)
        degrees = math.degrees(math.atan2(self._matrix.b, self._matrix.a))
        angle = round(degrees / 10) * 10 % 360  # a scanned line is never quite level
        left, baseline = _upright(self._x.value, self._y.value, angle)
        return Word("", left, left, baseline, max(abs(size), 1), angle)


def _upright(x: float, y: float, angle: int) -> tuple[float, float]:
    """How far along and how far down a point is, for text that runs at this angle."""
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cosine + y * sine, x * sine - y * cosine


def _area(picture: Any) -> float:
    """A picture is a unit square, stretched by its own matrix and by those of the forms that hold it."""
    area = 1.0
    while picture is not None:
        matrix = picture.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        picture = picture.container
    return area


def _is_invisible(text: Any) -> bool:
    return bool(pdfium.FPDFTextObj_GetTextRenderMode(text.raw) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
