"""Find students' names in the files that Moodle and Canvas give a teacher who downloads all submissions.

The patterns follow Moodle's mod/assign/classes/downloader.php and Canvas's lib/content_zipper.rb.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from errmine.records import Document, Failure, Markup

MOODLE_MARKER = "_assignsubmission_"
# Ana Ruiz_101_assignsubmission_file, as a folder or as the start of a file's name
_MOODLE = re.compile(rf"(?P<download>(?:.*/)?)(?P<name>[^/]+?)_(?P<number>\d+){MOODLE_MARKER}[a-z]+")
# ruizana_LATE_101_5001_essay.docx or ruizana_101_text.html; when marking is anonymous, anon_x7Kq2_5001_essay.docx
_CANVAS = re.compile(
    r"""
    (?P<download>(?:.*/)?)
    (?: (?:LATE_)?anon_(?P<code>[^\W_]+)
      | (?P<name>[^\W\dA-Z][^\WA-Z]*?)_(?:LATE_|late_)?(?P<number>[1-9]\d*) )
    _(?: (?P<page>text|link)\.html$  # a page that Canvas made
       | [1-9]\d+_[^/] )             # an attachment's number, and its own name
    """,
    re.VERBOSE,
)
_CANVAS_HEADING = re.compile(r"<body>\s*<h1>.{0,1000}?</h1>", re.DOTALL)
Download = list[re.Match[str]]  # the matches for the files that were downloaded together


class Submission(NamedTuple):
    """A file that a student handed in."""

    student: str
    page: str | None = None  # `text` or `link`, if the file is a page that Canvas made


def submissions(names: Iterable[str]) -> dict[str, Submission]:
    """Find which of these file names are submissions, and return each one's Submission under its name."""
    moodle: defaultdict[str, Download] = defaultdict(list)
    canvas: defaultdict[str, Download] = defaultdict(list)
    for name in names:
        if MOODLE_MARKER in name and (match := _MOODLE.match(name)):
            moodle[match["download"]].append(match)
        elif match := _CANVAS.match(name):
            canvas[match["download"]].append(match)
    found: dict[str, Submission] = {}
    for download in (*moodle.values(), *filter(_is_from_canvas, canvas.values())):
        found.update(_submissions_in(download))
    return found


def with_student(items: Iterator[Document | Failure], submission: Submission | None) -> Iterator[Document | Failure]:
    """Make the student the author of a file's documents, if the file is a submission."""
    if submission is None:
        return items
    return (_as_submitted(item, submission) if isinstance(item, Document) else item for item in items)


def _as_submitted(document: Document, submission: Submission) -> Document | Failure:
    if submission.page == "link":
        return Failure(document.id, "is only a link to the student's work: download the work itself")
    if submission.page == "text":
        document = _without_heading(document)
    return replace(document, author=document.author or submission.student)


def _submissions_in(download: Download) -> Iterator[tuple[str, Submission]]:
    """Students who share a name, as all do in Moodle's anonymous marking, are told apart by their numbers."""
    numbers: defaultdict[str, set[str]] = defaultdict(set)
    for match in download:
        numbers[match["name"]].add(match["number"])
    for match in download:
        student = match["name"] or f"anon_{match['code']}"
        if len(numbers[match["name"]]) > 1:
            student = f"{student} ({match['number']})"
        yield match.string, Submission(student, match.groupdict().get("page"))


def _is_from_canvas(download: Download) -> bool:
    """Whether these files are really Canvas's, since others have names like essay_2024_101_final.txt too."""
    students = {(match["name"] or match["code"], match["number"] or match["code"]) for match in download}
    names = {name for name, _ in students}
    numbers = {number for _, number in students}
    has_one_name_for_each_number = len(numbers) == len(students)
    has_mostly_different_names = 2 * len(names) > len(students)
    if not (has_one_name_for_each_number and has_mostly_different_names):
        return False
    if len(students) > 1:
        return True
    first = download[0]  # one student's files need a further sign
    return bool(first["page"]) or "submissions" in first["download"].lower()


def _without_heading(document: Document) -> Document:
    """Mark as markup the assignment's title and the student's name, which Canvas puts above a typed answer."""
    heading = _CANVAS_HEADING.search(document.text)
    if not heading:
        return document
    end = heading.end()
    later_spans = [span._replace(start=max(span.start, end)) for span in document.markup if span.end > end]
    return replace(document, markup=(Markup(0, end, "break"), *later_spans))
