"""What holds of every rule, whatever the words and their tags."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st
from rule_cases import rule_results

from errmine.detect import rules
from errmine.detect.rules.notation import unchecked_tokens
from errmine.detect.tokens import tokenize
from errmine.records import Analysis, Document

TRIGGERS = sorted({word for entry in [*rules.LEADING, *rules.BACKSTOPS, *rules.EXCUSES] for word in entry.triggers})
WORDS = st.sampled_from(TRIGGERS) | st.sampled_from(
    "I it know is can be to of the big dog . , ? ( ) [ ] ' ， \n".split(" ")
)
TAGS = st.sampled_from("DT IN JJ MD NN NNP NNS PRP RB TO VB VBD VBZ".split())
ROLES = st.sampled_from("ROOT dobj nsubj prt relcl".split())


@given(st.lists(st.tuples(WORDS, st.sampled_from([" ", " ", ""])), max_size=14), st.data())
def test_findings_index_the_text_and_never_overlap_whatever_the_tags(pieces, data):
    text = "".join(word + gap for word, gap in pieces)
    tokens = tokenize(text)
    tags, roles = (data.draw(st.lists(labels, min_size=len(tokens), max_size=len(tokens))) for labels in (TAGS, ROLES))
    analysis = Analysis(Document("", text), tokens, [], tokens.forms, tags, roles)
    leading, backstops, spacing, excused = rule_results(analysis)
    findings = sorted([*leading, *backstops, *spacing], key=lambda finding: finding.start)
    assert all(text[f.start : f.end] == f.original != f.suggestion for f in findings)
    assert all(first.end <= second.start for first, second in pairwise(findings))
    assert unchecked_tokens(analysis.document.prose, tokens) <= excused <= set(range(len(tokens) + 1))
