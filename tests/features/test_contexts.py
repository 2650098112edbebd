"""Stems, runs of dependency labels, and the words around a doubt."""

from dataclasses import replace

from made_up import analysis_of

from errmine.features.groups import GROUPS
from errmine.features.view import View

TEXT = analysis_of("Pablo/NNP was/VBD visitting/VBG museums/NNS", doubts=[(3, "insert the", 1)])


def names(group, analysis=TEXT):
    batches = GROUPS[group].extract(View(analysis, mask_names=True))
    return [found.name(at) for found in batches for at in range(len(found.keys))]


def test_a_stem_is_spelt_right_and_has_no_inflection_or_name():
    analysis = replace(TEXT, reading=["Pablo", "was", "visiting", "museums"])
    assert names("stems", analysis) == ["§", "be", "visit", "museum", "§ be", "be visit", "visit museum"]


def test_a_doubt_is_counted_with_its_neighbours():
    assert names("doubt-contexts")[:4] == [
        "insert the after visitting",
        "insert the on museum",
        "insert the ending VBG NNS",
        "insert the starting NNS NNS",
    ]


def test_runs_of_roles_have_two_or_three_labels():
    assert names("role-runs", analysis_of("the/DT old/JJ bus/NN")) == ["det dep", "dep dep", "det dep dep"]
