"""Predictions for a reader: the answer or why there is none, the top candidates, and the evidence."""

from collections.abc import Iterable, Iterator

from errmine.classifier.results import Evidence, Explanation, Prediction
from errmine.records import Failure
from errmine.render import prediction_words as words
from errmine.render.plain import counted
from errmine.render.terminal import Terminal, bar

_CANDIDATES = 3


def predictions(items: Iterable[Prediction | Failure], terminal: Terminal, unit: str = "document") -> Iterator[str]:
    """A paragraph for each prediction, and a last line that counts them in `unit`s."""
    count = 0
    for item in items:
        if isinstance(item, Prediction):
            count += 1
            yield "\n".join(_prediction(item, terminal)) + "\n\n"
    if count:
        yield f"errmine classify: {counted(count, unit)}. {words.CAUTION}\n"


def _prediction(prediction: Prediction, terminal: Terminal) -> Iterator[str]:
    heading = terminal.paint(f"{prediction.id}:", "bold")
    answer = terminal.paint(words.answer(prediction), "green" if prediction.language else "yellow")
    reason = terminal.paint(f" ({prediction.reason})", "") if prediction.reason else ""
    yield f"{heading} {answer}{reason}"
    for language, chance in list(prediction.probabilities.items())[:_CANDIDATES]:
        if chance:
            name = terminal.paint(f"{language:<12}", "")
            yield f"    {name} {terminal.paint(bar(chance, 20), 'cyan')} {words.percent(chance):>4}"
    if prediction.shortlist and not prediction.language:
        yield terminal.paint(f"    {words.shortlist(prediction)}", "")
    if prediction.explanation:
        yield from _explanation(prediction.explanation, prediction.id, terminal)


def _explanation(explanation: Explanation, own_id: str, terminal: Terminal) -> Iterator[str]:
    yield terminal.paint(f"    {words.ratio(explanation)}", "bold")
    for language, sign in ((explanation.language, 1), (explanation.rival, -1)):
        cited = [evidence for evidence in explanation.evidence if evidence.weight * sign > 0]
        yield terminal.paint(f"    For {language}:{'' if cited else ' nothing to cite'}", "bold")
        for evidence in cited:
            yield from _evidence(evidence, own_id, terminal)
    yield terminal.paint("    The rest, by kind:", "bold")
    for kind, weight in explanation.rest.items():
        yield f"      {weight:+.2f}  {kind}"
    yield f"      {explanation.log_odds:+.2f}  in all, which is the logarithm of the ratio"
    yield f"    {words.topic(explanation)}"
    yield f"    {words.error_rate(explanation.error_rate)}"


def _evidence(evidence: Evidence, own_id: str, terminal: Terminal) -> Iterator[str]:
    times = f", {evidence.occurrences} times" if evidence.occurrences > 1 else ""
    yield terminal.paint(f"      {evidence.weight:+.2f}  {evidence.description}{times}", "")
    before, after = words.around(evidence)
    sentence = " ".join(f"{before}{_marked(evidence)}{after}".split())
    yield terminal.paint(f"             {sentence}", "")
    document = "" if evidence.document == own_id else f"{evidence.document}, "
    place = f"{document}characters {evidence.start}-{evidence.end}"
    yield terminal.paint(f"             {place}; {words.among_writers(evidence)}", "dim")


def _marked(evidence: Evidence) -> str:
    quote, correction = evidence.quote, evidence.correction
    if not quote:
        return f" [missing: {correction or 'something'}] "
    if correction is None:
        return f"[{quote}]"
    return f"[{quote} -> {correction}]" if correction else f"[extra: {quote}]"
