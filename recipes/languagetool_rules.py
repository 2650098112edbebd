"""Write lexicons/languagetool-rules.tsv: how often each of LanguageTool's rules is right where errmine flags nothing.

    python -m recipes.languagetool_rules            measure on the training writers, then check on the dev writers
    python -m recipes.languagetool_rules --check    only check

LanguageTool's matches are kept in ERRMINE_WORK, so after a change to the tagger only the tagging is done again.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import errmine
from errmine import Analysis, Finding, Resources, lexicons
from errmine.detect import languagetool
from errmine.detect.languagetool import ANY, TABLE
from errmine.detect.languagetool_matches import Match, ask
from errmine.detect.languagetool_server import local_server
from errmine.detect.overlaps import settled
from errmine.detect.tokens import tokenize, touched
from errmine.evaluation.tagger import TaggerScores
from errmine.settings import DEFAULT_MIN_CONFIDENCE
from recipes import corpora

LEARNERS, CORRECT_PROSE = ("fce", "wi"), ("cweb", "micusp")
PRIOR_MATCHES = 4  # a rule is taken to have had this many more matches, as good as its category's
PRIOR_RULES = 4  # and a category this many more rules, as good as any
Rule = tuple[str, str]  # a category, and a rule's id


def matches_file(corpus: str, split: str) -> Path:
    return corpora.WORK / "languagetool" / f"{corpus}-{split}.json"


def collect(splits: Iterable[str]) -> None:
    """Ask LanguageTool about every corpus that it has not been asked about."""
    parts = [(corpus, split) for split in splits for corpus in LEARNERS + CORRECT_PROSE]
    missing = [part for part in parts if not matches_file(*part).exists()]
    if not missing:
        return
    with local_server() as url:
        for corpus, split in missing:
            found = {d.id: list(ask(d.text, tokenize(d.text), url)) for d in corpora.documents(corpus, split)}
            matches_file(corpus, split).parent.mkdir(parents=True, exist_ok=True)
            matches_file(corpus, split).write_text(json.dumps(found))


def with_matches(corpus: str, split: str, only_matched: bool) -> Iterator[tuple[Analysis, dict[Finding, Match]]]:
    """Each document as errmine tags it, with LanguageTool's matches and their findings."""
    stored = json.loads(matches_file(corpus, split).read_text())
    documents = [document for document in corpora.documents(corpus, split) if stored[document.id] or not only_matched]
    for analysis in errmine.analyze(documents, resources=Resources(cache=True)):
        assert isinstance(analysis, Analysis)
        text, matches = analysis.document.text, [Match(*values) for values in stored[analysis.document.id]]
        findings = [languagetool.finding_of(text, analysis.tokens, match, 1.0) for match in matches]
        yield analysis, {finding: match for finding, match in zip(findings, matches, strict=True) if finding}


def added(analysis: Analysis, findings: Iterable[Finding]) -> list[Finding]:
    """Those of LanguageTool's findings that errmine's own do not silence."""
    return [finding for finding in settled(analysis.tokens, analysis.errors, findings) if finding.rule]


def share_marked(analysis: Analysis, finding: Finding) -> float:
    """The share of a finding's tokens that the corpus marks as wrong. A corpus without edits is taken as correct."""
    edits = analysis.document.edits or ()
    marked = {at for edit in edits for at in touched(analysis.tokens, edit.start, edit.end)}
    flagged = touched(analysis.tokens, finding.start, finding.end)
    return len(marked.intersection(flagged)) / len(flagged)


def outcomes() -> dict[Rule, list[float]]:
    """How right each rule was, at each of its matches that errmine does not already flag."""
    found = defaultdict[Rule, list[float]](list)
    for corpus in LEARNERS + CORRECT_PROSE:
        for analysis, matches in with_matches(corpus, "train", only_matched=True):
            for finding in added(analysis, matches):
                found[matches[finding].category, matches[finding].rule].append(share_marked(analysis, finding))
    return found


def precisions(by_rule: dict[Rule, list[float]]) -> dict[Rule, float]:
    """Each rule's precision, shrunk toward its category's.

    A category's is a mean over its rules and not over its matches, or one noisy rule would speak for all the rare ones.
    """
    totals, weights = defaultdict[str, float](float), defaultdict[str, float](float)
    for (category, _), shares in by_rule.items():
        totals[category] += sum(shares) / (len(shares) + PRIOR_MATCHES)
        weights[category] += len(shares) / (len(shares) + PRIOR_MATCHES)
    overall = sum(totals.values()) / sum(weights.values())
    table = {(ANY, ANY): overall}
    for category, total in totals.items():
        table[category, ANY] = (total + PRIOR_RULES * overall) / (weights[category] + PRIOR_RULES)
    for (category, rule), shares in by_rule.items():
        table[category, rule] = (sum(shares) + PRIOR_MATCHES * table[category, ANY]) / (len(shares) + PRIOR_MATCHES)
    return table


def write_table() -> None:
    by_rule = outcomes()
    lines = ["# category, rule, precision, matches measured"]
    for (category, rule), precision in sorted(precisions(by_rule).items()):
        lines.append(f"{category}\t{rule}\t{precision:.2f}\t{len(by_rule.get((category, rule), ()))}")
    (lexicons.FOLDER / TABLE).write_text("\n".join(lines) + "\n")


def check() -> None:
    """Print the dev writers' scores: errmine alone, with every match, and with the matches that the table keeps."""
    print("corpus", "findings", "precision", "recall", "F0.5", "per 1,000 words", sep="\t")
    for corpus in LEARNERS + CORRECT_PROSE:
        scores, flags, words = defaultdict[str, TaggerScores](TaggerScores), Counter[str](), 0
        for analysis, matches in with_matches(corpus, "dev", only_matched=False):
            trusted = [f for f, match in matches.items() if languagetool.confidence(match) >= DEFAULT_MIN_CONFIDENCE]
            words += analysis.word_count
            for name, offered in (("errmine", []), ("every match", list(matches)), ("trusted matches", trusted)):
                merged = replace(analysis, findings=[*analysis.errors, *added(analysis, offered)])
                scores[name].add(merged)
                flags[name] += len(merged.distinct_errors)
        for name, score in scores.items():
            overall = score.table().records()[0] if corpus in LEARNERS else {}
            figures = [f"{overall[column]:.4f}" if overall else "-" for column in ("precision", "recall", "f05")]
            print(corpus, name, *figures, f"{1000 * flags[name] / words:.2f}", sep="\t")


def main(arguments: list[str]) -> None:
    if "--check" not in arguments:
        collect(["train"])
        write_table()
    collect(["dev"])
    check()


if __name__ == "__main__":
    main(sys.argv[1:])
