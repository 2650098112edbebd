"""Label documents by the names of their subfolders, which may be native languages, writers, or other groups."""

import logging
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from errmine import labels
from errmine.languages import Languages
from errmine.records import Document

log = logging.getLogger("errmine")
Folders = tuple[str, ...]  # the subfolders that a file lies in, from the outermost

_MAX_ESSAYS_BY_A_WRITER = 20  # folders that typically hold more are groups
_MAX_CODE_LETTERS = 3
# Languages' codes and names that are also people's names, or words that a folder might be called.
_AMBIGUOUS_LANGUAGES = frozenset({
    "am", "ara", "be", "ben", "bo", "cat", "chi", "dan", "dari", "ell", "fin", "ha", "he", "hi", "id", "ind", "is",
    "it", "ita", "kan", "kat", "kaz", "kin", "kir", "lao", "lit", "mal", "mar", "may", "mon", "my", "mya", "native",
    "no", "nor", "pan", "pol", "ron", "rus", "so", "som", "tam", "tat", "tel", "vie", "yo",
})  # fmt: skip
_BESIDE_A_LANGUAGE = re.compile(r"^l1[-_ =]+|[-_ ]+(l1|speakers?|learners?|students|writers|essays|texts)$", re.I)
_CLASS_WORDS = r"class|group|grade|year|section|cohort|school|form|course"
_CLASS = re.compile(rf"({_CLASS_WORDS})(e?s)?([-_ \d].*|[a-z])?|\d\d?[-_ ]?[a-z]", re.IGNORECASE)  # class 2, 7A
# Times, tasks, levels and parts of a data set.
_OTHER_GROUP = re.compile(
    r"(?<![a-z])(week|term|semester|unit|lesson|session|day|part|set|batch|round|level|band|task|prompt|topic"
    r"|assignment|homework|hw|exam|test|essay|text|doc|document|file|draft|final|original|corrected|submission"
    r"|train|training|dev|data|corpus|sample|learner|native|nonnative|control|other|misc|unknown|old|new|pre|post"
    r"|pretest|posttest|before|after|spring|summer|autumn|fall|winter|low|medium|high|beginner|elementary"
    r"|intermediate|advanced|male|female|[abc][12]|(19|20)\d\d)s?(?![a-z\d])"
    r"|^(week|term|unit|lesson|part|set|level|task|prompt|assignment|hw|exam|test|essay|draft)\d",
    re.IGNORECASE,
)
_NUMBERED_PERSON = re.compile(r"(student|learner|writer|author|pupil|participant)[-_ ]*\d+", re.IGNORECASE)
_DATE = re.compile(r"(?<!\d)\d{4}-\d\d-\d\d(?!\d)")


class FolderLabels:
    """The labels that one corpus's subfolders give.

    The names are judged together: `Ben` beside `Maria` is a student, and `ben` beside `spa` is Bengali.
    """

    def __init__(self, name: str, folders: Iterable[Folders], languages: Languages, gives_l1: bool = True) -> None:
        """`folders` has an entry for each file. `gives_l1` is false if the languages come from elsewhere."""
        self._languages = languages
        self._file_counts = Counter(path for path in folders if path)
        self._language_folders = self._find_language_folders()
        self._gives_l1 = gives_l1 and bool(self._language_folders)
        self._writers = self._find_writers()
        if gives_l1 and not self._language_folders:
            self._warn_if_some_are_languages(name)

    def label(self, document: Document, folders: Folders) -> Document:
        """Add the labels that a document's folders give. Its own labels win."""
        metadata = {"folder": "/".join(folders), "group": folders[0]} if folders else {}
        if day := _date_in_names(document, folders):
            metadata["date"] = day
        if not metadata:
            return document
        l1 = self._outermost_language(folders) if self._gives_l1 else None
        # A table's rows, and a corpus's files that state their own language, may have many writers in one folder.
        is_unlabelled_file = document.source and not document.l1
        writer = self._writers.get(folders) if is_unlabelled_file else None
        metadata.update(document.metadata)
        return replace(document, l1=document.l1 or l1, author=document.author or writer, metadata=metadata)

    def _language(self, folder: str) -> str | None:
        return self._languages.find(_BESIDE_A_LANGUAGE.sub("", folder))

    def _outermost_language(self, folders: Folders) -> str | None:
        languages = map(self._language, folders)
        return next((language for language in languages if language), None)

    def _is_surely_a_language(self, folder: str) -> bool:
        return bool(self._language(folder)) and folder.casefold() not in _AMBIGUOUS_LANGUAGES

    def _looks_like_a_person(self, folder: str) -> bool:
        """True of `Ben`, but not of `ben` or `BEN`, nor of `Lao`, which is a language's whole name."""
        is_code = len(folder) <= _MAX_CODE_LETTERS and folder != self._language(folder)
        return is_code and folder.istitle() and not self._is_surely_a_language(folder)

    def _find_language_folders(self) -> set[str]:
        """The outermost folder on each path that names a language.

        Empty unless every path has one, none looks like a person, and at least one can only be a language.
        """
        names = set()
        for path in self._file_counts:
            name = next((folder for folder in path if self._language(folder)), None)
            if name is None or self._looks_like_a_person(name):
                return set()
            names.add(name)
        return names if any(map(self._is_surely_a_language, names)) else set()

    def _warn_if_some_are_languages(self, corpus: str) -> None:
        if not any(self._is_surely_a_language(folder) for path in self._file_counts for folder in path):
            return
        others = {path[0] for path in self._file_counts if not self._outermost_language(path)}
        log.warning(
            "%s: subfolders are not taken for native languages, as these name none: %s. "
            "If they do, give --l1-column folder or a --language-table",
            corpus,
            labels.short_list(sorted(others)),
        )

    def _find_writers(self) -> dict[Folders, str]:
        """The writer of the files on each path. Ana in two terms is one writer; Ana in two classes is two."""
        depth = self._depth_of_writers()
        if depth is None:
            return {}
        in_several_classes = set()
        for name, parents in self._parents(depth).items():
            if len({self._class_of(parent) for parent in parents}) > 1:
                in_several_classes.add(name)
        writers = {}
        for path in self._paths_reaching(depth):
            name = path[depth]
            is_shared = labels.comparable(name) in in_several_classes
            writers[path] = f"{name} ({self._class_of(path[:depth])})" if is_shared else name
        return writers

    def _depth_of_writers(self) -> int | None:
        """Which level of folders holds the writers, from 0 for the outermost. None if no level does.

        It is the innermost level that could, unless its names repeat, as the tasks do in Ana/pets and Ben/pets.
        """
        levels = max(map(len, self._file_counts), default=0)
        candidates = [depth for depth in range(levels) if self._could_be_writers(depth)]
        for depth in reversed(candidates):
            parents = self._parents(depth)
            repeated = [name for name in parents if len(parents[name]) > 1]
            if not _is_most(len(repeated), of=len(parents)):
                return depth
            # term1/Ana and term2/Ana is a writer, and so are es/01 and fr/01. es/travel and fr/travel is a task.
            has_numbers = any(character.isdigit() for name in repeated for character in name)
            is_task = self._language_folders and not has_numbers
            if depth == candidates[0] and not is_task:
                return depth
        return None

    def _could_be_writers(self, depth: int) -> bool:
        """Whether a level has several folders, not named as groups, which hold most files and a few each."""
        sizes: Counter[Folders] = Counter()
        for path in self._paths_reaching(depth):
            sizes[path[: depth + 1]] += self._file_counts[path]
        names = {path[depth] for path in sizes}
        possible_people = [name for name in names if not self._is_group(name)]
        return (
            len(names) > 1
            and _is_most(len(possible_people), of=len(names))
            and _is_most(sizes.total(), of=self._file_counts.total())
            and statistics.median(sizes.values()) <= _MAX_ESSAYS_BY_A_WRITER
        )

    def _is_group(self, folder: str) -> bool:
        if _NUMBERED_PERSON.fullmatch(folder):
            return False
        is_language = folder in self._language_folders or self._is_surely_a_language(folder)
        return bool(is_language or _CLASS.fullmatch(folder) or _OTHER_GROUP.search(folder))

    def _class_of(self, folders: Folders) -> str:
        """The folders on a path that are classes or languages. A person belongs to only one of each."""
        return "/".join(name for name in folders if _CLASS.fullmatch(name) or name in self._language_folders)

    def _paths_reaching(self, depth: int) -> list[Folders]:
        return [path for path in self._file_counts if len(path) > depth]

    def _parents(self, depth: int) -> dict[str, set[Folders]]:
        """For each folder name at a depth, in comparable form, the paths of the folders that hold one of that name."""
        parents: defaultdict[str, set[Folders]] = defaultdict(set)
        for path in self._paths_reaching(depth):
            parents[labels.comparable(path[depth])].add(path[:depth])
        return parents


def _is_most(count: int, of: int) -> bool:
    return 2 * count > of


def _date_in_names(document: Document, folders: Folders) -> str | None:
    """The innermost date such as 2024-03-01 in the names of a document's own file and its folders."""
    if not document.source:
        return None
    file_name = document.source.rpartition("/")[2]
    days = _DATE.findall("/".join((*folders, file_name)))
    return days[-1] if days else None
