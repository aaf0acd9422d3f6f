import random

import pytest
from xopen import xopen

from ontology.reading import read_ontology
from service.files import open_binary
from tracer.errors import InputError
from tracer.readers.members import members_of


def as_table(path):
    with open_binary(path) as stream:
        stream.read()


def as_vectors(path):
    with members_of(path.parent) as [member], member.open() as stream:
        stream.read()


@pytest.mark.parametrize("read", [as_table, as_vectors, read_ontology])
@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz"])
def test_damage_anywhere_in_a_compressed_file_is_named(tmp_path, read, suffix):
    path, draw = tmp_path / f"1900.txt.{suffix}", random.Random(0)
    with xopen(path, "wb", threads=0) as out:
        out.write(bytes(draw.choices(b"abcdefgh \n", k=20_000)))
    whole = path.read_bytes()
    for at in range(20, len(whole) - 40, len(whole) // 9):
        for content in (whole[:at], whole[:at] + b"\xff" * 16 + whole[at + 16 :]):
            path.write_bytes(content)
            with pytest.raises(InputError, match="1900.txt.* is (damaged|cut off)"):
                read(path)
