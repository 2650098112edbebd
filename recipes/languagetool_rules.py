"""Write lexicons/languagetool-rules.tsv: how often each of LanguageTool's rules is right where errmine flags nothing.

    python -m recipes.languagetool_rules            measure the rules on the training writers
    python -m recipes.languagetool_rules --check    score the dev writers with and without LanguageTool

LanguageTool's matches are kept in ERRMINE_WORK, so after a change to the tagger only the tagging is done again.

A logistic regression predicts whether a match is marked as an error from its category, its rule, and the network's
doubt. Its penalty shrinks each rule toward its category. Corpora differ in what they mark (FCE lets most missing commas
pass, and Write & Improve does not), so each has effects of its own, and a rule earns the lower of the two records.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import errmine
from errmine import Analysis, Edit, Finding, Resources, Settings, lexicons
from errmine.api.tagging import readable
from errmine.detect.languagetool import ANY, DOUBT, TABLE, weighed
from errmine.detect.languagetool_matches import Match, ask
from errmine.detect.languagetool_server import local_server
from errmine.detect.tokens import tokenize, touched
from errmine.evaluation.tagger import TaggerScores
from recipes import corpora

LEARNERS, CORRECT_PROSE = ("fce", "wi"), ("cweb", "micusp")
# The larger a feature's scale, the less its effect is shrunk.
RULE_SCALE, CATEGORY_SCALE, CORPUS_SCALE, DOUBT_SCALE = 1.0, 0.7, 0.6, 10.0
INVERSE_PENALTY = 0.7


class Outcome(NamedTuple):
    """A match on tokens that errmine does not flag."""

    corpus: str
    category: str
    rule: str
    doubt: float
    right: float  # the share of its tokens that the corpus marks as wrong


def matches_file(corpus: str) -> Path:
    return corpora.WORK / "languagetool" / f"{corpus}-train.json"


def collect() -> None:
    """Ask LanguageTool about every corpus that it has not been asked about."""
    missing = [corpus for corpus in LEARNERS + CORRECT_PROSE if not matches_file(corpus).exists()]
    if not missing:
        return
    with local_server() as url:
        for corpus in missing:
            found = {d.id: list(ask(d.text, tokenize(d.text), url)) for d in corpora.documents(corpus, "train")}
            matches_file(corpus).parent.mkdir(parents=True, exist_ok=True)
            matches_file(corpus).write_text(json.dumps(found))


def outcomes(corpus: str) -> Iterator[Outcome]:
    """A corpus without edits is taken to be correct throughout."""
    stored = json.loads(matches_file(corpus).read_text())
    documents = [document for document in corpora.documents(corpus, "train") if stored[document.id]]
    for analysis in readable(errmine.analyze(documents, resources=Resources(cache=True))):
        flagged, marked = tokens_under(analysis, analysis.errors), tokens_under(analysis, analysis.document.edits or ())
        for match, finding, doubt in weighed(analysis, map(Match._make, stored[analysis.document.id])):
            matched = tokens_under(analysis, [finding])
            if flagged.isdisjoint(matched):
                yield Outcome(corpus, match.category, match.rule, doubt, len(matched & marked) / len(matched))


def tokens_under(analysis: Analysis, spans: Iterable[Finding | Edit]) -> set[int]:
    return {at for span in spans for at in touched(analysis.tokens, span.start, span.end)}


def features(corpus: str, category: str, rule: str, doubt: float = 0.0) -> dict[str, float]:
    shared = {category: CATEGORY_SCALE, f"{category} {rule}": RULE_SCALE, "doubt": DOUBT_SCALE * doubt}
    return shared | dict.fromkeys([corpus, f"{corpus} {category}", f"{corpus} {category} {rule}"], CORPUS_SCALE)


def table_rows(measured: list[Outcome]) -> Iterator[list[object]]:
    # A match that is partly right is given twice, as right and as wrong, each with its share of the weight.
    vectorizer = DictVectorizer()
    inputs = vectorizer.fit_transform([features(o.corpus, o.category, o.rule, o.doubt) for o in measured] * 2)
    right = np.array([outcome.right for outcome in measured])
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=1000)
    model.fit(inputs, np.repeat([True, False], len(measured)), np.concatenate([right, 1 - right]))
    yield [*DOUBT, f"{DOUBT_SCALE * model.coef_[0, vectorizer.vocabulary_['doubt']]:.2f}", len(measured), "-"]

    matches, rights = Counter[tuple[str, str]](), dict[tuple[str, str], float]()
    for outcome in measured:
        for key in ((ANY, ANY), (outcome.category, ANY), (outcome.category, outcome.rule)):
            matches[key] += 1
            rights[key] = rights.get(key, 0) + outcome.right
    for key in sorted(matches):
        by_corpus = model.decision_function(vectorizer.transform([features(corpus, *key) for corpus in LEARNERS]))
        yield [*key, f"{by_corpus.min():.2f}", matches[key], f"{rights[key] / matches[key]:.2f}"]


def write_table() -> None:
    collect()
    measured = [outcome for corpus in LEARNERS + CORRECT_PROSE for outcome in outcomes(corpus)]
    header = "# category, rule, log odds where the network has no doubt, matches measured, their raw precision"
    lines = ["\t".join(map(str, row)) for row in table_rows(measured)]
    (lexicons.FOLDER / TABLE).write_text("\n".join([header, *lines, ""]))


def figures(corpus: str, url: str | None) -> list[str]:
    """Token-level precision, recall and F0.5 where the corpus has edits, and errors flagged per 1,000 words."""
    options = Settings(languagetool=bool(url)), Resources(languagetool_url=url)
    scores, errors, words = TaggerScores(), 0, 0
    for analysis in readable(errmine.analyze(corpora.documents(corpus, "dev"), *options)):
        scores.add(analysis)
        errors += len(analysis.distinct_errors)
        words += analysis.word_count
    overall = scores.table().records()[0] if scores.documents else None
    detection = [f"{overall[name]:.4f}" if overall else "-" for name in ("precision", "recall", "f05")]
    return [*detection, f"{1000 * errors / words:.2f}"]


def check() -> None:
    print("corpus", "LanguageTool", "precision", "recall", "F0.5", "flags per 1,000 words", sep="\t")
    with local_server() as url:
        for corpus in LEARNERS + CORRECT_PROSE:
            print(corpus, "without", *figures(corpus, None), sep="\t")
            print(corpus, "with", *figures(corpus, url), sep="\t", flush=True)


if __name__ == "__main__":
    if "--check" in sys.argv[1:]:
        check()
    else:
        write_table()
