"""Word files, built from the XML of their paragraphs."""

import io

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

_NAMESPACES = nsdecls("w", "m") + ' xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


def word(*paragraphs):
    document, saved = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.element.body[-1].addprevious(parse_xml(f"<w:p {_NAMESPACES}>{paragraph}</w:p>"))
    document.save(saved)
    return saved.getvalue()


def run(text, properties="", tag="t"):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'


def inserted(text, author="Teacher"):
    return f'<w:ins w:id="1" w:author="{author}">{run(text)}</w:ins>'


def deleted(text, author="Teacher"):
    return f'<w:del w:id="2" w:author="{author}">{run(text, tag="delText")}</w:del>'


def text_box(text):
    """Word stores a text box twice, for newer and for older programs."""
    content = f"<w:txbxContent><w:p>{run(text)}</w:p></w:txbxContent>"
    return (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{content}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{content}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )
