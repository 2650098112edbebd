"""Each rule's precision on learners' texts, and its false alarms on natives': python -m benchmarks.rules

The rules were developed on these texts, which are by the training and development writers. A finding is right if
annotators marked any of its tokens; `same repair` is the share whose suggestion is also theirs. `Stated` is the
confidence that the rule gives its findings, and `measured` is the one that these texts support.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import errmine
from benchmarks.harness import print_table
from errmine.api.tagging import readable
from errmine.detect import rules
from errmine.detect.rules.capitals import missing_capitals
from errmine.detect.rules.notation import unchecked_tokens
from errmine.detect.rules.spacing import spacing_findings
from errmine.detect.tokens import touched
from errmine.records import Analysis, Finding
from recipes import corpora

# How many training texts to take from each corpus; None takes all.
LEARNERS = {"fce": None, "wi": 1400}
NATIVES = {"cweb": None, "micusp": 150}
CONTEXT = 3  # characters on each side of a repair that the annotators' version must share
CONFIDENCE_STEP = 0.05
HEADER = ["Rule", "Findings", "Precision", "Same repair", "Stated", "Measured", "CWEB per 1,000", "MICUSP per 1,000"]


def named_findings(analysis: Analysis) -> Iterator[tuple[str, Finding]]:
    """What each rule finds, with the rule's name, before rival findings are weighed."""
    prose, tokens = analysis.document.prose, analysis.tokens
    unchecked = unchecked_tokens(prose, tokens)
    found = [(rule.check.__name__, finding) for rule, finding in rules.rule_findings(analysis)]
    for finding in spacing_findings(prose.text, tokens):
        found.append(("spacing" if finding.code == "grammar.spacing" else "full_width", finding))
    found += [("missing_capitals", finding) for finding in missing_capitals(prose.text, tokens, unchecked)]
    for name, finding in found:
        if unchecked.isdisjoint(touched(tokens, finding.start, finding.end)):
            yield name, finding


def is_marked(analysis: Analysis, finding: Finding) -> bool:
    """Whether the corpus marks any of the finding's tokens."""
    tokens = analysis.tokens
    flagged = touched(tokens, finding.start, finding.end)
    if finding.code == "grammar.repeated-word" and not finding.suggestion:  # annotators delete either copy
        flagged = range(flagged.start - len(flagged), flagged.stop)
    edits = analysis.document.edits or ()
    return any(at in flagged for edit in edits for at in touched(tokens, edit.start, edit.end))


def has_same_repair(analysis: Analysis, finding: Finding) -> bool:
    """Whether the suggestion, with a little context, occurs in the corpus's corrected text. Spaces are ignored."""
    text = analysis.document.text
    before, after = text[: finding.start][-CONTEXT:], text[finding.end :][:CONTEXT]
    repaired, corrected = f"{before}{finding.suggestion}{after}", corpora.corrected(analysis.document)
    return "".join(repaired.split()) in "".join(corrected.split())


@dataclass
class Record:
    """How a rule did."""

    confidences: list[float] = field(default_factory=list)  # of its findings in learners' texts
    right: int = 0
    same_repair: int = 0
    alarms: Counter[str] = field(default_factory=Counter)  # in each corpus of natives' texts

    def add(self, corpus: str, analysis: Analysis, finding: Finding) -> None:
        """Count one of the rule's findings."""
        is_right = is_marked(analysis, finding)
        if corpus in NATIVES:
            self.alarms[corpus] += not is_right
            return
        self.confidences.append(finding.confidence)
        self.right += is_right
        self.same_repair += is_right and has_same_repair(analysis, finding)

    def cells(self, words: Counter[str]) -> list[object]:
        """The rule's figures under `HEADER`, given the number of words in each corpus."""
        found = len(self.confidences)
        shares = [total / (found or 1) for total in (self.right, self.same_repair, sum(self.confidences))]
        smoothed_precision = (self.right + 1) / (found + 2)
        measured = CONFIDENCE_STEP * round(smoothed_precision / CONFIDENCE_STEP)
        alarms = [1000 * self.alarms[corpus] / words[corpus] for corpus in NATIVES]
        return [found, *(f"{share:.2f}" for share in (*shares, measured)), *alarms]


def main() -> None:
    records, overall, words = defaultdict[str, Record](Record), Record(), Counter[str]()
    for corpus, limit in (LEARNERS | NATIVES).items():
        documents = corpora.documents(corpus, "dev") + corpora.documents(corpus, "train")[:limit]
        for analysis in readable(errmine.analyze(documents)):
            words[corpus] += analysis.word_count
            for name, finding in named_findings(analysis):
                records[name].add(corpus, analysis, finding)
                overall.add(corpus, analysis, finding)
    records["all"] = overall
    print_table(HEADER, ([name, *record.cells(words)] for name, record in records.items()))


if __name__ == "__main__":
    main()
