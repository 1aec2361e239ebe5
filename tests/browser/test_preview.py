"""`mlbook serve`."""

import re
import signal
import socket
import urllib.error
import urllib.request

import psutil
import pytest
from playwright.sync_api import expect

from support.temporary_book import format_cell, wait_until

LONG_TIMEOUT = {"timeout": 60_000}


@pytest.fixture
def served(book):
    book.write("code/value.py", "N = 1\n")
    book.chapter(
        "one", "Filler.\n\n" * 80, format_cell("from value import N\nprint(N)"), "Old words."
    )
    book.chapter("two", format_cell("import time\nprint(time.time())"))
    book.server = book.start("mlbook", "serve", "--port", "0")
    book.url = re.search(r"http\S+", book.server.stdout.readline())[0]
    yield book
    child_processes = psutil.Process(book.server.pid).children(recursive=True)
    book.server.send_signal(signal.SIGTERM)
    assert "Traceback" not in book.server.communicate(timeout=30)[0]
    assert not any(process.is_running() for process in child_processes)


def test_saves_refresh_the_page_in_place_and_mistakes_show_as_text(served, page):
    page.goto(served.url + "book/one.html", **LONG_TIMEOUT)
    output, alert = page.locator(".cell_output"), page.get_by_role("alert")
    expect(output).to_have_text("1")
    other = served.text("two", ".cell_output")
    page.evaluate("scrollTo(0, 900)")

    served.edit("book/one.md", "Old words", "New words")
    expect(page.locator("article")).to_contain_text("New words", **LONG_TIMEOUT)
    page.wait_for_function("scrollY === 900")
    served.write("code/value.py", "N = 2\n")
    expect(output).to_have_text("2", **LONG_TIMEOUT)

    served.write("code/value.py", "raise ValueError('<b>bad</b>')\n")
    expect(alert).to_contain_text(
        "book/one.md:165: ValueError: <b>bad</b> in code/value.py:1", **LONG_TIMEOUT
    )
    served.write("code/value.py", "N = 3\n")
    expect(output).to_have_text("3", **LONG_TIMEOUT)
    expect(alert).to_have_count(0)

    for name in ("_config.yml", "_toc.yml"):
        original_text = (served.root / name).read_text()
        served.write(name, "a: b\nc: [")
        expect(alert).to_contain_text(f"{name}:2:", **LONG_TIMEOUT)
        served.write(name, original_text)
        expect(alert).to_have_count(0, **LONG_TIMEOUT)
    assert served.text("two", ".cell_output") == other


def test_what_it_leaves_equals_a_clean_build_even_beside_another_build(served):
    def fetch_page_text():
        return urllib.request.urlopen(served.url + "book/one.html").read().decode()

    assert "EventSource" in fetch_page_text()
    concurrent_build = served.start()
    served.chapter("two", format_cell("2"))
    served.edit("book/one.md", "Old words", "New words")
    assert concurrent_build.wait() == 0
    wait_until(lambda: "New words" in fetch_page_text())
    clean = served.clean_snapshot()
    served.build()  # waits for the server's build to end
    assert served.ran == [] and served.snapshot() == clean

    request = urllib.request.Request(served.url, headers={"Host": "other.invalid"})
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(request)


def test_a_port_in_use_gets_a_clear_message(book):
    book.chapter("one", "Words.")
    with socket.create_server(("127.0.0.1", 0)) as occupied_socket:
        port = occupied_socket.getsockname()[1]
        status, log = book.command("mlbook", "serve", "--port", str(port))
    assert status == 1 and f"port {port}" in log and "--port" in log and "Traceback" not in log
