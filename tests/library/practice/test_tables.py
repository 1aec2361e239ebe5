"""A file is read in the stated format, or rejected with the cause and the option to pass."""

import unicodedata

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlbook.datasets.credit import load_credit
from mlbook.practice.tables import format_preview, read_table

HEADER = "city,amount,rate,paid\n"
ROWS = "Zürich,1169,2.5,yes\nSão Paulo,250,,no\n,1234567,-0.75,yes\nOslo,78,13.25,no\n"
CLEAN = HEADER + ROWS
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
EUROPEAN_OPTIONS = {"sep": ";", "decimal": ","}
EXPECTED = {
    "city": ["Zürich", "São Paulo", None, "Oslo"],
    "amount": [1169, 250, 1234567, 78],
    "rate": [2.5, None, -0.75, 13.25],
    "paid": ["yes", "no", "yes", "no"],
}


def get_values(table):
    return {name: [None if pd.isna(v) else v for v in table[name]] for name in table}


def replace_amounts(text, first, second):
    return text.replace("1169", first).replace("1234567", second)


@pytest.fixture
def read_content(tmp_path):
    def read_content(content, **options):
        path = tmp_path / "my data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, **options)

    return read_content


EQUIVALENT_FILES = {
    "clean": (CLEAN, {}),
    "bom": ("\ufeff" + CLEAN.replace("city", '"city"'), {}),
    "crlf": (CLEAN.replace("\n", "\r\n"), {}),
    "cr": (CLEAN.replace("\n", "\r"), {}),
    "no final newline": (CLEAN.rstrip(), {}),
    "combining accents": (unicodedata.normalize("NFD", CLEAN), {}),
    "padding": (CLEAN.replace(",", " , ").replace("\n", "\xa0\n"), {}),
    "line break in a value": (CLEAN.replace("São Paulo", '"São\nPaulo"'), {}),
    "exponent": (CLEAN.replace("250", "2.5E+02"), {}),
    "minus sign": (CLEAN.replace("-", "−"), {}),
    "empty rows": ("\n" + CLEAN.replace("\n", "\n\n,,,\n  \n"), {}),
    "trailing separators": (CLEAN.replace("\n", ",,\n"), {}),
    "empty first column": ("".join(f",{line}\n" for line in CLEAN.splitlines()), {}),
    "NA among numbers": (CLEAN.replace("250,", "250,NA"), {}),
    "pandas index": (pd.DataFrame(EXPECTED).to_csv(), {}),
    "R row names": (
        '"",' + HEADER + "".join(f'"{i}",{row}\n' for i, row in enumerate(ROWS.splitlines())),
        {},
    ),
    "cp1252": (CLEAN.encode("cp1252"), {"encoding": "cp1252"}),
    "utf-16": (CLEAN.replace(",", "\t").encode("utf-16"), {"encoding": "utf-16", "sep": "\t"}),
    "decimal commas": (EUROPEAN, EUROPEAN_OPTIONS),
    "thousands points": (replace_amounts(EUROPEAN, "1.169", "1.234.567"), EUROPEAN_OPTIONS),
    "thousands spaces": (
        replace_amounts(EUROPEAN, "1\u202f169", "1 234 567"),
        EUROPEAN_OPTIONS | {"thousands": " "},
    ),
    "thousands commas": (replace_amounts(CLEAN, '"1,169"', '"12,34,567"'), {"thousands": ","}),
    "title": ("Loans, 2024\n\n" + CLEAN, {"skiprows": 2}),
    "title by header": ("Loans\n\n" + CLEAN, {"header": 1}),
    "units row": (HEADER + ",EUR,%,\n" + ROWS, {"skiprows": [1]}),
    "footer": (CLEAN + "Total,1236064,,\nSource: the bank\n\n", {"skipfooter": 2}),
    "text marker": (CLEAN.replace("250,", "250,?"), {"na_values": "?"}),
    "numeric marker": (CLEAN.replace("250,", "250,-999.0"), {"na_values": {"rate": [-999]}}),
}


@pytest.mark.parametrize("name", EQUIVALENT_FILES)
def test_equivalent_files_give_the_same_values(read_content, name):
    content, options = EQUIVALENT_FILES[name]
    assert get_values(read_content(content, **options)) == EXPECTED


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN.encode("cp1252"), {}, "not utf-8 text.*encoding='cp1252'"),
        (HEADER.encode("utf-16-le"), {}, "not utf-8 text.*encoding="),
        (CLEAN, {"encoding": "latin-99"}, "encoding='latin-99' is unknown"),
        ("", {}, "is empty"),
        (HEADER, {}, "no data rows"),
        (EUROPEAN, {}, "row 1 is a single column.*sep=';'"),
        (EUROPEAN, {"sep": ";"}, "row 2, column 'rate': '2,5'.*decimal="),
        ("Loans\n" + CLEAN, {}, "row 1 is a single column.*skiprows="),
        ("Loans,May\n" + CLEAN, {}, "row 2 has 4 field.*skiprows="),
        ("Loans,,,\n" + CLEAN, {}, "row 1 does not name every column.*skiprows="),
        (ROWS, {}, "row 1 has the number 1169.*header=None"),
        (CLEAN.replace("rate", "amount"), {}, "repeats the name 'amount'"),
        (CLEAN + CLEAN, {}, "row 6 repeats the header.*add 5 to skiprows"),
        (HEADER + ",EUR,,\n" + ROWS, {}, "row 2, column 'amount'.*add 1 to skiprows"),
        (CLEAN.replace("250,,", "250,"), {}, "row 3 has 3 field.*Add a ','"),
        (CLEAN.replace("1169", "1,169"), {}, "row 2 has 5 field.*Quote"),
        (CLEAN.replace("1169", '"1,169"'), {}, "row 2, column 'amount'.*thousands="),
        (CLEAN.replace("São", '"São'), {}, "row 3 has a misplaced quotation mark"),
        (CLEAN + "Source: the bank\n", {}, "row 6 has 1 field.*skipfooter="),
        (CLEAN.replace("250", "?"), {}, r"row 3.*na_values={'amount': \['\?'\]}"),
        ("a,b\n1,x\n2,x\n" + "?,x\n" * 5, {}, "row 4.*na_values="),
        (CLEAN.replace("250", "inf"), {}, "row 3, column 'amount': 'inf'"),
        ("a,b\n$5,x\n$6,y\n", {}, "row 2, column 'a'.*plain numbers"),
        ("a,b\n5%,x\n6 kg,y\n", {}, "row 2, column 'a'.*plain numbers"),
        ("a;b\n2.1;x\n2.2;y\n", EUROPEAN_OPTIONS, r"'2.1' is not.*text_columns=\['a'\]"),
        (CLEAN, {"text_columns": ["town"]}, r"names \['town'\]"),
        (CLEAN, {"decimal": ";"}, "decimal must be"),
        (CLEAN, {"thousands": "."}, "thousands must be"),
        (CLEAN, {"sep": ", "}, "sep must be"),
        (CLEAN, {"skipfooter": -1}, "skipfooter must be"),
    ],
)
def test_error_names_the_cause_and_the_option(read_content, content, options, message):
    with pytest.raises(ValueError, match=f"^my data.csv: .*{message}"):
        read_content(content, **options)


RENTS = "town;a;version\nx;1.250;2.1\ny;980;2.2\nz;1.400;3.0\n"


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ('who,ticked,a\nx,"1,3",3.125\ny,2,2.875\nz,"2,4",3.500\n', {}, [3.125, 2.875, 3.5]),
        ('a,b\n"1,3",x\n2,y\n', {}, ["1,3", "2"]),
        (RENTS, {"sep": ";", "decimal": "."}, [1.25, 980, 1.4]),
        (RENTS, EUROPEAN_OPTIONS | {"text_columns": ["version"]}, [1250, 980, 1400]),
        ("a,v\nNA,1\nEU,2\nNA,3\n", {}, ["NA", "EU", "NA"]),
        ("a,v\nNA,1\nEU,2\n", {"na_values": ["NA"]}, [None, "EU"]),
        ("a,b\n" + "".join(f"{2**k},x\n" for k in range(11)), {}, [2**k for k in range(11)]),
        ("a,b\n007,x\n120,y\n", {}, ["007", "120"]),
        ("a,b\n75001,x\n75002,y\n", {"text_columns": "a"}, ["75001", "75002"]),
        ("a,b\nTRUE,x\nFALSE,y\n", {}, ["TRUE", "FALSE"]),
        ("a,b\n31.01.2024,x\n1.2.2024,y\n", {}, ["31.01.2024", "1.2.2024"]),
        ("a,b\n,x\n,y\n", {}, [None, None]),
        ("a,2020\n1,2\n", {"header": 0}, [1]),
    ],
)
def test_column_depends_only_on_its_cells_and_the_options(read_content, content, options, expected):
    assert get_values(read_content(content, **options))["a"] == expected


def test_file_without_header_gets_integer_labels(read_content):
    assert get_values(read_content(ROWS, header=None)) == dict(enumerate(EXPECTED.values()))


def test_index_holds_spreadsheet_row_numbers(read_content):
    assert list(read_content("Loans\n\n" + CLEAN, skiprows=1).index) == [4, 5, 6, 7]


def test_missing_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"absent\.csv.*No such file"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("decimal", [".", ","])
def test_workbook_numbers_do_not_depend_on_decimal(tmp_path, decimal):
    path = tmp_path / "loans.XLSX"
    expected = EXPECTED | {"gpa": [3.125, 1e-7, 1 / 4, 2], "region": ["NA", "EU", "NA", "EU"]}
    with pd.ExcelWriter(path, engine="openpyxl") as writer:
        pd.DataFrame({"About": ["Loans"]}).to_excel(writer, sheet_name="cover", index=False)
        pd.DataFrame(expected).to_excel(writer, sheet_name="data", startrow=2, startcol=1)
    assert get_values(read_table(path, sheet_name="data", decimal=decimal)) == expected
    with pytest.raises(ValueError, match=r"single column.*sheet_name=0 of \['cover', 'data'\]"):
        read_table(path)
    with pytest.raises(ValueError, match="sheet_name='Data' is not in"):
        read_table(path, sheet_name="Data")


def test_text_file_named_xlsx_is_rejected(tmp_path):
    (tmp_path / "loans.xlsx").write_text(CLEAN, encoding="utf-8")
    with pytest.raises(ValueError, match=r"not an \.xlsx workbook"):
        read_table(tmp_path / "loans.xlsx")


def test_preview_shows_types_and_both_ends(read_content):
    rows = "".join(f"pupil {k},{k}\n" for k in range(20))
    preview = format_preview(read_content(f"name,age\nFull name,\n{rows}Class average,30\n"))
    words = " ".join(preview.split())
    assert "22 rows, 2 columns" in words and "age number 0 to 30 1" in words
    assert "Full name" in words and "Class average" in words and "pupil 9" not in words


def test_preview_reports_markers_kept_as_text(read_content):
    assert "kept ['NA'] as text" in format_preview(read_content("a,v\nNA,1\nEU,2\n"))


def test_preview_reports_an_ambiguous_point(read_content):
    assert "'1.250' is read with decimal='.'" in format_preview(read_content(RENTS, sep=";"))


def test_credit_data_round_trips(read_content):
    loans = load_credit()
    assert get_values(read_content(loans.to_csv())) == get_values(loans)


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.floats(-1e12, 1e12), min_size=1, max_size=5),
    st.sampled_from([",", ";", "\t"]),
    st.sampled_from([".", ","]),
)
def test_floats_round_trip_in_any_stated_format(tmp_path_factory, numbers, sep, decimal):
    path = tmp_path_factory.mktemp("tables") / "numbers.csv"
    pd.DataFrame({"a": numbers, "b": "x"}).to_csv(path, sep=sep, decimal=decimal)
    assert list(read_table(path, sep=sep, decimal=decimal)["a"]) == numbers
