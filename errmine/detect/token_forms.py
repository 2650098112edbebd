"""What counts as one token, and its plain form."""

import re
import unicodedata
from functools import lru_cache

from errmine.detect.hyphenation import rejoined
from errmine.detect.lines import NEWLINE
from errmine.detect.visible import NAME_MARK

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f"
_APOSTROPHES = "'’‘´`ʼ"
_HYPHENS = "\\-‐‑"
_LETTER = r"\w\u0300-\u036f"
_WRAP = rf"[ \t]*{NEWLINE}[ \t]*"
# What may stand between the letters of one token: an apostrophe, a hyphen, an invisible mark, or the point of 3.50.
_JOINER = rf"[{_APOSTROPHES}]|[{_HYPHENS}\u00ad](?:{_WRAP})?|[{_INVISIBLE}]+|(?<=\d)[.,:](?=\d)"
# Endings of hosts and files. Those that are common words (in, it, us) could follow a stop that lacks its space.
_ENDINGS = """
    ai au bak bib bin br ca cfg ch cn com conf cpp css csv db de dev dll docx? edu env epub es eu exe fr gif gov gz
    html? ini io ipynb jar java jp jpe?g js jsonl? jsx kr md mov mp[34] net nl nz od[pst] org pdf php pl png pptx? py
    rb rs rst rtf ru sh sql svg tex tiff? tmp toml ts tsv tsx tv txt uk wav xlsx? xml ya?ml zip
"""
_NAME = rf"""
    {NAME_MARK}(?:-?\w)*                                                                # markup, as in $n$th
    | (?:\w{{1,40}}+\ufffd|\ufffd\w)[\w\ufffd]*                                         # a word with an unreadable byte
    | (?<![\w`])`[^\s`](?:(?!{NEWLINE}\s*{NEWLINE})[^`]){{0,200}}+(?<=\S)`(?![\w`])     # inline code
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”]                                  # URL
    | \w[\w.+-]{{0,63}}+@[\w-]+(?:\.[\w-]+)+                                            # e-mail address
    | (?<![^\s("“])(?:[~.]{{0,2}}/[\w.-]++/|[~.]{{1,2}}/|[A-Z]:\\)[\w./\\-]*[\w/]       # path
    | (?:[\w-]{{1,63}}+/){{0,8}}+(?:[\w-]{{2,63}}+\.){{1,4}}                            # host or file
      (?:{"|".join(_ENDINGS.split())})\b(?:/[\w/.-]*\w)?
    | [A-Za-z]\w{{0,63}}+(?:\.\w{{1,63}}+){{0,8}}+\(\)                                  # call()
    | [a-z]\w{{1,63}}+(?:\.[a-z]\w{{1,63}}+){{2,8}}                                     # os.path.join
    | (?<!\w)(?:[A-Za-z][A-Za-z\d]{{0,63}}+_[A-Za-z\d]\w*|[@\#][A-Za-z]\w+)             # snake_case, @name
"""
# The group `name` matches what is read as one name, and `colour` a terminal's colour code, which is no token.
TOKEN = re.compile(
    rf"""
    (?=\S)(?:
    [A-Za-z]++(?=\s|[,.!?]\s) | [,.](?=\s)                                  # the usual cases, tried first for speed
    | (?P<colour>\x1b\[[\d;]*m)                                             # from a terminal
    | (?P<name>{_NAME})(?:[{_APOSTROPHES}]s\b)?
    | (?:[A-Za-z]\.){{2,}}(?!\w) | [A-Za-z]\.[A-Za-z]\b                     # e.g., U.S.A., p.m
    | [{_LETTER}]+(?:(?:{_JOINER})[{_LETTER}]+)*
    | \.{{2,}} | -{{2,}} | [^\s\x00-\x1f\ufffd{_INVISIBLE}]
    )""",
    re.VERBOSE,
)
_HYPHEN_AT_LINE_END = re.compile(rf"[{_HYPHENS}]{_WRAP}")
_PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑–—", "-")
    | {"。": ".", "、": ","}
    | dict.fromkeys(_INVISIBLE, "")
)


@lru_cache(50_000)
def normalize(written: str) -> str:
    """A token in plain characters, whatever its quote style, ligatures, invisible marks or hyphenation."""
    if written.isascii() and written.isalnum():
        return written
    encodable = written.encode(errors="replace").decode()  # half of a surrogate pair is no character
    plain = unicodedata.normalize("NFKC", encodable.translate(_PLAIN_CHARACTERS))
    on_one_line = rejoined(_HYPHEN_AT_LINE_END.split(plain))
    form = "".join(on_one_line.split()) or encodable
    if form.startswith("--"):
        return "-"
    return "..." if form.startswith("..") else form
