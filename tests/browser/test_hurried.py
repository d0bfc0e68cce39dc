"""The product's own pages, used in a hurry: double clicks, second tabs, and clicks straight after typing."""

import json
import re

from playwright.sync_api import expect

import station
from station.course.work import read_work
from station.formats.resources import SEEDS
from tests.browser.boards import game_on, open_tools, point, wait_past, wait_until_painted
from tests.browser.helpers import button, go_to, reload, saved
from tests.browser.kernels import ASKS_OFTEN, frozen
from tests.browser.test_lessons import answer, my_work, predict, step
from tests.plans import plan
from widgets.games.registry import views_of

OTHER_TAB = "changed in another tab"


def test_a_table(visit):
    page = visit("play-escape")
    wait_until_painted(page)
    staged = station.Game("classic", 1, ["start B1", "start B2", "start B3"])
    while len(staged.state.hand) != 1 or staged.state.in_setup or staged.state.to_move != 0:
        staged.step()
    record = staged.to_json(seats=["person"] * 3).encode()
    page.locator("input[type=file]").set_input_files({"name": "g.json", "mimeType": "text/plain", "buffer": record})
    page.locator(f".sl-prompt[data-step='{staged.cursor}']").wait_for()
    open_tools(page, "Replay and save")

    # The last candy is placed, and the same spot then means walking there.
    move = f"place {staged.state.hand[0]} B2"
    canvas, state = page.locator(".sl-table canvas"), staged.state
    canvas.dblclick(position=point(canvas, views_of(state.variant).paint(state, state.legal_moves(), ""), move))
    assert json.loads(saved(page, page.get_by_text("Download the game")))["moves"] == [*staged.moves, move]
    button(page, "Undo").click()
    page.locator(f".sl-prompt[data-step='{staged.cursor}']").wait_for()
    page.get_by_label("Your move").select_option(move)
    with frozen(page):  # Not a double click, but impatience.
        for _ in range(2):
            button(page, "OK").click()
    moves = json.loads(saved(page, page.get_by_text("Download the game")))["moves"]
    assert len(moves) == staged.cursor + 1

    open_tools(page, "Chances")
    page.get_by_label("Chance by hand").check()
    open_tools(page, "Players and rules")
    with frozen(page):
        page.get_by_label("Seed").press_sequentially("12345")
        button(page, "New game").click()
    page.locator("a[download='escape-12345.json']").wait_for(state="attached")
    reload(page)
    expect(page.get_by_label("Seed")).to_be_visible()
    expect(page.get_by_label("Chance by hand")).to_be_checked()
    button(page, "Earlier work (1)").click()
    button(page, "Bring back").dblclick()
    wait_past(page, 0)
    assert game_on(page).moves == moves

    page.locator("input[type=file]").set_input_files(SEEDS / "scenarios" / "circle-moving.json")
    button(page, "Play Station Escape").click()
    expect(page.locator(".sl-preset option:checked")).to_have_text("Classic")


def test_a_lesson_in_two_tabs(site, visit):
    older = visit("lesson-1", server=site)
    predict(older)
    newer = visit("lesson-1", server=site, beside=older)
    step(newer, "practise")
    expect(older.get_by_text(OTHER_TAB)).to_be_visible()
    assert older.locator(".sl-top > button").last.evaluate("box => (box.focus(), document.activeElement !== box)")

    question = plan(1).questions("")[0]
    button(newer, "I'm stuck").first.dblclick()
    expect(newer.locator(".sl-question").first).to_contain_text("Hint:")
    menu = my_work(newer)
    with newer.expect_download() as download, frozen(newer):
        answer(newer, 1, str(question.answer))
        menu.get_by_role("link", name="Download my work").click()
    assert read_work(download.value.path().read_bytes()).tries(question.name) == ["?", str(question.answer)]

    older.get_by_role("button", name="Carry on here").click()
    expect(older.locator(".sl-question").first).to_contain_text("is right!")
    my_work(older).get_by_label("Name").fill("Z")
    expect(newer.get_by_text(OTHER_TAB)).to_be_visible()
    button(older, "Start again").first.click()
    expect(older.get_by_text("This is a fresh start")).to_be_visible()
    go_to(newer, "lesson-1")
    button(newer, "Earlier work (1)").click()
    expect(newer.get_by_role("dialog")).to_contain_text(re.compile(r"Z: \d steps opened, 1 question tried"))
    button(newer, "Bring back").click()
    expect(newer.get_by_text("The earlier work is back")).to_be_visible()
    expect(step(newer, "finish")).to_contain_text("Practice: 1 out of 4")

    my_work(newer).get_by_label("Class code").fill("7b")
    newer.get_by_role("link", name=plan(2).title).click(delay=300)
    newer.wait_for_url("**/lesson-2.*?code=7B")


def test_words_typed_after_the_server_has_died_are_in_the_code_the_file_and_the_browser(visit, start_server):
    server = start_server()
    page = visit("lesson-1", server=server, script=ASKS_OFTEN)
    predict(page)
    box = step(page, "explain").get_by_role("textbox").first
    box.fill("Before.")
    menu = my_work(page)
    server.kill()
    box.fill("Before. Just after, ⅙ 🍬.")
    banner = page.locator(".sl-banner")
    expect(banner).to_contain_text("only what you type as your name and explanation is added")
    code = banner.locator("textarea").input_value()
    menu.get_by_label("Name").fill("Zoë")
    expect(banner.locator("textarea")).not_to_have_value(code)
    codes = [banner.locator("textarea").input_value(), saved(page, banner.get_by_role("link"))]
    button(page, "Hide this").click()
    codes += [
        menu.get_by_label("Resume code", exact=True).input_value(),
        saved(page, menu.get_by_text("Download my work")),
    ]
    assert {(work.name, work.explanation) for work in map(read_work, codes)} == {("Zoë", "Before. Just after, ⅙ 🍬.")}

    page.server = start_server(port=server.port)
    reload(page)
    expect(page.locator(".sl-explanation textarea")).to_have_value("Before. Just after, ⅙ 🍬.")


def test_the_workbench(visit):
    page = visit("workbench", touch=True)
    page.get_by_label("Games", exact=True).select_option(label="500")
    button(page, "Bag").click()
    button(page, "Take away").click()
    page.get_by_text("Download TOML").wait_for()
    remove = button(page, "Remove")
    remove.nth(4).dblclick()
    expect(remove).to_have_count(5)
    place = remove.nth(2).bounding_box()
    with frozen(page):
        for _ in range(2):
            page.touchscreen.tap(place["x"] + 9, place["y"] + 9)
    expect(remove).to_have_count(4)
    for box, (typed, taken) in zip(
        page.get_by_role("spinbutton").all()[-2:], [("1e2", "100"), ("12.7", "13")], strict=True
    ):
        box.fill(typed)
        box.press("Tab")
        expect(box).to_have_value(taken)
    page.get_by_label("Name").fill("Ours")
    variant = station.core.loading.read_toml(saved(page, page.get_by_text("Download TOML")))
    assert (variant.name, len(variant.bag)) == ("Ours", 4) and list(variant.bag.values())[-2:] == [100, 13]
    reload(page)
    expect(page.get_by_label("Name")).to_have_value("Ours")
    expect(page.get_by_label("Games", exact=True).locator("option:checked")).to_have_text("500")
    expect(button(page, "Undo")).to_be_disabled()
