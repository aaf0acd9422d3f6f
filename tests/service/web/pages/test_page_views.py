import csv
import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from urllib.parse import parse_qs, urlsplit
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest
import rdflib

from service.web.app import ROOM, create_app
from tracer.errors import NotFoundError

HTML = {"Accept": "text/html"}
WORDS = {
    "Café": [1, 0.1, 0],
    "cafeteria": [1, 0.2, 0],
    "tea": [1, 0, 0.3],
    "acid rain": [0.5, 1, 0],
    "rainbow": [0, 1, 1],
}
DEMO_PAGES = [
    "/",
    "/trace?seed=railroads&exclude=mail",
    "/compare?seed=navy&seed2=army",
    "/word?word=navy",
    "/subjects",
    "/subject?iri=http://bnb.data.bl.uk/id/concept/lcsh/Agriculture",
    "/check?term=highways",
]


@pytest.fixture
def client(workspace):
    return create_app(workspace).test_client()


@pytest.fixture
def cafe(make_series):
    return make_series({1900: WORDS, 1910: WORDS, 1920: WORDS}, counts=np.arange(1, 16).reshape(3, 5))


@pytest.fixture(scope="module")
def demo(demo_workspace):
    return create_app(demo_workspace).test_client()


def get(client, url, status=200, **options):
    response = client.get(url, headers=HTML, **options)
    assert response.status_code == status, (url, response.text[-1500:])
    return response


def links(response, pattern=""):
    found = re.findall(rf'<\w+ (?=[^>]*{pattern})[^>]*?\b(?:href|src|action)="([^"#][^"]*)"', response.text)
    return [unescape(url) for url in found]


def words_of(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.text)).split())


def table_one(response):
    body = response.text.partition('class="table-one"')[2].partition("</table>")[0]
    rows = body.split("<tr")[2:]
    return [set(re.findall(r'<td(?: class="joined")?>([^<]+)</td>', row)) for row in rows]


@pytest.mark.parametrize(
    ("url", "status", "command"),
    [
        ("/", 200, "conceptrace demo"),
        ("/trace?seed=navy", 404, "conceptrace train"),
        ("/word", 404, "conceptrace train"),
        ("/subjects", 200, "conceptrace catalogue add"),
        ("/check?term=x", 200, "conceptrace ontology publish"),
    ],
)
def test_an_empty_workspace_says_which_command_fills_it(client, url, status, command):
    assert command in get(client, url, status).text


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("CAFE", ["Café", "cafeteria"]),
        ("téa", ["tea"]),
        ("rain", ["rainbow", "acid rain"]),
        ("", []),
        ("x", []),
    ],
)
def test_suggestions_ignore_case_and_accents_and_look_inside_phrases(client, cafe, typed, expected):
    assert [found["word"] for found in client.get("/suggest", query_string={"q": typed}).json] == expected


def test_the_table_holds_the_words_that_the_api_gives_for_the_same_settings(demo):
    query = "seed=navy&method=maximin&size=5&from=1850&to=1950&direction=backward&exclude=naval&fold=1"
    periods = demo.get(f"/api/trace?{query}").json[0]["periods"]
    assert table_one(get(demo, f"/trace?{query}")) == [set(period["words"]) for period in periods]


def test_a_views_own_links_reproduce_it_after_the_default_series_changes(client, cafe, make_series):
    page = get(client, "/trace?seed=tea&size=3&from=1910&direction=backward&exclude=cafeteria&period=1920")
    make_series({1910: {"tea": [1, 0], "x": [1, 1], "y": [1, 2]}}, "newer")
    again = get(client, links(page, 'id="earlier"')[0])
    assert table_one(again) == table_one(page)
    assert "Network of 1910–1919" in again.text


def test_one_click_excludes_a_word_and_one_brings_it_back(client, cafe):
    page = get(client, "/trace?seed=tea&size=3")
    assert all("cafeteria" in row for row in table_one(page))
    without = get(client, links(page, 'aria-label="Exclude cafeteria"')[0])
    assert all(len(row) == 3 and "cafeteria" not in row for row in table_one(without))
    assert table_one(get(client, links(without, 'title="Allow cafeteria')[0])) == table_one(page)


def test_each_swap_is_explained_by_the_edge_that_was_weakest(client, make_series):
    before = {"gay": [1, 0], "witty": [1, 0.1], "genial": [1, 0.2], "amiable": [1, 0.9]}
    after = {"gay": [0, 1], "witty": [1, 0], "genial": [0.8, 0.6], "amiable": [1, 0.1]}
    make_series({1900: before, 1910: after})
    page = get(client, "/trace?seed=gay&size=3&method=maximin")
    assert "amiable for gay , whose edge to witty was 0.00 The weakest edge is then 0.80." in words_of(page)


def test_a_misspelt_seed_keeps_the_form_and_links_to_the_word_meant(demo):
    page = get(demo, "/trace?seed=railrods,steam&size=5&_scheme=x", 404)
    assert 'value="railrods, steam"' in page.text
    assert {"seed": ["railroads, steam"], "size": ["5"]} in [parse_qs(urlsplit(u).query) for u in links(page)]


@pytest.mark.parametrize(
    ("url", "status", "cause"),
    [
        ("/trace?seed=tea&size=1", 400, "at least 2 words"),
        ("/trace?seed=tea&size=500", 422, "at most 50 words"),
        ("/trace?seed=tea&size=3&period=soon", 400, "whole number, in digits"),
        ("/trace?seed=tea&series=other", 404, "no series"),
        ("/compare?seed=tea&size=3&method2=magic", 400, "no method"),
        ("/word?word=zebra", 404, "not in the series"),
        ("/subject?iri=a b", 404, "No subject"),
        ("/static/workspace.toml", 404, "no such file"),
    ],
)
def test_a_bad_request_gets_a_page_that_names_the_cause(client, cafe, url, status, cause):
    assert cause in words_of(get(client, url, status))


def test_a_comparison_sorts_words_into_shared_and_not(client, cafe):
    page = get(client, "/compare?seed=tea&seed2=rainbow&size=3&method=aligned")
    row = page.text.partition('class="agreement"')[2].split("<tr>")[2]
    cells = [set(re.findall("<li>([^<]+)</li>", cell)) for cell in row.split("<td")[1:]]
    assert cells == [{"Café", "cafeteria"}, {"tea"}, {"rainbow", "acid rain"}]


def test_a_word_lists_the_published_concepts_that_held_it(client, cafe, workspace):
    assert "No published trace holds" in get(client, "/word?word=cafeteria").text
    workspace.publish("tea", size=3, method="maximin")
    assert "tea maximin 1900–1929" in words_of(get(client, "/word?word=cafeteria"))


def test_a_word_page_says_what_its_curve_counts(client, make_series):
    words = WORDS | {"rain": [0.4, 1, 0]}
    make_series({1900: words, 1910: words}, counts=np.ones((2, 6), int))
    assert "within longer terms, such as acid rain ." in words_of(get(client, "/word?word=rain"))
    assert "longer terms" not in get(client, "/word?word=tea").text
    assert "no such term" in get(client, "/word?word=rainbow+tea").text


@pytest.mark.parametrize(
    "url",
    [
        "/api/neighbours?word=tea&format=csv",
        "/compare.csv?seed=tea&size=3",
        "/sparql?query=SELECT ('Café' AS ?word) {}&format=csv",
    ],
)
def test_a_csv_file_has_a_byte_order_mark_for_a_browser_alone(client, cafe, url):
    plain = client.get(url).text
    assert "Café" in plain and get(client, url).text == "\ufeff" + plain


def test_crawlers_are_kept_from_the_endless_links_but_not_from_the_data(client, cafe):
    assert get(client, "/trace?seed=tea&size=3").headers["X-Robots-Tag"] == "nofollow"
    assert "X-Robots-Tag" not in get(client, "/.well-known/void").headers


def test_the_editor_keeps_the_columns_of_select_star_as_written(client):
    page = get(client, "/sparql", query_string={"query": "SELECT * { VALUES (?s ?p ?o) { (1 2 3) } }"})
    assert "s p o 1 2 3" in words_of(page)


def test_a_traces_description_lists_its_networks_in_the_order_of_time(demo):
    [iri] = links(get(demo, "/trace?seed=railroads"), 'href="/id/trace/')
    listed = get(demo, iri).text.partition(">ct:network<")[2].partition("</dd>")[0]
    assert re.findall(r'href="[^"]*/(\d{4})-\d{4}"', listed) == [str(year) for year in range(1825, 2025, 25)]


def test_visitors_who_wait_for_advice_leave_room_for_the_other_pages(demo, monkeypatch):
    arrived, ready = threading.Semaphore(0), threading.Event()

    def slow(*_, **__):
        arrived.release()
        ready.wait(30)
        raise NotFoundError("Late.")

    def ask():
        status = demo.application.test_client().get("/check?term=x").status_code
        arrived.release()
        return status

    monkeypatch.setattr("service.advice.check_term", slow)
    with ThreadPoolExecutor(ROOM["other"]) as visitors:
        waiting = [visitors.submit(ask) for _ in range(ROOM["other"])]
        assert all(arrived.acquire(timeout=30) for _ in waiting)
        status = demo.get("/word").status_code
        ready.set()
    assert status == 200 and {visitor.result() for visitor in waiting} == {404, 503}


def test_a_tuned_trace_is_not_passed_off_as_the_untuned_one(client, cafe, workspace):
    workspace.publish("tea", size=3, method="adaptive", tuning={"neighbours": 2})
    page = get(client, "/word?word=tea")
    assert [url for url in links(page) if url.startswith("/id/trace/")]
    assert "method=adaptive" not in page.text


def test_subjects_are_ranked_by_the_chosen_method_and_searched_without_accents(demo):
    rows = demo.get("/subjects.json?method=echo").json
    scores = [row["recall of echo"] for row in rows if row["rank"]]
    assert scores == sorted(scores, reverse=True)
    assert scores[0] > scores[-1]
    assert [row["subject"] for row in demo.get("/subjects.json?q=AGRÍCULTURE").json] == ["Agriculture"]


@pytest.mark.parametrize("url", ["/trace?seed=railroads", "/word?word=navy", "/check?term=highways"])
def test_passages_appear_only_when_the_owner_allows_them(demo, demo_workspace, url):
    assert "<blockquote" not in get(demo, url).text
    assert "<blockquote" in get(create_app(demo_workspace, show_passages=True).test_client(), url).text


@pytest.mark.parametrize("url", DEMO_PAGES[1:])
def test_every_view_downloads_as_csv_json_and_rdf_and_its_figures_as_svg_and_png(demo, url):
    files = {}
    for link in links(get(demo, url), " download "):
        if ".png" not in link or "image/png" not in files:  # One is enough, as they are slow to make.
            response = get(demo, link)
            files[response.mimetype] = response
            if response.mimetype == "image/svg+xml":
                assert fromstring(response.data).find(".//{*}text") is not None
    assert len(list(csv.reader(io.StringIO(files["text/csv"].text)))) > 1
    assert files["application/json"].json
    assert len(rdflib.Graph().parse(data=files["text/turtle"].data, format="turtle")) > 1
    assert files["image/png"].data.startswith(b"\x89PNG")
    assert "image/svg+xml" in files


def test_every_link_stays_under_a_path_prefix_and_leads_somewhere(demo):
    mounted = {"base_url": "http://localhost/lab/"}
    found = {link for url in [*DEMO_PAGES, "/sparql", "/vocab"] for link in links(get(demo, url, **mounted))}
    local = [link for link in sorted(found) if not link.startswith(("http://", "https://"))]
    assert all(link.startswith("/lab/") for link in local)
    one_of_each = {re.sub("/id/.*", "", urlsplit(link).path): link for link in local if ".png" not in link}
    for link in one_of_each.values():
        get(demo, link.removeprefix("/lab"), **mounted).close()


def test_a_published_traces_iri_leads_to_its_picture_and_back(client, cafe, workspace):
    workspace.publish("tea", size=3)
    [iri] = [url for url in links(get(client, "/trace?seed=tea&size=3")) if url.startswith("/id/trace/")]
    [picture] = [url for url in links(get(client, iri)) if url.startswith("/trace?")]
    assert iri in links(get(client, picture))
