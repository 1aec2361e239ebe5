"""Work that readers stored in the first edition is shown by the real book."""

import json
import re

from booktools.source.ids import derive_exercise_id
from booktools.source.reader import read_page
from support.book_fixtures import PATHS, ROOT
from support.browser_storage import load_fixture

# Returns what the page displays, not what the store holds.
GET_SHOWN_WORK = """async () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
  const shown = { answer: {}, code: {} };
  for (const question of document.querySelectorAll(".question")) {
    const entries = [...question.querySelectorAll("[aria-pressed=true]")].flatMap((button) => {
      const item = button.closest("li");
      if (!item.querySelector(".feedback").checkVisibility()) return [];
      const { key } = item.dataset;
      return [question.matches(".choice") ? ["choice", key] : [key, button.value]];
    });
    shown.answer[question.dataset.id] = Object.fromEntries(entries);
  }
  for (const workbench of document.querySelectorAll(".workbench")) {
    workbench.scrollIntoView({ behavior: "instant" });
    const deadline = performance.now() + 30_000;
    while (!workbench.querySelector(".cm-line") || workbench.querySelector(".cm-gap")) {
      if (performance.now() > deadline) throw new Error(`Timeout: ${workbench.dataset.task}`);
      await new Promise(requestAnimationFrame);
    }
    const lines = [...workbench.querySelectorAll(".cm-line")].filter((e) => e.checkVisibility());
    shown.code[JSON.parse(workbench.dataset.task).id] = lines.map((e) => e.textContent).join("\\n");
  }
  return shown;
}"""


def list_dropped_ids():
    """Return the storage ids of the pages that are in book/ but not in _toc.yml."""
    paths = {file.relative_to(ROOT).as_posix() for file in ROOT.glob("book/**/*.md")}
    ids = set()
    for path in paths - set(PATHS.values()):
        ids.update(re.findall(r"\{(?:choice|sort)\} +(\S+)", (ROOT / path).read_text("utf-8")))
        for cell in read_page(ROOT, path).cells:
            if cell.role == "coding":
                ids.add(cell.metadata.get("id") or derive_exercise_id(cell.file, cell.names[0]))
            elif "live" in cell.metadata:
                ids.add(cell.metadata["live"])
    return ids


def test_every_answer_and_program_in_format_1_is_shown(open_page, serve, site):
    expected = {"answer": {}, "code": {}}
    storage = {}
    page = open_page(reduced_motion="reduce")
    url = serve(site)
    page.goto(f"{url}{next(iter(PATHS))}.html")
    # A teacher's copy may have its own book_id.
    prefix = page.evaluate("encodeURIComponent(document.documentElement.dataset.book)")
    for key, text in load_fixture("stored-work-format-1.json").items():
        storage[prefix + key.removeprefix("mlbook")] = text
        _, _, kind, item_id = key.split(":", 3)
        if kind in expected:
            expected[kind][item_id] = json.loads(text)
    assert (len(expected["answer"]), len(expected["code"])) == (160, 131)
    page.evaluate("items => void Object.assign(localStorage, items)", storage)

    actual = {"answer": {}, "code": {}}
    for name in PATHS:
        page.goto(f"{url}{name}.html")
        page.wait_for_selector("html[data-ready]")
        for kind, values in page.evaluate(GET_SHOWN_WORK).items():
            actual[kind] |= values

    dropped_ids = list_dropped_ids()
    mismatches = {
        f"{kind}:{item_id}": actual[kind].get(item_id)
        for kind, values in expected.items()
        for item_id, value in values.items()
        if item_id not in dropped_ids and actual[kind].get(item_id) != value
    }
    assert mismatches == {}
