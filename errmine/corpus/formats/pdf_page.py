"""Get a page's words and their places from PDFium, and measure how much of the page is picture."""

import ctypes
import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import Any, NamedTuple, Protocol

import pypdfium2.raw as pdfium

# PDFium puts one of these for a hyphen at the end of a line, and no line break after it.
_LINE_END_HYPHENS = "\ufffe\x02"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
_POSSIBLE_NOTE_MARK = re.compile(r"(?<=[^\d\s])[\d*†‡][\d,–]*(?<![,–])|^\d+(?=[A-Za-z])")
_PLAIN_HYPHENS = str.maketrans(dict.fromkeys(_LINE_END_HYPHENS, "-"))
# A page still counts as blank with a logo on this share of it, or a border of this many shapes.
_LOGO_SHARE, _SHAPES_OF_A_BORDER = 0.05, 20
# Raised text is smaller than its neighbour, and stands higher, by these shares of the neighbour's size.
_RAISED_SIZE, _RAISED_HEIGHT = 0.85, 0.15
_INSPECTED_CHARACTERS, _MAX_UNKNOWN_SHARE = 2000, 0.3
_ANGLE_STEP = 10  # in degrees; a scanned line is never quite level
RAISED_OPENING, RAISED_CLOSING = "\x0e", "\x0f"  # around a footnote's mark, until the text is put together


class Placed(Protocol):
    """A word or a line."""

    @property
    def baseline(self) -> float: ...
    @property
    def size(self) -> float: ...


class Word(NamedTuple):
    """A word on a page that is turned so that it stands upright. Places are in points; `baseline` grows downwards."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    angle: int  # of its line, in degrees


@dataclass
class Page:
    """What is on a page."""

    words: list[Word]  # in the order in which they are drawn
    top: float
    foot: float
    picture_share: float
    is_drawn_on: bool  # with anything, such as letters turned into curves
    has_ocr_text: bool  # invisible text lies over its pictures


def read_page(page: Any, layer: Any) -> Page:
    """Read a pypdfium2 page and its text layer. Text at another angle than most is a watermark, and is left out."""
    words = list(_TextLayer(layer).words())
    angle = _main_angle(words)
    left, bottom, right, top = page.get_bbox()
    upright_top, upright_foot = sorted([_upright(left, bottom, angle)[1], _upright(right, top, angle)[1]])
    pictures = list(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    texts = page.get_objects([pdfium.FPDF_PAGEOBJ_TEXT]) if pictures else ()
    picture_share = sum(map(_area, pictures)) / max((right - left) * (top - bottom), 1)
    shapes = pdfium.FPDFPage_CountObjects(page) - len(words)
    return Page(
        words=[word for word in words if word.angle == angle],
        top=upright_top,
        foot=upright_foot,
        picture_share=picture_share,
        is_drawn_on=picture_share > _LOGO_SHARE or shapes > _SHAPES_OF_A_BORDER,
        has_ocr_text=any(_is_invisible(text) for text in texts),
    )


def is_raised(text: Placed, beside: Placed) -> bool:
    """Whether some text is a superscript of the text beside it."""
    is_smaller = text.size < _RAISED_SIZE * beside.size
    return is_smaller and text.baseline < beside.baseline - _RAISED_HEIGHT * beside.size


def as_raised(text: str) -> str:
    """Enclose text in the marks that say that it is raised."""
    return RAISED_OPENING + text + RAISED_CLOSING


def is_legible(words: list[Word]) -> bool:
    """Whether the words are made of real letters. A font without a table of its characters gives control codes."""
    sample = "".join(word.text for word in words)[:_INSPECTED_CHARACTERS]
    unknown = sum(character == "\ufffd" or unicodedata.category(character) in ("Cc", "Co") for character in sample)
    return unknown <= _MAX_UNKNOWN_SHARE * len(sample)


def _main_angle(words: list[Word]) -> int:
    """The right angle at which most letters run."""
    letters: Counter[int] = Counter()
    for word in words:
        if word.angle % 90 == 0:
            letters[word.angle] += len(word.text)
    return max(letters, key=lambda angle: letters[angle], default=0)


class _TextLayer:
    """Asks PDFium for a page's characters, through buffers that are made once."""

    def __init__(self, layer: Any) -> None:
        self._layer = layer.raw
        self._matrix, self._box = pdfium.FS_MATRIX(), pdfium.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()

    def words(self) -> Iterator[Word]:
        # PDFium's text for a whole page leaves some characters out, so its offsets would not find their boxes.
        count = pdfium.FPDFText_CountChars(self._layer)
        codes = map(pdfium.FPDFText_GetUnicode, repeat(self._layer), range(count))
        text = "".join([chr(code) if 0 < code <= sys.maxunicode else "\ufffd" for code in codes])
        text = text.replace(RAISED_OPENING, "\ufffd").replace(RAISED_CLOSING, "\ufffd")
        for found in _WORD.finditer(text):
            word = self._word(found[0], found.start())
            if math.isfinite(word.left + word.right + word.baseline + word.size):  # a damaged page can overflow
                yield word

    def _word(self, text: str, start: int) -> Word:
        first = self._character(start)
        main = first  # the character that gives the word its size and its baseline
        if not text[0].isalpha():  # it may open with a footnote's mark
            letter = next((at for at, character in enumerate(text) if character.isalpha()), 0)
            main = max(first, self._character(start + letter), key=lambda character: character.size)
        pdfium.FPDFText_GetLooseCharBox(self._layer, start + len(text) - 1, self._box)
        corners = ((self._box.left, self._box.bottom), (self._box.right, self._box.top))
        right = max(first.left, *(_upright(x, y, main.angle)[0] for x, y in corners))

        def marked_if_raised(mark: re.Match[str]) -> str:
            return as_raised(mark[0]) if is_raised(self._character(start + mark.start()), beside=main) else mark[0]

        if not text.isalpha():
            text = _POSSIBLE_NOTE_MARK.sub(marked_if_raised, text).translate(_PLAIN_HYPHENS)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins the halves of an emoji
        return Word(text, first.left, right, main.baseline, main.size, main.angle)

    def _character(self, at: int) -> Word:
        """Where a character starts, as a word without letters."""
        pdfium.FPDFText_GetMatrix(self._layer, at, self._matrix)
        pdfium.FPDFText_GetCharOrigin(self._layer, at, self._x, self._y)
        size = pdfium.FPDFText_GetFontSize(self._layer, at) * math.hypot(self._matrix.c, self._matrix.d)
        degrees = math.degrees(math.atan2(self._matrix.b, self._matrix.a))
        angle = round(degrees / _ANGLE_STEP) * _ANGLE_STEP % 360 if math.isfinite(degrees) else 0
        left, baseline = _upright(self._x.value, self._y.value, angle)
        return Word("", left, left, baseline, max(abs(size), 1), angle)


def _upright(x: float, y: float, angle: int) -> tuple[float, float]:
    """How far along and how far down a point is, for text that runs at this angle."""
    if angle == 0:
        return x, -y
    cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cosine + y * sine, x * sine - y * cosine


def _area(picture: Any) -> float:
    """A picture's area. It is a unit square, stretched by its own matrix and by those of the forms that hold it."""
    area = 1.0
    while picture is not None:
        matrix = picture.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        picture = picture.container
    return area


def _is_invisible(text: Any) -> bool:
    return bool(pdfium.FPDFTextObj_GetTextRenderMode(text.raw) == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE)
