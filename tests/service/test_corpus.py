import gzip
import os

import pytest

from service.corpus import read_corpus
from tracer.errors import InputError

EXPECTED = [(1972, "Café; ships"), (1985, "Acid rain")]


@pytest.fixture
def read(tmp_path):
    def read(files, given=None, **columns):
        folder = tmp_path / "scans-2024"
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read_corpus([folder / (given or "")], **columns))

    return read


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("c.jsonl", '{"year": 1972, "text": "Café; ships"}\n\n{"text": "Acid rain", "year": "1985"}'),
        ("c.csv.gz", gzip.compress("date,text\n1972-05-01,Café; ships\n31/12/1985,Acid rain\n".encode())),
        (
            "c.csv",
            'My corpus\r\n\r\nYear;Text\r\n1972.0;"Café; ships"\r\n;\r\n[1985?];Acid rain'.encode("cp1252"),
        ),
        ("export-2024.txt", "Text\tYear\r\nCafé; ships\tc1972\r\nAcid rain\t1985-\r\n".encode("utf-16")),
    ],
)
def test_tables_as_people_save_them_give_the_same_documents(read, name, data):
    assert read({name: data}, name) == EXPECTED


def test_columns_can_be_named_and_several_texts_joined(read):
    table = {"c.csv": "year,when,title,summary\n2024,1972,Ships,They sail\n2024,1985,Rain,\n"}
    documents = read(table, year_column="when", text_column=["title", "summary"])
    assert documents == [(1972, "Ships\nThey sail"), (1985, "Rain")]
    with pytest.raises(InputError, match='"title", "summary"'):
        read(table)


def test_a_folder_is_dated_by_its_file_and_folder_names(read, caplog):
    files = {
        "1972/first.txt": EXPECTED[0][1].encode("cp1252"),
        "1999/ARG_40_19850131.txt.gz": gzip.compress(b"Acid rain"),
        "1914-1918.txt": "Either year",
        "README.txt": "Not from 2024",
        "metadata.csv": "year,text\n1900,About the files",
        ".1950.txt": "Hidden",
    }
    assert read(files) == EXPECTED
    for counted in (
        "1 with several years",
        "1 with no year in the file name (first at README.txt)",
        "1 tables beside dated text files",
    ):
        assert counted in caplog.text


def test_a_running_number_in_a_name_is_not_a_year(read):
    numbers = range(985, 1005)
    assert {year for year, _ in read({f"1972/doc_{number}.txt": "Ships" for number in numbers})} == {1972}
    dated = read({f"b/1985_{number}.txt": "Rain" for number in numbers}, "b")
    assert dated == [(1985, "Rain")] * 20
    with pytest.raises(InputError, match="20 with no year"):
        read({f"c/{number}.txt": "Ice" for number in numbers}, "c")


def test_json_files_in_a_folder_are_read_unless_it_has_other_tables(read):
    assert read({"a.json": '[{"year": 1985, "text": "Acid rain"}]'}) == EXPECTED[1:]
    assert read({"b.csv": "year,text\n1972,Café; ships\n"}) == EXPECTED[:1]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_a_linked_folder_is_read_and_nothing_is_read_twice(tmp_path):
    corpus = tmp_path / "corpus"
    for folder, text in ((corpus / "1972", EXPECTED[0][1]), (tmp_path / "disk", EXPECTED[1][1])):
        folder.mkdir(parents=True)
        (folder / "a.txt").write_bytes(text.encode())
    for name, target in (("1985", tmp_path / "disk"), ("1900", corpus / "1972"), ("up", tmp_path)):
        (corpus / name).symlink_to(target)
    assert list(read_corpus([corpus, corpus / ".." / "corpus"])) == EXPECTED


def test_tags_are_removed_from_markup_and_other_text_is_left_alone(read):
    table = "year,text\n1990,<jats:p>CO<sub>2</sub> &amp; rain</jats:p><p id=2>Ice</p>\n1991,if a<b and c>d\n"
    assert read({"c.csv": table}) == [(1990, "CO2 & rain  Ice"), (1991, "if a<b and c>d")]


def test_rows_without_a_year_or_a_text_are_counted_aloud(read, caplog):
    assert read({"c.csv": "year,text\nunknown,Lost\n,Lost\n1985,Acid rain\n1990,\n"}) == EXPECTED[1:]
    assert '2 with no year (first at c.csv, line 2: "unknown"), 1 with no text' in caplog.text


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("c.csv", "", "empty"),
        ("c.csv", "year,text\n", "no documents"),
        ("c.csv", "year,text\n31/12/72,Rain\n", "1 with no year"),
        ("c.jsonl", '{"year": 1972, "text": "Ships"}\n{"year": 19', "line 2"),
        ("c.jsonl.gz", gzip.compress(b'{"year": 1972, "text": "Ships"}\n')[:-9], "cut off"),
        ("c.zip", b"PK", "Unpack it"),
    ],
)
def test_an_unusable_corpus_names_its_cause(read, name, data, cause):
    with pytest.raises(InputError, match=cause):
        read({name: data}, name)


def test_a_column_of_day_numbers_is_not_taken_for_years(read):
    with pytest.raises(InputError, match='line 5: "31413" looks like a spreadsheet\'s day number'):
        read({"c.csv": "date,text\n1972,In 1905\n5000,In 1913\n26299.5,In 1972\n31413,In 1986\n"})
    assert read({"c.csv": "date,text\n1972,Kept\n19722,A slip\n9999,Unknown\n9999,Again\n"}) == [
        (1972, "Kept")
    ]
