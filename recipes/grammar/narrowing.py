"""Project a trained network's residual stream onto fewer dimensions, as SliceGPT does, but with one basis throughout.

No basis commutes with the norms' gains, so each map is refitted in turn, by least squares, to do from the narrow
stream what it did from the wide one.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from recipes.grammar.batches import Example
from recipes.grammar.network import HEAD_WIDTH, Network
from recipes.grammar.training import label_loss, token_states

Seen = dict[nn.Module, tuple[Tensor, Tensor]]  # each module's input and output
HUGE = 8  # how many of RoBERTa's outsize dimensions stay as they are


def narrowed(wide: Network, sample: Sequence[Example], width: int) -> Network:
    """A network of this width that does, on the sample, as nearly as it can what the wide one does."""
    seen = _observed(wide, sample)
    basis = _basis([seen[module][1] for module in wide.modules() if isinstance(module, nn.LayerNorm)], width)
    shape = [(layer.attended.in_features // HEAD_WIDTH, layer.expand.out_features) for layer in wide.layers]
    narrow = Network(width, shape)
    narrow.pieces.weight.copy_(wide.pieces.weight @ basis)
    narrow.positions.weight.copy_(wide.positions.weight @ basis)
    twins = dict(zip(narrow.modules(), wide.modules(), strict=True))
    stream: list[Tensor] = []  # what the sublayer in hand has read

    def refit(module: nn.Module, inputs: tuple[Tensor]) -> None:
        wanted = seen[twins[module]][1]
        if isinstance(module, nn.LayerNorm):
            _fit_norm(module, inputs[0], wanted @ basis)
        elif module in writers:  # it also makes up for what the narrow stream has got wrong so far
            fit_linear(module, inputs[0], seen[twins[writers[module]]][0] @ basis - stream[-1])
        else:
            stream[:] = inputs
            fit_linear(module, inputs[0], wanted)

    writers = {layer.attended: layer.attention_norm for layer in narrow.layers}
    writers |= {layer.contract: layer.output_norm for layer in narrow.layers}
    hooks = [m.register_forward_pre_hook(refit) for m in narrow.modules() if isinstance(m, nn.Linear | nn.LayerNorm)]
    with torch.no_grad():
        states = token_states(narrow, sample)
        for hook in hooks:
            hook.remove()
        for name, head in narrow.heads.items():
            fit_linear(head, states, wide.heads[name](seen[wide][1]))
    return narrow


def _observed(network: Network, sample: Sequence[Example]) -> Seen:
    seen: Seen = {}

    def keep(module: nn.Module, inputs: tuple[Tensor], output: Tensor) -> None:
        if isinstance(module, nn.LayerNorm):
            output.retain_grad()
        seen[module] = inputs[0], output

    hooks = [m.register_forward_hook(keep) for m in network.modules() if isinstance(m, nn.Linear | nn.LayerNorm)]
    network.layers.requires_grad_(False)
    states = token_states(network, sample)
    label_loss(network, states, sample).backward()
    for hook in hooks:
        hook.remove()
    return seen | {network: (states, states)}


@torch.no_grad()
def _basis(states: list[Tensor], width: int) -> Tensor:
    """The directions in which the stream both varies and matters."""
    relative_sizes = torch.stack([state.square().mean(0) / state.square().mean() for state in states])
    huge = relative_sizes.sum(0).topk(HUGE).indices
    rest = torch.ones(states[0].shape[1], dtype=torch.bool).index_fill(0, huge, False)
    worth = torch.zeros(int(rest.sum()), int(rest.sum()))
    for state in states:
        spread, slope = state[:, rest].T.cov(), state.grad[:, rest].T.cov()
        worth += spread * slope.trace() + slope * spread.trace()
    # Turned at random, so that no dimension stands out when it is rounded to 8 bits.
    turn = torch.linalg.qr(torch.randn(width - HUGE, width - HUGE)).Q
    basis = torch.zeros(len(rest), width)
    basis[huge, torch.arange(HUGE)] = 1
    basis[rest, HUGE:] = torch.linalg.eigh(worth).eigenvectors[:, HUGE - width :] @ turn
    return basis


@torch.no_grad()
def fit_linear(linear: nn.Linear, inputs: Tensor, wanted: Tensor) -> None:
    """Set a linear map's weights by damped least squares, so that it takes `inputs` to `wanted`."""
    centred = inputs - inputs.mean(0)
    products = centred.T @ centred
    damping = 1e-3 * products.diagonal().median() * torch.eye(len(products))
    linear.weight.copy_(torch.linalg.solve((products + damping).double(), (centred.T @ wanted).double()).T)
    linear.bias.copy_(wanted.mean(0) - linear.weight @ inputs.mean(0))


def _fit_norm(norm: nn.LayerNorm, inputs: Tensor, wanted: Tensor) -> None:
    normal = nn.functional.layer_norm(inputs, norm.normalized_shape)
    centred = normal - normal.mean(0)
    norm.weight.copy_((centred * wanted).sum(0) / centred.square().sum(0))
    norm.bias.copy_(wanted.mean(0) - norm.weight * normal.mean(0))
