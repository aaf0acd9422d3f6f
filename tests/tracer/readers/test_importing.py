import gzip
import io
import pickle
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path, PurePosixPath

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracer.errors import ConceptraceError, InputError, LimitError
from tracer.readers import import_series, members
from tracer.readers.histwords import read_histwords, read_word_list
from tracer.readers.layout import years_in
from tracer.readers.members import Member
from tracer.readers.word2vec import read_word2vec
from tracer.series import Period

WORDS = ["café", "1990", *(f"w{number}" for number in range(38))]
VECTORS = np.random.default_rng(0).normal(size=(40, 6)).astype(np.float32)
VECTORS /= np.linalg.norm(VECTORS, axis=1, keepdims=True)


def npy(vectors):
    stream = io.BytesIO()
    np.save(stream, vectors)
    return stream.getvalue()


def histwords(year, words=WORDS, vectors=VECTORS):
    return {
        f"{year}-w.npy": npy(np.array(vectors, float)),
        f"{year}-vocab.pkl": pickle.dumps(words, protocol=0),
    }


def glove(words=WORDS, vectors=VECTORS, end="\n"):
    return "".join(
        f"{word} {' '.join(map(str, row))}{end}" for word, row in zip(words, vectors, strict=True)
    ).encode()


def binary(end=b"\n"):
    return b"40 6\n" + b"".join(
        f"{word} ".encode() + row.tobytes() + end for word, row in zip(WORDS, VECTORS, strict=True)
    )


def in_memory(data, name="1900.vec"):
    return Member(PurePosixPath(name), lambda: io.BytesIO(data))


def vectors_of(series, period, words=WORDS):
    return series.vectors(period)[series.rows(period)[[series.index[word] for word in words]]]


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source").mkdir()
    return tmp_path / "source"


@pytest.fixture
def load(source, tmp_path_factory):
    def load(files, zipped=False, **options):
        for name, data in files.items():
            (source / name).parent.mkdir(exist_ok=True)
            (source / name).write_bytes(data)
        path = Path(shutil.make_archive(source, "zip", source.parent, source.name)) if zipped else source
        return import_series(path, tmp_path_factory.mktemp("series"), "test", **options)

    return load


@pytest.mark.parametrize("zipped", [False, True])
def test_histwords_decades_are_joined_by_word_and_ranked_by_mean_row(load, zipped):
    series = load(
        histwords(1900, ["ox", "elk", "yak", "gnu"], [[2, 0], [0, 1], [0, 0], [0, 0]])
        | histwords(1910, ["yak", "ox", "gnu", "elk"], [[3, 4], [1, 0], [0, 0], [0, 1]]),
        zipped,
    )
    assert series.periods == (Period(1900, 1909), Period(1910, 1919))
    assert series.words == ["ox", "yak", "elk"]
    assert series.ids(0).tolist() == [0, 2]
    np.testing.assert_allclose(series.vectors(1), [[1, 0], [0.6, 0.8], [0, 1]], atol=1e-6)
    assert series.counts is None and series.shared_space


def test_a_python_2_word_list_is_read_as_utf_8():
    written = b"(lp0\nS'caf\\xc3\\xa9'\np1\naVna\xefve\np2\na."
    assert read_word_list(in_memory(written)) == ["café", "naïve"]


@pytest.mark.filterwarnings("error")
def test_a_python_2_matrix_is_read_without_a_warning(load):
    files = histwords(1900)
    files["1900-w.npy"] = files["1900-w.npy"].replace(b"(40, 6), }  ", b"(40L, 6L), }")
    assert b"40L" in files["1900-w.npy"]
    np.testing.assert_allclose(load(files).vectors(0), VECTORS, atol=1e-6)


def test_the_real_histwords_word_list_is_read(shared_data):
    words = read_word_list(in_memory((shared_data / "histwords" / "1990-vocab.first10.pkl").read_bytes()))
    assert len(words) == 10 and "the" in words


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_a_pickle_that_holds_code_is_refused_unrun(load, tmp_path, protocol):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    assert read_word_list(in_memory(pickle.dumps(WORDS, protocol))) == WORDS
    with pytest.raises(InputError, match="can run code"):
        load(histwords(1900) | {"1900-vocab.pkl": pickle.dumps([Touch()], protocol)}, allow_pickle=True)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "files",
    [
        {"1950.bin": binary()},
        {"1950.bin": binary(end=b"")},
        {"1950.bin.gz": gzip.compress(binary())},
        {"wiki-1950.vec": b"40 6\n" + glove(end=" \n")},
        {"glove.1950.6d.txt": glove()},
        {"1950/vectors.txt": b"\xef\xbb\xbf" + glove(end="\r\n\r\n")},
        histwords(1950) | {"1950-w.npy": npy(np.asfortranarray(VECTORS))},
    ],
    ids=["binary", "unbroken", "gzip", "fasttext", "glove", "windows", "by-column"],
)
def test_every_format_gives_the_same_vectors(load, files):
    series = load(files)
    assert series.words == WORDS
    np.testing.assert_allclose(series.vectors(0), VECTORS, atol=1e-6)
    assert load(files, zipped=True, max_words=7).words == WORDS[:7]


def test_gensims_exports_are_read_and_its_pickles_only_when_allowed(load, source):
    keyed = pytest.importorskip("gensim.models").KeyedVectors(6)
    keyed.add_vectors(WORDS, VECTORS)
    keyed.allocate_vecattrs(["count"], [int])
    keyed.save_word2vec_format(
        str(source / "1950_1959.w2v"), str(source / "1950_1959.vocab.w2v"), binary=True
    )
    keyed.save_word2vec_format(str(source / "1951_1960.w2v"))
    keyed.save(str(source / "1952_1961.w2v"), separately=["vectors"])
    with pytest.raises(InputError, match="--allow-pickle"):
        load({})
    series = load({}, allow_pickle=True)
    assert series.periods == (Period(1950, 1959), Period(1951, 1960), Period(1952, 1961))
    for period in range(3):
        np.testing.assert_allclose(vectors_of(series, period), VECTORS, atol=1e-6)


@pytest.mark.parametrize(
    ("name", "years"),
    [
        ("1950_1959.w2v", (1950, 1959)),
        ("times-1950-59.bin", (1950, 1959)),
        ("1950s.vec", (1950, 1959)),
        ("1950_300.vec", (1950, None)),
        ("1950-50d.txt", (1950, None)),
        ("1950_100d.txt", (1950, None)),
        ("1024d/1950sgns.txt", (1950, None)),
        ("vectors-1000d.txt", None),
        ("model_dim1024_1950.vec", (1950, None)),
        ("word2vec_1950_50.vec", (1950, None)),
        ("lemmatised1950.vec", (1950, None)),
    ],
)
def test_a_files_years_are_read_from_its_name(name, years):
    assert years_in(in_memory(b"", name)) == years


def test_a_file_named_by_one_year_covers_the_step_to_the_next(load):
    files = {f"{year}.txt": glove() for year in (1900, 1905, 1920)}
    assert [period.end for period in load(files).periods] == [1904, 1909, 1924]
    assert [period.end for period in load(files, period=2).periods] == [1901, 1906, 1921]


def test_periods_in_different_spaces_are_aligned(load, caplog):
    turn, _ = np.linalg.qr(np.random.default_rng(1).normal(size=(8, 8)))
    wider = np.pad(VECTORS, ((0, 0), (0, 2)))
    series = load({"1900.txt": glove(), "1910.txt": glove(WORDS[::-1], (wider @ turn)[::-1])})
    np.testing.assert_allclose(vectors_of(series, 1), wider, atol=1e-5)
    assert series.shared_space and "Procrustes" in caplog.text


def test_periods_that_share_a_space_are_left_as_they_are(load):
    drifted = VECTORS + np.random.default_rng(1).normal(0, 0.2, VECTORS.shape)
    series = load(histwords(1900) | histwords(1910, vectors=drifted))
    np.testing.assert_allclose(
        vectors_of(series, 1), drifted / np.linalg.norm(drifted, axis=1)[:, None], atol=1e-6
    )


def test_periods_with_no_words_in_common_share_no_space(load):
    assert not load({"1900.txt": b"ox 1 0\nelk 0 1\n", "1910.txt": b"yak 1 0\ngnu 0 1\n"}).shared_space


def test_words_are_normalised_and_unusable_rows_counted(load, caplog):
    series = load({"1900.txt": b"Ox 1 0\nox 0 1\nNew_York 0 2\n. . . 1 1\nelk nan 1\n", "notes.txt": b""})
    assert series.words == ["ox", "new york", ". . ."]
    assert series.vectors(0)[0].tolist() == [1, 0]
    for counted in ("1 that are not finite", "1 for a blank word or an earlier one", "1 with no year"):
        assert counted in caplog.text


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no vector files"),
        ({"1900.bin": binary()[:-9]}, "cut off"),
        ({"1900.bin.gz": gzip.compress(binary())[:-40]}, "cut off"),
        ({"1900.vec": b"41 6\n" + glove()}, "cut off"),
        ({"1900.vec": b"40 5\n" + glove()}, "line 2"),
        ({"1900.txt": glove()[:-30]}, "line 40"),
        ({"1900.txt": b"Four score and seven years ago\n"}, "no word vectors"),
        ({"1900.txt": glove(), "1900.vec": glove()}, "both for 1900-1900"),
        ({"1900.txt": b"ox 0 0\n"}, "other than zeros"),
        ({"1900-w.npy": npy(VECTORS)}, "needs 1900-vocab.pkl"),
        (histwords(1900, WORDS[1:]), "40 rows, but 1900-vocab.pkl has 39"),
        (histwords(1900) | {"1900-w.npy": npy(VECTORS)[:-9]}, "cut off"),
        (histwords(1900) | {"1900-w.npy": npy(VECTORS.astype(object))}, "not a matrix of numbers"),
        (histwords(1900) | {"1900-vocab.pkl": pickle.dumps(WORDS, 0)[:-9]}, "cut off"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(load, files, cause):
    with pytest.raises(InputError, match=cause):
        load(files)


def test_a_zip_writes_nothing_and_is_refused_past_its_limit(tmp_path, source, monkeypatch):
    with zipfile.ZipFile(source / "set.zip", "w") as archive:
        archive.writestr("../../1900.txt", glove())
    assert import_series(source / "set.zip", source / "a" / "b", "test").words == WORDS
    assert not list(tmp_path.rglob("1900.txt"))
    monkeypatch.setattr(members, "MOST_UNPACKED_BYTES", 100)
    with pytest.raises(LimitError, match="unpacks to over"):
        import_series(source / "set.zip", source / "c", "test")


@st.composite
def damaged(draw, data):
    start = draw(st.integers(0, min(len(data), 150)))
    return (
        data[:start]
        + draw(st.binary(max_size=6))
        + data[start + draw(st.integers(0, 6)) : draw(st.none() | st.integers(0))]
    )


@settings(max_examples=200)
@given(st.one_of(*map(damaged, [binary(), glove(), b"40 6\n" + glove()]), st.binary()))
def test_damaged_word2vec_is_read_or_refused(data):
    with suppress(ConceptraceError):
        rows = read_word2vec(in_memory(data), 100)
        assert len(rows.words) == len(rows.vectors)


@settings(max_examples=200)
@given(st.data(), st.sampled_from([0, 2, 5]), st.booleans())
def test_damaged_histwords_is_read_or_refused(data, protocol, which):
    files = [npy(VECTORS), pickle.dumps(WORDS, protocol)]
    files[which] = data.draw(damaged(files[which]))
    with suppress(ConceptraceError), np.errstate(all="ignore"):
        rows = read_histwords(*map(in_memory, files), 100)
        assert len(rows.words) == len(rows.vectors)
