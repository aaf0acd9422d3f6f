"""A small invented world: two fields whose words cluster, and a few journals in each."""

import csv

import numpy as np
import pytest

from service.catalogue import add_catalogue

FIELDS = [
    "travel tourism leisure hospitality hotels recreation holiday tourist destinations resorts",
    "nervous mental psychiatry psychiatric neurology neuroscience brain mind disease disorders",
    "research studies applied clinical science management policy theory practice methods",
]
JOURNALS = [
    ("Journal of nervous and mental disease", 1876, "Psychiatry", ""),
    ("Journal of travel research", 1972, "Tourism", "1111-1119"),
    ("Journal of mental science", 1975, "Psychiatry", ""),
    ("Journal of alienism", 1976, "Psychiatry", ""),
    ("Annals of hotels", 1978, "Tourism", ""),
    ("Journal of tourism studies", 1984, "Tourism", ""),
    ("Journal of psychiatric research", 1986, "Psychiatry", ""),
    ("Journal of travel and tourism", 1992, "Tourism", ""),
    ("Journal of ecotourism", 1995, "Tourism", ""),
    ("Journal of holiday research", 1996, "Tourism", "1111-1119"),
    ("Journal of psychiatry and neuroscience", 1991, "Psychiatry", ""),
    ("International journal of mental science", 1993, "Psychiatry", ""),
    ("Journal of leisure", "", "Tourism", ""),
]


@pytest.fixture
def field_vectors():
    random = np.random.default_rng(1)
    centres = random.normal(size=(len(FIELDS), 12))
    return {
        decade: {
            word: centre + random.normal(scale=0.5, size=12)
            for centre, field in zip(centres, FIELDS, strict=True)
            for word in field.split()
        }
        for decade in (1970, 1980, 1990)
    }


@pytest.fixture
def series(make_series, field_vectors):
    counts = np.random.default_rng(2).integers(5, 500, size=(3, len(field_vectors[1970])))
    return make_series(field_vectors, counts=counts)


@pytest.fixture
def add_journals(workspace, tmp_path):
    def add(rows=JOURNALS, name="journals"):
        path = tmp_path / f"{name}.csv"
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("title", "year", "subjects", "issn"), *rows])
        add_catalogue(workspace, path)

    return add


@pytest.fixture
def stocked(workspace, series, add_journals):
    """`workspace`, with the series and the journals."""
    add_journals()
    return workspace
