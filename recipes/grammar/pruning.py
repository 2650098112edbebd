"""Cut a trained network down to a budget, by whole attention heads and neurons.

As in Optimal Brain Surgeon, a unit is worth the loss that would remain once the others had been refitted to stand
in for it. The curvature is approximated by the covariances of each projection's inputs and of its gradients.
"""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from recipes.grammar.batches import Example
from recipes.grammar.network import HEAD_WIDTH, Network
from recipes.grammar.training import label_loss, token_states

NEURON_GROUP = 16  # widths stay multiples of this, for the matrix kernels' sake


class Projection:
    """The linear map that ends a sublayer. Its inputs are the units to be kept or cut."""

    def __init__(self, linear: nn.Linear, by_head: bool) -> None:
        self.linear, self.by_head = linear, by_head
        self.group = HEAD_WIDTH if by_head else NEURON_GROUP
        self.weights_per_input = (4 if by_head else 2) * linear.out_features
        self.kept = torch.arange(linear.in_features)
        self.rows, self.sums = 0, torch.zeros(linear.in_features)
        self.products = torch.zeros(linear.in_features, linear.in_features)
        self.gradients = torch.zeros(linear.out_features, linear.out_features)
        linear.register_forward_hook(self._observe)

    def _observe(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        seen = inputs[0].detach()
        self.rows, self.sums = self.rows + len(seen), self.sums + seen.sum(0)
        self.products.addmm_(seen.T, seen)
        output.register_hook(lambda gradient: (self.gradients.addmm_(gradient.T, gradient), None)[1])

    def refit(self) -> tuple[Tensor, Tensor]:
        """The weights with which the kept inputs best give the old outputs, and their inverse covariance."""
        mean = self.sums / self.rows
        covariance = self.products[self.kept] / self.rows - mean[self.kept, None] * mean
        own = covariance[:, self.kept]
        damping = 0.01 * own.diagonal().mean()
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(own + damping * torch.eye(len(own))))
        old = self.linear.weight.detach()
        return (old @ covariance.T + damping * old[:, self.kept]) @ inverse, inverse

    def worth(self) -> list[tuple[float, Tensor]]:
        """Groups of inputs that could go, each with the loss that it would cost for each weight saved."""
        weights, inverse = self.refit()
        weighed = self.gradients @ weights
        if self.by_head:
            groups = torch.arange(len(self.kept)).split(self.group)
            losses = [torch.linalg.solve(inverse[g][:, g], weights[:, g].T @ weighed[:, g]).trace() for g in groups]
        else:
            each = (weights * weighed).sum(0) / inverse.diagonal()
            groups = each.argsort().split(self.group)
            losses = [each[group].sum() for group in groups]
        size = self.group * self.weights_per_input
        ranked = sorted(zip(losses, groups, strict=True), key=lambda pair: pair[0])
        # Units cover for one another, so only a few may go before the rest are weighed again.
        return [
            (float(loss) / size, self.kept[group])
            for loss, group in ranked[: min(len(ranked) // 4 + 1, len(ranked) - 2)]
        ]


def pruned(network: Network, batches: Iterable[Sequence[Example]], budget: int) -> Network:
    """A copy with at most `budget` weights outside its embeddings. `batches` show which units matter."""
    projections = {
        f"layers.{n}.{name}": Projection(layer.get_submodule(name), by_head=name == "attended")
        for n, layer in enumerate(network.layers)
        for name in ("attended", "contract")
    }
    network.layers.requires_grad_(False)
    for batch in batches:
        label_loss(network, token_states(network, batch), batch).backward()
    while (size := sum(len(p.kept) * p.weights_per_input for p in projections.values())) > budget:
        offers = [(loss, p, inputs) for p in projections.values() for loss, inputs in p.worth()]
        goal = max(budget, 0.9 * size)
        for _, projection, inputs in sorted(offers, key=lambda offer: offer[0]):
            if size > goal:
                projection.kept = projection.kept[~torch.isin(projection.kept, inputs)]
                size -= len(inputs) * projection.weights_per_input
    state = network.state_dict()
    for name, projection in projections.items():
        kept, weights, mean = projection.kept, projection.refit()[0], projection.sums / projection.rows
        state[f"{name}.bias"] = state[f"{name}.bias"] + state[f"{name}.weight"] @ mean - weights @ mean[kept]
        state[f"{name}.weight"] = weights
        source = name.replace("attended", "query_key_value").replace("contract", "expand")
        parts = range(3 if projection.by_head else 1)  # a head has queries, keys and values
        rows = torch.cat([kept + part * projection.linear.in_features for part in parts])
        for kind in ("weight", "bias"):
            state[f"{source}.{kind}"] = state[f"{source}.{kind}"][rows]
    return Network.from_state(state)
