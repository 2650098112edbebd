"""Odd files for each of errmine's own parsers, and what must hold of whatever is read from them.

A parser's files are built from its fragments in any order, or by damaging a valid file.
"""

import io
import re
import zipfile
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import errmine
from errmine import Document, ErrmineError, Failure
from errmine.detect.tokens import tokenize

SAVED = Path(__file__).parent / "corpus" / "formats" / "saved"
HUGE = "9" * 5000  # more digits than int() takes
SPACES = [" ", "    ", "\t", "\n", "\n\n", "\r", "\r\n", "\xa0", "\u2028", "\x0c"]
WORDS = ["word", "My frend is here.", "A", "é", "😀", "İ", "ſ", "²", "٣", ".", ",", "1", "-", "\x1b[1m", *SPACES]
WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def well_formed(fragments):
    """XML from text, opening tags, and `</>`, which closes the innermost element."""
    pieces, open_tags = [], []
    for fragment in fragments:
        if fragment == "</>":
            fragment = f"</{open_tags.pop()}>" if open_tags else ""
        elif fragment.startswith("<") and not fragment.endswith("/>") and "</" not in fragment:
            open_tags.append(re.match(r"<([\w:-]+)", fragment)[1])
        pieces.append(re.sub("[\x0c\x1b]", "", fragment))
    return "".join(pieces) + "".join(f"</{tag}>" for tag in reversed(open_tags))


def docx(body, styles="", notes=""):
    """The smallest Word file that has this XML as its body, its styles and its footnotes."""

    def relationships(**targets):
        relationship = '<Relationship Id="{1}" Type="' + _OFFICE + '/{0}" Target="{1}.xml"/>'
        listed = (relationship.format(kind, part) for kind, part in targets.items())
        namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{namespace}">{"".join(listed)}</Relationships>'

    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    parts = {"document": "document.main", "styles": "styles", "footnotes": "footnotes"}
    types = "".join(f'<Override PartName="/{part}.xml" ContentType="{kind}.{end}+xml"/>' for part, end in parts.items())
    namespace = "http://schemas.openxmlformats.org/package/2006/content-types"
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{namespace}">{types}</Types>',
            "_rels/.rels": relationships(officeDocument="document"),
            "_rels/document.xml.rels": relationships(styles="styles", footnotes="footnotes"),
            "document.xml": f"<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>",
            "styles.xml": f"<w:styles {WORD_NAMESPACES}>{styles}</w:styles>",
            "footnotes.xml": f"<w:footnotes {WORD_NAMESPACES}>{notes}</w:footnotes>",
        }
    )


def odt(body, styles=""):
    names = ("office", "text", "style", "table", "draw")
    namespaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    content = f"{styles}<office:body><office:text>{body}</office:text></office:body>"
    return zipped({"content.xml": f"<office:document-content {namespaces}>{content}</office:document-content>"})


def pdf(*pages):
    """A PDF with these drawing commands on its pages. PDFium rebuilds the table of objects that it lacks."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    objects.append("<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>")
    for page in pages:
        drawing = f"BT /F 12 Tf 72 700 Td {page} ET"
        resources = f"/Resources<</Font<</F 3 0 R>>>>/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{resources}>>")
        objects.append(f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def _word_file(fragments):
    body = well_formed(fragments)
    style = '<w:style w:styleId="{}"><w:name w:val="{}"/><w:basedOn w:val="{}"/></w:style>'
    styles = style.format("H", "heading 1", "C") + style.format("C", "Source Code", "H")
    return docx(body, styles, f'<w:footnote w:id="1">{body}</w:footnote>')


def _odt_file(fragments):
    body = well_formed(fragments)
    region = '<text:changed-region text:id="{0}"><text:{0}>{1}</text:{0}></text:changed-region>'
    changes = region.format("insertion", "") + region.format("deletion", body)
    raised = '<style:style style:name="R"><style:text-properties style:text-position="super"/></style:style>'
    return odt(f"<text:tracked-changes>{changes}</text:tracked-changes>{body}", raised)


class Parser(NamedTuple):
    fragments: list[str]
    build: Callable[[list[str]], str | bytes] = "".join


def _listed(fragments, *more):
    """The fragments in a string, between spaces. ␣ stands for a space inside one."""
    return [*(fragment.replace("␣", " ") for fragment in fragments.split()), *more]


_CELLS = _listed(
    """id text l1 Essay essay␣2 Student date Language file level edits Text␣(x) ( [ Spanish es N/A 1/2/2024 13/2/24
    45352 ½ " "" \\" , , ; | _x000D_ a.txt""",
    "\t", "\0", "id,text\n", "text\tl1\tdate\n", 'text,"date"\n', HUGE, *WORDS,
)  # fmt: skip
_JSON = _listed(
    r"""{"text":"My␣frend."} {"text": "id": "l1": "date": "edits": "level": "": "Text": { } [ ] , , "a" "\ud800" 1
    1.5 1e999 NaN null true {"text":"My␣frend.", [{"start":0,"end":2}] [{"start":true,"end":true}] [[0,[[0,2,"a"]]]]
    "userid":1, "q":1, "id":"\ud800", "author":"\udc00", "x":"\u0000", [[0,[[0,true,null]]]]""",
    "\n", "}\n", "\r", "\ufeff", HUGE,
)  # fmt: skip
_FCE_OPENING = ["<learner>", "<language>Thai</language>", "<x>", "<coded_answer>", "<p>"]
PARSERS = {
    "a.txt": Parser(_listed("<ICLE <ICLE-BG-1> <R <R> <*> <? R> > <", *WORDS)),
    "a.md": Parser(
        _listed(
            r"""* ** _ ` ``` ~~ $ $$ $5 [ ] ( ) ![ [^1] [^1]:␣ [a]:␣ { } {{ {% {#a} {a= | |-| # #␣ >␣ -␣ 1.␣ [x] :␣
            ::: --- +++ title:␣ @a @ ^ &amp; &#10; &#x0; & \ \( \[ <b> </b> <p> <div> </div> <li> <br> <code>
            </code> <pre> <sup> <!-- --> <a:b> <a@b.c> < > <script> === [[ ]] [!NOTE]""",
            *WORDS,
        )
    ),
    "a.html": Parser(
        _listed(
            r"""<p> </p> <li> <td> <h1> </h1> <br> <br/> <b> </b> <code> </code> <pre> </pre> <sup> </sup>
            <p␣hidden> <!-- --> <! <![CDATA[ ]]> <? <script> </script> <textarea> <title> </title> <plaintext>
            <a␣href=" " < > </ </> <a␣ &amp; &#10; &#0; &nbsp & &# &#x \( \) \[ $$ <i␣class=math> </i>
            <i␣style="display""",
            f"&#{HUGE};", *WORDS,
        )
    ),
    "a.tex": Parser(
        _listed(
            r"""{ } [ ] $ $$ \[ \] \( % ~ & `` '' --- \ \\ \% \' \'e \ss \c \emph \emph{ \item \section{ \footnote{
            \footnote \enquote{ \cite \citep{ \url{ \href{ \verb \verb| | \lstinline \iffalse \fi \def\ \mine \mine{
            \title \title{ \begin \end \begin{ \begin{document} \end{document} \begin{itemize} \end{itemize}
            \begin{verbatim} \end{verbatim} \par \begin{equation} \end{equation} \begin{tabular} \newcommand \hspace
            \frac \sqrt \input \texorpdfstring \LaTeX *""",
            *WORDS,
        )
    ),
    "a.rtf": Parser(
        _listed(
            r"""{ } { } \ \\ \* \' \'e9 \'z \par \cell \row \u233 \u-10179 \u-8704 \u0 \uc0 \uc-1 \uc9 ? \bin3
            \bin-1 \footnote \shptxt \object \field \fldinst \fldrslt CITATION \fonttbl \f1 \fcharset128 \fcharset2
            \ansicpg1200 \ansicpg500 \ansicpg65001 \stylesheet \s1 \cs1 code; heading␣1; \revtbl Ana; \deleted
            \revised \revauth1 \v \super \plain \pard \intbl \tab \~ \pict""",
            *WORDS,
        ),
        lambda fragments: "{\\rtf1 " + "".join(fragments) + "}" * (1 + fragments.count("{")),
    ),
    "a.docx": Parser(
        _listed(
            """</> </> </> <w:p> <w:r> <w:t>word</w:t> <w:t>1</w:t> <w:t>␣</w:t> <w:t/> <w:br/> <w:tr> <w:sdt>
            <w:txbxContent> <w:ins␣w:author="A"> <w:del> <w:fldChar␣w:fldCharType="begin"/>
            <w:fldChar␣w:fldCharType="separate"/> <m:oMath> <w:fldChar␣w:fldCharType="end"/>
            <w:instrText>REF␣</w:instrText> <w:fldSimple␣w:instr="TOC"> <w:p/> <w:footnoteReference␣w:id="1"/>
            <w:pPr><w:pStyle␣w:val="H"/></w:pPr> <w:rPr><w:rStyle␣w:val="C"/></w:rPr>
            <w:rPr><w:vertAlign␣w:val="superscript"/></w:rPr> <w:pPr><w:rPr><w:del/></w:rPr></w:pPr>
            <w:sym␣w:font="Symbol"/> <w:p><w:r><w:t>My␣frend.</w:t></w:r></w:p>"""
        ),
        _word_file,
    ),
    "a.odt": Parser(
        _listed(
            """</> </> </> <text:p> <text:h> <text:list-item> <text:note-body> <draw:frame> <draw:object/>
            <text:tab/> <text:span␣text:style-name="R"> <text:span␣text:style-name="Teletype">
            <text:p␣text:style-name="Code"> <text:s/> <text:s␣text:c="-1"/> <text:s␣text:c="x"/>
            <text:change␣text:change-id="deletion"/> <text:change/> <text:change-start␣text:change-id="insertion"/>
            <text:change-end␣text:change-id="insertion"/> <text:change-start␣text:change-id="deletion"/>
            <text:bibliography-mark> <text:p>word</text:p>""",
            *WORDS,
        ),
        _odt_file,
    ),
    "a.pdf": Parser(
        _listed(
            r"""(We␣walked␣along␣the␣river)Tj (word)Tj (1)Tj (a-)Tj (␣)Tj (\002)Tj (word1)Tj 0␣-14␣Td 0␣-14␣Td
            0␣4␣Td 0␣-600␣Td 250␣0␣Td -250␣-14␣Td /F␣6␣Tf /F␣12␣Tf /F␣60␣Tf /F␣0␣Tf /F␣-9␣Tf 0␣1␣-1␣0␣99␣99␣Tm
            0␣0␣0␣0␣0␣0␣Tm 1␣0␣0␣1␣72␣830␣Tm -1␣0␣0␣1␣300␣300␣Tm 99999999␣0␣0␣99999999␣0␣0␣Tm 0␣Tz 3␣Tr PAGE""",
            f"{'9' * 38}.0 0 0 {'9' * 38}.0 0 0 cm",
        ),
        lambda fragments: pdf(*" ".join(fragments).split("PAGE")),
    ),
    "a.m2": Parser(
        _listed(
            """S S␣ A␣ 0␣1 -1␣-1 2␣1 ||| || noop UNK -NONE- 0 " ( n't""",
            "\nS My frend .\n", "A 0 1|||R|||a||b|||R|||-|||0\n", "A 3 3|||M|||.|||R|||-|||",
            f"A 0 {HUGE}|||R||||||R|||-|||0\n", HUGE, *WORDS,
        )
    ),
    "a.ann": Parser(
        _listed(
            "T1 T 0 2 ; 3␣8 ;3␣8 99␣99 frend (delete) missing␣here:␣ ?",
            "T1\tSpelling 3 8\tfrend\n", "T1\tS 3 8;0 2\tfrend My\n", "T2\tS ", "#1\tAnnotatorNotes T1\t",
            "A1\tDelete T1\n", HUGE, *WORDS,
        )
    ),
    "a.xml": Parser(
        _listed("""</> </> <p> <NS> <NS␣type="S"> <i> <c> <c/> <coded_answer>""", *WORDS),
        lambda fragments: well_formed([*_FCE_OPENING, *fragments]),
    ),
    "a.csv": Parser(_CELLS),
    "a.jsonl": Parser(_JSON),
    "a.json": Parser(_JSON),
    "sheet.csv": Parser([*_CELLS, "file,l1\n", "student,l1\n", "a,es\n", "/"]),
}  # fmt: skip
FILTER_FRAGMENTS = _listed(
    """l1 level date age family = != < >= , " B1 B1+ b1.ii B1_ B1.² low 1 1,400 1.5 e 1e999 nan 2024-03-01 1/2/24
    0000-01-01 1␣Mar␣2024 1␣ſep␣24 1␣aprİl␣24 ٣/٣/٢٤ 1.1.٢٤ / : 10:00 T""",
    "\0", HUGE, *WORDS,
)  # fmt: skip


def valid_file(name):
    """The content of a small file that is read without a fault."""
    saved = {"a.md": "essay.md", "a.html": "pandoc.html", "a.rtf": "libreoffice.rtf"}
    written = {
        "a.tex": "\\title{A}\\begin{document}\nMy \\emph{frend}\\footnote{No $x$.} \\'e%c\n\\end{document}",
        "a.m2": "S My frend .\nA 1 2|||R:SPELL|||friend|||REQUIRED|||-NONE-|||0\n\nS Hi .\n",
        "a.ann": "T1\tSpelling 3 8\tfrend\n#1\tAnnotatorNotes T1\tfriend\nT2\tX 0 2;9 11\tMy is\nA1\tDelete T2\n",
        "a.xml": well_formed([*_FCE_OPENING, "A ", "<NS>", "<i>b</i><c>c</c>"]),
        "a.csv": 'Class\nid,text,l1,date\n1,"My ""frend"",\nis here.",es,13/2/2024\n2,It is me.,fr,1/2/2024\n',
        "a.jsonl": '{"id": 1, "text": "My frend.", "edits": [{"start": 3, "end": 8, "type": "S"}]}\n{"text": "Hi."}\n',
        "a.json": '{"text": "My frend.", "userid": 4, "cefr": "A2.i", "edits": [[0, [[3, 8, "friend"]]]]}\n',
        "sheet.csv": "file;Native language;date\nessay.txt;es;1.2.2024\nb.txt;fr;\n",
        "a.txt": "<ICLE-BG-SUN-0001.1>\nMy frend <R> didn’t come.",
        "a.pdf": pdf("(We walked along the river) Tj 0 -14 Td (until six.) Tj /F 6 Tf 0 -500 Td (1 A note.) Tj"),
    }
    content = (SAVED / saved[name]).read_bytes() if name in saved else written[name]
    return content if isinstance(content, bytes) else content.encode()


def damaged(name, chance):
    """A valid file with a few bytes changed, cut, repeated or moved. In a zip, elements are moved instead."""
    if name in ("a.docx", "a.odt"):
        return _with_elements_moved(SAVED / ("pandoc.docx" if name == "a.docx" else "tracked.odt"), chance)
    data = bytearray(valid_file(name))
    for _ in range(chance.randint(1, 4)):
        start, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        fragment = chance.choice(PARSERS[name].fragments).encode()
        replacement = chance.choice([b"", chance.randbytes(1), data[other : other + 12], fragment])
        data[start : start + chance.choice([0, 1, 1, 8, 10**6])] = replacement
    return bytes(data)


def _with_elements_moved(path, chance):
    with zipfile.ZipFile(path) as package:
        files = {name: package.read(name) for name in package.namelist()}
    part = "content.xml" if "content.xml" in files else "word/document.xml"
    root = ElementTree.fromstring(files[part])
    for _ in range(chance.randint(1, 6)):
        parent = chance.choice([element for element in root.iter() if len(element)] or [root])
        if len(parent):
            moved = chance.choice(list(parent))
            parent.remove(moved)
            if chance.random() < 0.3:
                moved.attrib = dict.fromkeys(moved.attrib, chance.choice(["", "-1", "x"]))
            if chance.random() < 0.8:
                chance.choice(list(root.iter())).append(moved)
    return zipped(files | {part: ElementTree.tostring(root)})


def read(name, content, folder):
    """Save a file in a folder and read it as a user would. An ErrmineError gives a Failure."""
    path, essay = folder / name, folder / ("a.txt" if name == "a.ann" else "essay.txt")
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    if name in ("a.ann", "sheet.csv"):
        essay.write_text("My frend is here.")
    try:
        if name == "sheet.csv":
            return list(errmine.read(essay, metadata=path))
        return list(errmine.read(essay if name == "a.ann" else path))
    except ErrmineError as error:
        return [Failure(name, str(error))]
    finally:
        path.unlink()


# What a library says of a damaged file. Anything else in that place is a crash in errmine's own code.
_LIBRARIES_WORDS = re.compile(r"line \d+, column \d+|PDFium|Failed to load")


def check(items):
    """Assert that each item is a clear Failure, or a Document whose spans lie in its text."""
    assert items, "the file was passed over in silence"
    for item in items:
        if isinstance(item, Failure):
            assert "it is damaged" not in item.error or _LIBRARIES_WORDS.search(item.error), item.error
        else:
            _check_document(item)


def _check_document(document: Document):
    for span in (*document.markup, *(document.edits or ())):
        assert type(span.start) is type(span.end) is int
        assert 0 <= span.start <= span.end <= len(document.text)
    inner = [span for span in document.markup if span.kind != "heading"]
    assert all(first.end <= second.start for first, second in pairwise(inner)), "spans overlap"
    for words in (document.id, document.text, document.l1, document.author, *document.metadata.values()):
        (words or "").encode()  # raises on half a character
    tokens = tokenize(document.text, document.markup)
    assert tokens.starts == sorted(tokens.starts)
    assert all(0 <= start <= end <= len(document.text) for start, end in zip(tokens.starts, tokens.ends, strict=True))
