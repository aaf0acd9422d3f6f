"""The pages in Chromium, against a real server. Any console error fails the test that caused it."""

import shutil
from urllib.parse import quote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browsers import CHROMIUM, chromium
from live import serving

PHONE = {"width": 360, "height": 740}
PAGES = {
    "home": "",
    "trace": "trace?seed=railroads&size=25&exclude=mail&period=1900",
    "compare": "compare?seed=navy&size=5",
    "word": "word?word=railroads",
    "subjects": "subjects",
    "subject": "subject?iri=http://bnb.data.bl.uk/id/concept/lcsh/Agriculture",
    "check": "check?term=highways",
    "sparql": "sparql?query=" + quote("SELECT * { ?s ?p ?o } LIMIT 25"),
    "resource": "id/word/navy",
}
SCRIPT = "<script>console.error(1)</script>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on the PATH")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def context():
    with chromium() as browser:
        yield browser.new_context()


@pytest.fixture(scope="module")
def demo(demo_workspace, tmp_path_factory):
    # A copy, since serving on another port moves a workspace's base IRI.
    folder = shutil.copytree(demo_workspace.path, tmp_path_factory.mktemp("served") / "workspace")
    with serving(folder, "--show-passages") as live:
        yield live.url


@pytest.fixture
def errors():
    return []


@pytest.fixture
def page(context, errors):
    page = context.new_page()
    page.set_default_timeout(90_000)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    page.close()
    assert errors == []


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]


def fits_a_phone(page):
    page.set_viewport_size(PHONE)
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def forgive_status(errors, status):
    """Chromium logs the status of a page that is an error on purpose."""
    errors.remove(next(error for error in errors if f"status of {status}" in error))


@pytest.mark.parametrize("name", PAGES)
def test_each_page_is_accessible_needs_no_other_host_and_fits_a_phone(page, demo, name):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    response = page.goto(demo + PAGES[name])
    assert response.ok
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]
    assert serious_findings(page) == []
    assert fits_a_phone(page)
    assert all(url.startswith(demo) for url in asked)


def test_an_error_page_is_accessible_until_a_fault_is_planted(page, demo, errors):
    page.goto(demo + "nowhere")
    forgive_status(errors, 404)
    assert serious_findings(page) == []
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    assert serious_findings(page) == [("label", "<input>")]


def test_the_keyboard_alone_finds_a_word_and_steps_through_its_periods(page, demo):
    page.goto(demo)
    page.get_by_role("combobox").press_sequentially("RAÏLROADS")
    expect(page.get_by_role("option")).to_have_text(["railroads 1825–1999"])
    assert serious_findings(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Trace of railroads")
    page.wait_for_load_state()

    page.evaluate("window.notReloaded = true")
    page.get_by_role("link", name="Earlier").focus()
    for period in ("1975–1999", "1950–1974"):
        page.keyboard.press("Enter")
        expect(page.locator("#period")).to_contain_text(period)
    assert page.evaluate("window.notReloaded")
    members = page.locator(".members").inner_text()
    page.reload()
    assert page.locator(".members").inner_text() == members


def test_the_form_and_the_timeline_change_a_trace_in_place(page, demo):
    page.goto(demo + "trace?seed=navy")
    page.get_by_label("Method").select_option("maximin")
    page.get_by_label("Words", exact=True).fill("4")
    page.get_by_label("To", exact=True).fill("1874")
    page.get_by_role("button", name="Trace").click()
    expect(page.locator(".table-one tbody tr")).to_have_count(3)
    expect(page.locator(".members li")).to_have_count(4)
    page.wait_for_load_state()

    page.locator(".not-on-phone a.step").first.click()
    expect(page.locator("#period")).to_contain_text("1800–1824")
    lane = page.locator(".not-on-phone .lane").nth(1)
    word = lane.locator("text").text_content()
    lane.locator(".exclude").click()
    expect(page.get_by_role("link", name=f"Allow {word}")).to_be_visible()
    expect(page.locator(".table-one").get_by_role("cell", name=word, exact=True)).to_have_count(0)


def test_the_editor_runs_a_stock_query_downloads_it_and_points_at_an_error(page, demo, errors):
    page.goto(demo + "sparql")
    page.get_by_role("link", name="Which traces are published?").click()
    expect(page.locator("#result td a[href^='/id/trace/']").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert "/id/trace/" in download.value.path().read_text(encoding="utf-8")

    page.locator("#query").fill("SELECT *\nWHERE { ?s ?p ! }")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    expect(page.locator("#query")).to_be_focused()
    forgive_status(errors, 400)
    assert serious_findings(page) == []


def test_tables_sort_numbers_as_numbers_and_filter_without_accents(page, demo):
    rows = '("Zoë" 0.3) ("b" 0.296) ("c" -1) ("d" UNDEF) ("e" 10)' + ' ("f" 0)' * 20
    page.goto(demo + "sparql?query=" + quote(f"SELECT ?name ?n {{ VALUES (?name ?n) {{ {rows} }} }}"))
    names = page.locator("#result tbody tr:visible td:first-child")
    page.get_by_role("button", name="n", exact=True).click()
    assert names.all_inner_texts() == ["e", "Zoë", "b", *"f" * 20, "c", "d"]
    page.get_by_label("Filter").fill("zoe")
    assert names.all_inner_texts() == ["Zoë"]


def test_a_report_stands_alone_with_its_styles_and_script(page, demo_workspace, tmp_path):
    demo_workspace.evaluate(["maximin"], out=tmp_path / "report", store=False)
    shutil.move(tmp_path / "report" / "index.html", tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    expect(page.locator("th button").first).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgb(251, 250, 246)")
    assert serious_findings(page) == []
    assert fits_a_phone(page)


def test_a_seed_or_title_that_holds_a_script_shows_as_text(page, make_series, workspace, tmp_path, errors):
    words = {SCRIPT: [1, 0], "tea": [1, 0.2], "coffee": [1, 0.4]}
    make_series({1900: words, 1910: words})
    serials = tmp_path / "serials.csv"
    serials.write_text(f"title,year,subject\nJournal of {SCRIPT},1901,{SCRIPT}\n", encoding="utf-8")
    workspace.add_catalogue(serials)
    [trace] = workspace.publish(SCRIPT, size=3).traces
    seed = quote(SCRIPT)
    with serving(workspace.path) as live:
        [subject] = workspace.subjects()
        for path in (
            "",
            f"trace?seed={seed}&size=3",
            f"compare?seed=tea&seed2={seed}&size=3",
            f"word?word={seed}",
            "subjects",
            f"subject?iri={quote(subject.iri)}",
            "sparql?query=" + quote(f'SELECT ("{SCRIPT}" AS ?x) {{}}'),
            urlsplit(trace.iri).path[1:],
        ):
            assert page.goto(live.url + path).ok
            assert SCRIPT in page.locator("main").inner_text(), path
            assert page.locator("main script").count() == 0
        page.goto(live.url + f"trace?seed=tea&size=3&method={seed}")
        forgive_status(errors, 400)
        expect(page.get_by_role("alert")).to_contain_text(SCRIPT)
        page.get_by_label("Seeds").fill("<scr")
        expect(page.get_by_role("listbox")).to_contain_text(SCRIPT)
