import json
import subprocess
import sys

import pytest
from SPARQLWrapper import JSON, SPARQLWrapper

from live import serving
from service import Workspace
from service.demo import demo_workspace as place_for_demo


def test_a_client_follows_a_demo_trace_to_its_bnb_subject_and_back_to_its_words(demo_copy):
    with serving(demo_copy.path, command="demo") as server:
        client = SPARQLWrapper(server.url + "sparql", returnFormat=JSON)
        client.setQuery("""
            PREFIX ct: <https://w3id.org/conceptrace/vocab#>
            SELECT ?trace ?start ?word {
              ?trace dct:subject <http://bnb.data.bl.uk/id/concept/lcsh/Railroads> ;
                     ct:seed/rdfs:label "railroads" ;
                     ct:network [ ct:period/ct:startYear ?start ; ct:member/rdfs:label ?word ] }""")
        rows = client.queryAndConvert()["results"]["bindings"]
        iri = demo_copy.publish("railroads").traces[0].iri
        published = {
            (int(row["start"]["value"]), row["word"]["value"]) for row in rows if row["trace"]["value"] == iri
        }
        traced = demo_copy.trace("railroads").networks
        assert published == {(network.period.start, word) for network in traced for word in network.words}
        assert iri.startswith(server.url)
        assert server.request("GET", iri.removeprefix(server.url[:-1])).status == 200


def test_a_second_demo_builds_nothing_and_says_that_its_catalogue_is_unverified(demo_copy, run):
    before = demo_copy.state()
    printed = run("demo", "--no-serve").stdout
    assert "railroads" in printed and "model-compiled and unverified" in printed
    assert demo_copy.state() == before


def test_the_demo_keeps_out_of_a_workspace_with_the_user_s_own_work(workspace, make_series):
    assert place_for_demo(workspace) is workspace
    make_series({1900: {"a": [1, 0], "b": [0, 1]}})
    assert place_for_demo(workspace).path.name == "conceptrace-demo"


def test_removing_a_series_asks_before_it_takes_published_traces_and_deletes_the_texts(demo_copy, run):
    kinds = {row["kind"] for row in json.loads(run("list", "--format", "json").stdout)}
    assert kinds == {"series", "catalogue", "traces", "evaluation", "ontology"}
    folder = demo_copy.series().folder
    assert "--with-traces" in run("remove", "sotu", fails=True).output
    assert folder.exists()
    run("remove", "sotu", "--with-traces")
    assert not folder.exists()
    assert {held.kind for held in Workspace(demo_copy.path).contents()} == {"catalogue", "ontology"}


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "rich"}),
        (["serve", "--help"], {"numpy", "flask", "pyoxigraph"}),
        (["trace", "navy"], {"pandas", "rdflib", "flask", "scipy", "pyoxigraph"}),
    ],
)
def test_a_command_imports_only_what_it_needs(demo_workspace, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "service", "-w", demo_workspace.path, *arguments]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported and not imported & unwanted
