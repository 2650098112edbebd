"""The names that a column may go by, in a table's header and in an option."""

import re
import unicodedata
from functools import lru_cache

# The columns that mean something to errmine, each with its other names. If a table has several, the first wins.
ALIASES = {
    "id": (
        "answer_id", "file", "file_name", "filename", "document", "doc_id", "essay_id", "path", "document_id",
        "text_id", "file_id", "file_path", "submission_id",
    ),
    "text": (
        "essay", "content", "essay_text", "full_text", "answer", "answer_text", "response", "response_text",
        "composition", "submission", "online_text", "writing", "body",
    ),
    "l1": (
        "native_language", "mother_tongue", "first_language", "native_lang", "l1_language", "home_language",
        "language", "lang",
    ),
    "author": (
        "writer", "author_id", "writer_id", "student", "student_name", "author_name", "writer_name", "full_name",
        "student_id", "anon_id", "learner", "learner_id", "pupil", "participant", "participant_id", "name",
    ),
    "prompt": ("question_id", "title", "topic"),
    "level": ("level_id", "score_level", "cefr", "cefr_level", "proficiency", "proficiency_level"),
    "date": ("date_written", "date_submitted", "submission_date", "submitted", "submitted_at", "timestamp"),
}  # fmt: skip
_COLUMN_OF_NAME = {name: column for column, aliases in ALIASES.items() for name in (column, *aliases)}
_NAME_OF_LETTERS = {name.replace("_", ""): name for name in _COLUMN_OF_NAME}
_WORD = re.compile(r"[^\W_]+")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


@lru_cache(4096)
def tidy(name: str) -> str:
    """A name in lower case, with underscores between its words: `native_language` for ` Native-Language `."""
    composed = unicodedata.normalize("NFKC", name).replace("\ufeff", "")
    return "_".join(composed.replace("-", " ").casefold().split())


def words(name: str) -> list[str]:
    """The words of a name, in lower case and without punctuation."""
    return _WORD.findall(tidy(name))


@lru_cache(4096)
def known_name(name: str) -> str | None:
    """The entry of ALIASES that a name matches, ignoring punctuation and remarks in brackets. None if none does."""
    for spelling in (name, _REMARK.sub(" ", name)):
        if known := _NAME_OF_LETTERS.get("".join(words(spelling))):
            return known
    return None


def resolve(name: str) -> str:
    """The column that a name stands for: `l1` for `Native language`. Any other name is only tidied."""
    known = known_name(name)
    return _COLUMN_OF_NAME[known] if known else tidy(name)
