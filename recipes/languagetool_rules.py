"""Write lexicons/languagetool-rules.tsv: how often each of LanguageTool's rules is right where errmine flags nothing.

    python -m recipes.languagetool_rules            measure the rules on the training writers
    python -m recipes.languagetool_rules --check    score the dev writers with and without LanguageTool

A logistic regression predicts whether a match is marked as an error from its category, its rule, and the network's
doubt. Its penalty shrinks each rule toward its category. Corpora differ in what they mark (FCE lets most missing commas
pass, and Write & Improve does not), so each has effects of its own, and a rule gets the lower of its two scores.
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import errmine
from errmine import Analysis, Edit, Finding, Resources, Settings, lexicons
from errmine.api.tagging import readable
from errmine.detect.languagetool import ANY, DOUBT, TABLE, weighed
from errmine.detect.languagetool_server import local_server
from errmine.detect.tokens import touched
from errmine.evaluation.tagger import TaggerScores
from recipes import corpora
from recipes.languagetool_matches import CORRECT_PROSE, LEARNERS, collect, stored_matches

# The larger a feature's scale, the less its effect is shrunk. These and the penalty were set by judgement.
RULE_SCALE = 1.0
CATEGORY_SCALE = 0.7
CORPUS_SCALE = 0.6
DOUBT_SCALE = 10.0
INVERSE_PENALTY = 0.7


class Outcome(NamedTuple):
    """A match on tokens that errmine does not flag."""

    corpus: str
    category: str
    rule: str
    doubt: float
    right: float  # the share of its tokens that the corpus marks as wrong


def outcomes(corpus: str) -> Iterator[Outcome]:
    """Judge each match that errmine does not flag itself. A corpus without edits is taken to be correct throughout."""
    stored = stored_matches(corpus)
    documents = [document for document in corpora.documents(corpus, "train") if stored[document.id]]
    for analysis in readable(errmine.analyze(documents, resources=Resources(cache=True))):
        flagged = tokens_under(analysis, analysis.errors)
        marked = tokens_under(analysis, analysis.document.edits or ())
        for match, finding, doubt in weighed(analysis, stored[analysis.document.id]):
            matched = tokens_under(analysis, [finding])
            if flagged.isdisjoint(matched):
                yield Outcome(corpus, match.category, match.rule, doubt, len(matched & marked) / len(matched))


def tokens_under(analysis: Analysis, spans: Iterable[Finding | Edit]) -> set[int]:
    """The numbers of the tokens that any of the spans touches."""
    return {at for span in spans for at in touched(analysis.tokens, span.start, span.end)}


def features(corpus: str, category: str, rule: str, doubt: float = 0.0) -> dict[str, float]:
    """The regression's inputs for a match: effects that all corpora share, and the same again for its own corpus."""
    shared = {category: CATEGORY_SCALE, f"{category} {rule}": RULE_SCALE, "doubt": DOUBT_SCALE * doubt}
    own = [corpus, f"{corpus} {category}", f"{corpus} {category} {rule}"]
    return shared | dict.fromkeys(own, CORPUS_SCALE)


def fit(measured: list[Outcome]) -> tuple[DictVectorizer, LogisticRegression]:
    """Fit the regression. Each match is given twice, as right and as wrong, with its share of each as the weight."""
    rows = [features(match.corpus, match.category, match.rule, match.doubt) for match in measured]
    right_shares = np.array([match.right for match in measured])
    is_right = np.repeat([True, False], len(measured))
    weights = np.concatenate([right_shares, 1 - right_shares])
    vectorizer, model = DictVectorizer(), LogisticRegression(C=INVERSE_PENALTY, max_iter=1000)
    model.fit(vectorizer.fit_transform(rows + rows), is_right, weights)
    return vectorizer, model


def table_rows(measured: list[Outcome]) -> Iterator[list[object]]:
    """The weight of the network's doubt, and then a row for all matches, for each category and for each rule."""
    vectorizer, model = fit(measured)
    doubt_weight = DOUBT_SCALE * model.coef_[0, vectorizer.vocabulary_["doubt"]]
    yield [*DOUBT, f"{doubt_weight:.2f}", len(measured), "-"]

    right_shares = defaultdict[tuple[str, str], list[float]](list)
    for match in measured:
        for key in ((ANY, ANY), (match.category, ANY), (match.category, match.rule)):
            right_shares[key].append(match.right)
    for (category, rule), shares in sorted(right_shares.items()):
        in_each_corpus = vectorizer.transform([features(corpus, category, rule) for corpus in LEARNERS])
        log_odds = model.decision_function(in_each_corpus).min()
        yield [category, rule, f"{log_odds:.2f}", len(shares), f"{fmean(shares):.2f}"]


def write_table() -> None:
    """Measure the rules on the training writers, and write the result."""
    collect()
    measured = [outcome for corpus in LEARNERS + CORRECT_PROSE for outcome in outcomes(corpus)]
    header = "# category, rule, log odds where the network has no doubt, matches measured, their raw precision"
    lines = ["\t".join(map(str, row)) for row in table_rows(measured)]
    (lexicons.FOLDER / TABLE).write_text("\n".join([header, *lines, ""]), encoding="utf-8")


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
    """Print the dev writers' figures with and without LanguageTool."""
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
