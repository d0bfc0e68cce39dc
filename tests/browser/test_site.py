"""The static site: opening, turning pages, taking things away, and every way in which it can fail."""

import io
import json
import threading
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect

from station.formats.resources import NOTEBOOKS
from tests.browser.boards import game_on, new_game, play_on_canvas, wait_until_painted
from tests.browser.checks import serious_faults
from tests.browser.helpers import SCHOOL, button, follow, go_to, paste_work, wait_for_widgets
from tests.browser.sites import KEYS, FileServer, holders, wait_until_kept
from tests.browser.test_lessons import answer, my_work, predict, step, steps_of
from tests.browser.test_workbench_page import CLASSIC, download, expect_report
from tests.live.clients import class_link, class_server
from tests.plans import plan
from widgets.games.canvas import FRAME_MS

SAMPLES = Path(__file__).parents[1] / "samples"


def fetched(site):
    return {name.split("/")[1].split(".")[0] for name in site.asked if name.startswith("assets/")}


def edit_in_python(page):
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Edit in Python").click()
    return opened.value


def upload_counts(page):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in (["red", "blue", "green"], [123, 111, 99]):
        book.active.append(row)
    book.save(data)
    section = step(page, "real_candy")
    section.locator("input[type=file]").set_input_files({"name": "7b.xlsx", "mimeType": "", "buffer": data.getvalue()})
    return section


def test_there_is_a_page_for_each_notebook(site_folder):
    pages = {path.stem for path in site_folder.glob("*.html")}
    assert pages == {"index", "404"} | {path.stem for path in NOTEBOOKS.glob("*.ipynb")} - {"investigation"}
    assert (site_folder / "lab/files/investigation.ipynb").exists()  # To read: it needs pandas.
    assert (site_folder / "lab/files/solutions/lesson-1.py").exists()


def test_the_keys_are_only_in_the_files_that_a_room_keeps_from_students(site_folder):
    assert holders(site_folder, KEYS) == set(json.loads((site_folder / "station-site.json").read_bytes())["keys"])


def test_in_a_room_only_the_teacher_gets_the_keys_and_no_browser_keeps_them(visit, site_folder, tmp_path):
    def kept(page):
        return page.evaluate(
            """async () => {
              const lists = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
              return (await Promise.all(lists)).flat().map(({ url }) => new URL(url).pathname.slice(1));
            }"""
        )

    keys = set(json.loads((site_folder / "station-site.json").read_bytes())["keys"])
    with class_server(tmp_path, site_folder) as room:
        student, teacher = visit.blank(), visit.blank()
        teacher.goto(class_link(room))
        teacher.get_by_role("button", name="Start a class").wait_for()
        for page in (student, teacher):
            page.goto(f"{room.origin}/home.html")
            wait_until_kept(page)
        expect(student.get_by_role("link", name="For teachers")).to_have_count(0)
        assert "lesson-1.html" in kept(student) and keys.isdisjoint(kept(student))
        student.close()

        follow(teacher, "For teachers")
        editor = edit_in_python(teacher)
        expect(editor.locator(".jp-CodeCell").first).to_contain_text("LessonNotes")
        editor.close()
        assert "lesson-1.html" in kept(teacher) and keys.isdisjoint(kept(teacher))
        teacher.close()


def test_words_and_a_picture_come_before_python_and_only_what_is_used_is_fetched(visit, site):
    python_may_come = threading.Event()
    site.before = lambda name: name.startswith("assets/wasm") and not python_may_come.wait()
    no_keeping = "Object.defineProperty(window, 'caches', {value: undefined})"
    page = visit("lesson-1", server=site, wait=False, script=no_keeping)
    try:
        expect(page.get_by_text("A bag holds 4 red and 4 blue candies.")).to_be_visible()
        expect(page.locator("svg")).to_be_in_viewport()
        expect(page.locator("#sl-loading[role=status]")).to_contain_text("Downloading Python")
        page.wait_for_function("[document.querySelector('progress').value].every(share => 0.4 < share && share < 0.9)")
        assert page.locator("button").all_inner_texts() == ["Lock in my predictions"]
        assert serious_faults(page) == []
        for ending in ("?mine=any", "#work=SL4-ANY-END"):  # A teacher's own words are on their way.
            with visit.blank(beside=page, script=no_keeping) as changed:
                changed.goto(site.url("lesson-1") + ending, wait_until="domcontentloaded")
                usual = changed.get_by_text("A bag holds 4 red")
                assert usual.count() == 1 and not usual.is_visible()
    finally:
        python_may_come.set()
    wait_for_widgets(page)
    predict(page)
    for part in steps_of(1)[1:]:
        step(page, part.name)
    assert fetched(site).isdisjoint({"numpy", "sheets", "templates", "pages"}) and "start" in fetched(site)
    assert sum((site.folder / name).stat().st_size for name in set(site.asked)) < 10_000_000


def test_the_home_page_is_plain_html(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site.base)
        expect(page.get_by_role("img", name="A game of Inner Circle")).to_be_visible()
        page.get_by_role("link", name="The bag").click()
        expect(page.get_by_text("A bag holds")).to_be_visible()
    assert fetched(site) <= {"styles", "still", "first", "page"}


def a_page_that_is_left_in_the_middle_of_an_animation_does_not_stop_the_next_board(page):
    new_game(page, 8, speed="brisk")
    wait_until_painted(page)
    page.evaluate(  # Every pause between frames now lasts until it is let go.
        """() => {
          const [wait, held] = [window.setTimeout, []];
          const hold = (go) => (window.held = held).push(go);
          window.setTimeout = (go, ms, ...more) => (ms === FRAME ? hold(go) : wait(go, ms, ...more));
          window.letGo = () => ((window.setTimeout = wait), held.forEach((go) => go()));
        }""".replace("FRAME", str(FRAME_MS))
    )
    play_on_canvas(page, moves=3)
    page.wait_for_function("window.held")
    follow(page, "Station Lab")
    follow(page, "Play Inner Circle")
    page.evaluate("letGo()")
    wait_until_painted(page)


def test_one_python_serves_every_page_and_each_finds_its_work_again(visit, site):
    page = visit("home", server=site)
    workers = []
    page.on("worker", lambda worker: "assets/worker." in worker.url and workers.append(worker))
    page.get_by_role("link", name="Play Station Escape").dblclick()
    page.wait_for_url("**/play-escape.html")
    new_game(page, 7)
    game = play_on_canvas(page, moves=3)
    for name in ("The bag", "Workbench", "Play Inner Circle"):
        follow(page, "Station Lab")
        follow(page, name)
        assert name.removeprefix("Play ") in page.title() and page.locator(".sl-navbar").count() == 1
    wait_until_painted(page)
    page.evaluate("history.go(-6)")
    page.locator(f".sl-prompt[data-step='{game.cursor}']").wait_for()
    assert play_on_canvas(page, moves=1).moves[: game.cursor] == game.moves
    a_page_that_is_left_in_the_middle_of_an_animation_does_not_stop_the_next_board(page)
    assert len(workers) == 1


def test_after_one_visit_it_all_works_offline_and_was_under_fifteen_megabytes(visit, site):
    page = visit("lesson-1", server=site)
    predict(page)
    wait_until_kept(page)
    assert site.bytes < 15_000_000
    site.stop()
    page.close()
    again = visit("lesson-1", server=site, beside=page)
    expect(again.get_by_text("Locked in")).to_be_visible()
    again.goto(site.base)
    follow(again, "Workbench")
    expect_report(again, CLASSIC)
    go_to(again, "lesson-6", {"code": "7B"})
    predict(again)
    expect(upload_counts(again)).to_contain_text("333")
    expect(edit_in_python(again).get_by_role("heading")).to_have_text("The Python editor needs a connection")


def test_a_class_hands_in_links_where_the_context_is_not_secure(visit, site_folder):
    with FileServer(site_folder, host=SCHOOL) as site:
        teacher = visit("teacher", server=site, query={"lesson": "1"})
        assert teacher.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
        teacher.get_by_label("Class code").fill("7b")
        teacher.keyboard.press("Enter")
        expect(teacher.locator(".sl-link")).to_have_text(site.url("lesson-1", {"code": "7B"}))
        question = plan(1).questions("7B")[0]
        assert question.key in download(teacher, "Answer key").read_text(encoding="utf-8")

        page = visit("lesson-1", server=site, query={"code": "7B"})
        my_work(page).get_by_label("Name").fill("<b>Zoë")
        predict(page)
        step(page, "practise")
        expect(answer(page, 1, str(question.answer))).to_contain_text("is right!")
        finish = step(page, "finish")
        finish.get_by_role("button", name="Copy my hand-in link").click()
        expect(finish.get_by_role("button", name="Copied")).to_be_visible()
        link = finish.get_by_label("Hand-in link").input_value()

        paste_work(teacher, f"Here it is: {link}")
        expect(teacher.get_by_role("row", name="<b>Zoë")).to_contain_text("1/4")
        hand_in_a_changed_lesson(teacher, page)
        for address, says in ((link, "Work from <b>Zoë"), (link[:-30], "cut short")):
            teacher.goto(address)
            expect(teacher.locator(".sl-linked")).to_contain_text(says)
        assert not any(urlsplit(link).fragment in name for name in site.asked)


def hand_in_a_changed_lesson(teacher, student):
    """The student has work on the usual lesson 1, which stays apart."""
    button(teacher, "Make this lesson mine").click()
    teacher.get_by_label("red candies").fill("5")
    teacher.get_by_label("Show the step Try it").uncheck()
    button(teacher, "Predict").click()
    teacher.get_by_label("On the screen", exact=True).first.fill("<b>7B</b> has {figure 1} reds.")
    assert serious_faults(teacher) == []
    button(teacher, "Done").click()
    expect(teacher.locator(".sl-handouts")).to_contain_text("1 step reworded; 1 step hidden")
    query = dict(parse_qsl(urlsplit(teacher.locator(".sl-link").inner_text()).query))

    go_to(student, "lesson-1", query)
    expect(student.get_by_text("<b>7B</b> has 5 reds.")).to_be_visible()
    expect(student.get_by_role("link", name="the usual lesson")).to_be_visible()
    predict(student)
    expect(student.locator(".sl-coming")).to_have_text("Next: Simulate")
    link = my_work(student).get_by_label("Hand-in link").input_value()

    go_to(teacher, "teacher", {"lesson": "1"})
    expect(teacher.locator(".sl-link")).to_contain_text(query["mine"])
    button(teacher, "Open the gradebook").click()
    paste_work(teacher, link)
    expect(teacher.locator(".sl-book-marks thead small")).to_have_count(1)  # The version's mark.


def test_two_sites_at_one_origin_keep_their_work_apart_and_both_find_what_a_server_left(visit, site_folder, tmp_path):
    for name in ("one", "two"):
        (tmp_path / name).symlink_to(site_folder)
    released = json.loads((SAMPLES / "storage-1.json").read_bytes())["station-lab:play-escape"]
    left = f"localStorage.setItem('station-lab:play-escape', {json.dumps(released)})"
    with FileServer(tmp_path, prefix="/") as both:
        page = visit("one/play-escape", server=both, script=left)
        assert list(game_on(page).moves) == json.loads(released)["moves"]
        new_game(page, 7)
        page.wait_for_function("Object.values(localStorage).some(text => text.includes('\"seed\": 7'))")
        assert game_on(visit("two/play-escape", server=both, beside=page)).seed == json.loads(released)["seed"]


@pytest.mark.parametrize("file", ["page", "worker", "unpacker", "memory"])
def test_a_failed_download_says_so_and_a_missing_file_is_not_blamed_on_the_connection(visit, site, file):
    site.before = lambda name: name.startswith(f"assets/{file}.") and 503
    page = visit("lesson-1", server=site, wait=False)
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    expect(page.get_by_text("A bag holds")).to_be_visible()
    site.before = lambda name: name.startswith(f"assets/{file}.") and 404
    page = visit("lesson-1", server=site, wait=False)
    expect(page.get_by_role("alert")).to_contain_text("missing from the web server")
    expect(page.get_by_role("alert")).not_to_contain_text("connection")


def test_python_or_a_library_that_does_not_come_can_be_asked_for_again(visit, site):
    site.before = lambda name: name.startswith("assets/start.") and 503
    page = visit("lesson-6", server=site, wait=False)
    expect(page.get_by_role("alert")).to_contain_text("could not be downloaded")
    site.before = lambda name: name.startswith("assets/sheets") and 503
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    wait_for_widgets(page)
    predict(page)
    expect(upload_counts(page)).to_contain_text("could not be downloaded")
    site.before = lambda name: name.startswith("assets/sheets") and 404
    expect(upload_counts(page)).to_contain_text("missing from the web server")
    site.before = lambda name: None
    expect(upload_counts(page)).to_contain_text("333")


def test_a_page_that_cannot_run_here_says_why(visit, site):
    page = visit("lesson-1", server=site, wait=False, script="delete window.WebAssembly; CSS.supports = () => false")
    expect(page.get_by_text("This browser is too old for Station Lab")).to_be_visible()
    expect(page.locator("#sl-loading")).to_contain_text("This browser cannot run Python")
    page = visit.blank()
    page.goto((site.folder / "lesson-1.html").as_uri())
    expect(page.get_by_role("alert")).to_contain_text("Put its folder on a web server")


def test_a_crash_before_the_page_is_up_says_so(visit, site):
    broken = "const post = Worker.prototype.postMessage; Worker.prototype.postMessage = function (order) { "
    broken += "post.call(this, order.order === 'open' ? {order: 'none'} : order) }"
    page = visit("lesson-1", server=site, wait=False, script=broken)
    expect(page.get_by_role("alert")).to_contain_text("This page has stopped working")
