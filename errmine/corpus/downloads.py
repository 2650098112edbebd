"""Students' names in the files that Moodle and Canvas give a teacher who downloads all submissions.

The patterns follow Moodle's mod/assign/classes/downloader.php and Canvas's lib/content_zipper.rb.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from errmine.records import Document, Failure, Markup

# Ana Ruiz_101_assignsubmission_file, as a folder or as the start of a file's name
_MOODLE = re.compile(r"(?P<download>(?:.*/)?)(?P<name>[^/]+?)_(?P<number>\d+)_assignsubmission_[a-z]+")
# ruizana_LATE_101_5001_essay.docx or ruizana_101_text.html; when marking is anonymous, anon_x7Kq2_5001_essay.docx
_CANVAS = re.compile(
    r"(?P<download>(?:.*/)?)(?:(?:LATE_)?anon_(?P<code>[^\W_]+)|(?P<name>[^\W\dA-Z][^\WA-Z]*?)_(?:LATE_|late_)?"
    r"(?P<number>[1-9]\d*))_(?:(?P<page>text|link)\.html$|[1-9]\d+_[^/])"
)
_CANVAS_HEADING = re.compile(r"<body>\s*<h1>.*?</h1>", re.DOTALL)


class Submission(NamedTuple):
    student: str
    page: str | None = None  # `text` or `link`, if the file is a page that Canvas made

    def applied_to(self, document: Document) -> Document | Failure:
        if self.page == "link":
            return Failure(document.id, "is only a link to the student's work: download the work itself")
        if self.page == "text":
            document = _without_heading(document)
        return replace(document, author=document.author or self.student)


def submissions(names: Iterable[str]) -> dict[str, Submission]:
    """The submission that each file is, by the file's name. Files that are none are left out."""
    moodle, canvas = defaultdict[str, list[re.Match[str]]](list), defaultdict[str, list[re.Match[str]]](list)
    for name in names:
        if "_assignsubmission_" in name and (match := _MOODLE.match(name)):
            moodle[match["download"]].append(match)
        elif match := _CANVAS.match(name):
            canvas[match["download"]].append(match)
    downloads = [*moodle.values(), *filter(_is_from_canvas, canvas.values())]
    return {name: submission for download in downloads for name, submission in _named(download)}


def _named(download: list[re.Match[str]]) -> Iterator[tuple[str, Submission]]:
    """Students who share a name, as all do in Moodle's anonymous marking, are told apart by their numbers."""
    numbers = defaultdict[str, set[str]](set)
    for match in download:
        numbers[match["name"]].add(match["number"])
    for match in download:
        student = match["name"] or f"anon_{match['code']}"
        if len(numbers[match["name"]]) > 1:
            student = f"{student} ({match['number']})"
        yield match.string, Submission(student, match.groupdict().get("page"))


def _is_from_canvas(download: list[re.Match[str]]) -> bool:
    """Other files are named like essay_2024_101_final.txt too. In Canvas's, each number goes with a name of its own."""
    students = {(match["name"] or match["code"], match["number"] or match["code"]) for match in download}
    names, numbers = ({student[side] for student in students} for side in (0, 1))
    if len(numbers) < len(students) or 2 * len(names) <= len(students):
        return False
    first = download[0]
    return len(students) > 1 or bool(first["page"]) or "submissions" in first["download"].lower()


def _without_heading(document: Document) -> Document:
    """Canvas heads a typed answer with the assignment's title and the student's name, which are not their writing."""
    if not (heading := _CANVAS_HEADING.search(document.text)):
        return document
    later = (span for span in document.markup if span.end > heading.end())
    kept = (span._replace(start=max(span.start, heading.end())) for span in later)
    return replace(document, markup=(Markup(0, heading.end(), "break"), *kept))
