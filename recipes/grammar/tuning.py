"""Step 8: choose the network's calibration on the dev writers, and write it beside the weights."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from benchmarks.correction import correction_score
from benchmarks.scoring import score
from errmine import Analysis, Settings
from errmine.detect.edits.errors import errors
from errmine.detect.evidence import Evidence
from errmine.detect.grammar.calibration import Calibration
from errmine.detect.grammar.network import Scores
from errmine.detect.grammar.tagger import FOLDER, Tagger
from errmine.detect.proofreading import check_spelling
from errmine.detect.reading import reading
from errmine.detect.spelling.checker import Spelling
from errmine.detect.tokens import tokenize
from errmine.records import Prose
from recipes import corpora

SETTINGS = Settings()
# The search is greedy. From all zeros it stops early, since a slope pays only together with a lower shift.
START = Calibration(shift=-0.8, fluency_slope=0.2, mark_shift=-0.4, repair_slope=0.8)
STEPS = {
    "sure_of_repair": 0.04,  # first, or other constants would be bent to reach the share of suggestions
    "fce_share": 0.125, "shift": 0.1, "fluency_slope": 0.1, "mark_shift": 0.2, "repair_slope": 0.2,
}  # fmt: skip
# What the project asks of each figure on these writers. A point short of one counts three times over.
FLOORS = {
    "fce_detection": 0.69,
    "wi_detection": 0.64,
    "correction": 0.47,
    "correction_precision": 0.58,
    "suggested": 0.79,
}
# A false alarm in 1,000 words of correct prose is worth so much of one of the three F0.5s.
COST_OF_AN_ALARM = 0.005
PRIOR_RATES = (0.08, 0.06, 0.04, 0.03, 0.02, 0.01)
LEAST_GAIN = 0.001  # less than this is noise, on so few writers


class Read(NamedTuple):
    """All that is known of a document before the calibration comes into it."""

    id: str
    analysis: Analysis
    spelling: Spelling
    unchecked: set[int]
    windows: list[Scores]


class Figures(NamedTuple):
    """How well one calibration does on the dev writers."""

    fce_detection: float
    wi_detection: float
    correction: float
    correction_precision: float
    web_alarms: float
    micusp_alarms: float
    sentence_detection: float  # Write & Improve's, when each sentence is a text of its own
    sentence_alarms: float  # MICUSP's, likewise
    suggested: float  # the share of Write & Improve's findings that have a suggestion

    @property
    def worth(self) -> float:
        """The one number that tuning raises."""
        alarms = self.web_alarms + self.micusp_alarms
        shortfall = sum(max(floor - getattr(self, name), 0) for name, floor in FLOORS.items())
        return self.fce_detection + self.wi_detection + self.correction - COST_OF_AN_ALARM * alarms - 2 * shortfall

    @property
    def worth_on_sentences(self) -> float:
        """The same, for texts of one sentence."""
        return self.sentence_detection - COST_OF_AN_ALARM * self.sentence_alarms

    def __str__(self) -> str:
        return ", ".join(f"{name} {value:.3f}" for name, value in self._asdict().items())


class DevSet:
    """The dev writers' texts, read once by the network in `folder` and then scored under any calibration."""

    def __init__(self, folder: Path) -> None:
        self._tagger = Tagger(folder)
        self._rows = {name: corpora.rows(name, "dev") for name in ("fce", "wi", "micusp")}
        self._rows["cweb"] = corpora.correct_web_prose("dev")
        self._rows |= {f"{name} sentences": list(_by_sentence(self._rows[name])) for name in ("wi", "micusp")}
        self._read = {name: list(self._reading(rows)) for name, rows in self._rows.items()}
        self._corrected = corpora.documents("wi", "dev")

    def figures(self, calibration: Calibration) -> Figures:
        self._tagger.calibration = calibration
        outputs = {name: list(map(self._output, documents)) for name, documents in self._read.items()}

        def detection(name: str) -> float:
            return float(score("detection", self._rows[name], outputs[name])["f05"])

        def alarms(name: str) -> float:
            return float(score("alarms", self._rows[name], outputs[name])["per_1000_words"])

        correction = correction_score(self._corrected, outputs["wi"])
        findings = [finding for output in outputs["wi"] for finding in output["findings"]]
        return Figures(
            fce_detection=detection("fce"),
            wi_detection=detection("wi"),
            correction=correction.f05,
            correction_precision=correction.precision,
            web_alarms=alarms("cweb"),
            micusp_alarms=alarms("micusp"),
            sentence_detection=detection("wi sentences"),
            sentence_alarms=alarms("micusp sentences"),
            suggested=mean(finding["suggestion"] is not None for finding in findings),
        )

    def _reading(self, rows: list[dict[str, Any]]) -> Iterator[Read]:
        for row in rows:
            spelt, spelling, unchecked = check_spelling(Prose(row["text"]), SETTINGS)
            read = replace(spelt, reading=reading(spelt.tokens, spelt.findings))
            [windows] = self._tagger.scores([(read.tokens, read.reading)])
            tags, roles, _, doubts = self._tagger.tagged(windows, SETTINGS.min_confidence)
            yield Read(row["id"], replace(read, tags=tags, roles=roles, doubts=doubts), spelling, unchecked, windows)

    def _output(self, read: Read) -> dict[str, Any]:
        flags = self._tagger.tagged(read.windows, SETTINGS.min_confidence).flags
        evidence = Evidence(read.analysis, read.spelling, read.unchecked, flags, self._tagger.calibration, SETTINGS)
        found = errors(evidence)
        return {"id": read.id, "findings": [finding.to_json() for finding in found]}


def tuned_for_sentences(dev: DevSet, for_essays: Calibration) -> Calibration:
    """Choose the prior rate, which decides the flags in a text of one sentence and hardly matters in an essay."""
    trials = [for_essays._replace(prior_rate=rate) for rate in PRIOR_RATES]
    figures = {trial: dev.figures(trial) for trial in trials}
    for trial in trials:
        print(trial, figures[trial], sep="\n", flush=True)
    return max(trials, key=lambda trial: figures[trial].worth_on_sentences)


def _by_sentence(rows: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A row for each sentence of these rows, with the edits that lie inside it."""
    for row in rows:
        tokens = tokenize(row["text"])
        for sentence in tokens.sentences():
            start, end = tokens.starts[sentence[0]], tokens.ends[sentence[-1]]
            inside = [edit for edit in row.get("edits", ()) if start <= edit["start"] and edit["end"] <= end]
            edits = [edit | {"start": edit["start"] - start, "end": edit["end"] - start} for edit in inside]
            yield {"id": f"{row['id']}@{start}", "text": row["text"][start:end], "edits": edits}


def tuned(dev: DevSet, best: Calibration) -> Calibration:
    """Step each constant up or down for as long as that helps, until no step does."""
    tried = {best: dev.figures(best)}
    print(best, tried[best], sep="\n", flush=True)
    before = None
    while before != best:
        before = best
        for name, step in ((name, sign * step) for name, step in STEPS.items() for sign in (1, -1)):
            while (trial := best._replace(**{name: round(getattr(best, name) + step, 3)})) not in tried:
                tried[trial] = dev.figures(trial)
                if tried[trial].worth > tried[best].worth + LEAST_GAIN:
                    best = trial
                    print(best, tried[best], sep="\n", flush=True)
    return best


def main(folder: Path) -> None:
    dev = DevSet(folder)
    best = tuned_for_sentences(dev, tuned(dev, START))
    (folder / "calibration.json").write_text(json.dumps(best._asdict(), indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
