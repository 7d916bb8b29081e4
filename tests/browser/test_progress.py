"""Progress is shown, survives other tabs and bad storage, and moves between browsers intact."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.practising import BLOCK_STORAGE, EXERCISE, call, new_numbers, solve

pytestmark = pytest.mark.slow

PROGRESS = "practice/progress/"
MARK = "[data-exercise=exact-line-search] .done"
# Files in this format are in readers' hands: every later version must still import this one.
TEXT = Path(__file__).with_name("progress-format-1.json").read_text(encoding="utf-8")
FILE = json.loads(TEXT)


def upload(page, content):
    page.locator(".report").evaluate("(report) => report.value = ''")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").click()
    buffer = content if isinstance(content, bytes) else json.dumps(content).encode()
    chooser.value.set_files({"name": "p.json", "mimeType": "application/json", "buffer": buffer})
    expect(page.locator(".report")).not_to_be_empty()
    return page.locator(".report").text_content()


def download(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export").click()
    return json.loads(saved.value.path().read_bytes())


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def test_two_tabs_add_up_and_the_listings_show_it_without_moving(visit, site):
    overview = visit("exercises/optimisation/", viewport={"width": 360, "height": 700})
    box = overview.locator("article").bounding_box()
    first, second = (another_tab(overview, site + EXERCISE) for _ in range(2))
    new_numbers(second)
    solve(first)
    solve(second)
    call(first, "store", "module.set('task/exact-line-search', true)")
    expect(overview.locator(MARK)).to_have_text("✓ 2 solved, coded")
    assert overview.locator("article").bounding_box() == box
    first.goto(site + "reference/sheets/tutorial/")
    expect(first.locator(MARK)).to_have_text("✓ 2 solved, coded")


def test_blocked_storage_breaks_nothing_and_is_reported(visit, site):
    page = visit(EXERCISE)
    page.add_init_script(BLOCK_STORAGE)
    page.reload()
    solve(page)
    expect(page.locator(".tally")).to_contain_text("not saving progress")
    page.goto(site + PROGRESS)
    assert "blocked or full" in upload(page, FILE)


def test_damaged_items_are_ignored_and_reset_spares_what_is_not_ours(visit):
    page = visit(PROGRESS)
    upload(page, FILE)
    page.evaluate("""() => {
        const [a, b] = Object.keys(localStorage).filter((key) => /0a1b2c|task/.test(key));
        Object.assign(localStorage, { [a]: "{", [b]: "[]", "worked-ml:1:/other/:task/a": "true" });
    }""")
    page.reload()
    expect(page.locator(MARK)).to_have_text("✓ 1 solved")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(MARK)).to_have_text("✓ 1 solved")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(MARK)).to_be_empty()
    keys = page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('worked-ml'))")
    assert keys == ["worked-ml:1:/other/:task/a"]


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n")], ids=["LF", "BOM"])
def test_format_1_comes_back_out_as_it_went_in(visit, text):
    page = visit(PROGRESS)
    assert upload(page, text.encode()) == "Imported. Items added or merged: 5."
    expect(page.locator(MARK)).to_have_text("✓ 2 solved, coded")
    assert download(page) == FILE


def test_an_import_loses_nothing_and_can_be_repeated(visit):
    page = visit(PROGRESS)
    upload(page, FILE | {"items": {"draft/exact_step": "mine = 1", "task/ridge": True}})
    upload(page, FILE)
    assert upload(page, FILE).endswith("merged: 0.")
    items = download(page)["items"]
    assert set(items) == {*FILE["items"], "task/ridge"}
    assert items["draft/exact_step"] == (
        "mine = 1\n\n# Imported draft:\n# def exact_step(H, g):\n#     return g @ g  # ÷ gᵀHg\n"
    )


def test_a_bad_file_is_refused_whole_with_the_reason(visit):
    page = visit(PROGRESS)
    before = FILE | {"items": {"draft/long": "a" * 60_000}}
    upload(page, before)
    for content, reason in [
        (FILE | {"format": 2}, "newer version"),
        (FILE | {"format": "1"}, "damaged"),
        (FILE | {"items": []}, "damaged"),
        (FILE | {"items": FILE["items"] | {"task/<b>": 7}}, "damaged at the item “task/<b>”"),
        (FILE | {"items": {"task/a": True, "draft/long": "b" * 60_000}}, "too long"),
        (FILE | {"items": {f"task/{i}": True for i in range(5001)}}, "more than 5000"),
        (TEXT[:-20].encode(), "damaged"),
        (TEXT.encode("utf-16"), "UTF-8"),
        (TEXT.replace("ᵀ", "").encode("latin-1"), "UTF-8"),
        (b"null", "not a Worked ML progress file"),
    ]:
        report = upload(page, content)
        assert report.startswith("Nothing was imported.")
        assert reason in report
    assert download(page) == before
