import math
import struct
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.charts import Bar, Event, Point, bar_chart, event_chart, line_chart, scatter_chart
from service.charts.drawing import text_width
from service.charts.labels import place


def drawn(figure):
    return fromstring(figure.__html__())


def every_chart(name, value):
    return [
        line_chart([name, "1910-1919"], {name: [value, None], "other": [1, 2]}, title=name, y_label=name),
        bar_chart([Bar(name, value, value - 1, value + 1), Bar("other", 0, muted=True)], title=name),
        event_chart([Event(1900, name, note=name), Event(1900, "", muted=True)], title=name),
        scatter_chart([Point(value, value, name, marked=True)], title=name, x_label=name, y_label=name),
    ]


@given(st.text(st.characters()), st.floats(-1e12, 1e12) | st.sampled_from([math.nan, math.inf]))
def test_any_name_and_number_make_well_formed_svg_with_finite_places(name, value):
    for figure in every_chart(name, value):
        for element in fromstring(figure.to_svg()).iter():
            places = [element.get(key, "") for key in ("x", "y", "cx", "cy", "d", "points", "width")]
            assert not any("nan" in text or "inf" in text for text in places)


def test_markup_in_a_name_stays_text_and_nothing_needs_inline_styles():
    name = '"><script>x</script>'
    for figure in every_chart(name, 0.5):
        svg = drawn(figure)
        assert svg.get("aria-label") == name
        assert not [e for e in svg.iter() if e.tag in ("script", "style") or "style" in e.attrib]


def test_charts_of_nothing_are_empty_frames():
    figures = [
        line_chart([], {}, title="t"),
        bar_chart([], title="t"),
        event_chart([], title="t"),
        scatter_chart([], title="t", x_label="x", y_label="y"),
    ]
    assert all(drawn(figure).find(".//circle") is None for figure in figures)


def test_bars_are_as_long_as_their_values_and_stand_beside_their_names():
    svg = drawn(bar_chart([Bar("long", 0.6), Bar("short", 0.2, muted=True), Bar("minus", -0.4)], title="t"))
    names = {text.text: float(text.get("y")) for text in svg.iter("text")}
    bars = {
        name: next(
            r for r in svg.iter("rect") if 0 < names[name] - float(r.get("y")) < float(r.get("height"))
        )
        for name in ("long", "short", "minus")
    }
    widths = {name: float(bar.get("width")) for name, bar in bars.items()}
    assert widths["long"] == pytest.approx(3 * widths["short"], abs=0.1)
    assert float(bars["minus"].get("x")) + widths["minus"] == pytest.approx(
        float(bars["long"].get("x")), abs=0.1
    )


def test_a_missing_value_breaks_the_line_and_both_ends_of_a_period_are_shown():
    svg = drawn(
        line_chart([f"{y}-{y + 9}" for y in range(1900, 1950, 10)], {"a": [1, 2, None, 2, 1]}, title="t")
    )
    assert len(list(svg.iter("path"))) == 2
    assert {"1900", "–1909", "1940", "–1949"} <= {text.text for text in svg.iter("text")}


def test_events_of_one_year_get_a_row_each():
    svg = drawn(event_chart([Event(1972, name) for name in ("travel", "tourism", "leisure")], title="t"))
    assert len({dot.get("cy") for dot in svg.iter("circle")}) == 3
    assert len({dot.get("cx") for dot in svg.iter("circle")}) == 1


@given(st.lists(st.tuples(st.floats(0, 200), st.floats(0, 100), st.text("abmw", min_size=1, max_size=9))))
def test_placed_labels_stay_inside_and_never_overlap(labels):
    spots = place(labels, (0, 0, 200, 100), 12)
    boxes = [(*spot, text_width(text, 12)) for spot, (*_, text) in zip(spots, labels, strict=True) if spot]
    assert all(0 <= x <= 200.001 - width and 5.999 <= y <= 94.001 for x, y, width in boxes)
    for (x1, y1, w1), (x2, y2, w2) in combinations(boxes, 2):
        assert abs(y1 - y2) > 11.999 or x1 + w1 <= x2 + 0.001 or x2 + w2 <= x1 + 0.001


def test_a_phone_gets_a_new_layout_with_the_same_text_and_a_small_chart_needs_none():
    wide = bar_chart([Bar("maximin", 0.2)], title="t")
    assert wide.for_phone().width <= 360
    assert list(drawn(wide.for_phone()).itertext()) == list(drawn(wide).itertext())
    assert bar_chart([Bar("maximin", 0.2)], title="t", width=380).for_phone() is None


def test_a_png_has_300_dots_an_inch_and_says_so():
    png = bar_chart([Bar("a", 1)], title="t", width=480).to_png()
    assert struct.unpack(">I", png[16:20]) == (1500,)  # 480 CSS pixels are five inches.
    assert png[37:41] == b"pHYs"
    assert struct.unpack(">IIB", png[41:50]) == (11811, 11811, 1)


def test_a_png_shows_its_text():
    first, second = (bar_chart([Bar(name, 1)], title="t").to_png(72) for name in ("ab", "ba"))
    assert first != second


def test_threads_draw_what_one_thread_draws():
    def draw(value):
        return every_chart("name", value)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, range(12))) == [draw(value) for value in range(12)]


def test_a_crowd_of_events_has_names_from_its_late_years_as_from_its_early():
    events = [Event(year, f"{year} and a rather long name") for year in range(1900, 2000)]
    texts = [text.text for text in drawn(event_chart(events, title="t", width=340)).iter("text")]
    decades = {text[:3] for text in texts if " and " in text}
    assert decades == {str(decade) for decade in range(190, 200)}
