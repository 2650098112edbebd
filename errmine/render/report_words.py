"""An evaluation in plain words: readable headings for its tables, and the conclusions that its figures support."""

from dataclasses import replace

from errmine.evaluation.report import Report, Table
from errmine.taxonomy import CODES

_COLUMNS = {
    "low": "95% low",
    "high": "95% high",
    "f1": "F1",
    "f05": "F0.5",
    "flagged": "Tokens flagged",
    "marked": "Tokens marked in the corpus",
    "right_code": "Right code",
    "right_code_if_typed": "Right code, where the corpus gives one",
    "confidence": "Probability claimed",
    "alone": "With it alone",
    "without": "Without it",
}
_ROWS = {
    "macro_f1": "F1, averaged over languages",
    "balanced_accuracy": "Accuracy, averaged over languages",
    "family_accuracy": "Accuracy on the language family",
    "calibration_error": "Gap between probability and accuracy",
    "answered": "Share of texts given an answer",
    "accuracy_when_answered": "Accuracy of the answers given",
    "all": "All errors",
} | {code: entry.label for code, entry in CODES.items()}
_TABLES_WITH_FIELD_ROWS = ("summary", "tagger", "baselines", "ablation")
GUIDES = {
    "languages": "Precision: of the texts given a language, the share that have it. Recall: of the texts that have it, "
    "the share that were given it. F1 balances the two.",
    "calibration": "Texts are sorted by the probability of their likeliest language. On the dashed line, a probability "
    "of 0.8 is right eight times in ten.",
    "tagger": "Precision: the share of flagged tokens that the corpus marks. Recall: the share of marked tokens that "
    "were flagged. F0.5 weighs precision twice as much as recall.",
}
_CLOSE_ENOUGH = 0.05  # between the probability claimed and the accuracy, on average
_ENOUGH_DOCUMENTS = 100
_SIGNIFICANT = 0.05
_LEAST_VARIANCE = 1e-9  # for a bin whose claimed probability is exactly 0 or 1


def worded(table: Table) -> Table:
    """The table as a reader sees it. JSON and CSV files keep the field names."""
    first, *others = table.header
    names = others if table.plot == "matrix" else [_in_words(name, _COLUMNS) for name in others]
    rows = table.rows
    if table.name in _TABLES_WITH_FIELD_ROWS:
        rows = [[_in_words(label, _ROWS), *cells] for label, *cells in rows]
    return replace(table, header=[_in_words(first, _COLUMNS), *names], rows=rows)


def _in_words(field: str, names: dict[str, str]) -> str:
    return names.get(field) or field[:1].upper() + field[1:].replace("_", " ")


def conclusions(report: Report) -> list[str]:
    """Whether the classifier beats chance, and whether its probabilities can be trusted. Empty if none was tested."""
    if not {"summary", "baselines", "calibration"} <= {table.name for table in report.tables}:
        return []
    return [_against_chance(report), _trust_in_probabilities(report.table("calibration"))]


def _against_chance(report: Report) -> str:
    """Whether the accuracy's whole interval lies above the baselines."""
    summary = {measure: figures for measure, *figures in report.table("summary").rows}
    baselines = {row[0]: row[1] for row in report.table("baselines").rows}
    accuracy, low, high = summary["accuracy"]
    _, balanced_low, _ = summary["balanced_accuracy"]
    chance, commonest = baselines["chance"], baselines["most frequent language"]
    if low > max(chance, commonest):
        verdict = "The classifier beats chance."
    elif balanced_low > chance:
        verdict = "The classifier beats chance, but is not shown to beat always naming the most frequent language."
    else:
        verdict = "The classifier does not beat chance: do not rely on its answers."
    return (
        f"{verdict} Its likeliest language is right for {accuracy:.1%} of texts "
        f"(95% interval {low:.1%} to {high:.1%}); "
        f"guessing gets {chance:.1%}, and always naming the most frequent language {commonest:.1%}."
    )


def _trust_in_probabilities(calibration: Table) -> str:
    """A gap counts against the probabilities only if it is both large and more than chance (Hosmer and Lemeshow)."""
    from scipy.special import chdtrc

    bins = calibration.rows
    documents = sum(size for _, _, size in bins)
    gap = sum(size * abs(claimed - right) for claimed, right, size in bins) / documents
    excess = sum(size * (claimed - right) for claimed, right, size in bins)
    chi_squared = sum(
        size * (claimed - right) ** 2 / max(claimed * (1 - claimed), _LEAST_VARIANCE) for claimed, right, size in bins
    )
    is_more_than_chance = chdtrc(len(bins), chi_squared) < _SIGNIFICANT
    if gap > _CLOSE_ENOUGH and is_more_than_chance:
        verdict = f"Its probabilities cannot be trusted as they stand: they are too {'high' if excess > 0 else 'low'}."
    elif gap <= _CLOSE_ENOUGH and documents >= _ENOUGH_DOCUMENTS:
        verdict = "Its probabilities can be trusted, on texts like these."
    else:
        verdict = "There are too few texts to tell whether its probabilities can be trusted."
    return f"{verdict} On average they are {100 * gap:.1f} points from how often it is right."
