"""Ask a local LanguageTool server about the training texts, and keep its matches in the work folder.

This is a step of its own so that a change to errmine's tagger does not repeat it.
"""

import json
from pathlib import Path

from errmine.atomic import replacing
from errmine.detect.languagetool_matches import Match, ask
from errmine.detect.languagetool_server import local_server
from errmine.detect.tokens import tokenize
from recipes import corpora

LEARNERS = ("fce", "wi")
CORRECT_PROSE = ("cweb", "micusp")


def collect() -> None:
    """Ask about each corpus whose matches are not stored yet."""
    missing = [corpus for corpus in LEARNERS + CORRECT_PROSE if not _path_of(corpus).exists()]
    if not missing:
        return
    with local_server() as url:
        for corpus in missing:
            documents = corpora.documents(corpus, "train")
            matches = {document.id: list(ask(document.text, tokenize(document.text), url)) for document in documents}
            _path_of(corpus).parent.mkdir(parents=True, exist_ok=True)
            with replacing(_path_of(corpus)) as new_file:
                new_file.write_text(json.dumps(matches), encoding="utf-8")


def stored_matches(corpus: str) -> dict[str, list[Match]]:
    """The matches that `collect` stored for a corpus, by document id."""
    stored = json.loads(_path_of(corpus).read_bytes())
    return {document_id: [Match(*fields) for fields in matches] for document_id, matches in stored.items()}


def _path_of(corpus: str) -> Path:
    return corpora.WORK / "languagetool" / f"{corpus}-train.json"


if __name__ == "__main__":
    collect()
