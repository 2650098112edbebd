"""A spaCy DocBin, with a Doc for each document."""

from collections.abc import Iterable

from spacy.tokens import Doc, DocBin

from errmine.records import Analysis, Failure
from errmine.spacy_docs import encodable, to_doc
from errmine.spacy_vocab import english_vocab


def doc_bin(results: Iterable[Analysis | Failure]) -> bytes:
    """The DocBin's bytes. A document that could not be read is an empty Doc, whose `user_data` has the `error`."""
    docs = DocBin(store_user_data=True)
    for result in results:
        if isinstance(result, Failure):
            docs.add(Doc(english_vocab(), user_data={"id": encodable(result.id), "error": encodable(result.error)}))
        else:
            docs.add(to_doc(result))
    return docs.to_bytes()
