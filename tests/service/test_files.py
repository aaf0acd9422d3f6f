import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from service import files
from service.catalogue import add_catalogue
from tracer.errors import InputError

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs named pipes, links and modes")


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"


def write(path, text):
    with files.replacing(path) as draft:
        draft.write_text(text)


def test_a_pipe_is_read_whole_though_its_start_is_sampled(pipe, monkeypatch):
    monkeypatch.setattr(files, "SAMPLE_BYTES", 40)
    text = "1972,café\n" * 50
    with ThreadPoolExecutor() as pool:
        pool.submit(pipe.write_bytes, text.encode())
        with files.open_text(pipe) as stream:
            assert stream.read() == text


def test_a_catalogue_in_a_pipe_is_refused(workspace, pipe):
    with pytest.raises(InputError, match="is a pipe"):
        add_catalogue(workspace, pipe)


def test_a_pipe_is_written_to_and_not_replaced(pipe):
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write(pipe, "triples")
        assert reader.read() == "triples"
    assert pipe.is_fifo()


def test_replacing_a_file_keeps_the_link_to_it_and_its_permissions(tmp_path):
    file, link = tmp_path / "served.ttl", tmp_path / "link.ttl"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    write(link, "new")
    assert link.is_symlink()
    assert (file.read_text(), stat.S_IMODE(file.stat().st_mode)) == ("new", 0o640)
