"""Read a CSV or Excel file with pandas, using only the stated format.

Nothing about the format is detected. Cells are read as text, and a column
is converted only if every cell is a number in the stated format. (Left to
itself, pandas pads short rows, and reads 2.1 as 21 if thousands=".".)
"""

import csv
import io
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Literal
from unicodedata import normalize
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from mlbook.practice.conversion import (
    build_number_pattern,
    convert_column,
    format_skip_hint,
)

__all__ = ["format_preview", "read_table"]


def read_table(
    path: str | Path,
    *,
    sep: str = ",",
    decimal: str = ".",
    thousands: str | None = None,
    header: int | Literal["default"] | None = "default",
    skiprows: int | Collection[int] = 0,
    skipfooter: int = 0,
    na_values: Collection | Mapping = (),
    text_columns: Collection = (),
    encoding: str = "utf-8",
    sheet_name: str | int = 0,
) -> pd.DataFrame:
    """Return a CSV or .xlsx file as columns of floats or strings.

    The options are those of `pandas.read_csv` and `pandas.read_excel`,
    except `text_columns`, which lists columns to keep as strings. With
    `decimal=","`, `thousands` defaults to ".". The default `header` is the
    first row, provided that it contains no number.

    The index holds the row numbers that a spreadsheet shows, or the first
    column if that has no name, as pandas and R write it. A file that does
    not fit the options raises a ValueError that names the option to pass.
    """
    path = Path(path).expanduser()
    notes: list[str] = []
    try:
        if decimal == "," and thousands is None:
            thousands = "."
        pattern = build_number_pattern(decimal, thousands)
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            cells = read_excel_cells(path, sheet_name, decimal, notes)
            cells = select_rows(cells, skiprows, skipfooter, header)
        else:
            cells = read_csv_cells(path, sep, encoding)
            cells = select_rows(cells, skiprows, skipfooter, header)
            check_row_widths(cells, sep)
        table = apply_header(cells, header)
        if not isinstance(na_values, Mapping):
            na_values = dict.fromkeys(table, na_values)
        text_columns = as_list(text_columns)
        if unknown := [
            n for n in [*na_values, *text_columns] if n not in table
        ]:
            raise ValueError(
                f"na_values or text_columns names {unknown}, but the columns "
                f"are {list(table)}."
            )
        for name in table:
            markers = ["", *as_list(na_values.get(name, ()))]
            column = table[name].mask(table[name].isin([*map(str, markers)]))
            if name not in text_columns:
                column, note = convert_column(column, pattern, decimal, sep)
                if note:
                    notes.append(f"Column {name!r}: {note}")
            # A numeric marker such as -999 also matches -999.0.
            table[name] = column.mask(column.isin(markers))
    except ValueError as error:
        context = "".join(f" {n}" for n in notes if "sheet_name=" in n)
        raise ValueError(f"{path.name}: {error}{context}") from None
    except OSError as error:
        raise ValueError(f"path={str(path)!r}: {error.strerror}.") from None
    table.attrs["notes"] = notes
    return table


def format_preview(table: pd.DataFrame, row_count: int = 3) -> str:
    """Return each column's type and range, and the first and last rows."""
    summaries = [
        ("number", f"{column.min():g} to {column.max():g}")
        if column.dtype.kind in "iuf"
        else (
            "date" if column.dtype.kind == "M" else "text",
            f"{column.nunique()} distinct",
        )
        for _, column in table.items()
    ]
    summary = pd.DataFrame(summaries, table.columns, ["type", "values"])
    summary["missing"] = table.isna().sum()
    rows = table.to_string(max_rows=2 * row_count, line_width=72)
    shape = f"{len(table)} rows, {table.shape[1]} columns"
    notes = table.attrs.get("notes", [])
    return "\n\n".join([shape, summary.to_string(), rows, *notes])


def as_list(values: Collection) -> list:
    """Return an option's values, accepting a single one without a list."""
    return [values] if np.isscalar(values) else list(values)


def normalize_text(text: str) -> str:
    """Return text in Unicode form NFC, with its whitespace collapsed."""
    if not (text.isascii() and text.isprintable()):
        text = normalize("NFC", re.sub("[\ufeff\u200b\x1a]", "", text))
    return " ".join(text.split())


def read_csv_cells(path: Path, sep: str, encoding: str) -> pd.DataFrame:
    """Return a file's cells as strings, with NaN past the end of a row."""
    if not isinstance(sep, str) or len(sep) != 1:
        raise ValueError(f"sep must be a single character, not {sep!r}.")
    try:
        text = path.read_text(encoding=encoding).removeprefix("\ufeff")
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is unknown.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise ValueError(
            f'the file is not {encoding} text. Save it as "CSV UTF-8" or '
            ".xlsx, or pass its encoding, such as encoding='cp1252' or "
            "encoding='utf-16'."
        )
    # pandas needs the greatest width in advance, to accept a short title.
    widths = []
    try:
        for row in csv.reader(
            io.StringIO(text),
            delimiter=sep,
            skipinitialspace=True,
            strict=True,
        ):
            widths.append(len(row))
    except csv.Error as error:
        raise ValueError(
            f"row {len(widths) + 1} has a misplaced quotation mark for "
            f"sep={sep!r} ({error}). Correct it, or pass the file's "
            "separator, such as sep=';' or sep='\\t'."
        ) from None
    if not any(widths):
        raise ValueError("the file is empty.")
    return pd.read_csv(
        io.StringIO(text),
        sep=sep,
        names=range(max(widths)),
        dtype=object,
        engine="python",
        keep_default_na=False,
        skip_blank_lines=False,
        skipinitialspace=True,
    ).map(normalize_text, na_action="ignore")


def read_excel_cells(
    path: Path, sheet_name: str | int, decimal: str, notes: list[str]
) -> pd.DataFrame:
    """Return a worksheet's cells as the strings that a CSV file would hold."""

    def format_cell(value: object) -> str:
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | float):
            # pandas reads an error cell, such as #DIV/0!, as NaN.
            return "" if pd.isna(value) else str(value).replace(".", decimal)
        return normalize_text(str(value))

    try:
        workbook = pd.ExcelFile(path, engine="openpyxl")
    except (BadZipFile, KeyError) as error:
        raise ValueError(
            "the file is not an .xlsx workbook. Save it as one, with no "
            "password, or rename it to .csv if it is text."
        ) from error
    with workbook:
        names = workbook.sheet_names
        if sheet_name not in [*names, *range(len(names))]:
            raise ValueError(f"sheet_name={sheet_name!r} is not in {names}.")
        if len(names) > 1:
            notes.append(f"Read sheet_name={sheet_name!r} of {names}.")
        cells = pd.read_excel(
            workbook, sheet_name, header=None, dtype=object, na_filter=False
        )
    return cells.map(format_cell)


def select_rows(
    cells: pd.DataFrame,
    skiprows: int | Collection[int],
    skipfooter: int,
    header: int | str | None,
) -> pd.DataFrame:
    """Return the non-empty rows from the header on, numbered from 1."""
    skipped = range(skiprows) if isinstance(skiprows, int) else list(skiprows)
    start = 0 if header in ("default", None) else header
    for name, value in {"header": start, "skipfooter": skipfooter}.items():
        if not isinstance(value, int) or value < 0:
            raise ValueError(f"{name} must be an integer >= 0, not {value!r}.")
    is_filled = (cells.notna() & (cells != "")).any(axis=1)
    cells = cells[is_filled & ~cells.index.isin(skipped)]
    cells = cells.iloc[start : max(len(cells) - skipfooter, 0)]
    if len(cells) < (1 if header is None else 2):
        raise ValueError(
            "there are no data rows. Check skiprows, skipfooter, header and "
            "sheet_name."
        )
    return cells.set_axis(pd.Index(cells.index + 1, name="row"))


def check_row_widths(cells: pd.DataFrame, sep: str) -> None:
    """Reject a single column, and rows that differ in their field count."""
    widths = cells.count(axis=1)
    first_row, expected = widths.index[0], widths.iloc[0]
    title_hint = (
        "If a title precedes the header, pass skiprows= with the number of "
        "rows above the header."
    )
    if expected == 1:
        raise ValueError(
            f"row {first_row} is a single column with sep={sep!r}: "
            f"{cells.iloc[0, 0][:40]!r}. Pass the file's separator, such as "
            f"sep=';' or sep='\\t'. {title_hint}"
        )
    if (widths != expected).any():
        row = (widths != expected).idxmax()
        hint = (
            f"Quote any value that contains {sep!r}, and name every column, "
            f"or pass the file's separator as sep=. {title_hint}"
            if widths[row] > expected
            else f"Add a {sep!r} for each empty value. {format_skip_hint(row)}"
        )
        raise ValueError(
            f"row {row} has {widths[row]} field(s), but row {first_row} has "
            f"{expected}. {hint}"
        )


def apply_header(
    cells: pd.DataFrame, header: int | str | None
) -> pd.DataFrame:
    """Return the data rows under their column names."""
    cells = cells.loc[:, (cells.notna() & (cells != "")).any()].astype(object)
    if header is None:
        return cells
    row, names = cells.index[0], cells.iloc[0]
    table = cells.iloc[1:].set_axis(names.tolist(), axis=1)
    is_number = names.str.fullmatch(r"[-+]?\d+(?:[.,]\d+)?")
    if header == "default" and is_number.any():
        raise ValueError(
            f"row {row} has the number {names[is_number].iloc[0]} as a column "
            "name. Pass header=None if the file has no header, header=0 if "
            "this is the header, or skiprows= if it is a title."
        )
    if len(names) == 1:
        raise ValueError("the table has a single column.")
    if (names.iloc[1:] == "").any():
        raise ValueError(
            f"row {row} does not name every column. Add the missing names, or "
            "pass skiprows= with the number of rows above the header."
        )
    if names.duplicated().any():
        raise ValueError(
            f"row {row} repeats the name {names[names.duplicated()].iloc[0]!r}"
            ". Rename a column, or pass header=None if there is no header."
        )
    if (is_repeat := (table == names.tolist()).all(axis=1)).any():
        row = is_repeat.idxmax()
        raise ValueError(
            f"row {row} repeats the header. {format_skip_hint(row)}"
        )
    if names.iloc[0] == "":
        table = table.set_index("").rename_axis(None)
    return table
