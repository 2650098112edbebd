"""brat standoff: a folder with each text, its annotations, and the configuration that names the types."""

import re
from collections.abc import Iterable, Iterator

from errmine.detect.tokens import touched
from errmine.records import Analysis, Failure
from errmine.render.plain import visible
from errmine.taxonomy import CODES

_LINE = re.compile(r"[^\r\n\v\f\x1c-\x1e\x85\u2028\u2029]+")


def files(items: Iterable[Analysis | Failure]) -> Iterator[tuple[str, str]]:
    """Each file's name and content. Names are flat and distinct, whatever the ids hold."""
    yield (
        "annotation.conf",
        "\n".join(["[entities]", *map(_type, CODES), "[relations]", "[events]", "[attributes]", ""]),
    )
    taken = set[str]()
    for analysis in (item for item in items if isinstance(item, Analysis)):
        name = re.sub(r"[^\w-]+", "_", re.sub(r"\.(txt|md|docx|pdf|xml)$", "", analysis.document.id)).strip("_")[-60:]
        while not name or name.casefold() in taken:
            name = f"{name}-{len(taken)}"
        taken.add(name.casefold())
        yield f"{name}.txt", analysis.document.text
        yield f"{name}.ann", "".join(_annotations(analysis))


def _type(code: str) -> str:
    return code.replace(".", "_")


def _annotations(analysis: Analysis) -> Iterator[str]:
    text, tokens = analysis.document.text, analysis.tokens
    for number, finding in enumerate(analysis.findings, 1):
        start, end, note = finding.start, finding.end, finding.suggestion
        if not finding.original.strip():  # brat can't show an empty span, so the next token stands for it
            at = touched(tokens, start, start)[0]
            start, end, note = tokens.starts[at], tokens.ends[at], f"missing here: {note or '?'}"
        fragments = list(_LINE.finditer(text, start, end))  # nor one that holds a line break
        offsets = ";".join(f"{part.start()} {part.end()}" for part in fragments)
        yield f"T{number}\t{_type(finding.code)} {offsets}\t{' '.join(part[0] for part in fragments)}\n"
        if note is not None:
            yield f"#{number}\tAnnotatorNotes T{number}\t{visible(note) or '(delete)'}\n"
