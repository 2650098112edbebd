"""spaCy Docs, DocBin and CoNLL-U, each read back by a real reader."""

import json
from dataclasses import replace

import conllu
import spacy
from hypothesis import given
from hypothesis import strategies as st
from marked import marked
from spacy.matcher import Matcher
from spacy.tokens import DocBin
from spacy.training.converters import conllu_to_docs

import errmine
from errmine import Failure
from errmine.render.conllu import sentences
from errmine.render.docbin import doc_bin
from errmine.spacy_docs import to_doc
from errmine.spacy_tokens import token_doc
from errmine.spacy_vocab import english_vocab

ESSAY = marked(
    " My  {frend|friend|spelling.omission} is {|a|grammar.article}doctor.\r\n\r\n"
    "I like {very much\nit|it very much|grammar.word-order} {alot|a lot|spelling.conflation}{|.|grammar.punctuation}\n",
    "a b.txt",
    "Ana",
    level="B1",
)
UNREAD = Failure("b.doc", "is not\nread")
TEXTS = st.lists(
    st.sampled_from(["We", "don’t", " ", "  ", "\n", "\t", ".", "|", "_", "#", "\x1b", "😀", "a=b", "\xa0"])
).map("".join)


def test_a_doc_has_the_text_sentences_labels_and_findings():
    doc = to_doc(ESSAY)
    assert doc.text == ESSAY.document.text and len(list(doc.sents)) == 2
    assert doc.user_data == {"id": "a b.txt", "l1": None, "author": "Ana", "level": "B1"}
    assert [span.text for span in doc.spans["errmine"]] == ["frend", "doctor", "very much\nit", "alot", "alot"]
    assert [span.label_ for span in doc.spans["errmine"]] == [finding.code for finding in ESSAY.findings]


def test_tags_reach_spacy_and_patterns_match_across_lines():
    (analysis,) = errmine.analyze("She has opened the\nold door.")
    assert [token.pos_ for token in to_doc(analysis)] == "PRON AUX VERB DET SPACE ADJ NOUN PUNCT".split()
    matcher = Matcher(english_vocab())
    matcher.add("phrase", [[{"TAG": "DT"}, {"POS": "ADJ"}, {"DEP": "dobj"}]])
    assert [(start, end) for _, start, end in matcher(token_doc(analysis))] == [(3, 6)]


def test_spacy_reads_the_doc_bin():
    broken = marked("Half \ud83d {an\ud83d|a|grammar.article} emoji.", "\udcff.txt")
    first, unread, last = DocBin().from_bytes(doc_bin([ESSAY, UNREAD, broken])).get_docs(spacy.blank("en").vocab)
    assert first.text == ESSAY.document.text and first.user_data["author"] == "Ana"
    assert [finding["suggestion"] for finding in first.spans["errmine"].attrs["findings"]][:2] == ["friend", "a"]
    assert unread.user_data == {"id": "b.doc", "error": "is not\nread"}
    assert len(last.text) == len(broken.document.text)


def test_conllu_readers_read_the_conllu():
    tagged = replace(ESSAY, tags=["NN"] * len(ESSAY.tokens))
    output = "".join(sentences([tagged, UNREAD]))
    first, second = conllu.parse(output)
    assert first.metadata["newdoc id"] == "a b.txt" and first.metadata["meta::level"] == "B1"
    assert first.metadata["text"] == "My frend is doctor." and second.metadata["unread"] == "b.doc: is not read"
    assert (first[1]["upos"], first[1]["xpos"]) == ("NOUN", "NN")
    assert first[1]["misc"] == {"CorrectForm": "friend", "Error": "spelling.omission", "TokenRange": "5:10"}
    assert first[3]["misc"]["Missing"] == "grammar.article"
    assert [token["misc"].get("Error") for token in second][2:5] == ["grammar.word-order"] * 3
    assert [finding["suggestion"] for finding in json.loads(second.metadata["findings"])] == [
        "it very much",
        "a lot",
        ".",
    ]
    (doc,) = conllu_to_docs(output, no_print=True)
    assert [token.text for token in doc] == ESSAY.tokens.forms


@given(TEXTS)
def test_any_text_keeps_its_characters_and_tokens(text):
    analysis = marked(text)
    doc, tokens = to_doc(analysis), analysis.tokens
    assert doc.text == text
    assert {(token.idx, token.idx + len(token)) for token in doc} >= set(zip(tokens.starts, tokens.ends, strict=True))
    read = conllu.parse("".join(sentences([analysis])))
    assert [len(sentence) for sentence in read] == [len(sentence) for sentence in tokens.sentences() if sentence]
