import csv
import random
from dataclasses import replace

import numpy as np
import pytest
from marked_corpora import marked, row, three_languages

import errmine
from errmine import Design, Document, ErrmineError, Failure, search
from errmine.api.reviewing import read_review
from errmine.render import concordances


def profile_of(documents, *design, **options):
    return errmine.profile(errmine.gold(documents), Design(*design, **options))


def names(profile):
    return [group.name for group in profile.groups]


def test_finds_the_planted_habits(analyses):
    profile = errmine.profile(analyses)
    assert row(profile, "Spanish", "spelling", "undoubled consonant") in profile.distinctive("Spanish")
    the = row(profile, "Russian", "usage.function-word", "the")
    assert the.is_contrast and the.log_ratio < -1 and the.share_of_errors is None
    _, sentence, start, end = profile.examples(row(profile, "Japanese", "spelling", "problem>probrem"))[0]
    assert sentence[start:end] == "probrem"


def test_the_figures_of_a_row():
    writers = [("A", "ann", 2), ("A", "ann", 4), ("A", "bob", 0), ("B", "cy", 2)]
    documents = [marked(str(n), l1, who, errors={"undoubled": slips}) for n, (l1, who, slips) in enumerate(writers)]
    found = row(profile_of(documents), "A", "spelling.undoubled", "f")
    assert (found.count, found.documents, found.writers, found.share_of_errors) == (6, 2, 1, 1)
    assert found.low < found.per_1000_words == pytest.approx(1000 * 6 / 576) and found.per_1000_words < found.high
    assert found.comparison_per_1000_words == pytest.approx(1000 * 2 / 192)
    assert (found.log_ratio, found.q, found.small_group, found.compared_with) == (0, None, True, "rest")


@pytest.mark.parametrize(
    ("code", "detail", "intended", "written"),
    [
        ("grammar.preposition", "in>on", "in", "on"),
        ("grammar.article", "a", "a", ""),
        ("spelling.substitution", "m>n", "m", "n"),
        ("spelling.undoubled", "f", "ff", "f"),
        ("spelling", "effect>efect", "effect", "efect"),
    ],
)
def test_a_pair_reads_the_way_of_its_detail(code, detail, intended, written):
    errors = dict.fromkeys(["preposition", "article", "substitution", "undoubled"], 1)
    found = row(profile_of([marked("a", errors=errors)]), "all", code, detail)
    assert (found.intended, found.written) == (intended, written)
    assert not written or f"{intended} written as {written}" in found.label.replace('"', "")


@pytest.mark.parametrize("seed", range(3))
def test_shuffled_labels_yield_no_contrasts(analyses, seed):
    writers = {a.document.writer: a.document.l1 for a in analyses}
    labels = dict(zip(writers, random.Random(seed).sample(list(writers.values()), len(writers)), strict=True))
    shuffled = [replace(a, document=replace(a.document, l1=labels[a.document.writer])) for a in analyses]
    rows = errmine.profile(shuffled).rows
    assert sum(r.q is not None for r in rows) > 100
    assert [r for r in rows if r.is_contrast] == []


@pytest.mark.parametrize("control", [None, "prompt"])
def test_one_prolific_writer_cannot_create_a_contrast(control):
    ordinary = [
        marked(f"{group}{n}", group, errors={"undoubled": n % 2}, prompt=str(n // 6))
        for group in "AB"
        for n in range(30)
    ]
    prolific = [marked(f"p{n}", "A", "prolific", errors={"undoubled": 20}, prompt=str(n % 5)) for n in range(50)]
    found = row(profile_of(ordinary + prolific, control=control), "A", "spelling.undoubled")
    assert found.log_ratio > 3 and found.q > 0.5


def test_a_word_with_two_slips_is_one_error_and_the_codes_add_up():
    profile = profile_of([marked("a", errors={"two-slips": 2, "article": 1})])
    codes = profile.commonest("all")
    assert profile.groups[0].errors == sum(r.count for r in codes) == 3
    assert sum(r.share_of_errors for r in codes) == pytest.approx(1)
    assert [row(profile, "all", "spelling.undoubled", letter).count for letter in "cm"] == [2, 2]


def test_the_strongest_errors_go_both_ways_and_count_no_error_twice():
    profile = profile_of(three_languages())
    assert len(profile.distinctive("Spanish")) > 5  # the two habits, at every level
    strongest = profile.strongest("Spanish")
    marks = [(found.document, found.start) for r in strongest for found in profile.occurrences(r)]
    assert len(marks) == len(set(marks)) == 14 * 4
    assert next(r.code for r in strongest if r.log_ratio < 0) == "grammar.article"


def test_examples_are_spread_over_writers():
    documents = [marked(f"{n}", "A", f"w{n}", errors={"undoubled": 10}, sentences=10) for n in range(150)]
    profile = profile_of(documents)
    sampled = {example.id for example in profile.examples(row(profile, "A", "spelling.undoubled"))}
    assert len(sampled) == 100 and max(map(int, sampled)) > 140


def test_shares_are_compared_for_errors_and_rates_for_usage():
    weak = [marked(f"a{n}", "A", errors={"undoubled": 3, "article": 9}) for n in range(15)]
    strong = [marked(f"b{n}", "B", errors={"undoubled": 1, "article": 1}) for n in range(15)]
    flawless = [marked(f"c{n}", "B") for n in range(15)]
    profile = profile_of(weak + strong + flawless, per="errors")
    found = row(profile, "A", "spelling.undoubled")
    assert found.per_1000_words > found.comparison_per_1000_words
    assert (found.per, found.share_of_errors, found.comparison_share_of_errors) == ("errors", 0.25, 0.5)
    assert found.log_ratio < 0 and found.share_low < 0.25 < found.share_high
    per_word = profile_of(weak + strong + flawless)
    usage, as_per_word = (row(each, "A", "usage.function-word", "which") for each in (profile, per_word))
    assert (usage.per, usage.log_ratio, usage.p) == ("words", as_per_word.log_ratio, as_per_word.p)


def test_groups_and_comparisons(analyses):
    def grouped(design, items=analyses):
        return names(errmine.profile(items, design, examples=False))

    assert grouped(Design()) == ["Japanese", "French", "Spanish", "Russian"]  # by family
    assert grouped(Design("family")) == ["Japonic", "Romance", "Slavic"]
    assert grouped(Design("Topic")) == ["a", "b"]
    assert len(grouped(Design("student"))) == 40
    against = errmine.profile(analyses, Design(against="fr"))
    russian, french = (row(against, name, "spelling.substitution") for name in ("Russian", "French"))
    assert russian.comparison_per_1000_words == french.per_1000_words
    assert (russian.compared_with, french.compared_with, french.log_ratio) == ("French", None, None)


@pytest.mark.parametrize(
    ("design", "message"),
    [
        ({"against": "native"}, "no native writers"),
        ({"against": "Thai"}, "only Dutch, Korean, Russian, Spanish"),
        ({"by": "levle"}, "the columns are .*level"),
        ({"by": "l1,age"}, "`age`"),
        ({"control": "age"}, "`age`"),
        ({"by": "level", "control": "CEFR"}, "must differ"),
        ({"by": ""}, "no column"),
    ],
)
def test_what_occurs_nowhere_is_an_error(design, message):
    with pytest.raises(ErrmineError, match=message):
        profile_of(three_languages(), **design)


def test_without_languages_the_groups_are_the_folders_or_the_whole():
    in_folders = [marked(f"{n}", folder=folder) for n, folder in enumerate(["week 10/x", "week 2", "Ben"])]
    assert names(profile_of(in_folders)) == ["Ben", "week 2", "week 10"]
    assert names(profile_of([*in_folders, marked("x", "Thai")])) == ["Thai", "unlabelled"]
    whole = profile_of([marked("a"), marked("b")])
    assert names(whole) == ["all"] and not whole.compared_with


def test_two_columns():
    profile = profile_of(three_languages(), "l1, level")
    assert names(profile)[:3] == ["Dutch / A", "Dutch / B", "Korean / A"]
    assert profile_of(three_languages(), ["l1", "level"], "ru").compared_with["Korean / B"] == "Russian / B"
    assert profile_of(three_languages(), "l1,level", "a").compared_with["Korean / B"] == "Korean / A"
    assert set(profile_of(three_languages(), "l1,level", "dutch/a").compared_with.values()) == {"Dutch / A"}


def test_natives_are_compared_within_each_prompt(caplog):
    slips = {("Thai", "food"): 4, ("English", "food"): 2, ("Thai", "work"): 4, ("English", "work"): 8, ("Thai", "x"): 1}
    documents = [
        marked(f"{l1}{prompt}", l1, errors={"undoubled": n}, prompt=prompt) for (l1, prompt), n in slips.items()
    ]
    profile = profile_of(documents, "prompt", "native")
    assert profile.compared_with == {"food": "English / food", "work": "English / work"}
    food, natives = (row(profile, name, "spelling.undoubled") for name in ("food", "English / food"))
    assert food.comparison_per_1000_words == natives.per_1000_words
    assert food.log_ratio > 0 > row(profile, "work", "spelling.undoubled").log_ratio
    assert "compared with nobody: x" in caplog.text


@pytest.mark.parametrize("by", ["l1", "family", "level", "student"])
def test_natives_who_share_no_label_with_learners_are_one_comparison(by):
    documents = [marked("1", "German", "ann", level="B1"), *(marked(name, "English", name) for name in "xy")]
    profile = profile_of(documents, by, "native")
    assert list(profile.compared_with.values()) == ["English"] and len(profile.groups) == 2


def test_unread_documents_are_kept_apart():
    profile = errmine.profile([*errmine.gold([marked("a"), Document("b", "", edits=())]), Failure("c", "is locked")])
    assert profile.failures == [Failure("c", "is locked")] and profile.groups[0].documents == 2


def test_a_reviewed_sample_gives_each_codes_precision(tmp_path):
    analyses = list(errmine.gold(three_languages()))
    sample = concordances.as_csv(search(analyses, code="article", sample=20))
    everything = concordances.as_csv(search(analyses, code="substitution"))
    for name, sheet, wrong in (("a.csv", sample, 5), ("b.csv", everything, 14)):
        rows = [row | {"verdict": "wrong" if n < wrong else "right"} for n, row in enumerate(csv.DictReader(sheet))]
        with (tmp_path / name).open("w", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows(rows)
    profile = errmine.profile(analyses, review=read_review(tmp_path / "a.csv", tmp_path / "b.csv"))
    assert [(p.code, p.reviewed, p.right) for p in profile.precision] == [
        ("all", 34, 15),
        ("grammar.article", 20, 15),
        ("spelling.substitution", 14, 0),
    ]
    article = row(profile, "Korean", "grammar.article")
    assert np.round([article.precision, article.precision_low, article.precision_high], 2).tolist() == [
        0.75,
        0.53,
        0.89,
    ]
    assert sum(r.count for r in profile.rows if (r.level, r.code) == ("code", "grammar.article")) == 72 - 5
    dismissed = row(profile, "Spanish", "spelling.substitution")
    assert (dismissed.count, dismissed.precision) == (0, 0)
