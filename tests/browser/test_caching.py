"""A new edition, in a browser whose HTTP cache holds the previous one."""

import shutil
from urllib.parse import urlsplit

from playwright.sync_api import expect

from booktools.html import assets
from support.browser_workbench import Workbench
from support.rich_book import write_rich_book

SOLUTION = "def double(n): return 2 * n"


def mark_scripts(theme_directory, edition):
    """Make each script record `edition` when it is evaluated."""
    for file in theme_directory.glob("static/**/*.js"):
        source = file.read_text("utf-8").partition("\n// edition\n")[0]
        marker = f"(globalThis.editions ??= new Set()).add({edition});\n"
        file.write_text(f"{source}\n// edition\n{marker}", "utf-8")


def use_controls(page):
    """Use the quiz and the editor, and return the editions of the scripts that were evaluated."""
    page.get_by_role("button", name="Right").click()
    expect(page.locator(".feedback:visible")).to_have_text(["Right. Indeed."])
    assert Workbench(page).wait_until_mounted().run_code(SOLUTION)[0] == "passed"
    scopes = [page, *page.workers]
    return {edition for scope in scopes for edition in scope.evaluate("[...editions]")}


def test_editions_are_never_mixed_and_the_runtime_stays_cached(
    book, runtime, page, serve, tmp_path, monkeypatch
):
    theme_directory = shutil.copytree(assets.THEME_DIRECTORY, tmp_path / "theme")
    monkeypatch.setattr(assets, "THEME_DIRECTORY", theme_directory)
    write_rich_book(book)
    (book.root / ".runtime").symlink_to(runtime)
    mark_scripts(theme_directory, 1)
    book.build()
    requested_paths = []
    url = serve(book.site, max_age=600, on_request=requested_paths.append)
    page.goto(url + "book/one.html")
    assert use_controls(page) == {1}
    runtime_path = page.locator("html").get_attribute("data-runtime")
    assert f"{urlsplit(url).path}{runtime_path}/pyodide.mjs" in requested_paths

    mark_scripts(theme_directory, 2)
    book.edit("book/one.md", "Double it.", "Double it again.")
    book.build()
    requested_paths.clear()
    # A reload revalidates the page alone: every other file is still fresh in the cache.
    page.reload()
    expect(page.get_by_text("Double it again.")).to_be_visible()
    assert use_controls(page) == {2}
    assert page.locator("html").get_attribute("data-runtime") == runtime_path
    # Playwright's contexts have only an in-memory cache, which does not keep the large .wasm file.
    runtime_requests = [path for path in requested_paths if runtime_path in path]
    assert [path for path in runtime_requests if not path.endswith(".wasm")] == []
