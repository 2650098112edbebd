"""Read the documents in a folder or a zip, labelled by its subfolders or by the layout of the corpus that it holds."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from errmine import labels
from errmine.corpus import downloads, kinds, layouts, tables
from errmine.corpus.archives import close_archives
from errmine.corpus.downloads import Submission
from errmine.corpus.file_documents import FileReader, Items
from errmine.corpus.files import File
from errmine.corpus.folder_labels import FolderLabels
from errmine.corpus.listing import Listing
from errmine.languages import Languages
from errmine.records import Failure

log = logging.getLogger("errmine")


@dataclass(frozen=True)
class FolderReader:
    """Reads one folder or zip that the user named."""

    name: str
    file_reader: FileReader
    languages: Languages
    metadata: Path | None = None  # the run's sheet of labels, which is no document even if it lies in the folder

    def read(self) -> Items:
        """The documents in name order, then a Failure for each subfolder or inner zip that could not be opened."""
        is_empty = True
        try:
            listing = Listing(self.name)
            for item in self._items(listing):
                is_empty = False
                yield item
        finally:
            close_archives()
        if is_empty and listing.has_own_output:
            yield Failure(self.name, "holds only errmine's own output: name the files to read them")
        elif is_empty:
            yield Failure(self.name, "has no documents in it")

    def _items(self, listing: Listing) -> Items:
        files = [file for file in listing.files if not self._is_metadata_sheet(file)]
        layout = layouts.find_layout(files)
        yield from self._published_corpus(layout, files) if layout else self._users_own_folder(files)
        yield from listing.failures

    def _is_metadata_sheet(self, file: File) -> bool:
        if not self.metadata or not tables.is_table(file):
            return False
        return file.path.resolve() == self.metadata.resolve()

    def _published_corpus(self, layout: layouts.Layout, files: list[File]) -> Items:
        essays = set(layout.essays)
        self._report_skipped((file for file in files if file not in essays), "not essays of this corpus")
        if layout.warning:
            log.warning("%s: %s", self.name, layout.warning)
        items = (item for file in layout.essays for item in self.file_reader.read(file))
        return layout.metadata.label_all(items) if layout.metadata else items

    def _users_own_folder(self, files: list[File]) -> Items:
        """The documents in a folder that the user arranged, or downloaded from Moodle or Canvas."""
        submissions = downloads.submissions(file.name for file in files)
        essays = [file for file in files if kinds.kind_of(file, was_named=False) != "other"]
        folders = {file: _folders_of(file, submissions.get(file.name)) for file in essays}
        others = [file for file in files if file not in folders]
        unread = _submissions_without_an_essay(others, essays, submissions)

        names = {file.name for file in files}
        skipped = (file for file in others if file not in unread and not kinds.is_companion(file, names))
        self._report_skipped(skipped, "not of a type that errmine reads")

        folder_labels = self._folder_labels(folders)
        for file in files:
            if file in unread:
                yield Failure(file.name, kinds.why_unreadable(file))
            elif file in folders:
                for item in downloads.with_student(self.file_reader.read(file), submissions.get(file.name)):
                    yield item if isinstance(item, Failure) else folder_labels.label(item, folders[file])

    def _folder_labels(self, folders: Mapping[File, tuple[str, ...]]) -> FolderLabels:
        # Tables count only if there is nothing else, since a folder of class lists is neither a language nor a writer.
        of_single_essays = [path for file, path in folders.items() if not tables.is_table(file)]
        has_other_languages = bool(self.metadata or self.file_reader.columns.l1)
        paths = of_single_essays or folders.values()
        return FolderLabels(self.name, paths, self.languages, gives_l1=not has_other_languages)

    def _report_skipped(self, files: Iterable[File], reason: str) -> None:
        prefix = f"{self.name.rstrip('/')}/"
        if names := [file.name.removeprefix(prefix) for file in files]:
            log.warning("%s: skipped, as %s: %s", self.name, reason, labels.short_list(names))


def _submissions_without_an_essay(
    others: list[File], essays: list[File], submissions: Mapping[str, Submission]
) -> set[File]:
    """The files of students who handed in no essay, but only a photograph, say. They must not go missing in silence."""
    with_an_essay = {submissions[file.name].student for file in essays if file.name in submissions}
    submitted = [file for file in others if file.name in submissions]
    return {file for file in submitted if submissions[file.name].student not in with_an_essay}


def _folders_of(file: File, submission: Submission | None) -> tuple[str, ...]:
    """A file's folders, with the student's name in place of Moodle's folder for the submission."""
    if not submission:
        return file.folders
    return tuple(submission.student if downloads.MOODLE_MARKER in name else name for name in file.folders)
