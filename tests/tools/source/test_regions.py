import pytest
from hypothesis import given
from hypothesis import strategies as st

from booktools.source.regions import join_lines, parse_listing
from support.temporary_book import format_cell

SHAPES = '''\
# region: area
def area(w, h):
    # region: area_body
    product = w * h
    # endregion
    return product
# endregion

# region: area2
NOTE = """
# region: only_text
"""
# endregion
'''


def region(arguments, *options):
    return "\n".join([f"```{{region}} {arguments}", *options, "```\n"])


def test_a_region_is_shown_run_and_linked_to_its_file(book):
    book.write("code/shapes.py", SHAPES)
    book.chapter("one", region("shapes.py area"), format_cell("print(area(6, 7))"))
    book.build()
    page = book.page("one")
    assert page.pre.text == "def area(w, h):\n    product = w * h\n    return product\n"
    assert book.text("one", ".cell_output") == "42"
    assert page.select_one(".source a")["href"] == "../code/shapes.html#at-area"
    listing = (book.site / "code/shapes.html").read_text()
    assert 'id="at-area"' in listing and "NOTE" in listing and "endregion" not in listing


def test_several_names_a_whole_file_and_showing_without_running(book):
    book.write("code/shapes.py", SHAPES)
    parts = (
        region("shapes.py area2 area"),
        region("shapes.py"),
        region("shapes.py area_body", ":run: false"),
    )
    book.chapter("one", *parts)
    book.build()
    both, whole, body = (pre.text for pre in book.page("one").select("pre"))
    assert both.startswith('NOTE = """\n# region: only_text\n"""\n\n\ndef area')
    assert whole.startswith("def area") and whole.count("region") == 1
    assert body == "product = w * h\n"


@pytest.mark.parametrize(
    ("source", "arguments", "expected"),
    [
        (SHAPES, "shape.py area", "no file code/shape.py. Did you mean 'shapes.py'?"),
        (SHAPES, "shapes.py Area", "code/shapes.py has no region 'Area'. Did you mean 'area'?"),
        (SHAPES, "shapes.py only_text", "has no region 'only_text'"),
        (SHAPES, "../_toc.yml", "outside code/"),
        (SHAPES, "/etc/hostname", "outside code/"),
        ("x = 1\n# region: a\ny = 2\n", "shapes.py a", "code/shapes.py:2: region 'a' is unclosed"),
        (
            "# region: a\nx\n# endregion\n# region: a\n",
            "shapes.py a",
            "code/shapes.py:4: duplicate",
        ),
        ("\n# region: a\n \n# endregion\n", "shapes.py a", "code/shapes.py:2: region 'a' is empty"),
        ("x = 1\n\n# endregion\n", "shapes.py", "code/shapes.py:3: stray"),
        (b"x = 1\n# caf\xe9\n", "shapes.py", "code/shapes.py:2: this file is not UTF-8"),
    ],
)
def test_mistakes_name_the_chapters_line_and_the_sources(book, source, arguments, expected):
    book.write("code/shapes.py", source)
    book.chapter("one", "Prose.\n", region(arguments))
    error = book.error()
    assert error.startswith("book/one.md:5: ") and expected in error


def test_a_link_cannot_lead_out_of_code(book):
    (book.root / "code/link.py").symlink_to(book.root / "_toc.yml")
    book.chapter("one", region("link.py"))
    assert "outside code/" in book.error()


def test_files_as_people_save_them_give_the_same_site(book):
    book.write("code/shapes.py", SHAPES + "# région\n")
    quiz = ":::{choice} q\nWhich?\n- [x] é\n  > Yes.\n- [ ] e\n  > No.\n:::\n"
    book.chapter("one", region("shapes.py area"), "Café {eval}`area(2, 3)`.\n", quiz)
    book.write(
        "book/one.md", "---\ndescription: é\n---\n" + (book.root / "book/one.md").read_text()
    )
    book.build()
    clean = book.snapshot()
    for path in ("code/shapes.py", "book/one.md", "_toc.yml", "_config.yml"):
        text = (book.root / path).read_text().replace("area\n", "area  \n").replace("n: ", "n:  ")
        book.write(path, "\ufeff" + text.replace("n:  only", "n: only").replace("\n", "\r\n"))
    book.build()
    assert book.snapshot() == clean


@given(st.recursive(st.just(None), lambda inner: st.lists(inner, min_size=1, max_size=3)))
def test_any_nesting_gives_each_region_exactly_its_own_lines(tree):
    lines, expected = [], {}

    def write(node, depth):
        name, start = f"r{len(lines)}", len(lines)
        lines.append(f"{' ' * depth}# region: {name}")
        lines.append(f"{' ' * depth}line_{start}")
        for child in node or []:
            write(child, depth + 1)
        expected[name] = [line[depth:] for line in lines[start:] if "#" not in line]
        lines.append("# endregion")

    write(tree, 0)
    regions = parse_listing("f.py", "\n".join(lines)).regions
    assert {name: join_lines(found).split("\n") for name, found in regions.items()} == expected


@pytest.mark.parametrize("prefix", ["", "f", "r"])
def test_dedenting_leaves_the_value_of_a_string_unchanged(prefix):
    text = "if True:\n    # region: a\n    s = "
    text += f'{prefix}"""one\n    {{2}}\n  three\n    """\n    # endregion\n'
    in_file, in_region = {}, {}
    exec(text, in_file)
    exec(join_lines(parse_listing("a.py", text).regions["a"]), in_region)
    assert in_region["s"] == in_file["s"]
