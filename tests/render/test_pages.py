"""The class page and a student's own page, in real browsers and on paper."""

import base64
import csv
import random
import re

import pypdfium2
import pytest
from browsers import HOSTILE, browser, firefox, show  # noqa: F401
from marked import marked

from errmine import Failure, Settings
from errmine.api.reviewing import read_review
from errmine.render.html_class import report, student_files
from errmine.render.provenance import Provenance

CLASS = [
    marked(
        "He is {|a|grammar.article}pilot. We {make|?|grammar.word-choice} photos.",
        "in/Ana/b.txt",
        "Ana",
        date="2025-02-01",
    ),
    marked(
        "= My {frend|friend|spelling.omission} has {|a|grammar.article}bike, {that|which|grammar.that-which} is red.",
        "in/Ana/a.txt",
        "Ana",
        date="2025-01-01",
    ),
    marked(
        "😀 Two {visiter|visitors|spelling.substitution+spelling.omission} think{,||grammar.punctuation} that "
        "{colour|?|style.variant} matters.",
        "in/Ben/a.txt",
        "Ben",
    ),
]


@pytest.fixture
def saved(tmp_path):
    def save(items, name="class.html", **options):
        (tmp_path / name).write_text("".join(report(items, **options)), encoding="utf-8")
        return tmp_path / name

    return save


def cells(page, selector):
    script = "rows => rows.map(row => [...row.cells].map(cell => cell.textContent).filter(Boolean))"
    return page.locator(f"{selector}:visible").evaluate_all(script)


def problems(page):
    return {
        name: (int(students), int(times)) for name, students, times, _ in cells(page, "#summary :is(.problem, .type)")
    }


def test_the_page_is_about_students(show, saved):
    provenance = Provenance(["in"], ["level=B1"], Settings(dialect="uk"))
    page = show(saved([*CLASS, Failure("in/c.pages", "is not read")], provenance=provenance))
    top = page.locator("#class").inner_text()
    for fact in (
        "3 essays by 2 students",
        "in/c.pages: is not read",
        "Corpus: in.",
        "level=B1",
        "dialect: uk",
        "errmine 0.",
    ):
        assert fact in top
    assert page.locator(".student h2").all_inner_texts() == ["Ana", "Ben"]
    assert cells(page, "#student-1 .progress tbody tr") == [
        ["a2025-01-01", "7", "3", "42.9"],
        ["b2025-02-01", "6", "2", "33.3"],
    ]
    first_problem = page.locator("#student-1 .work-on li").first
    assert "Article 2 times, in 2 of 2 essays" in first_problem.inner_text()
    assert first_problem.locator("mark.grammar").count() == 2
    for essay in page.locator("article").all():
        assert essay.locator(".tally").inner_text() == f"{essay.locator('mark').count()} marks"


def test_a_row_opens_into_types_and_sentences(show, saved):
    page = show(saved(CLASS))
    assert next(iter(problems(page).items())) == ("Spelling", (2, 2))
    assert "Wrong letter" not in problems(page)
    page.get_by_role("button", name="Spelling").click()
    assert problems(page)["Wrong letter"] == problems(page)["Missing letter"] == (1, 1)
    page.get_by_role("button", name="Wrong letter").press("Enter")
    assert page.locator(".sentences mark, .sentences ins").all_inner_texts() == ["visiter", "visitors"]
    page.locator(".sentences").get_by_role("link", name="Ben").click()
    assert 'Write "visitors"' in page.get_by_role("dialog").inner_text()


def test_every_mark_explains_itself_on_a_phone_and_by_keyboard(show, saved):
    wide = marked("A {" + "very " * 30 + "|" + "much " * 30 + "|grammar.word-order}" + "x" * 200, "c.txt", "N" * 90)
    page = show(saved([*CLASS, wide], notes=True))
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_role("button", name="Word order").click()
    page.locator("#mark-1-2-1").click()
    assert "No correction" in page.get_by_role("dialog").inner_text()
    for said in ('Write "visitors"', "Delete the comma", "British spelling", "Word order"):
        page.keyboard.press("ArrowRight")
        assert said in page.get_by_role("dialog").inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.keyboard.press("Escape")
    assert page.get_by_role("dialog").count() == 0
    page.keyboard.press("Enter")
    assert "Word order" in page.get_by_role("dialog").inner_text()
    assert page.locator("#essay-2-1 .tally").inner_text() == "2 marks, 1 style note"
    assert page.locator("#mark-2-1-1").evaluate("mark => getComputedStyle(mark).textDecorationLine") == "line-through"

    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 24, 31)"


def downloaded(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download review sheet").click()
    download.value.save_as(path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [(row["match"], row["verdict"]) for row in csv.DictReader(file)]


@pytest.mark.parametrize("hints", [False, True])
def test_verdicts_change_the_counts_survive_a_reload_and_apply_to_a_later_run(hints, show, saved, tmp_path, caplog):
    page = show(saved(CLASS, hints=hints))
    page.locator("#mark-2-1-0").click()
    page.get_by_role("button", name="Dismiss").click()
    page.locator("#mark-1-1-0").press("Enter")
    page.keyboard.press("c")
    for _ in ("before a reload", "after it"):
        assert problems(page)["Spelling"] == (1, 1)
        assert page.locator("#essay-2-1 .tally").inner_text() == "1 mark"
        assert cells(page, "#roster tbody tr")[1][:4] == ["Ben", "1", "6", "1"]
        assert "Spelling" not in page.locator("#student-2 .work-on").inner_text()
        assert page.get_by_role("status").inner_text() == "1 confirmed, 1 dismissed"
        page.reload()
    first_sheet = downloaded(page, tmp_path / "review.csv")
    assert set(first_sheet) == {("frend", "right"), ("visiter", "wrong")}
    assert "'= My" in (tmp_path / "review.csv").read_text()

    review = read_review(tmp_path / "review.csv")
    reviewed = list(review.apply(CLASS))
    assert [len(analysis.errors) for analysis in reviewed] == [2, 3, 1] and caplog.messages == []
    page.evaluate("localStorage.clear()")
    page = show(saved(reviewed, "later.html", hints=hints, provenance=Provenance(review=review)))
    assert page.locator("ruby[data-verdict=right] mark").all_inner_texts() == ["frend"]
    assert sorted(downloaded(page, tmp_path / "second.csv")) == sorted(first_sheet)


def test_hints_give_nothing_away(show, saved):
    path = saved(CLASS, hints=True)
    assert not re.search("friend|visitors|that-which|Missing letter", path.read_text())
    page = show(path)
    page.get_by_role("button", name="Relative clause").click()
    page.locator("#mark-1-1-2").click()
    assert "which" not in page.locator("body").inner_text().lower()
    assert page.locator(".deleted, .correction").count() == 0


def test_a_students_file_holds_nothing_of_the_others(show, tmp_path):
    provenance = Provenance(["in/Ana", "in/Ben"], ["student!=Ben"])
    files = dict(student_files([*CLASS, Failure("in/c.doc", "is not read")], provenance=provenance))
    assert list(files) == ["Ana.html", "Ben.html", "unread.txt"]
    assert not re.search(r"Ben\b|visiter|c\.doc|in/", files["Ana.html"])
    (tmp_path / "Ana.html").write_text(files["Ana.html"], encoding="utf-8")
    page = show(tmp_path / "Ana.html")
    page.locator("#mark-1-1-0").click()
    assert 'Write "friend"' in page.get_by_role("dialog").inner_text()
    assert page.title() == "Ana" and page.get_by_role("button", name="Dismiss").count() == 0


def test_users_text_stays_text(show, saved):
    essay = marked(
        f"{HOSTILE} \x1b[31m\u202e\ud83d {{frend|{HOSTILE}|spelling.other}}.", HOSTILE, HOSTILE, title=HOSTILE
    )
    path = saved([essay, Failure(f"\x07{HOSTILE}", HOSTILE)])
    assert not re.search("[\x07\x1b\u202e]", path.read_text())
    page = show(path)
    page.locator("#mark-1-1-0").click()
    assert HOSTILE in page.get_by_role("dialog").inner_text()
    assert page.locator(".student h2").inner_text() == HOSTILE and page.locator("img").count() == 0


WRITERS = {"Ana": 2, "Ben": 130, "Cem": 40, "Dora": 75}


def long_class():
    """Each writer's sentences are numbered and hold the writer's name, in paragraphs of every size."""
    chance, essays = random.Random(0), []
    for name, length in WRITERS.items():
        sentences = [
            f"Line {name}{n} has a {{mistak|mistake|spelling.omission}} in it, like the rest." for n in range(length)
        ]
        essays.append(
            marked("".join(s + chance.choice([" "] * 12 + ["\n\n"]) for s in sentences), f"in/{name}.txt", name)
        )
    return essays


def check_printout(pdf):
    pages = [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(pdf)]
    owners = [re.match(r"Class report|\w+", page)[0] for page in pages]
    assert list(dict.fromkeys(owners)) == ["Class report", *WRITERS]
    assert all(front == back for front, back in zip(owners[::2], owners[1::2], strict=False))
    assert all("marks are automatic" in page for page in pages)
    assert any("left blank" in page for page in pages) and owners.count("Ben") > 2
    for name, length in WRITERS.items():
        own = " ".join(page for page, owner in zip(pages, owners, strict=True) if owner == name)
        assert set(re.findall(r"[A-Z][a-z]+\d+", own)) == {f"{name}{n}" for n in range(length)}
        dismissed = name == "Ana"
        assert own.count('Write "mistake"') == length - dismissed and "in/" not in own


DISMISS_FIRST_MARK = (
    "document.querySelector('.essay mark').click(); document.querySelector('.card [value=wrong]').click()"
)


def test_on_paper_every_page_is_named_and_no_sheet_is_shared(show, saved):
    page = show(saved(long_class()))
    page.evaluate(DISMISS_FIRST_MARK)
    for paper in ("A4", "Letter"):
        check_printout(page.pdf(format=paper))
    assert page.locator("#summary").is_visible() and page.locator(".printout").count() == 0


def test_firefox_keeps_verdicts_and_prints_alike(firefox, saved):
    firefox.open(saved(long_class()))
    firefox.run(DISMISS_FIRST_MARK)
    firefox.send("Refresh")
    assert firefox.run("return document.querySelector('.tally').textContent") == "1 mark"
    check_printout(base64.b64decode(firefox.send("Print")))
