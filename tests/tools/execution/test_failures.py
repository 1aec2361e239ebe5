import os
import signal
import socket
import threading

import psutil
import pytest

from support.temporary_book import format_cell, format_image_code, wait_until


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("x = 1\nassert x == 2, 'x is two'", "7: AssertionError: x is two"),
        ("x = 1\n\nx +", "8: SyntaxError"),
        ("import missing_module", "6: ModuleNotFoundError"),
        ("import sys\nsys.exit(0)", "7: SystemExit"),
        ("input()", "6: EOFError"),
        ("%no_such_magic", "6: UsageError"),
        ("import os\nos._exit(0)", "5: the cell killed its process (exit code 0)"),
        ("import ctypes\nctypes.string_at(0)", "5: the cell killed its process (SIGSEGV)"),
        (
            "while True:\n    try: print('x' * 999)\n    except BaseException: pass",
            "5: the cell printed more",
        ),
        ("import os\nwhile True: os.write(1, b'x' * 999)", "5: the cell printed more"),
        ("display({'text/plain': 'x' * 21_000_000}, raw=True)", "5: the cell displayed more"),
        ("class A:\n    def __repr__(self): raise KeyError(1)\nA()", "5: KeyError"),
    ],
)
def test_a_failing_cell_fails_every_build(book, code, expected):
    book.chapter("one", "Prose.\n", format_cell(code))
    for _ in range(2):
        assert book.error().startswith(f"book/one.md:{expected}")


def test_a_slow_cell_is_stopped_at_the_stated_limit(book):
    book.configure(execute={"timeout": 1})
    book.chapter("one", format_cell("while True: pass"))
    assert book.error().startswith("book/one.md:3: the cell ran past the time limit of 1 seconds")


def test_an_error_leads_through_regions_and_modules_to_its_line(book):
    book.write("code/deep.py", "\n\ndef divide(n):\n    return n / 0\n")
    book.write(
        "code/top.py", "import deep\n# region: f\n\ndef f():\n    deep.divide(1)\n# endregion\n"
    )
    book.chapter("one", "```{region} top.py f\n```\n", format_cell("import deep\nf()"))
    assert book.error() == (
        "book/one.md:8: ZeroDivisionError: division by zero\n"
        "    in code/top.py:5\n    in code/deep.py:4"
    )


def test_the_command_reports_all_failing_chapters_without_a_traceback(book):
    book.chapter("one", format_cell("1 / 0"))
    book.chapter("two", format_cell("print('fine')"))
    book.chapter("three", "```{region} none.py\n```")
    book.chapter("four", format_cell("assert False"))
    status, log = book.command()
    assert status == 1 and "Traceback" not in log and "3 errors" in log
    for expected in [
        "one.md:4: Zero",
        "ran book/two.md",
        "three.md:3: there is no",
        "four.md:4: Assert",
    ]:
        assert expected in log


def test_chapters_run_side_by_side_and_share_nothing(book):
    concurrency = min(2, os.process_cpu_count())
    with socket.create_server(("127.0.0.1", 0)) as barrier:
        code = f"""
            import builtins, os, socket
            import numpy as np
            assert not hasattr(builtins, "mark")
            builtins.mark = True
            socket.create_connection({barrier.getsockname()}).recv(1)
            print(os.getpid(), np.random.random())
        """

        def release_chapters():
            for count in (concurrency, *[1] * (3 - concurrency)):
                for connection, _ in [barrier.accept() for _ in range(count)]:
                    connection.close()

        threading.Thread(target=release_chapters, daemon=True).start()
        for name in ("one", "two", "three"):
            book.chapter(name, format_cell(code), format_cell(f"{name!r};"))
        book.build()
    outputs = [book.text(name, ".cell_output").split() for name in book.names]
    process_ids, draws = zip(*outputs, strict=True)
    assert len(set(process_ids)) == len(set(draws)) == 3


def test_missing_alt_text_and_warnings_are_reported_in_every_build(book):
    book.write("book/p.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
    warn = "import warnings, logging; warnings.warn('old'); logging.getLogger('lib').warning('hm')"
    book.chapter(
        "one",
        format_cell(format_image_code()),
        format_cell(warn),
        "![](p.svg)\n",
        format_cell(format_image_code(), ":alt: Fine"),
    )
    for _ in range(2):
        book.build()
        assert book.notices() == [
            "book/one.md:3: this figure has no alt text.",
            "book/one.md:7: the cell's output holds a warning: UserWarning: old",
            "book/one.md:7: the cell's output holds a warning: hm",
            "book/one.md:11: this figure has no alt text.",
        ]
        assert all(notice in book.log for notice in book.notices())


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_build_leaves_no_process_and_nothing_to_mistrust(book, tmp_path, how):
    started, hold = tmp_path / "started", tmp_path / "hold"
    hold.touch()
    code = f"""
        import os, subprocess, time
        if os.path.exists({str(hold)!r}):
            subprocess.Popen(["sleep", "100"])
            open({str(started)!r}, "w").close()
            time.sleep(100)
        print("finished")
    """
    book.chapter("one", format_cell(code))
    build = book.start(
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_until(lambda: started.exists() and "chapters:" in build.stdout.readline())
    process_tree = psutil.Process(build.pid).children(recursive=True)
    assert len(process_tree) == 3
    os.killpg(build.pid, how)
    assert "Traceback" not in build.communicate(timeout=30)[0] and build.returncode != 0

    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(is_gone, process_tree)), seconds=10)
    hold.unlink()
    assert book.build() == ["one"]
    assert book.text("one", ".cell_output") == "finished"
