"""Paths -> Documents. Whatever can't be read becomes a Failure in its place, and costs only itself."""

import codecs
import io
import logging
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import cast

from errmine.corpus import fce, layouts, limits, rows, tables
from errmine.corpus.folders import files_in
from errmine.corpus.limits import UnreadableError
from errmine.corpus.metadata import Metadata, sheet_rows, some
from errmine.corpus.text import decode, without_corpus_marks
from errmine.languages import Languages, bundled_languages
from errmine.records import Document, ErrmineError, Failure

log = logging.getLogger("errmine")
Items = Iterator[Document | Failure]
_TEXT_SUFFIXES = (".txt", ".text", ".md", ".markdown")
_SUFFIXES = (*_TEXT_SUFFIXES, ".docx", ".pdf", *tables.SUFFIXES)
_OTHER_FORMATS = {".doc", ".htm", ".html", ".json", ".odt", ".pages", ".rtf", ".xls", ".xml"}
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Reader:
    metadata: Path | None = None
    encoding: str | None = None
    languages: Languages = field(default_factory=bundled_languages)

    def __post_init__(self) -> None:
        try:
            codecs.lookup(self.encoding or "utf-8").incrementaldecoder().decode(b"")
        except LookupError as error:
            raise ErrmineError(f"there is no encoding called {self.encoding!r}") from error

    def read(self, paths: Iterable[str]) -> Items:
        sheet = self.metadata and Metadata(str(self.metadata), sheet_rows(self.metadata, "id"))
        seen, repeated = set[int](), dict[str, None]()
        for path in paths:
            for item in self._folder(path) if path != "-" and Path(path).is_dir() else self._file(path):
                if hash(item.id) in seen:
                    repeated[item.id] = None
                seen.add(hash(item.id))
                yield item if isinstance(item, Failure) else self._checked(sheet.label(item) if sheet else item)
        if sheet:
            sheet.report()
        if repeated:
            log.warning("more than one document has the id %s", some(repeated))

    def _checked(self, document: Document) -> Document | Failure:
        if not document.text.strip():
            return Failure(document.id, "is empty")
        text = _SURROGATE.sub("\ufffd", document.text)  # JSON can spell half a character; nothing else can hold one
        return limits.within_limit(replace(document, text=text, l1=document.l1 and self.languages.name(document.l1)))

    def _folder(self, given: str) -> Items:
        folder = Path(given)
        files = [path for path in files_in(folder) if not (self.metadata and path.resolve() == self.metadata.resolve())]
        layout = None if self.metadata else layouts.recognize(folder, files)
        usable = layout.files if layout else [path for path in files if _is_supported(path)]
        if skipped := sorted(set(files) - set(usable)):
            reason = "not essays of this corpus" if layout else "not of a type that errmine reads"
            log.warning(
                "%s: skipped, as %s: %s", given, reason, some(str(path.relative_to(folder)) for path in skipped)
            )
        for path in usable:
            inside = path.relative_to(folder)
            for item in self._file(f"{given.rstrip('/')}/{inside.as_posix()}", in_folder=True):
                if isinstance(item, Document):
                    item = layout.metadata.label(item) if layout else self._labelled_by_folder(item, inside.parts[:-1])
                yield item
        if layout:
            layout.metadata.report()
        if not usable:
            yield Failure(given, "has no documents in it")

    def _labelled_by_folder(self, document: Document, folders: tuple[str, ...]) -> Document:
        """The outermost subfolder that names a language; failing that, the outermost."""
        if not folders:
            return document
        by_name = next(filter(None, map(self.languages.find, folders)), folders[0])
        l1 = document.l1 or (None if self.metadata else by_name)
        return replace(document, l1=l1, metadata={"folder": "/".join(folders), **document.metadata})

    def _file(self, given: str, in_folder: bool = False) -> Items:
        try:
            yield from self._standard_input() if given == "-" else self._documents(given, Path(given))
        except tables.NoSuchColumnError as error:
            if in_folder:
                log.warning("%s: skipped, as it %s; if it holds labels, give it as --metadata", given, error)
            else:
                yield Failure(given, str(error))
        except UnreadableError as error:
            yield Failure(given, str(error))
        except FileNotFoundError:
            yield Failure(given, "does not exist")
        except Exception as error:  # each library has its own ways of failing on a damaged file
            reason = getattr(error, "strerror", None) or f"it is damaged, locked, or not what its name says ({error})"
            yield Failure(given, f"can't be read: {' '.join(reason.split())[:200]}")

    def _documents(self, given: str, path: Path) -> Items:
        name = path.name.lower()
        if name.endswith(tables.SUFFIXES):
            yield from rows.documents(given, tables.read_rows(path, "text", self.encoding))
            return
        limits.check_size(
            path.stat().st_size, limits.FILE_BYTES if name.endswith((".docx", ".pdf")) else limits.TEXT_BYTES
        )
        if path.is_file() and not path.stat().st_size:
            raise UnreadableError("is empty")
        if name.endswith(".docx"):
            from errmine.corpus.word import read_word

            yield Document(given, read_word(path))
        elif name.endswith(".pdf"):
            from errmine.corpus.pdf import read_pdf

            yield Document(given, read_pdf(path))
        elif name.endswith(".xml") and fce.is_fce(path):
            yield replace(fce.read_fce(path), id=given)
        elif path.suffix.lower() in _OTHER_FORMATS:
            raise UnreadableError(
                f"is in a format that errmine does not read ({path.suffix}): save it as .docx, .txt or .csv"
            )
        else:
            with path.open("rb") as stream:
                yield self._text(given, stream)

    def _standard_input(self) -> Items:
        stream = cast(io.BufferedReader, sys.stdin.buffer)
        if re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', stream.peek(64)):
            yield from rows.documents("-", tables.json_rows(stream, "text", self.encoding))
        else:
            yield self._text("-", stream)

    def _text(self, given: str, stream: io.BufferedReader) -> Document:
        data = stream.read(limits.TEXT_BYTES + 1)
        limits.check_size(len(data), limits.TEXT_BYTES)
        return Document(given, without_corpus_marks(decode(data, self.encoding)))


def _is_supported(path: Path) -> bool:
    if path.exists() and not (path.is_file() or path.is_dir()):
        return False  # opening a pipe would wait for ever
    return (
        path.is_dir()
        or path.name.lower().endswith(_SUFFIXES)
        or (path.suffix.lower() == ".xml" and path.is_file() and fce.is_fce(path))
    )
