"""The manual's commands and examples run, its links lead somewhere, and its references match the code."""

import re
import runpy
import shlex
import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
REFERENCES = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))["PAGES"]


def blocks(page, languages):
    return re.findall(
        rf"^```({languages})\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def commands(block):
    for line in block.replace("\\\n", " ").splitlines():
        if found := re.match(r"(?:\$ )?conceptrace (.*)", line):
            words = shlex.split(found[1], comments=True)
            end = next((at for at, word in enumerate(words) if word in (">", "|", "<", "&")), len(words))
            yield words[:end], words[end:]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console|python")], ids=lambda page: page.name
)
def test_the_examples_run_on_the_demo(page, demo_workspace, tmp_path, monkeypatch):
    monkeypatch.delenv("CONCEPTRACE_WORKSPACE", raising=False)
    shutil.copytree(demo_workspace.path, tmp_path / "conceptrace-workspace")
    shutil.copy(ROOT / "service" / "demo" / "government.ttl", tmp_path)
    names = {}
    with chdir(tmp_path):
        for language, block in blocks(page, "console|python"):
            if language == "python":
                exec(block, names)
                continue
            for words, rest in commands(block):
                result = CliRunner().invoke(main, words, catch_exceptions=False)
                assert result.exit_code == 0, (words, result.output)
                if rest[:1] == [">"]:
                    Path(rest[1]).write_bytes(result.stdout_bytes)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_commands_that_need_the_reader_s_own_files_have_real_options(page):
    for _, block in blocks(page, "sh"):
        for words, _ in commands(block):
            result = CliRunner().invoke(main, [*words, "--help"])
            assert result.exit_code == 0, (words, result.output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


@pytest.mark.parametrize("page", REFERENCES, ids=lambda page: page.name)
def test_the_generated_references_are_current(page):
    assert page.read_text(encoding="utf-8") == REFERENCES[page](), "run python docs/make_reference.py"


def test_every_route_is_documented(demo_client):
    text = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("http.md", "pages.md"))
    stems = {re.sub(r"\.?<.*", "", rule.rule) for rule in demo_client.application.url_map.iter_rules()}
    assert [stem for stem in sorted(stems) if f"`{stem}" not in text] == []
