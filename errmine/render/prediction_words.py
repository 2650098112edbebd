"""How a prediction and its evidence are put into words, in the terminal and in a report alike."""

from errmine.classifier.results import ErrorRate, Evidence, Explanation, Prediction
from errmine.classifier.track_record import ENOUGH_TEXTS

CAUTION = "A guess at a native language is weak evidence about a person."
WARNING = (
    "A guess at a native language is weak evidence about a person, and none about nationality. People grow up with "
    "several languages, learn English from speakers of others, and can imitate or hide errors. Do not use a guess to "
    "decide anything about someone's identity, origin or rights. For real work, train on texts like yours and "
    "evaluate on them."
)


def answer(prediction: Prediction) -> str:
    if prediction.language:
        return f"{prediction.language} ({prediction.family})"
    return f"{prediction.family} family" if prediction.family else "can't tell"


def percent(chance: float) -> str:
    """No measurement supports certainty, so this never gives 100% or 0%."""
    return ">99%" if chance > 0.99 else "<1%" if chance < 0.01 else f"{chance:.0%}"


def ratio(explanation: Explanation) -> str:
    value = explanation.likelihood_ratio
    shown = f"{value:.0f}" if value >= 10 else f"{value:.2g}"
    return f"Likelihood ratio, {explanation.language} to {explanation.rival}: {shown}"


def among_writers(evidence: Evidence) -> str:
    shares = [f"{share.writers:,} of {share.of:,} {language}" for language, share in evidence.among_writers.items()]
    return f"{' and '.join(shares)} training writers" if shares else "no count among training writers"


def around(evidence: Evidence) -> tuple[str, str]:
    """The evidence's sentence before the quote, and after it."""
    start = evidence.start - evidence.sentence_start
    return evidence.sentence[:start], evidence.sentence[start + len(evidence.quote) :]


def topic(explanation: Explanation) -> str:
    return f"Topic words carry {percent(explanation.topic_share)} of all the weight, for and against."


def error_rate(rate: ErrorRate | None) -> str:
    if rate is None:
        return "This model has no measured error rate."
    (shortest, longest), (lowest, highest) = rate.words, rate.confidence
    length = f"{shortest} to {longest} words" if longest else f"{shortest} words or more"
    confidence = f"{lowest:.0%} to {highest:.0%}" if highest < 1 else f"{lowest:.0%} or more"
    texts = f"held-out texts of {length} and a confidence of {confidence}"
    if rate.texts < ENOUGH_TEXTS:
        return f"There were too few {texts} to measure an error rate: {rate.texts}."
    share = percent(rate.wrong / rate.texts)
    return f"The likeliest language was wrong for {rate.wrong:,} of {rate.texts:,} {texts} ({share})."
