import doctest
import re
from pathlib import Path

import pytest

import station
from station.core.loading import read_toml
from station.errors import quote

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FORMATS = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in text(page)], ids=lambda page: page.name)
def test_the_examples_run(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", text(page))):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", text(path).lower())
                assert anchor in [heading.replace(" ", "-") for heading in headings], f"{page.name}: {anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text(PAGES[0])] == []


@pytest.mark.parametrize("preset", ["classic", "inner-circle"])
def test_the_tables_of_options_follow_the_model(preset):
    for key, option in station.load(preset).options().items():
        assert f"| `{key}` | `{quote(option.default)}` | {option.allowed} | {option.help} |" in FORMATS


def test_every_preset_is_listed_and_the_example_files_open():
    assert all(f"`{name}`" in FORMATS for name in station.presets())
    assert read_toml(re.search(r"(?s)```toml(.*?)```", FORMATS)[1]).rules.capacity == 6
    assert station.Game.from_json(re.search(r"(?s)```json(.*?)```", FORMATS)[1]).cursor == 3
