"""What the detectors are given of one text."""

from dataclasses import dataclass, field

from errmine.detect import rules
from errmine.detect.edits.proposals import NetworkFindings, network_findings
from errmine.detect.grammar.calibration import Calibration
from errmine.detect.grammar.tagger import Flag
from errmine.detect.spelling.checker import Spelling
from errmine.records import Analysis
from errmine.settings import Settings


@dataclass
class Evidence:
    """What the speller and the grammar network made of a text, and the work that several detectors share."""

    analysis: Analysis  # has tokens and tags; its findings are the spelling errors
    spelling: Spelling
    unchecked: set[int]  # tokens that are not prose
    flags: list[Flag]
    calibration: Calibration
    settings: Settings
    languagetool_url: str | None = None
    rule_results: rules.RuleResults = field(init=False)
    network_findings: NetworkFindings = field(init=False)

    def __post_init__(self) -> None:
        self.rule_results = rules.apply(self.analysis, self.unchecked)
        least_chance = self.calibration.sure_of_repair
        self.network_findings = network_findings(self.analysis, self.flags, self.rule_results.excused, least_chance)
