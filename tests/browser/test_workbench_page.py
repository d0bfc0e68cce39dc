"""The workbench and the designer's other pages."""

import csv

import pytest
from playwright.sync_api import expect

import station
from station.design.sharing import pack
from tests.browser.boards import game_on, point, shown, start_long_run, wait_until_painted
from tests.browser.helpers import button, follow, go_to
from widgets.games.circle.editor import paint_level
from widgets.games.escape.editor import paint_layout

CLASSIC, CIRCLE = station.load("classic"), station.load("inner-circle")


def press(page, name):
    button(page, name).click()


def expect_report(page, variant, bots=None, seed=1):
    """The headline comes to just what the engine gives for this variant."""
    escape = variant.game == "escape"
    results = station.simulate(variant, bots=bots or ("loner" if escape else "greedy"), games=10_000, seed=seed)
    value = results.rate(seat=None if escape else 0).value
    expect(shown(page, ".sl-headline[data-games='10000']")).to_have_attribute("data-value", str(value), timeout=120_000)
    return value


def click_board(page, scene, action):
    canvas = page.locator(".sl-design canvas")
    canvas.click(position=point(canvas, scene, action))


def download(page, label):
    with page.expect_download() as saved:
        page.get_by_text(label).click()
    return saved.value.path()


def edit_a_layout(page):
    before = expect_report(page, CLASSIC)
    page.get_by_role("heading", name="Heat map").wait_for(state="attached")
    assert page.evaluate("document.documentElement.scrollHeight - innerHeight") < 100  # The report scrolls by itself.
    press(page, "Board")
    wait_until_painted(page)
    scene = paint_layout(CLASSIC.plan, False)
    click_board(page, scene, "E2")
    expect(shown(page, ".sl-status")).to_contain_text("E2 cannot be reached")
    go_to(page, "workbench")
    expect(shown(page, ".sl-status")).to_contain_text("E2 cannot be reached")
    press(page, "Board")
    wait_until_painted(page)
    click_board(page, scene, "D2")
    edited = CLASSIC.replace(layout=".#\n#####\n.#")
    assert abs(expect_report(page, edited) - before) > 0.02

    press(page, "Bots")
    page.get_by_label("All seats").select_option("random")
    page.get_by_label("Seed").fill("7")
    page.get_by_label("Seed").blur()
    expect_report(page, edited, "random", 7)
    return edited


def a_cut_link_leaves_ones_own_design_alone(page, design):
    go_to(page, "workbench", {"variant": pack(CIRCLE)[:-20]})
    expect(page.get_by_text("cut short or damaged")).to_be_visible()
    expect_report(page, design, "random", 7)


def a_link_and_a_file_take_it_to_another_browser(page, other, design):
    press(page, "Take away")
    file = download(page, "Download TOML")
    assert station.load(file) == design
    other.server = page.server
    other.goto(page.get_by_label("Share link").input_value())
    expect_report(other, design, "random", 7)
    other.locator(".sl-tools select").first.select_option(label="Classic")
    expect_report(other, CLASSIC, "random", 7)
    other.locator(".sl-tools input[type=file]").set_input_files(file)
    expect_report(other, design, "random", 7)
    press(other, "Play")
    assert game_on(other).variant == design


@pytest.mark.site_too
def test_edit_a_layout_share_it_and_take_it_away(visit):
    design = edit_a_layout(page := visit("workbench"))
    a_cut_link_leaves_ones_own_design_alone(page, design)
    a_link_and_a_file_take_it_to_another_browser(page, visit.blank(), design)


def test_edit_a_level_and_open_an_example(visit):
    page = visit("workbench", query={"variant": pack(CIRCLE)})
    before = expect_report(page, CIRCLE)
    press(page, "Board")
    wait_until_painted(page)
    page.locator(".sl-design").get_by_label("Level").select_option("4")
    press(page, "gap")
    scene = paint_level(CIRCLE.levels[3], 3, ([], [], []))
    click_board(page, scene, "d4")
    expect(shown(page, ".sl-status")).to_contain_text("no Survival Spot")
    press(page, "spot")
    click_board(page, scene, "a1")
    expect(shown(page, ".sl-design")).to_contain_text("Spaces that lead nowhere")
    last = "o" + CIRCLE.levels[3].strip()[1:].replace("o", ".")
    edited = CIRCLE.replace(levels=[*CIRCLE.levels[:3], last])
    assert expect_report(page, edited) < before  # The spot is hard to reach, so more games are drawn.
    page.locator("[data-action='outcome drawn 0']").click()
    expect(shown(page, ".sl-prompt")).to_contain_text("it is a draw")
    expect(page.get_by_role("slider", name="Step")).to_be_visible()


def test_a_name_stays_text_and_a_link_holds_no_token(visit, lab):
    name = '=1+1<img src=x onerror="reportFault(`ran`)">'
    page = visit("workbench", server=lab, query={"variant": pack(CLASSIC.replace(name=name))})
    expect(page.get_by_label("Name")).to_have_value(name)
    press(page, "Take away")
    with open(download(page, "Download CSV"), encoding="utf-8-sig", newline="") as file:
        assert next(csv.DictReader(file))["variant"] == f"'{name}"
    assert lab.token not in page.get_by_label("Share link").input_value()
    kit = visit.blank()
    kit.set_content(download(page, "Download the kit").read_text(encoding="utf-8"))
    expect(kit.locator("h1")).to_have_text(name)
    press(page, "Play")
    expect(page.locator(".sl-preset").locator("option:checked")).to_have_text(name)
    assert page.locator("img[src=x]").count() == kit.locator("img").count() == 0


@pytest.mark.site_too
def test_a_long_run_is_stopped_and_left_for_the_other_tools_which_fit_a_phone(visit, usual_server):
    page = start_long_run(visit, usual_server(), width=390, touch=True)
    press(page, "Stop")
    expect(button(page, "Stop")).to_have_count(0)
    assert int(page.locator(".sl-headline").get_attribute("data-games")) < 200_000
    for link, last, shows in (
        ("Rulings", "Both sides play", "any false verdict"),
        ("A rule of your own", "An exact answer cannot honour", "step.play_again()"),
    ):
        follow(page, "Station Lab")
        expect(page.get_by_role("heading", name="Station Lab")).to_be_visible()
        follow(page, link)
        page.get_by_text(last).wait_for()
        expect(page.get_by_text(shows).locator("visible=true")).to_be_visible(timeout=120_000)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_workbench_in_jupyterlab(visit, lab):
    expect_report(visit.in_lab("workbench", lab, height=1000), CLASSIC)
