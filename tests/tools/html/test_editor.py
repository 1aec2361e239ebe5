import json

from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from booktools.html.editor import render_editor

TEXT = st.lists(st.sampled_from(["</pre>", "<script>", '"', "'", "&amp;", "é", "\nx"])).map("".join)


@given(TEXT)
def test_an_authors_text_stays_text(text):
    task = {"id": text, "code": text, "setup": text, "call": text}
    page = BeautifulSoup(render_editor(task), "html.parser")
    assert json.loads(page.div["data-task"]) == task
    assert page.code.get_text() == text
    assert page.script is None


def test_the_button_is_named_for_the_kind_of_task():
    assert ">Check<" in render_editor({"id": "a", "code": "", "setup": "", "call": "f()"})
    assert ">Run<" in render_editor({"id": "a", "code": "", "prelude": ""})
