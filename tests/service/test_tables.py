import csv
import gzip
import io
import json
import lzma
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from service import files, tables
from service.sheets import csv_text, guarded, unguarded
from service.tables import read_list, read_table
from service.years import first_year, parse_year
from tracer.errors import InputError, LimitError

COLUMNS = {"year": ["year", "first year"], "text": ["text"], "note": ["note"]}
EXPECTED = [("1972", "Café society, and “others”"), ("1985", 'a "b"; c')]


def written(delimiter=",", header=("year", "text"), end="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=end).writerows([header, *EXPECTED])
    return text.getvalue()


def read(path, **options):
    rows = read_table(path, COLUMNS, required=["year", "text"], **options)
    return [(row.cells["year"], row.cells["text"]) for row in rows]


def saved(tmp_path, content, name="table.csv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path / name


JSON_LINES = "".join(json.dumps({"Text": text, "Year": int(year)}) + "\n\n" for year, text in EXPECTED)
FORMS = {
    "clean.csv": written(),
    "semicolons.csv": written(";"),
    "tabs.txt": written("\t", end="\r\n"),
    "old-mac.csv": written(end="\r"),
    "bom.csv": written().encode("utf-8-sig"),
    "utf-16.txt": written("\t").encode("utf-16"),
    "utf-16-be.csv": ("\ufeff" + written()).encode("utf-16-be"),
    "windows.csv": written().encode("cp1252"),
    "title.csv": "Texts, by year;;\n;;\n" + written(";") + ";;\n\n",
    "sep-line.csv": "sep=;\n" + written(";"),
    "names.csv": written(header=(" First_Year ", "TEXT")),
    "packed.csv.gz": gzip.compress(written().encode()),
    "lines.jsonl": JSON_LINES.encode("utf-8-sig"),
    "list.json": json.dumps([{"year": year, "text": text + "\ud83d"} for year, text in EXPECTED], indent=1),
    "lines.jsonl.xz": lzma.compress(JSON_LINES.encode()),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, name):
    assert read(saved(tmp_path, FORMS[name], name)) == EXPECTED


def test_a_workbook_gives_the_rows_of_every_sheet_that_has_the_columns(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this file"])
    for year, text in EXPECTED:
        sheet = book.create_sheet()
        for row in (["A title"], [], ["Year", "Text"], [int(year), text]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    assert read(tmp_path / "book.xlsx") == EXPECTED


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("size", [b"A1", b"A1:B2"])
def test_a_workbook_that_understates_its_size_is_read_whole(tmp_path, size):
    rows = [["year", "text"], [*EXPECTED[0], "a remark under no header"], EXPECTED[1]]
    with (
        zipfile.ZipFile(workbook(tmp_path / "true.xlsx", Data=rows)) as true,
        zipfile.ZipFile(tmp_path / "small.xlsx", "w") as small,
    ):
        for name in true.namelist():
            small.writestr(name, re.sub(rb'(?<=<dimension ref=")[^"]*', size, true.read(name)))
    assert read(tmp_path / "small.xlsx") == EXPECTED


def test_sheets_that_are_not_read_are_named(tmp_path, caplog):
    cover = [["Text", "Our corpus"], ["Author", "Us"]]
    path = workbook(
        tmp_path / "a.xlsx", Cover=cover, Data=[["year", "text"], *EXPECTED], More=EXPECTED, Blank=[]
    )
    assert [row.cells["year"] for row in read_table(path, COLUMNS, required=["text"])] == ["1972", "1985"]
    assert 'lack the header: "Cover", "More".' in caplog.text
    assert [cells for _, cells in read_list(path)] == cover
    assert 'only the first is read: "Data", "More".' in caplog.text


def test_two_stray_quotes_in_unquoted_tsv_join_no_rows(tmp_path):
    path = saved(tmp_path, 'text\tyear\n"Open\t1970\nplain\t1971\nA 12"\t1972\n')
    assert read(path) == [("1970", '"Open'), ("1971", "plain"), ("1972", 'A 12"')]


def test_a_repeatable_field_joins_all_its_columns(tmp_path):
    path = saved(tmp_path, "text,text,Note,Note,note.1,Note 25\nfirst,second,a,b,,c\n")
    [row] = read_table(path, COLUMNS, repeatable=["note"])
    assert row.cells == {"year": "", "text": "first", "note": "a | b | c"}


def test_json_gives_the_text_within_a_wrapper_and_none_for_nan(tmp_path):
    path = saved(
        tmp_path, '{"year": {"$date": "1972"}, "text": [{"p": "a"}, "b"]}\n{"year": 1985, "text": NaN}'
    )
    assert read(path) == [("1972", "a | b"), ("1985", "")]


def test_a_stray_quote_in_unquoted_tsv_swallows_no_rows(tmp_path):
    path = saved(
        tmp_path, 'year\ttext\n1970\t"Open quote\n1971\tplain\n1972\t"Nature" notes\n1973\t"two\nlines"\n'
    )
    assert read(path) == [
        ("1970", '"Open quote'),
        ("1971", "plain"),
        ("1972", '"Nature" notes'),
        ("1973", "two\nlines"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("sample", [40, 42, 44, 46, 48, 50])
def test_the_encoding_is_right_wherever_the_sample_ends(tmp_path, monkeypatch, encoding, sample):
    monkeypatch.setattr(files, "SAMPLE_BYTES", sample)
    path = saved(tmp_path, ("year,text\n" + "1972,éé “é”\n" * 9).encode(encoding))
    assert read(path) == [("1972", "éé “é”")] * 9


def test_columns_can_be_named(tmp_path):
    path = saved(tmp_path, "year,text,body\n1972,no,yes\n")
    assert read(path, chosen={"text": "Body"}) == [("1972", "yes")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "when,text\n1972,x\n", 'no year column .*"when", "text"'),
        ("a.csv", "\n\n", "is empty"),
        ("a.csv", 'year,text\n1972,"cut off', "line 2: a quotation mark"),
        ("a.csv", "year,text\n1972,one, two\n", "line 2: 3 cells under a header of 2"),
        ("a.jsonl", '{"year": 1972, "text": "x"}\n{"year": 19', "line 2: .*cut off"),
        ("a.jsonl", '{"a":' * 100_000, "line 1"),
        ("a.jsonl", '{"year": 1972}\n', "no text column"),
        ("a.csv.gz", gzip.compress(written().encode())[:-12], "cut off"),
        ("a.csv.xz", b"not xz at all, though long enough to be read as such", "damaged"),
        ("a.xlsx", b"no workbook", "cannot be read as an .xlsx"),
        ("a.json", '{"year": {"0": 1972, "1": 1985}, "text": {}}', '"year" holds an object'),
        ("a.json", '{\n "rows": []\n}', "one object a line"),
        ("a.pdf", b"%PDF-\x81", "pdf files cannot be read"),
    ],
    ids=range(13),
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(saved(tmp_path, content, name))


def test_an_endless_line_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_LINE_CHARACTERS", 100)
    with pytest.raises(LimitError):
        read(saved(tmp_path, "year,text\n1972," + "x" * 200))


def test_a_list_takes_any_separator_and_skips_headers_comments_and_padding(tmp_path):
    path = saved(
        tmp_path,
        'My list;;\r\nSeed 1;Seed 2;\r\n# note\r\nnavy, army\r\n;;\r\n"a, b";c;\r\n'.encode("utf-16"),
    )
    assert list(read_list(path, headers=["seed"])) == [(4, ["navy", "army"]), (6, ["a, b", "c"])]


def test_words_taken_for_a_lists_title_and_header_are_counted_aloud(tmp_path, caplog):
    assert list(read_list(saved(tmp_path, "wheat\nseeds\nrye\n"), headers=["seeds"])) == [(3, ["rye"])]
    assert 'line 2 of table.csv ("seeds") for its header' in caplog.text
    assert len(list(read_list(saved(tmp_path, "wheat\nseeds\n"), headers=["seeds"]))) == 2


def test_a_list_with_a_column_of_notes_is_not_read_as_items(tmp_path):
    with pytest.raises(InputError, match='line 1 could be a header with other columns.*line "seed" above'):
        read_list(saved(tmp_path, "Seed,Note\nnavy,for chapter two\n"), headers=["seed"])
    assert list(read_list(saved(tmp_path, "seed\nseed,crop\n"), headers=["seed"])) == [(2, ["seed", "crop"])]


@given(
    st.binary(max_size=80) | st.text('yeartx,;\t"\r\n{}:1 é', max_size=60).map(str.encode),
    st.sampled_from([b"", b"year,text\n", b"year\ttext\n"]),
)
def test_any_bytes_are_read_or_refused_clearly(tmp_path_factory, content, header):
    path = saved(tmp_path_factory.getbasetemp(), header + content)
    try:
        assert all(set(row.cells) == set(COLUMNS) for row in read_table(path, COLUMNS, required=["year"]))
        assert all(cells for _, cells in read_list(path))
    except InputError as error:
        assert "table.csv" in str(error)


@given(st.text("=+-@';,\t\r\n \"a", max_size=8))
def test_no_exported_cell_starts_a_formula_whatever_the_separator(cell):
    assert unguarded(guarded(cell)) == cell
    for delimiter in ",;\t":
        for row in csv.reader(
            io.StringIO(csv_text(["a", "b"], [["x", cell]]), newline=""), delimiter=delimiter
        ):
            assert not any(part.lstrip().startswith(("=", "+", "-", "@")) for part in row)


@pytest.mark.parametrize(
    ("cell", "year"),
    [
        *[
            (cell, 1972)
            for cell in (
                "1972,0",
                "1,972",
                " 1972 ",
                "©1972",
                "1972-1980",
                "3 March 1972",
                "1972-03-04T10:00:00+0100",
                "Sat, 4 Mar 1972 10:00:00 -1000",
                "04.03.1972",
                "١٩٧٢",
                "１９７２年",
            )
        ],
        ("850", 850),
        *[(cell, None) for cell in ("n.d.", "197-", "0", "26362", "0.1972", "3/4/72", None)],
    ],
)
def test_years_as_people_write_them(cell, year):
    assert parse_year(cell) == year


@pytest.mark.parametrize(
    ("cell", "year"),
    [
        *[(cell, 1950) for cell in ("[1950?]-1972", "31-12-1950", "1950, ceased 1972", "no. 1200 (1950)")],
        *[(cell, None) for cell in ("-1972", "[-1972]", "19uu-1972", "195?-1972", "195--1972", "195")],
    ],
)
def test_a_serials_end_is_not_its_first_year(cell, year):
    assert first_year(cell) == year
