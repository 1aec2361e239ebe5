"""Convert a column of strings to floats, in a stated number format."""

import re

import pandas as pd

# Missing values in a numeric column only: "NA" is also North America.
NUMERIC_NA_VALUES = {"na", "n/a", "#n/a", "nan", "null", "none", "<na>"}
# A number in any format, possibly with a currency symbol or a unit.
FORMATTED_NUMBER = (
    r"(?!\d\d?\.\d\d?\.(?:\d\d){1,2}$)"  # not a date such as 31.12.2024
    r"[-+−('=\"]*(?:[A-Z]{0,2}[$€£¥₹] ?)?[-+]?[.,]?\d[\d.,'’ ]*"
    r"(?:[eE][-+]?\d+)?(?:[-)\"%$€£¥₹]|(?<= )[^\W\d]{1,3})?"
)
# Leading zeros and digits beyond float64's precision mark an identifier.
IDENTIFIER = r"0\d+|\d{16,}"
# A multiple-choice answer such as 1,3, but not 1,300.
INTEGER_LIST = r"\d+(?:, ?\d\d?)+"


def format_skip_hint(row: int) -> str:
    """Return the advice for a row that may be a heading or a footnote."""
    return (
        f"If the row is not data, add {row - 1} to skiprows=[...], or pass "
        "skipfooter= with the number of rows to drop from the end."
    )


def build_number_pattern(decimal: str, thousands: str | None) -> str:
    """Return a regular expression for a number in the stated format."""
    if decimal not in (".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    choices = [mark for mark in ".,'’ " if mark != decimal]
    if thousands is not None and thousands not in choices:
        raise ValueError(f"thousands must be in {choices}, not {thousands!r}.")
    integer = "[0-9]+"
    if thousands:  # Groups of two digits are Indian usage: 12,34,567.
        integer += (
            f"|[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{2,3}})*"
            f"[{thousands}][0-9]{{3}}"
        )
    return (
        f"[-+−]?(?:(?:{integer})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
        "(?:[eE][-+]?[0-9]+)?"
    )


def format_cell_error(invalid: pd.Series, decimal: str) -> str:
    """Return the message for the first invalid cell of a numeric column."""
    name, row, cell = invalid.name, invalid.index[0], invalid.iloc[0]
    if re.fullmatch(r"[-+−]?[.,]?\d[\d.,'’ ]*", cell):
        hint = "Pass the file's number format as decimal= and thousands=."
    elif re.fullmatch(FORMATTED_NUMBER, cell):
        hint = "Format the cells as plain numbers, with no unit or symbol."
    else:
        na_values = {name: [cell]}
        hint = f"If it means missing, pass na_values={na_values}."
        if invalid.index.name == "row":
            hint += " " + format_skip_hint(row)
    return (
        f"row {row}, column {name!r}: {cell!r} is not a number with "
        f"decimal={decimal!r}. {hint} To keep the column as text, pass "
        f"text_columns=[{name!r}]."
    )


def is_mostly_text(cells: pd.Series, invalid: pd.Series) -> bool:
    """Return whether most cells are not numbers in any format."""
    text = invalid[~invalid.str.fullmatch(FORMATTED_NUMBER).astype(bool)]
    # Distinct cells count too, since a marker such as "?" may be the majority.
    return 2 * len(text) > len(cells) and 2 * text.nunique() >= cells.nunique()


def convert_column(
    column: pd.Series, pattern: str, decimal: str, sep: str
) -> tuple[pd.Series, str]:
    """Return a column as floats or as text, and any note for the preview."""
    cells = column.dropna().astype(object)
    if cells.empty:
        return column.astype(float), ""
    is_marker = cells.str.lower().isin(NUMERIC_NA_VALUES)
    markers, cells = sorted(set(cells[is_marker])), cells[~is_marker]
    invalid = cells[~cells.str.fullmatch(pattern).astype(bool)]
    if cells.empty or is_mostly_text(cells, invalid):
        note = f"kept {markers} as text. Pass na_values= if it means missing."
        return column, note if markers else ""
    if len(invalid):
        if sep != "," or not invalid.str.fullmatch(INTEGER_LIST).all():
            raise ValueError(format_cell_error(invalid, decimal))
        return column, (
            f"kept as text, because of {invalid.iloc[0]!r}. Pass decimal=',' "
            "if that is a number."
        )
    if len(codes := cells[cells.str.fullmatch(IDENTIFIER)]):
        return column, f"kept as text, because {codes.iloc[0]!r} is a code."
    translation = dict.fromkeys(map(ord, ".,'’ "), "")
    translation |= {ord(decimal): ".", ord("−"): "-"}
    numbers = column.mask(column.isin(markers)).str.translate(translation)
    note = f"read {markers} as missing." if markers else ""
    # Semicolon-separated files often use the point as a thousands separator.
    dotted = cells[cells.str.contains(".", regex=False)]
    is_ambiguous = dotted.str.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}")
    if (sep, decimal) == (";", ".") and len(dotted) and is_ambiguous.all():
        note += (
            f" {dotted.iloc[0]!r} is read with decimal='.'. Pass decimal=',' "
            "if the point separates thousands."
        )
    return numbers.astype(float), note.strip()
