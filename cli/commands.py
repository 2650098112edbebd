"""The commands, in the order that --help lists them."""

from .cache import cache
from .classify import classify
from .evaluate import evaluate
from .experiment import experiment
from .explain import explain
from .fix import fix
from .profile import profile
from .search import search
from .tag import tag
from .train import train

COMMANDS = (tag, fix, profile, search, classify, train, evaluate, experiment, explain, cache)
