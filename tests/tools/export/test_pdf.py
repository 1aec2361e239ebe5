from booktools.export.pdf import insert_page_numbers
from booktools.html.rendering import render_macro


def test_page_numbers_go_into_links_and_not_into_an_authors_comment():
    document = f"<!--TODO--><!--a1-->{render_macro('page_link', 'a1', 'Answer')}"
    assert insert_page_numbers(document, {"a1": 7}) == document.replace("></span>", ">7</span>")
