"""What the names of subfolders say of the files in them: a native language, a writer, or only a group."""

import logging
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from errmine import labels
from errmine.languages import Languages
from errmine.records import Document

log = logging.getLogger("errmine")
Folders = tuple[str, ...]  # a file's, from the outermost

_MAX_ESSAYS_BY_A_WRITER = 20  # folders that typically hold more are groups
# Languages' codes and names that are also people's names, or words that a folder might be called.
_NOT_PLAINLY_LANGUAGES = frozenset({
    "am", "ara", "be", "ben", "bo", "cat", "chi", "dan", "dari", "ell", "fin", "ha", "he", "hi", "id", "ind", "is",
    "it", "ita", "kan", "kat", "kaz", "kin", "kir", "lao", "lit", "mal", "mar", "may", "mon", "my", "mya", "native",
    "no", "nor", "pan", "pol", "ron", "rus", "so", "som", "tam", "tat", "tel", "vie", "yo",
})  # fmt: skip
_BESIDE_A_LANGUAGE = re.compile(r"^l1[-_ =]+|[-_ ]+(l1|speakers?|learners?|students|writers|essays|texts)$", re.I)
_CLASS_WORDS = r"class|group|grade|year|section|cohort|school|form|course"
_CLASS = re.compile(rf"({_CLASS_WORDS})(e?s)?([-_ \d].*|[a-z])?|\d\d?[-_ ]?[a-z]", re.IGNORECASE)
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
    """Reads the names of one corpus's folders together: Ben beside Maria is a student, and ben beside spa Bengali."""

    def __init__(self, name: str, folders: Iterable[Folders], languages: Languages, with_l1: bool = True) -> None:
        """`folders` has an entry for each file. `with_l1` is false where the languages come from elsewhere."""
        self._languages, self._with_l1 = languages, with_l1
        sizes = Counter(path for path in folders if path)
        self._language_folders = self._find_language_folders(sizes)
        self._writers = self._writers_of(sizes)
        plain = sorted({part for path in sizes for part in path if self._is_plainly_language(part)})
        if with_l1 and plain and not self._language_folders:
            others = sorted({path[0] for path in sizes if not any(map(self._language, path))})
            log.warning(
                "%s: subfolders are not taken for native languages, as these name none: %s. "
                "If they do, give --l1-column folder or a --language-table",
                name,
                labels.short_list(others),
            )

    def label(self, document: Document, folders: Folders) -> Document:
        """Add what a document's folders say. Its own labels win."""
        found = {"folder": "/".join(folders), "group": folders[0]} if folders else {}
        if document.source and (days := _DATE.findall("/".join((*folders, document.source.rpartition("/")[2])))):
            found["date"] = days[-1]
        language = next(filter(None, map(self._language, folders)), None)
        has_language = self._with_l1 and self._language_folders
        # A table's rows, and a corpus's files that state their own language, are not one folder's writer's.
        is_bare_essay = document.source and not document.l1
        return replace(
            document,
            l1=document.l1 or (language if has_language else None),
            author=document.author or (self._writers.get(folders) if is_bare_essay else None),
            metadata={**found, **document.metadata},
        )

    def _language(self, folder: str) -> str | None:
        return self._languages.find(_BESIDE_A_LANGUAGE.sub("", folder))

    def _is_plainly_language(self, folder: str) -> bool:
        return bool(self._language(folder)) and folder.casefold() not in _NOT_PLAINLY_LANGUAGES

    def _find_language_folders(self, paths: Iterable[Folders]) -> set[str]:
        """The outermost folder on each path that names a language, if all paths have one and they plainly are so."""
        names = {next(filter(self._language, path), "") for path in paths}
        if "" in names or any(map(self._is_written_as_a_name, names)):
            return set()
        return names if any(map(self._is_plainly_language, names)) else set()

    def _is_written_as_a_name(self, folder: str) -> bool:
        """True of Ben, but not of ben or BEN, nor of Lao, which is a language's whole name."""
        is_code = len(folder) <= 3 and folder != self._language(folder)
        return is_code and folder.istitle() and not self._is_plainly_language(folder)

    def _writers_of(self, sizes: Mapping[Folders, int]) -> dict[Folders, str]:
        depth = self._depth_of_writers(sizes)
        if depth is None:
            return {}
        parents = _parents(sizes, depth)
        writers = {}
        for path in (path for path in sizes if len(path) > depth):
            name = path[depth]
            classes = {self._classes(parent) for parent in parents[labels.comparable(name)]}
            # Ana in two terms is one student. Ana in two classes, or of two languages, is two.
            writers[path] = f"{name} ({self._classes(path[:depth])})" if len(classes) > 1 else name
        return writers

    def _depth_of_writers(self, sizes: Mapping[Folders, int]) -> int | None:
        """The innermost level of folders that could be people, unless it repeats under an outer one that could."""
        deepest = max(map(len, sizes), default=0)
        depths = [depth for depth in range(deepest) if self._could_be_writers(sizes, depth)]
        for depth in reversed(depths):
            parents = _parents(sizes, depth)
            repeated = [name for name, above in parents.items() if len(above) > 1]
            is_everywhere = 2 * len(repeated) > len(parents)
            # es/travel and fr/travel are a task; es/01 and fr/01 are two writers.
            is_shared_task = self._language_folders and not any(map(str.isdigit, "".join(repeated)))
            if not is_everywhere or (depth == depths[0] and not is_shared_task):
                return depth
        return None

    def _could_be_writers(self, sizes: Mapping[Folders, int], depth: int) -> bool:
        essays = Counter[Folders]()
        for path, size in sizes.items():
            if len(path) > depth:
                essays[path[: depth + 1]] += size
        names = {path[depth] for path in essays}
        groups = [name for name in names if self._is_group(name)]
        is_common = 2 * essays.total() > sum(sizes.values())
        is_small = statistics.median(essays.values()) <= _MAX_ESSAYS_BY_A_WRITER
        return len(names) > 1 and 2 * len(groups) < len(names) and is_common and is_small

    def _is_group(self, folder: str) -> bool:
        if _NUMBERED_PERSON.fullmatch(folder):
            return False
        is_language = folder in self._language_folders or self._is_plainly_language(folder)
        return bool(is_language or _CLASS.fullmatch(folder) or _OTHER_GROUP.search(folder))

    def _classes(self, folders: Folders) -> str:
        """Those of a path's folders that no one person is in two of."""
        return "/".join(name for name in folders if _CLASS.fullmatch(name) or name in self._language_folders)


def _parents(paths: Iterable[Folders], depth: int) -> dict[str, set[Folders]]:
    """For each name of a folder at a depth, the folders that hold one of that name."""
    parents = defaultdict[str, set[Folders]](set)
    for path in paths:
        if len(path) > depth:
            parents[labels.comparable(path[depth])].add(path[:depth])
    return parents
