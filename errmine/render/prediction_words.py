"""How a prediction and its evidence are put into words, in the terminal and in a report alike."""

from errmine.classifier.answers import NONE_OF_THESE
from errmine.classifier.evidence import UNSUPPORTED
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
    """The language and its family, the family alone, or "can't tell"."""
    if prediction.language:
        return f"{prediction.language} ({prediction.family})"
    return f"{prediction.family} family" if prediction.family else "can't tell"


def shortlist(prediction: Prediction) -> str:
    """The shortlist's line. Its record assumes that a candidate is right, so it is not quoted where none fits."""
    names = ", ".join(prediction.shortlist)
    if (prediction.reason or "").startswith(NONE_OF_THESE):
        return f"The least unlikely candidates: {names}"
    return f"Shortlist, right nine times in ten: {names}"


def percent(chance: float) -> str:
    """A probability as a percentage. It is never 100% or 0%, since no measurement supports certainty."""
    return ">99%" if chance > 0.99 else "<1%" if chance < 0.01 else f"{chance:.0%}"


def ratio(explanation: Explanation) -> str:
    """The line that gives the likelihood ratio."""
    value = explanation.likelihood_ratio
    shown = f"{value:.0f}" if value >= 10 else f"{value:.2g}"
    if cut_off := explanation.rest.get(UNSUPPORTED):
        shown += f", the {'most' if cut_off < 0 else 'least'} that held-out texts support"
    return f"Likelihood ratio, {explanation.language} to {explanation.rival}: {shown}"


def among_writers(evidence: Evidence) -> str:
    """How many training writers of each language had the same error or construction."""
    shares = [f"{share.writers:,} of {share.of:,} {language}" for language, share in evidence.among_writers.items()]
    return f"{' and '.join(shares)} training writers" if shares else "no count among training writers"


def around(evidence: Evidence) -> tuple[str, str]:
    """The evidence's sentence before the quote, and after it."""
    start = evidence.start - evidence.sentence_start
    return evidence.sentence[:start], evidence.sentence[start + len(evidence.quote) :]


def topic(explanation: Explanation) -> str:
    """The sentence that says how much weight is on topic words."""
    return f"Topic words carry {percent(explanation.topic_share)} of all the weight, for and against."


def error_rate(rate: ErrorRate | None) -> str:
    """The sentence that gives the measured error rate, or says why there is none."""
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
