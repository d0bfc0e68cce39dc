import re
from pathlib import Path

import pytest

import station
from station.core.loading import read_toml
from station.errors import quote
from tests.examples import check_page, python_blocks

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FORMATS = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", list(filter(python_blocks, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check_page(page)


def test_no_prompt_is_on_a_page_whose_examples_are_not_run():
    assert [page.name for page in PAGES if ">>>" in text(page) and not python_blocks(page)] == []


@pytest.mark.parametrize(
    ("example", "error"),
    [
        ("```python\n>>> 1 + 1\n3\n```", "Expected"),
        ("```python\nimport station\n```\n\n```python\nstation.nothing\n```", "no attribute"),
        ("1. A list\n   ```py\n   1 / 0\n   ```", "division"),
        ("```\nimport nothing_at_all\n```", "No module"),
        ("```python\nimport asyncio\nawait asyncio.sleep(0)\n1 / 0\n```", "division"),
        ("```python\n1\n```\n\n    >>> 1\n    1", "did not run"),
    ],
    ids=["wrong result", "second block", "in a list", "unmarked", "after await", "no fence"],
)
def test_a_broken_example_is_found(tmp_path, example, error):
    (tmp_path / "page.md").write_text(example)
    with pytest.raises(Exception, match=error):
        check_page(tmp_path / "page.md")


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
