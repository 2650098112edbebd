"""Step 6: teach the student to screen tokens, so that only the suspects pass through its last layers.

After the first layers a `screen` head gives each token a rough chance of being wrong, and the tag and role heads
read the same states. The last layers see only the suspects of a window, and its start mark.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from recipes import corpora
from recipes.grammar import student
from recipes.grammar.batches import Example, joined
from recipes.grammar.lessons import FLUENT_IMITATIONS, lessons
from recipes.grammar.narrowing import fit_linear
from recipes.grammar.network import PRETRAINED_WIDTH, Network, ScreeningNetwork
from recipes.grammar.teachers import JUDGE
from recipes.grammar.teaching import (
    LABEL_WEIGHTS,
    Term,
    as_the_student_is_told,
    detection_loss,
    in_both_styles,
    syntax_loss,
)
from recipes.grammar.training import SIZE_STEP, Rates, label_loss, load, save, token_states

SCREENING = corpora.WORK / "screening.pt"
RATES = Rates(2.2e-4)
PASSES = {corpus: 1.7 * passes for corpus, passes in student.PASSES.items()}
WEIGHTS = {
    "first states": (0.3, 0.1),
    "screen": (0.7, 0.7),
    "syntax": (0.04, 0.04),
    "last states": (0.3, 0.1),
    "wrong": (1.5, 1.5),
    "diagnosis": (1.5, 1.5),
    "errors": (0.1, 0.15),
}
# By then it knows its lessons by heart. A short, gentle term with texts that are new to it helps on other writers.
LAST_RATES = Rates(8e-5, heads=3e-4)
LAST_PASSES = {corpus: 0.14 * passes for corpus, passes in student.PASSES.items()}
LAST_PASSES |= {FLUENT_IMITATIONS: 1.5, "imitations": 0, "cweb": 1, "micusp": 0.5}
LAST_WEIGHTS = WEIGHTS | {"first states": (0.3, 0.2), "last states": (0.3, 0.2)}
# Each batch is screened at a chance drawn from this range, so that the one used in the end can be chosen afterwards.
LEAST_CHANCES = (0.03, 0.09)
BRIDGES = ("first bridge", "last bridge")  # heads that map the student's states onto the judge's, only while it learns


class Screened(NamedTuple):
    """A batch as the screening network reads it."""

    first: Tensor  # every token's state after the first layers
    is_suspect: Tensor
    last: Tensor  # each suspect's state after the last layers


def screened(network: Network, batch: Sequence[Example], least_chance: float) -> Screened:
    """Run the first layers on every token, and the last on those whose rough chance is at least `least_chance`."""
    with_start_marks = [replace(example, heads=[0, *example.heads]) for example in batch]
    sizes = [len(example.heads) for example in with_start_marks]
    is_token = joined([False] + [True] * len(example.heads) for example in batch)
    first = token_states(network, with_start_marks, network.screening_depth)
    odds = in_both_styles(network.screen(first.detach()).float())
    is_suspect = odds.mean(1).sigmoid() >= least_chance
    goes_on = is_suspect | ~is_token

    lengths = [int(window.sum()) for window in goes_on.split(sizes)]
    padding = SIZE_STEP - sum(lengths) % SIZE_STEP
    last = functional.pad(first[goes_on], (0, 0, 0, padding))
    for layer in network.layers[network.screening_depth :]:
        last = layer(last, [*lengths, padding])
    return Screened(first[is_token], is_suspect[is_token], last[:-padding][is_token[goes_on]])


class ScreeningTerm(Term):
    """A term in which the first layers are judged on every token, and the last on the suspects."""

    def losses(self, student: Network, batch: Sequence[Example], target: Tensor) -> dict[str, Tensor]:
        least_chance = torch.empty(()).uniform_(*LEAST_CHANCES).item()
        first, is_suspect, last = screened(student, batch, least_chance)
        chances = self.teacher_chances(target, batch)
        of_every_token = {
            "first states": self.state_loss(student.heads["first bridge"](first), target),
            "screen": detection_loss(student.screen(first), chances),
            "syntax": syntax_loss(student, first, batch),
        }
        if not is_suspect.any():
            return of_every_token
        target, chances = target[is_suspect], chances[is_suspect]
        as_marked = _suspects_alone(list(map(as_the_student_is_told, batch)), is_suspect)
        of_suspects = {
            "last states": self.state_loss(student.heads["last bridge"](last), target),
            "wrong": detection_loss(student.heads["wrong"](last), chances),
            "diagnosis": self.diagnosis_loss(student, last, target, chances.mean(1)),
            "errors": label_loss(student, last, as_marked, LABEL_WEIGHTS),
        }
        share = len(last) / len(first)  # so that a token weighs the same in every batch
        return of_every_token | {name: share * loss for name, loss in of_suspects.items()}


def _suspects_alone(batch: Sequence[Example], is_suspect: Tensor) -> list[Example]:
    """The examples with only their suspects' places and labels."""
    kept = []
    for example, mask in zip(batch, is_suspect.split([len(example.heads) for example in batch]), strict=True):
        chosen = mask.tolist()
        labels = {head: list(compress(column, chosen)) for head, column in example.labels.items()}
        kept.append(replace(example, heads=list(compress(example.heads, chosen)), labels=labels))
    return kept


@torch.no_grad()
def _with_a_screen(whole: Network, sample: Sequence[Example], judges_states: Tensor) -> Network:
    """A copy of the network, with heads after its first layers that are fitted to say what its last heads said."""
    wrong_head = whole.heads["wrong"].state_dict(prefix="heads.screen.")
    network = ScreeningNetwork.from_state(whole.state_dict() | wrong_head)
    first, last = token_states(whole, sample, network.screening_depth), token_states(whole, sample)
    for new_head, old_head in {"screen": "wrong", "tag": "tag", "role": "role"}.items():
        fit_linear(network.heads[new_head], first, whole.heads[old_head](last))
    for bridge, states in zip(BRIDGES, (first, last), strict=True):
        network.heads[bridge] = nn.Linear(network.width, PRETRAINED_WIDTH)
        fit_linear(network.heads[bridge], states, judges_states)
    return network


def main() -> None:
    torch.manual_seed(0)
    examples = lessons()
    order = student.course(examples, PASSES, random.Random(1))
    term, sample = ScreeningTerm(JUDGE, examples, WEIGHTS), order[:300]
    whole = load(corpora.WORK / "student.pt")
    network = _with_a_screen(whole, [examples[index] for index in sample], term.teacher_states(sample))
    term.teach(network, order, RATES, corpora.WORK / "screening.checkpoint")
    last_order = student.course(examples, LAST_PASSES, random.Random(3))
    last_term = ScreeningTerm(JUDGE, examples, LAST_WEIGHTS)
    last_term.teach(network, last_order, LAST_RATES, corpora.WORK / "last-term.checkpoint")
    for bridge in BRIDGES:
        del network.heads[bridge]
    save(network.state_dict(), SCREENING)


if __name__ == "__main__":
    main()
