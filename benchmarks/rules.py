"""Each rule's precision on learners' texts, and its false alarms on natives': python -m benchmarks.rules

The rules were developed on these texts, which are by the training and development writers. A finding is right if
annotators marked any of its tokens; `same repair` is the share whose suggestion is also theirs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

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


def main() -> None:
    counts, words = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for corpus, limit in (LEARNERS | NATIVES).items():
        documents = corpora.documents(corpus, "dev") + corpora.documents(corpus, "train")[:limit]
        for analysis in readable(errmine.analyze(documents)):
            words[corpus] += analysis.word_count
            for name, finding in named_findings(analysis):
                marked = is_marked(analysis, finding)
                if corpus in LEARNERS:
                    counts[name].update(found=1, right=marked, same=marked and has_same_repair(analysis, finding))
                else:
                    counts[name][corpus] += not marked
    counts["all"] = sum(counts.values(), Counter())
    rows = []
    for name, count in counts.items():
        shares = (round(count[key] / (count["found"] or 1), 2) for key in ("right", "same"))
        alarms = (round(1000 * count[corpus] / words[corpus], 3) for corpus in NATIVES)
        rows.append([name, count["found"], *shares, *alarms])
    print_table(["Rule", "Findings", "Precision", "Same repair", "CWEB per 1,000", "MICUSP per 1,000"], rows)


if __name__ == "__main__":
    main()
