"""A teacher's own site, built by an installed wheel, replaces the product's. Nothing mixes, and no edit is lost."""

import json
import os
import shutil
import sys

import pytest
from playwright.sync_api import expect

import station
from station.formats.resources import NOTEBOOKS
from station.kernel.to_wasm import wasm_kernel
from tests.browser.boards import wait_until_painted
from tests.browser.helpers import follow, go_to, run_all, wait_for_lab, wait_for_widgets
from tests.browser.installing import command_in, run
from tests.browser.servers import write_notebook
from tests.browser.sites import KEYS, FileServer, built, holders, wait_until_kept
from tests.browser.test_lessons import predict
from tests.browser.test_site import edit_in_python

OLD, NEW = "You reach in without looking", "You reach in with your eyes shut"
SIMULATE = 'r = station.simulate("classic", bots="loner", games=3000, seed=5); print(r.engine, r.rate(seat=0))'
# The installed copy has its own cache. It compiles the game that is simulated here, and is given the other.
KEEP_A_KERNEL = """
import sys
from station.kernel import cache, to_wasm
(folder := cache.cache_folder("circle")).mkdir(parents=True, exist_ok=True)
cache.write_code(folder, sys.stdin.buffer.read(), to_wasm.CODE)
"""
NEW_WORKER_WAITS = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing;
  if (worker) await new Promise((done) => (worker.onstatechange = done));
  await registration.update();
  return Boolean(registration.waiting);
}"""


def simulated():
    return f"compiled {station.simulate('classic', bots='loner', games=3000, seed=5).rate(seat=0)}"


@pytest.fixture(scope="module")
def own_site(tmp_path_factory, installed):
    home = tmp_path_factory.mktemp("own")
    folder = home / "my lessons"
    write_notebook(
        folder,
        "my dice",
        "md:# Dice",
        "import station, helper, numpy\nhelper.WORD * int(numpy.random.randint(1, 2))",
        SIMULATE,
        "import random, secrets, uuid\n"
        "print('Luck:', random.random(), secrets.token_hex(), uuid.uuid4(), numpy.random.random())",
        "open('a.csv').read()  # Not 'marks.csv'.",
    )
    for name in ("home.ipynb", "lesson-1.ipynb", "teacher.ipynb"):
        (folder / name).write_bytes((NOTEBOOKS / name).read_bytes().replace(OLD.encode(), NEW.encode()))
    shutil.copy(NOTEBOOKS / "teacher.ipynb", folder / "lesson-42.ipynb")
    (folder / "publish.txt").write_text("a.csv")
    shutil.copytree(NOTEBOOKS / "solutions", folder / "solutions")
    for name, text in {"helper.py": "WORD = '<i>six'", "a.csv": "red,7", "marks.csv": "Ana,3"}.items():
        (folder / name).write_text(text)
    running = {"cwd": home, "env": os.environ | {"PYTHONPATH": str(installed)}}
    run(sys.executable, "-c", KEEP_A_KERNEL, input=wasm_kernel("circle"), **running)
    return built(home / "site", "--notebooks", folder, command=command_in(installed), **running)


@pytest.fixture
def update(own_site, site_folder):
    """The teacher's site, dated after the product's. A server would otherwise answer that nothing has changed."""
    later = max(path.stat().st_mtime for path in site_folder.rglob("*")) + 60
    for path in own_site.rglob("*"):
        os.utime(path, (later, later))
    return own_site


def assets_of(folder):
    return {
        name for name in json.loads((folder / "station-site.json").read_bytes())["files"] if name.startswith("assets/")
    }


def test_an_installed_wheel_builds_a_teachers_own_site_with_no_keys(visit, own_site):
    assert holders(own_site, [b"red,7"]) and not holders(own_site, [*KEYS, b"Ana,3"])
    assert not holders(own_site, [b"teacher.html", b"lesson-42.", b'"solutions"', b"solutions/lesson"], unpack=False)
    with FileServer(own_site) as site:
        page = visit("home", server=site)
        assert [link.evaluate("a => a.href") for link in page.get_by_role("link").all()] == [site.url("lesson-1")]
        go_to(page, "my dice")
        assert page.workers  # What shows is not just what the build saw.
        for text in ("'<i>six'", simulated(), "'red,7'"):
            expect(page.get_by_text(text)).to_be_visible()
        pages = page, visit("my dice", server=site)  # Both start from the same saved memory.
        ours, theirs = (set(each.get_by_text("Luck:").inner_text().split()) for each in pages)
        assert len(ours) == 5 and ours & theirs == {"Luck:"}


def test_an_update_never_mixes_with_what_was_kept(visit, site, site_folder, update):
    page = visit("lesson-1", server=site)
    predict(page)
    wait_until_kept(page)

    site.folder = update  # The new pages are there, but their Python does not come.
    site.before = lambda name: name.startswith("assets/start") and 503
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    site.before = lambda name: 503
    page.reload()
    wait_for_widgets(page)
    expect(page.get_by_text(OLD)).to_be_visible()

    site.before, site.asked = lambda name: None, []
    follow(page, "Station Lab")
    follow(page, "The bag")
    expect(page.get_by_text(NEW)).to_be_visible()
    wait_until_kept(page)
    fetched = {name for name in site.asked if name.startswith("assets/")}
    assert fetched and fetched <= assets_of(update) - assets_of(site_folder)
    assert page.evaluate(NEW_WORKER_WAITS)

    site.stop()
    page.reload()
    wait_for_widgets(page)
    expect(page.get_by_text(NEW)).to_be_visible()
    expect(page.get_by_text("Locked in")).to_be_visible()
    kept = page.evaluate(
        "async name => (await (await caches.open(name)).keys()).map(each => each.url)", f"station-lab {site.base}"
    )
    assert {url.removeprefix(site.base) for url in kept if "/assets/" in url} == assets_of(update)


def test_a_notebook_is_edited_in_jupyterlite_and_the_edit_outlives_a_new_build_and_the_network(visit, site, update):
    page = visit("play-escape", server=site, height=1400)
    wait_until_kept(page)
    page = edit_in_python(page)
    page.set_default_timeout(300_000)  # On a busy machine, JupyterLite may take a minute to start.
    wait_for_lab(page)
    page.locator(".jp-CodeCell .cm-content").first.fill(f"import station\nfrom widgets import Table\n{SIMULATE}")
    run_all(page)
    expect(page.get_by_text(simulated())).to_be_visible()
    wait_until_painted(page)
    page.get_by_role("button", name="Quick set-up").click()
    page.locator(".sl-prompt:not([data-step='0'])").wait_for()
    page.keyboard.press("Control+s")
    page.locator(".lm-DockPanel-tabBar .jp-mod-dirty").wait_for(state="detached")
    expect(page.locator(".sl-banner")).to_have_count(0)

    site.stop()
    page.reload()
    wait_for_lab(page)
    run_all(page)
    page.locator(".sl-prompt:not([data-step='0'])").wait_for()

    with FileServer(update, port=site.port):
        page.reload()
        expect(page.locator(".jp-CodeCell").first).to_contain_text("station.simulate")
        expect(page.locator(".jp-DirListing-content")).to_contain_text("my dice.ipynb")
