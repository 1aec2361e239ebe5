from support.temporary_book import format_cell


def test_a_page_that_writes_a_file_in_every_build_does_not_rebuild_forever(book):
    book.chapter("one", format_cell("import os\nos.system('echo line >> log.txt');"))
    server = book.start("mlbook", "serve", "--port", "0")
    try:
        lines = [server.stdout.readline() for _ in range(6)]
        assert lines[-1].startswith("Every build changes book/log.txt."), lines
        book.edit("book/one.md", "# One", "# Edited")
        assert server.stdout.readline().startswith("Built")
    finally:
        server.terminate()
        server.communicate()
