import pyoxigraph as ox
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ontology.namespaces import LOCAL
from service import graphs, loading
from service.workspace import Workspace


def write(workspace, graph, piece, numbers):
    with workspace.change() as change:
        lines = "".join(f"<{LOCAL}id/{number}> <urn:in> <urn:{graph}> .\n" for number in numbers)
        graphs.add_piece(change, graph, piece).write_text(lines, encoding="utf-8")


def held(workspace, graph):
    base = workspace.state().base_iri
    name = ox.NamedNode(graphs.graph_iri(base, graph))
    quads = graphs.open_store(workspace).quads_for_pattern(None, None, None, name)
    return {int(quad.subject.value.removeprefix(f"{base}id/")) for quad in quads}


@pytest.fixture
def loaded_bytes(monkeypatch):
    sizes, load = [], loading.Loader._load
    monkeypatch.setattr(
        loading.Loader, "_load", lambda self, block: (sizes.append(len(block)), load(self, block))
    )
    return sizes


@settings(max_examples=4, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.tuples(st.sampled_from("ab"), st.none() | st.sets(st.integers(-3, 3))), min_size=4, max_size=5
    )
)
def test_the_store_holds_the_union_of_overlapping_pieces_after_any_changes(tmp_path_factory, steps):
    workspace = Workspace(tmp_path_factory.mktemp("store"))
    pieces = {"large": set(range(2, 200))}
    write(workspace, "traces", "large", pieces["large"])
    for name, numbers in steps:
        if numbers is not None:
            pieces[name] = numbers
            write(workspace, "traces", name, numbers)
        elif pieces.pop(name, None) is not None:
            with workspace.change() as change:
                graphs.remove_piece(change, "traces", name)
        assert held(workspace, "traces") == set().union(*pieces.values())


def test_replacing_a_small_piece_does_not_load_the_large_one_again(workspace, loaded_bytes):
    write(workspace, "traces", "large", range(1000))
    write(workspace, "traces", "small", [5, 2000])
    loaded_bytes.clear()
    write(workspace, "traces", "small", [3000])
    assert held(workspace, "traces") == {*range(1000), 3000}
    assert sum(loaded_bytes) < 100


def test_rewriting_a_large_piece_loads_only_the_lines_that_changed(workspace, loaded_bytes):
    write(workspace, "traces", "large", range(1000))
    loaded_bytes.clear()
    write(workspace, "traces", "large", range(1, 1001))
    assert held(workspace, "traces") == set(range(1, 1001))
    assert sum(loaded_bytes) < 100


def test_a_graph_goes_with_its_last_piece(workspace):
    write(workspace, "catalogue", "large", range(100))
    write(workspace, "traces", "only", [1])
    with workspace.change() as change:
        graphs.remove_piece(change, "traces", "only")
    names = {graph.value.rpartition("/")[2] for graph in graphs.open_store(workspace).named_graphs()}
    assert names == {"catalogue", "vocab"}


def test_a_piece_loaded_in_many_blocks_loses_no_line(workspace, monkeypatch, loaded_bytes):
    monkeypatch.setattr(loading, "SMALLEST_BLOCK", 1000)
    monkeypatch.setattr(loading, "BYTES_IN_FLIGHT", 1000)
    write(workspace, "catalogue", "large", range(100))
    assert len(loaded_bytes) > 4
    assert held(workspace, "catalogue") == set(range(100))
