from dataclasses import replace
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from service.charts import network_chart, path_map, timeline
from tracer.series import Period
from tracer.settings import Settings
from tracer.trace import Network, Swap, Trace

DECADES = [Period(year, year + 9) for year in (1900, 1910, 1920)]
VECTORS = {"gay": [1, 0, 0], "witty": [1, 1, 0], "genial": [1, 0, 1], "amiable": [1, 1, 1]}
SWAPS = Swap("gay", "amiable", "witty", 0.1, 0.5), Swap("genial", "gay", "witty", 0.0, 0.1)
TRACE = Trace(
    ("gay",),
    "test",
    Settings(method="maximin", size=3),
    (
        Network(DECADES[0], ("gay", "witty", "genial"), 0.5, ("genial", "witty"), False),
        Network(
            DECADES[1],
            ("amiable", "witty", "genial"),
            0.5,
            ("genial", "witty"),
            False,
            ("amiable",),
            ("gay",),
            SWAPS[:1],
        ),
        Network(
            DECADES[2],
            ("amiable", "witty", "gay"),
            0.1,
            ("amiable", "gay"),
            True,
            ("gay",),
            ("genial",),
            SWAPS[1:],
        ),
    ),
)


@pytest.fixture
def series(make_series):
    return make_series({period.start: VECTORS for period in DECADES})


def tooltips(figure, tag):
    return [element.findtext("title") for element in fromstring(figure.__html__()).iter(tag) if len(element)]


def places(figure):
    texts = fromstring(figure.__html__()).iter("text")
    return {text.text: (float(text.get("x")), float(text.get("y"))) for text in texts}


def test_the_timeline_has_a_bar_for_each_stay():
    assert tooltips(timeline(TRACE), "polygon") == [
        "gay: 1900–1909",
        "gay: 1920–1929",
        "witty: 1900–1929",
        "genial: 1900–1919",
        "amiable: 1910–1929",
    ]


def test_a_backward_trace_still_reads_from_early_to_late():
    backward = replace(TRACE, networks=TRACE.networks[::-1])
    assert timeline(backward).body == timeline(TRACE).body


def test_a_loose_period_differs_in_shape_and_the_key_says_why():
    dots = [dot for dot in fromstring(timeline(TRACE).__html__()).iter("circle") if len(dot)]
    assert ["stroke" in dot.attrib for dot in dots] == [False, False, True]
    assert "loose: under the floor" in places(timeline(TRACE))


def test_a_word_keeps_its_seat_and_a_newcomer_takes_the_leavers(series):
    first, second, third = (places(network_chart(series, TRACE, position)) for position in range(3))
    assert first["witty"] == second["witty"] == third["witty"]
    assert first["gay"] == second["amiable"] == third["amiable"]
    assert second["genial"] == third["gay"]


def test_edges_carry_the_cosines_of_their_period(series):
    edges = [text.split(": ") for text in tooltips(network_chart(series, TRACE, 0), "path")]
    assert {frozenset(pair.split(" – ")): value for pair, value in edges} == {
        frozenset({"gay", "witty"}): "0.71",
        frozenset({"gay", "genial"}): "0.71",
        frozenset({"witty", "genial"}): "0.50",
    }


def test_the_names_of_a_25_word_network_do_not_touch(make_series, workspace):
    vectors = np.random.default_rng(0).random((30, 8))
    series = make_series({1900: {f"word{i}": row for i, row in enumerate(vectors)}})
    chart = network_chart(series, workspace.trace("word0", size=25, method="aligned"), 0)
    names = [place for name, place in places(chart).items() if name.startswith("word")]
    assert len(names) == 25
    for right in (True, False):
        heights = sorted(y for x, y in names if (x > chart.width / 2) == right)
        assert np.diff(heights).min() > 15


def test_the_map_needs_no_shared_space(make_series):
    turned = {word: vector[::-1] for word, vector in VECTORS.items()}
    aligned = make_series({1900: VECTORS, 1910: VECTORS, 1920: VECTORS}, "aligned")
    unaligned = make_series({1900: VECTORS, 1910: turned, 1920: turned}, "unaligned", shared_space=False)
    assert places(path_map(unaligned, TRACE)) == places(path_map(aligned, TRACE))


def test_a_workspaces_trace_draws_itself_in_a_notebook(series, workspace):
    from tracer.tracing import trace

    drawable = workspace.trace("gay", size=3)
    svg = fromstring(drawable._repr_svg_())
    assert svg.tag == "{http://www.w3.org/2000/svg}svg"
    assert set(drawable.networks[0].words) <= set(svg.itertext())
    assert drawable == trace(series, "gay", Settings(size=3))
