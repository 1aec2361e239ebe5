"""After any edits, a rebuild gives the same site as a clean build."""

import contextlib
import random
import shutil
import sqlite3

import pytest

from booktools.sphinx_ext.builder import SiteBuilder
from support.temporary_book import SVG, format_cell, format_image_code

# Ways of reading an input that opening a file from Python does not reveal.
INPUT_READERS = [
    "import os\nprint(os.path.getsize('sized.txt'))",
    "import os\nprint(os.environ['BOOK_INPUT'])",
    "import sqlite3\nsqlite3.connect('file:u.db?mode=ro', uri=True).execute('pragma user_version')"
    ".fetchone()",
    "import multiprocessing, pathlib\nwith multiprocessing.Pool(1) as pool:\n"
    "    print(pool.apply(pathlib.Path('data.txt').read_text))",
    "open('NAME.out', 'w').write(open('data.txt').read())",
    "def never_called():\n    import unimported",
]


class Author:
    """Keeps a model of a book, changes it at random, and writes what changed."""

    def __init__(self, book, seed, monkeypatch):
        self.monkeypatch = monkeypatch
        self.book, self.random = book, random.Random(seed)
        self.chapters = [self.new_chapter(n) for n in range(3)]
        self.files = {"module": 0, "region": 0, "data": 0, "picture": 0, "included": 0}
        self.files |= {"size": 0, "database": 0, "variable": 0, "unimported": 0}
        self.module, self.labeled, self.written = "shared", 0, {}

    def new_chapter(self, number):
        keys = ["title", "prose", "code", "exercises", "figure", "cites", "region", "input"]
        return {
            "name": f"c{number}",
            "id": number,
            **{key: self.random.randrange(2) for key in keys},
        }

    def chapter_text(self, chapter, has_label):
        parts = [f"# Title {chapter['name']} {chapter['title']}\n", f"Prose {chapter['prose']}.\n"]
        parts.append(
            "See {ref}`moving`, {numref}`moving` and {doc}`" + self.chapters[0]["name"] + "`.\n"
        )
        parts.append(
            format_cell(f"from {self.module} import N\nn = N + {chapter['code']}") + "{eval}`n`\n"
        )
        parts += ["```{exercise}\nFiller.\n```\n"] * (chapter["exercises"] % 3)
        if has_label:
            parts.append(
                "```{exercise}\n:label: moving\nAsk.\n```\n\n```{solution} moving\nTell.\n```\n"
            )
        if chapter["figure"] % 2:
            parts.append(
                format_cell(format_image_code("open('data.txt').read()"), ":alt: A", ":caption: B")
            )
            parts.append("![A picture](picture.svg) {download}`data.txt`\n")
        if chapter["cites"] % 2:
            parts.append("{cite:t}`tides`\n\n```{include} included.txt\n```\n")
        if chapter["region"] % 2:
            parts.append("```{region} parts.py shown\n```\n")
        input_index = (chapter["input"] + int(chapter["id"])) % len(INPUT_READERS)
        parts.append(format_cell(INPUT_READERS[input_index].replace("NAME", chapter["name"])))
        return "\n".join(parts)

    def save(self):
        files = {
            f"code/{self.module}.py": f"N = {self.files['module']}\n",
            "code/parts.py": f"# region: shown\nprint({self.files['region']})\n# endregion\n",
            "book/data.txt": str(self.files["data"]),
            "book/sized.txt": "x" * self.files["size"],
            "code/unimported.py": f"N = {self.files['unimported']}\n",
            "book/included.txt": f"Included {self.files['included']}.",
            "book/picture.svg": SVG.format(self.files["picture"]),
            "book/index.md": "# Book\n\n```{tableofcontents}\n```\n\n```{bibliography}\n```\n",
        }
        for number, chapter in enumerate(self.chapters):
            has_label = number == self.labeled % len(self.chapters)
            files[f"book/{chapter['name']}.md"] = self.chapter_text(chapter, has_label)
        for path in self.written.keys() - files.keys():
            (self.book.root / path).unlink()
        for path, text in files.items() - self.written.items():
            self.book.write(path, text)
        self.written = files
        self.monkeypatch.setenv("BOOK_INPUT", str(self.files["variable"]))
        with contextlib.closing(sqlite3.connect(self.book.root / "book/u.db")) as database:
            database.execute(f"pragma user_version = {self.files['database']}")
        self.book.list_chapters([chapter["name"] for chapter in self.chapters])

    def change(self, step):
        chapter = self.random.choice(self.chapters)
        kind = self.random.choices(
            ["chapter", "file", "label", "shape", "mistake"], [6, 4, 2, 3, 2]
        )[0]
        if kind == "chapter":
            chapter[self.random.choice(sorted(chapter.keys() - {"name", "id"}))] += 1
        elif kind == "file":
            for name in self.random.sample(sorted(self.files), 3):
                self.files[name] += 1
        elif kind == "label":
            self.labeled -= 1
        elif kind == "mistake":
            path = f"book/{chapter['name']}.md"
            mistakes = ["{ref}`nowhere`", format_cell("1 / 0"), "$\\nope$", "(moving)=\n## Twice"]
            extra = "```{exercise}\nShifts the numbers.\n```\n"
            broken = self.written[path].replace("\n", f"\n\n{extra}", 1)
            self.book.write(path, f"{broken}\n{self.random.choice(mistakes)}\n")
            assert self.book.errors()
            self.written[path] = ""
        elif (shape := self.random.randrange(5)) == 0:
            chapter["name"] = f"renamed{step}"
        elif shape == 1:
            self.chapters.append(self.new_chapter(10 + step))
        elif shape == 2 and len(self.chapters) > 1:
            self.chapters.remove(chapter)
        elif shape == 3:
            self.chapters.reverse()
        else:
            self.module = f"shared{step}"


@pytest.mark.parametrize("seed", range(4))
def test_a_rebuild_equals_a_clean_build(book, seed, monkeypatch):
    author = Author(book, seed, monkeypatch)
    for step in range(12):
        author.save()
        book.build()
        if step % 3 == 2:
            assert book.snapshot() == book.clean_snapshot(), f"after step {step}"
        author.change(step)


def test_prose_rewrites_only_its_own_page(book):
    book.chapter("one", "First.")
    book.chapter("two", "Second.")
    book.build()
    before = (book.site / "book/two.html").stat().st_mtime_ns
    book.chapter("one", "Changed.")
    book.build()
    assert "Changed." in book.text("one")
    assert (book.site / "book/two.html").stat().st_mtime_ns == before


def test_deleted_output_comes_back(book):
    book.chapter("one", format_cell(format_image_code(), ":alt: A"))
    book.build()
    clean = book.snapshot()
    for directory in [
        "html/_images",
        "html/notebooks",
        "html/_static",
        "html",
        ".doctrees",
        "jupyter_execute",
    ]:
        shutil.rmtree(book.root / "_build" / directory)
        assert book.build() == []
        assert book.snapshot() == clean, directory


def test_a_build_that_dies_while_writing_is_not_trusted(book, monkeypatch):
    book.chapter("one", "First.")
    book.build()
    clean = book.snapshot()

    def die(builder):
        (book.site / "book/one.html").write_text("half a pa")
        raise SystemExit(9)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(SiteBuilder, "finalize_build", die)
        book.build()
    book.build()
    assert book.snapshot() == clean


def test_two_builds_at_once_take_turns(book):
    book.chapter("one", format_cell("import time\ntime.sleep(1)"))
    builds = [book.start(), book.start()]
    logs = "".join(build.communicate()[0] for build in builds)
    assert [build.returncode for build in builds] == [0, 0]
    assert logs.count("ran book/one.md") == 1
    assert book.snapshot() == book.clean_snapshot()
