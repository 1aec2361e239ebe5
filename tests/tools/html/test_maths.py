import pytest

from booktools.html.maths import convert_to_mathml, format_latex_value


@pytest.mark.parametrize(
    ("value", "latex"),
    [
        ("95%", r"95\%"),
        (r"95\%", r"95\%"),
        ("12,500", "12{,}500"),
        ("1, 2", "1, 2"),
        ("2.5e-07", r"2.5\times10^{-7}"),
    ],
)
def test_values_become_latex(value, latex):
    assert format_latex_value(value) == latex


def test_a_displayed_formula_may_break_its_lines():
    assert convert_to_mathml(r"a &= b \\ c &= d", display=True).count("<mtr>") == 2
    assert (
        convert_to_mathml(r"\begin{cases} a \\ b \end{cases}", display=True).count("<mtable") == 1
    )


def test_words_beside_an_operator_are_an_operand():
    assert ">TP</mi><mo>+</mo>" in convert_to_mathml(r"\text{TP} + \text{FP}", display=False)


def test_a_formula_keeps_its_punctuation_and_needs_no_script(book):
    book.chapter("one", "Take $x$, then $y$ too.")
    book.build()
    assert book.text("one", ".math") == "x, y" and "Take x, then y too." in book.text("one")
    assert not book.page("one").select("script[src]")
