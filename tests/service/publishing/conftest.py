"""A series small enough to trace by hand, and a catalogue to go with it."""

import math
import shutil

import numpy as np
import pytest

from ontology.syntaxes import as_graph
from service import publishing
from service.catalogue import add_catalogue
from service.workspace import Workspace
from tracer.series import Period, write_series

# Each topic has a plane of its own, and each word an angle in it: a cosine is that of the angles' difference.
NAVAL = {"navy": (0, 0), "fleet": (10, 10), "frigates": (25, 70), "submarines": (60, 15)}
SIGNALS = {"wireless": (0, 80), "telegraph": (10, 10), "cable": (20, 20), "radio": (None, 15)}
RAIL = {"railroad": (0, 0), "railroads": (10, 10), "railroad lines": (25, 25)}

SERIALS = """id,title,year,subjects,scheme
s1,Journal of the fleet,1901,Navies--Periodicals,lcsh
s2,Journal of wireless,1905,Telecommunication--Periodicals,lcsh
s3,Journal of radio,1921,Telecommunication--Periodicals,lcsh
s4,Journal of beekeeping,1911,Bee culture--Periodicals,lcsh
s5,Cable news,1915,Telegraph,mesh
"""


def _vectors(later):
    vectors = {}
    for plane, topic in enumerate([NAVAL, SIGNALS, RAIL]):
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


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    """The workspace before and after publishing two traces. Tests work on copies."""
    folder = tmp_path_factory.mktemp("publishing")
    workspace, words = Workspace(folder / "published"), [*NAVAL, *SIGNALS, *RAIL]
    periods = []
    for year in (1900, 1910, 1920):
        vectors = _vectors(later=year > 1900)
        ids = np.array([words.index(word) for word in vectors])
        periods.append((Period(year, year + 9), ids, np.array([*vectors.values()])))
    with workspace.change() as change:
        write_series(change.add("series/test"), "test", words, periods, shared_space=True)
    (folder / "serials.csv").write_text(SERIALS, encoding="utf-8")
    add_catalogue(workspace, folder / "serials.csv")
    shutil.copytree(workspace.path, folder / "library")
    publishing.publish_many(workspace, ["navy", "wireless"], method="maximin", size=3)
    return folder


@pytest.fixture
def library(workspace, originals):
    shutil.copytree(originals / "library", workspace.path)
    return workspace


@pytest.fixture
def published(workspace, originals):
    shutil.copytree(originals / "published", workspace.path)
    return workspace


@pytest.fixture
def lcsh_list(tmp_path):
    path = tmp_path / "lcsh.csv"
    labels = ["Navies", "Railroads", "Telegraph"]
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
