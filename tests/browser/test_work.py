"""What the page shows and keeps of a reader's work, in a tiny book."""

import json

import pytest
from playwright.sync_api import expect

from support.browser_storage import fill_storage, import_work
from support.browser_workbench import SAVE_DATA, Workbench
from support.rich_book import write_rich_book
from support.temporary_book import format_cell

SOLUTION, WRONG_CODE = "def double(n): return 2 * n", "def double(n): return 99"


@pytest.fixture(scope="module")
def base_url(new_book, serve, runtime):
    book = write_rich_book(new_book())
    book.chapter("live", format_cell("print('built')", ":live: printing"))
    (book.root / ".runtime").symlink_to(runtime)
    book.build()
    return serve(book.site) + "book/"


@pytest.fixture
def open_workbench(page, base_url):
    """Loads a chapter. Save-Data keeps the tests that run no code from starting Python."""
    page.add_init_script(SAVE_DATA)

    def load_chapter(name="one"):
        page.goto(f"{base_url}{name}.html")
        return Workbench(page).wait_until_mounted()

    return load_chapter


def test_the_built_output_is_shown_only_under_the_books_code(page, open_workbench):
    built_output = page.locator(".cell_output")
    open_workbench("live").set_code("print('edited')")
    expect(built_output).to_be_hidden()
    workbench = open_workbench("live")
    assert workbench.get_code() == "print('edited')"
    expect(built_output).to_be_hidden()
    workbench.click_button("Reset")
    expect(built_output).to_be_visible()


def test_a_pass_belongs_to_the_code_that_earned_it(page, open_workbench):
    badge = page.get_by_text("✓ Passed")
    workbench = open_workbench()
    assert workbench.run_code(SOLUTION)[0] == "passed"
    workbench.set_code(WRONG_CODE)
    expect(workbench.status).to_be_empty()
    expect(badge).to_be_hidden()
    assert workbench.run_code()[0] == "failed"
    workbench.set_code(WRONG_CODE + "9")
    expect(page.get_by_text("The code has changed since this result.")).to_be_visible()

    workbench = open_workbench()
    expect(badge).to_be_hidden()
    page.get_by_text("Other versions", exact=True).click()
    workbench.click_button("Restore")
    assert workbench.get_code() == SOLUTION
    expect(badge).to_be_visible()
    open_workbench()
    expect(badge).to_be_visible()


def test_an_imported_done_flag_counts_but_is_no_pass(page, open_workbench):
    workbench = open_workbench()
    import_work(page, {"code": {"sums.double": WRONG_CODE}, "done": {"sums.double": True}})
    expect(workbench.editor).to_have_text(WRONG_CODE)
    expect(page.locator("#_contents .progress")).to_have_text("1/3")
    expect(page.get_by_text("Solved before.")).to_be_visible()
    expect(page.get_by_text("✓ Passed")).to_be_hidden()


def test_code_can_be_restored_after_a_reset_an_edit_and_a_reload(page, open_workbench):
    workbench = open_workbench()
    for code in ["first = '<b>'", "second = 2"]:
        workbench.set_code(code)
        workbench.click_button("Reset")
    workbench.set_code("third = 3")
    workbench = open_workbench()
    page.get_by_text("Other versions", exact=True).click()
    versions = page.locator(".workbench-versions pre")
    expect(versions).to_have_text(["second = 2", "first = '<b>'"])
    page.get_by_role("button", name="Restore").last.click()
    expect(versions).to_have_text(["third = 3", "second = 2"])
    assert open_workbench().get_code() == "first = '<b>'"


def test_with_storage_full_an_import_fails_and_a_reset_asks_first(page, open_workbench):
    workbench = open_workbench()
    workbench.set_code("stored = 1")
    fill_storage(page)
    import_work(page, {"answer": {"pick": {"choice": "a"}}})
    expect(page.locator("#_work-status")).to_contain_text("work.json was not imported")
    page.on("dialog", lambda dialog: dialog.dismiss())
    workbench.click_button("Reset")
    assert open_workbench().get_code() == "stored = 1"


def test_an_import_names_each_conflict_and_the_reader_chooses(page, open_workbench):
    workbench = open_workbench()
    workbench.set_code(SOLUTION)
    import_work(page, {"code": {"sums.double": "older = '<b>'", "printing": "new = 1"}})
    dialog = page.get_by_role("dialog", name="Choose which code to use")
    expect(dialog.locator("legend")).to_have_text(["sums.double"])
    expect(dialog.locator("pre")).to_have_text([SOLUTION, "older = '<b>'"])
    assert workbench.get_code() == SOLUTION
    dialog.get_by_label("Use the file's code").check()
    dialog.get_by_role("button", name="Done").click()
    expect(dialog).to_be_hidden()
    assert open_workbench().get_code() == "older = '<b>'"
    expect(page.locator(".workbench-versions pre")).to_have_text([SOLUTION])


@pytest.mark.parametrize("is_granted", [True, False])
def test_the_reader_is_prompted_to_export_unless_storage_persists(page, open_workbench, is_granted):
    page.add_init_script(
        "navigator.storage.persist = async () => {"
        f" window.requestCount = (window.requestCount ?? 0) + 1; return {json.dumps(is_granted)} }}"
    )
    prompt = page.locator("main .export-prompt")
    workbench = open_workbench()
    expect(prompt).to_be_hidden()
    assert page.evaluate("window.requestCount") is None
    workbench.set_code("first = 1")
    workbench.set_code("second = 2")
    assert page.evaluate("window.requestCount") == 1
    expect(prompt).to_be_visible(visible=not is_granted)
    if not is_granted:
        with page.expect_download() as download:
            prompt.get_by_role("button").click()
        exported = json.loads(download.value.path().read_text("utf-8"))
        assert exported["work"]["code"] == {"sums.double": "second = 2"}


def test_a_wrong_options_reply_can_be_read_after_solving_at_no_cost(page, open_workbench):
    open_workbench()
    for name in ["Right", "Wrong"]:
        page.get_by_role("button", name=name).click()
    expect(page.locator(".feedback:visible")).to_have_text(["Not quite. No."])
    expect(page.locator(".score").last).to_have_text("Score: 1 of 2")
    open_workbench()
    expect(page.locator(".feedback:visible")).to_have_text(["Right. Indeed."])
