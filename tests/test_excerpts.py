"""What a search quotes and counts."""

from marked import marked

import errmine
from errmine.excerpts import one_line, whole_sentence


def test_an_endless_sentence_is_cut_at_whole_words():
    analysis = marked("word " * 500 + "{frend|friend|spelling.omission}" + " word" * 500)
    (finding,) = analysis.findings
    assert one_line(analysis, finding.start, finding.end) == ("word " * 20, "frend", " word" * 20)
    assert whole_sentence(analysis, finding.start, finding.end) == ("word " * 200, "frend", " word" * 200)


def test_a_word_with_two_slips_has_two_records_and_is_one_hit():
    hits = errmine.search([marked("A {comite|committee|spelling.undoubled+spelling.omission} met.")], code="spelling")
    assert (len(list(hits)), hits.total.hits, hits.kinds.total()) == (2, 1, 1)


def test_the_name_that_stands_in_for_an_address_is_not_found():
    analysis = marked("See https://example.org/a today.")
    (stand_in,) = analysis.tokens.stand_ins
    assert list(errmine.search([analysis], word=analysis.tokens.forms[stand_in])) == []


def test_sorting_by_the_left_starts_at_the_nearest_word():
    hits = errmine.search(["A zebra ran.", "Two ants ran."], word="ran", sort="left")
    assert [hit.left for hit in hits] == ["Two ants ", "A zebra "]
