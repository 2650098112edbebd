"""The profile and evaluation pages, in real browsers."""

import csv
import io
from pathlib import Path
from xml.etree import ElementTree

import pypdfium2
import pytest
from browsers import HOSTILE, browser, firefox, show  # noqa: F401
from marked_corpora import marked, row, three_languages
from playwright.sync_api import expect

import errmine
from errmine import Design, Document, Edit, Failure, Plan, Recipe
from errmine.api.reviewing import read_review
from errmine.render import html_profile, reports
from errmine.render.provenance import Provenance


@pytest.fixture
def written(tmp_path):
    def write(documents, *extra, **design):
        profile = errmine.profile([*errmine.gold(documents), *extra], Design(**design))
        path = tmp_path / "profile.html"
        path.write_text(
            "".join(html_profile.report(profile, Provenance(["essays.csv"], ["level>A1"], gold=True))), "utf-8"
        )
        return path

    return write


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return Path(download.value.path()).read_text("utf-8-sig")


def table_of(page, button):
    return list(csv.DictReader(io.StringIO(downloaded(page, button))))


def labels(page, table="#heat-map"):
    return page.locator(f"{table} tbody th")


def test_users_text_stays_text(show, written):
    text = f"😀 {HOSTILE} is a \x1b frend."
    hostile = Document(HOSTILE, text, HOSTILE, edits=(Edit(len(text) - 6, len(text) - 1, "S", "friend"),))
    page = show(written([hostile, marked("b", "Thai")], Failure(HOSTILE, "is locked")))
    page.get_by_title(", Missing letter: 1 in all").focus()
    page.keyboard.press("Enter")
    expect(page.locator("dialog mark")).to_have_text("frend")
    expect(page.locator("dialog ins")).to_have_text("friend")
    assert HOSTILE in page.locator("dialog li").inner_text() and HOSTILE in page.locator("#unread").inner_text()
    page.keyboard.press("Escape")
    ElementTree.fromstring(downloaded(page, page.get_by_text("Download SVG").first))
    assert page.locator("img").count() == 0


def test_search_finds_words_codes_and_pairs(show, written):
    page = show(written(three_languages()))
    assert "essays.csv. Filters: level>A1" in page.locator("#source").inner_text()
    pair = 'Preposition: "in" written as "on"'
    for typed, first in [("which", 'The word "which"'), ("in>on", pair), ("artic", "Article"), ("on → in", pair)]:
        page.get_by_label("Search").fill(typed)
        expect(labels(page).first).to_have_text(first)
        expect(page.locator("main h2").first).to_contain_text("Usage" if typed == "which" else "Errors")
    page.get_by_label("Search").fill("on>in")
    expect(page.locator("main")).to_contain_text("Nothing to show")


def test_the_address_holds_the_view(show, written):
    page = show(written(three_languages()))
    page.locator("nav").get_by_text("Spanish").click()
    expect(page.locator("#distinctive tr", has_text="Article")).to_contain_text("less")
    page.get_by_label("Level").select_option("function-word")
    page.get_by_role("link", name="Type").click()
    expect(labels(page, "#rates-usage").first).to_have_text('The word "enough"')
    page.get_by_text('The word "which"').click()
    page.reload()
    assert page.url.endswith(
        "#group=Spanish&level=function-word&sort=type&order=up&open=usage.function-word%3Awhich&in=Spanish"
    )
    expect(page.locator("dialog mark")).to_have_text(["which"] * 6)
    page.go_back()
    expect(page.locator("dialog")).to_be_hidden()
    page.go_back()
    expect(labels(page, "#rates-usage").first).to_have_text('The word "the"')
    page.goto(page.url.partition("#")[0] + "#group=Nobody&level=x&sort=y&open=z")
    expect(labels(page).first).to_have_text("Article")


def test_two_groups_are_compared_as_against_would(show, written):
    page = show(written(three_languages(), control="level"))
    page.get_by_text("Compare two").click()
    page.get_by_label("Group", exact=True).select_option("Spanish")
    page.get_by_label("Compare with").select_option("Korean")
    expect(page.locator("main h2")).to_have_text("Spanish and Korean")
    shown = {line["code"]: line for line in table_of(page, page.get_by_text("Download CSV").first)}["grammar.article"]
    against = errmine.profile(errmine.gold(three_languages()), Design(against="Korean", control="level"))
    assert float(shown["Log ratio within level"]) == round(row(against, "Spanish", "grammar.article").log_ratio, 2)
    assert (shown["More in"], shown["Korean: count"], shown["Spanish: count"]) == ("Korean", "28", "0")
    assert "Article" in ElementTree.fromstring(downloaded(page, page.get_by_text("Download SVG"))).itertext()


def test_counts_follow_verdicts_and_the_sheet_applies_them(show, written, tmp_path):
    page = show(written(three_languages()))
    page.locator("nav").get_by_text("Korean").click()
    counts = page.locator("#rates-error tr", has_text="Undoubled letter").locator("td")
    counts.first.get_by_role("link").click()
    page.get_by_role("button", name="Dismiss").nth(0).click()
    page.get_by_role("button", name="Confirm").nth(1).click()
    for _ in ("at once", "after a reload"):
        expect(page.locator("dialog header")).to_contain_text("13 occurrences, from 13 writers; 1 more dismissed")
        assert counts.all_inner_texts()[:3] == ["13", "13", "13"]
        expect(page.locator("#rates-error tfoot td").first).to_have_text("55")
        page.reload()
    sheet = downloaded(page, page.locator("dialog").get_by_text("Download review sheet"))
    (tmp_path / "review.csv").write_text(sheet, "utf-8")
    rerun = errmine.profile(errmine.gold(three_languages()), review=read_review(tmp_path / "review.csv"))
    found = row(rerun, "Korean", "spelling.undoubled")
    assert (found.count, found.reviewed, found.precision) == (13, 2, 0.5)
    page.get_by_role("button", name="Dismiss").nth(0).click()
    expect(counts.first).to_have_text("14")


def test_shares_and_references_are_called_what_they_are(show, written):
    page = show(written(three_languages(), per="errors", against="Russian"))
    expect(page.locator("main h2").first).to_have_text("Errors as % of all errors")
    article = table_of(page, page.get_by_text("Download CSV").first)[0]
    assert (article["Russian"], article["Korean"]) == ("75.00", "50.00") and "Dutch" not in article
    page.get_by_text("Show them").click()
    expect(page.locator("#heat-map")).to_contain_text("Dutch †")
    page.locator("nav").get_by_text("Russian").click()
    expect(page.locator("main")).to_contain_text("This is a reference group")
    assert "Distinctive" not in page.locator("main").inner_text()


def test_an_unlabelled_corpus_is_not_compared(show, written):
    page = show(written([marked("a", errors={"article": 2})]))
    expect(labels(page, "#rates-error")).to_have_text(["Article"])
    assert "compared" not in page.locator("body").inner_text().replace("Nothing was compared", "").lower()


def test_many_groups_scroll_on_a_phone_and_print_whole(show, written):
    groups = [f"Classroom{number}x" for number in range(35)]
    page = show(written([marked(name, errors={"article": 1}, room=name) for name in groups], by="room"))
    printed = "".join(sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf(format="A4")))
    assert [name for name in groups if printed.count(name) < 2] == []  # in the heat map, and among the sizes
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("() => document.documentElement.scrollWidth <= 390")
    page.locator("#heat-map").evaluate("holder => holder.scrollTo(2000, 0)")
    assert page.locator("#heat-map").evaluate("holder => holder.scrollLeft") == 2000
    assert 0 <= labels(page).first.bounding_box()["x"] < 30


def test_firefox_draws_each_view(firefox, written):
    path = written(three_languages())
    firefox.open(path)
    assert firefox.run("return document.querySelector('#heat-map tbody th').textContent") == "Article"
    firefox.send("Navigate", url=f"{path.as_uri()}#group=Spanish&with=Korean&open=grammar.article")
    firefox.send("Refresh")
    firefox.run("document.querySelector('dialog .verdicts [value=wrong]').click()")
    assert "27 occurrences" in firefox.run("return document.querySelector('dialog[open]').textContent")
    assert firefox.run("return document.querySelectorAll('.scatter circle').length") == 4


def test_the_evaluation_page(show, analyses, tmp_path):
    recipe, plan = Recipe(), Plan(folds=2)
    run = reports.Run(Provenance(["essays.csv"]), recipe, plan, [Failure("lost.doc", "is locked")])
    path = tmp_path / "evaluation.html"
    path.write_text("".join(reports.as_html(errmine.evaluate(analyses, recipe, plan), run)), "utf-8")
    page = show(path)
    text = page.locator("body").inner_text()
    assert "_" not in text and all(
        part in text for part in ("beats chance.", "probabilities", "essays.csv", "lost.doc")
    )
    widths = page.locator("img").evaluate_all("images => images.map(image => image.naturalWidth)")
    assert len(widths) == 5 and all(widths)
    assert table_of(page, page.get_by_text("Download CSV").first)[0]["Measure"] == "Accuracy"
    ElementTree.fromstring(downloaded(page, page.get_by_text("Download SVG").first))
