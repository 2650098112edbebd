"""Predictions for a reader: the answer or why there is none, the top candidates, and the evidence."""

from collections.abc import Iterable, Iterator

from errmine.records import Explanation, Failure, Prediction
from errmine.render.plain import counted
from errmine.render.terminal import Terminal, bar

_CANDIDATES = 3
_CAUTION = "A guess at a native language is weak evidence about a person."


def predictions(items: Iterable[Prediction | Failure], terminal: Terminal) -> Iterator[str]:
    count = 0
    for item in (item for item in items if isinstance(item, Prediction)):
        count += 1
        answer = (
            f"{item.language} ({item.family})"
            if item.language
            else f"{item.family} family"
            if item.family
            else "can't tell"
        )
        lines = [
            f"{terminal.paint(f'{item.id}:', 'bold')} {terminal.paint(answer, 'green' if item.language else 'yellow')}"
        ]
        lines[0] += f" ({item.reason})" if item.reason else ""
        for name, chance in list(item.probabilities.items())[:_CANDIDATES]:
            if chance:
                lines.append(
                    f"    {terminal.paint(f'{name:<12}', '')} {terminal.paint(bar(chance, 20), 'cyan')} {chance:4.0%}"
                )
        if item.explanation:
            lines += _evidence(item.explanation, terminal)
        yield "\n".join(lines) + "\n\n"
    if count:
        yield f"errmine classify: {counted(count, 'document')}. {_CAUTION}\n"


def _evidence(explanation: Explanation, terminal: Terminal) -> Iterator[str]:
    language, rival = explanation.language, explanation.rival
    yield terminal.paint(f"    Likelihood ratio, {language} to {rival}: {explanation.likelihood_ratio:.3g}", "bold")
    for name, sign in ((language, 1), (rival, -1)):
        yield terminal.paint(f"    For {name}:", "bold")
        for evidence in explanation.evidence:
            if evidence.weight * sign > 0:
                quote = " ".join(evidence.quote.split())
                yield terminal.paint(f'      {evidence.weight:+.2f}  {evidence.description}: "{quote}"', "")
