"""brat standoff: a folder with each text, its annotations, and the configuration that names the types."""

import re
from collections.abc import Iterable, Iterator

from errmine.annotations import BRAT_DELETION, BRAT_MISSING_AFTER, BRAT_MISSING_BEFORE, BRAT_UNKNOWN, brat_type
from errmine.corpus.formats import without_extension
from errmine.corpus.formats.plain import corpus_marks
from errmine.records import Analysis, Failure, Finding
from errmine.render.folder import unread_list
from errmine.render.gaps import Shown, shown_span
from errmine.render.plain import visible
from errmine.taxonomy import CODES

_LINE = re.compile(r"[^\r\n\v\f\x1c-\x1e\x85\u2028\u2029]+")
_LONGEST_NAME = 60


def files(items: Iterable[Analysis | Failure]) -> Iterator[tuple[str, str]]:
    """The name and content of each file: a .txt and an .ann for each document, and annotation.conf."""
    codes = dict.fromkeys(CODES)
    taken, failures = set[str](), list[Failure]()
    for item in items:
        if isinstance(item, Failure):
            failures.append(item)
            continue
        codes |= dict.fromkeys(item.user_codes)
        name = _take_name(item.document.id, taken)
        text = _with_corpus_marks_blanked(item.document.text)
        yield f"{name}.txt", text
        yield f"{name}.ann", "".join(_annotations(item, text))
    sections = ["[entities]", *map(brat_type, codes), "[relations]", "[events]", "[attributes]", ""]
    yield "annotation.conf", "\n".join(sections)
    yield from unread_list(failures, "log")  # brat would take a .txt for an essay


def _take_name(document_id: str, taken: set[str]) -> str:
    """A name of letters, digits, `_` and `-` that is not in `taken`, and is then added to it."""
    name = re.sub(r"[^\w-]+", "_", without_extension(document_id)).strip("_")[-_LONGEST_NAME:]
    while not name or name.casefold() in taken:
        name = f"{name}-{len(taken)}"
    taken.add(name.casefold())
    return name


def _with_corpus_marks_blanked(text: str) -> str:
    """ICLE's header would tell annotators the writer's country. Spaces in its place keep the offsets."""
    characters = list(text)
    for mark in corpus_marks(text):
        characters[mark.start : mark.end] = re.sub(r"\S", " ", text[mark.start : mark.end])
    return "".join(characters)


def _annotations(analysis: Analysis, text: str) -> Iterator[str]:
    """The lines of an .ann file: an entity for each finding, and a note with its correction."""
    for number, finding in enumerate(analysis.findings, 1):
        shown = shown_span(analysis, finding.start, finding.end)
        fragments = list(_LINE.finditer(text, shown.start, shown.end))  # brat can't show a line break in a span
        if not fragments:
            continue
        offsets = ";".join(f"{part.start()} {part.end()}" for part in fragments)
        yield f"T{number}\t{brat_type(finding.code)} {offsets}\t{' '.join(part[0] for part in fragments)}\n"
        note = _note(finding, shown, text)
        if note is not None:
            yield f"#{number}\tAnnotatorNotes T{number}\t{visible(note)}\n"


def _note(finding: Finding, shown: Shown, text: str) -> str | None:
    """What should stand in the shown span, or what is missing beside it."""
    if shown.gap:
        opening = BRAT_MISSING_BEFORE if shown.gap == "before" else BRAT_MISSING_AFTER
        return opening + (finding.suggestion or BRAT_UNKNOWN)
    if finding.suggestion is None:
        return None
    corrected = text[shown.start : finding.start] + finding.suggestion + text[finding.end : shown.end]
    return corrected or BRAT_DELETION
