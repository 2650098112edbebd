"""For teachers: a page about the class and each of its students, or a page of their own for each student.

The template writes the marked essays. Whatever is counted is drawn by the page's scripts, from the data gathered here,
so that it can follow the teacher's verdicts.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from errmine.excerpts import Excerpt
from errmine.records import Analysis, Document, Failure
from errmine.render.folder import FileNames, unread_list
from errmine.render.html import page
from errmine.render.marks import Mark, marks
from errmine.render.plain import visible
from errmine.render.provenance import Provenance
from errmine.render.review_rows import earlier_rows
from errmine.render.shown_text import Paragraph, ShownText
from errmine.render.students import Essay, Student, students
from errmine.streams import split_failures
from errmine.taxonomy import label, meaning


@dataclass(frozen=True)
class PageOptions:
    """What a page shows."""

    hints: bool = False  # no correction is anywhere in the file, so a student can't find one in its source
    notes: bool = False
    provenance: Provenance = field(default_factory=Provenance)


class MarkedEssay(NamedTuple):
    """An essay, ready for the template."""

    essay: Essay
    marks: list[Mark]
    paragraphs: list[Paragraph]
    sentences: list[Excerpt]  # of each mark


class Section(NamedTuple):
    """One student's part of a page."""

    student: Student
    essays: list[MarkedEssay]


def report(results: Iterable[Analysis | Failure], **choices: Any) -> Iterator[str]:
    """The teacher's page: the class's problems, then a section for each student. `choices` are PageOptions' fields."""
    options = PageOptions(**choices)
    analyses, failures = split_failures(results)
    sections = [_section(student, options) for student in students(analyses)]
    data = _data(sections, options, for_teacher=True)
    data["earlier"] = earlier_rows(options.provenance.review, options.hints)
    return page("class.html", sections=sections, failures=failures, options=options, data=data)


def student_files(results: Iterable[Analysis | Failure], **choices: Any) -> Iterator[tuple[str, str]]:
    """The name and content of a file for each student, which holds nothing of anybody else's."""
    options = PageOptions(**choices)
    analyses, failures = split_failures(results)
    names = FileNames()
    for student in students(analyses):
        section = _section(student, options)
        data = _data([section], options, for_teacher=False)
        content = "".join(page("student.html", section=section, options=options, data=data))
        yield f"{names.take(student.name)}.html", content
    yield from unread_list(failures)


def _section(student: Student, options: PageOptions) -> Section:
    essays = []
    for essay in student.essays:
        its_marks = marks(essay.analysis, options.hints, options.notes)
        text = ShownText(essay.analysis)
        sentences = [text.sentence(mark) for mark in its_marks]
        essays.append(MarkedEssay(essay, its_marks, text.paragraphs(its_marks), sentences))
    return Section(student, essays)


def _data(sections: Sequence[Section], options: PageOptions, for_teacher: bool) -> dict[str, Any]:
    """The data that class-data.js reads."""
    every_mark = [mark for section in sections for essay in section.essays for mark in essay.marks]
    explanations = {mark.problem.name: visible(mark.problem.explanation) for mark in every_mark}
    for mark in every_mark:
        if type_name := _type_name(mark, options.hints):
            explanations[type_name] = visible(meaning(mark.findings[0]))
    everyone = [
        {"name": student.name, "essays": [_essay_data(essay, options.hints, for_teacher) for essay in essays]}
        for student, essays in sections
    ]
    return {"students": everyone, "explanations": explanations}


def _essay_data(marked: MarkedEssay, hints: bool, for_teacher: bool) -> dict[str, Any]:
    essay = marked.essay
    return {
        "title": essay.title,
        "date": essay.date and essay.date.isoformat(),
        "words": essay.analysis.word_count,
        "labels": _labels(essay.analysis.document, hints) if for_teacher else {},
        "marks": [
            _mark_data(mark, sentence, hints) for mark, sentence in zip(marked.marks, marked.sentences, strict=True)
        ],
    }


def _labels(document: Document, hints: bool) -> dict[str, str]:
    """The document's labels, for a review sheet. With hints there is no metadata, which might hold the answers."""
    labels = {} if hints else dict(document.metadata)
    labels |= {"id": document.id, "l1": document.l1 or "", "author": document.author or ""}
    return {visible(column): visible(value) for column, value in labels.items()}


def _mark_data(mark: Mark, sentence: Excerpt, hints: bool) -> dict[str, Any]:
    left, match, right = sentence
    slips = [{"code": finding.code, "detail": visible(finding.detail or "")} for finding in mark.findings]
    if hints and mark.is_error:
        slips = [{}]  # one row for the review sheet, without the code that would give the answer away
    return {
        "start": mark.start,
        "end": mark.end,
        "left": left,
        "match": match,
        "right": right,
        "kind": mark.kind,
        "problem": mark.problem.name,
        "type": _type_name(mark, hints),
        "correction": mark.correction and visible(mark.correction),
        "lacksCorrection": mark.lacks_correction,
        "slips": slips,
    }


def _type_name(mark: Mark, hints: bool) -> str | None:
    """The type of a misspelling, which the page lists under Spelling. A word with two slips has its first one's."""
    return label(mark.findings[0].code) if mark.kind == "spelling" and not hints else None
