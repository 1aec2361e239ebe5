"""A page's localStorage, and files of exported work."""

import json
from pathlib import Path

DATA_DIRECTORY = Path(__file__).parents[1] / "browser/data"
BLOCK_STORAGE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
)
# Fills the browser's real quota to the last character.
FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}"""


def load_fixture(name):
    """Readers' browsers and files hold data like this, so never edit one: add a file instead."""
    return json.loads((DATA_DIRECTORY / name).read_text("utf-8"))


def get_storage(page):
    return page.evaluate("({...localStorage})")


def set_storage(page, items):
    page.evaluate("items => void Object.assign(localStorage, items)", items)


def fill_storage(page, free_characters=0):
    page.evaluate(FILL_STORAGE)
    page.evaluate(
        "count => void (localStorage.filler = localStorage.filler.slice(count))", free_characters
    )


def import_work(page, work, format_number=1):
    """Choose a file of `work` in the page's Import control."""
    content = json.dumps({"format": format_number, "book": "mlbook", "work": work}).encode()
    page.wait_for_selector("html[data-ready]")
    file = {"name": "work.json", "mimeType": "application/json", "buffer": content}
    page.locator("#_work-file").set_input_files(file)
