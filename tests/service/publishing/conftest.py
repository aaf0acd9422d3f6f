"""A series small enough to trace by hand, and a catalogue to go with it."""

import math

import pytest

from ontology.syntaxes import as_graph
from service import publishing
from service.catalogue import add_catalogue

# Each topic has a plane of its own, and each word an angle in it: a cosine is that of the angles' difference.
NAVAL = {"navy": (0, 0), "fleet": (10, 10), "frigates": (25, 70), "submarines": (60, 15)}
SIGNALS = {"wireless": (0, 80), "telegraph": (10, 10), "cable": (20, 20), "radio": (None, 15)}
ADVERBS = {"gladly": (0, 0), "warmly": (10, 10), "kindly": (20, 20)}

SERIALS = """id,title,year,subjects,scheme
s1,Journal of the fleet,1901,Navies--Periodicals,lcsh
s2,Journal of wireless,1905,Telecommunication--Periodicals,lcsh
s3,Journal of radio,1921,Telecommunication--Periodicals,lcsh
s4,Journal of beekeeping,1911,Bee culture--Periodicals,lcsh
s5,Cable news,1915,Telegraph,mesh
"""


def _vectors(later):
    vectors = {}
    for plane, topic in enumerate([NAVAL, SIGNALS, ADVERBS]):
        for word, angles in topic.items():
            if (angle := angles[later]) is not None:
                vectors[word] = [0.0] * 6
                vectors[word][2 * plane : 2 * plane + 2] = (
                    math.cos(math.radians(angle)),
                    math.sin(math.radians(angle)),
                )
    return vectors


@pytest.fixture
def small():
    return {"method": "maximin", "size": 3}


@pytest.fixture
def library(workspace, make_series, tmp_path):
    make_series({1900: _vectors(False), 1910: _vectors(True), 1920: _vectors(True)})
    (tmp_path / "serials.csv").write_text(SERIALS, encoding="utf-8")
    add_catalogue(workspace, tmp_path / "serials.csv")
    return workspace


@pytest.fixture
def published(library, small):
    publishing.publish_many(library, ["navy", "wireless"], **small)
    return library


@pytest.fixture
def lcsh_list(tmp_path):
    path = tmp_path / "lcsh.csv"
    labels = ["Navies", "Frigates", "Cables", "Radio", "Telegraph", "Submarines"]
    rows = [
        f"http://id.loc.gov/authorities/subjects/sh{9000 + n},LCSH,{label}" for n, label in enumerate(labels)
    ]
    path.write_text("\n".join(["id,scheme,subject", *rows]), encoding="utf-8")
    return path


@pytest.fixture
def quads():
    """Every line of a workspace's dump."""
    return lambda workspace: set(b"".join(publishing.dump(workspace)).decode().splitlines())


@pytest.fixture
def everything():
    """All that a workspace publishes, its VoID included, in rdflib."""

    return lambda w: as_graph(b"".join([*publishing.dump(w, syntax="ntriples"), publishing.void_ntriples(w)]))
