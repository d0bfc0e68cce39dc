"""The tables and the tours: a journey through each on each host, and on a phone."""

import pytest
from playwright.sync_api import expect

import station
from station.formats.resources import SEEDS
from tests.browser.boards import (
    game_on,
    new_game,
    open_tools,
    play_on_canvas,
    point,
    shown,
    wait_past,
    wait_until_painted,
)
from tests.browser.helpers import button, go_to, wait_for_lab
from widgets.games.registry import views_of

PHONE = {"width": 390, "height": 560, "touch": True, "scale": 2}
CONTROLS = ":is(button, select, input:not([type=file]), a[href], summary)"


def open_record(page, name):
    page.locator(".sl-table input[type=file]").set_input_files(SEEDS / "scenarios" / f"{name}.json")
    page.locator(f".sl-prompt[data-step='{station.scenario(name).cursor}']").wait_for()


def spot(page, game, action):
    return point(page.locator(".sl-table canvas"), views_of(game.variant).paint(game.state, (), ""), action)


def quick_set_up(page):
    page.get_by_role("button", name="Quick set-up").click()
    page.get_by_role("button", name="Quick set-up").wait_for(state="hidden")


# Steps at a table


def it_opens_calm_and_fills_the_screen(page):
    game_on(page)
    page.set_viewport_size({"width": 1366, "height": 650})
    expect(page.get_by_label("Your move")).to_be_visible()
    assert shown(page, f".sl-table {CONTROLS}").count() <= 6
    expect(page.locator(".sl-table canvas")).to_be_in_viewport(ratio=0.99)
    assert page.locator(".sl-table canvas").bounding_box()["height"] > 590


def the_keyboard_alone_makes_moves(page):
    game_on(page)
    for _ in range(25):  # The way leads past the canvas.
        page.keyboard.press("Tab")
        if page.evaluate("!!document.activeElement.closest('.sl-moves')"):
            break
    for _ in range(3):
        before, control = game_on(page), page.locator(".sl-moves :is(select, button):enabled:focus")
        if not before.state.is_chance:
            control.press("ArrowDown")
        chosen = control.evaluate("control => control.value")
        page.keyboard.press("Enter")
        wait_past(page, before.cursor)
        assert game_on(page).moves[before.cursor].startswith("draw" if chosen == "roll" else chosen) and chosen


def clicks_on_the_canvas_make_moves_and_the_scrubber_goes_back(page, to_the_end):
    wait_until_painted(page)
    new_game(page, 7)
    end = (play_on_canvas(page) if to_the_end else play_on_canvas(page, moves=8)).state
    if to_the_end:
        assert end.outcome
        expect(shown(page, ".sl-prompt.sl-over")).to_contain_text(end.prompt())
    open_tools(page, "Replay and save")
    page.get_by_role("slider", name="Step").fill("5")
    wait_past(page, len(end.history))
    assert (game_on(page).cursor, len(game_on(page).undone)) == (5, len(end.history) - 5)


def the_board_the_moves_and_what_just_happened_fit_each_screen(page, players, counting):
    open_tools(page, "Players and rules")
    page.get_by_label("Players").select_option(str(players))
    new_game(page, 8)
    expect(shown(page, ".sl-setup select:visible")).to_have_count(2 + players)
    quick_set_up(page)
    play_on_canvas(page, moves=1)
    open_tools(page, "Chances")
    page.get_by_label("Counting").check()
    expect(shown(page, ".sl-odds")).to_contain_text(counting)
    for width, height in ((390, 700), (1366, 650), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        page.locator(".sl-navbar").scroll_into_view_if_needed()
        for part in ("canvas", ".sl-prompt", ".sl-moves", ".sl-log li:first-child"):
            expect(page.locator(f".sl-table {part}")).to_be_in_viewport(ratio=0.99)
    page.get_by_label("Counting").uncheck()


def winning_chances_and_a_hint_are_given(page, record, best):
    open_record(page, record)
    page.get_by_label("Winning chances").check()
    expect(shown(page, ".sl-winning")).to_contain_text("n = 2,000", timeout=120_000)
    expect(page.get_by_alt_text("chance of winning through the game")).to_be_visible()
    page.get_by_role("button", name="Hint").click()
    expect(shown(page, ".sl-hint tbody tr").first).to_contain_text(best)
    page.get_by_label("Winning chances").uncheck()


def a_refused_click_a_bad_file_and_leaving_lose_nothing(page, folder):
    open_record(page, "escape-breach")
    game = game_on(page)
    page.locator(".sl-table canvas").click(position=spot(page, game, "move B1"))
    expect(shown(page, ".sl-table [role=alert]:visible")).to_contain_text("Rule: Breach")
    for contents, said in ((game.to_json()[:-30], "cut short"), (" " * 12_000_000, "limit of 5 MB")):
        (folder / "bad.json").write_text(contents)
        page.locator(".sl-table input[type=file]").set_input_files(folder / "bad.json")
        expect(shown(page, ".sl-table [role=alert]:visible")).to_contain_text(said)
    open_tools(page, "Replay and save")
    with page.expect_download() as download:
        page.get_by_text("Download the game").click()
    assert station.Game.open(download.value.path()).moves == game.moves
    go_to(page, "play-escape")
    page.locator(f".sl-prompt[data-step='{game.cursor}']").wait_for()
    assert game_on(page).moves == game.moves


def the_dots_under_the_pawns_show_only_when_asked_for(page):
    open_tools(page, "Players and rules")
    page.get_by_label("Rules").select_option("Real doubt")
    new_game(page, 9)
    quick_set_up(page)
    odds = shown(page, ".sl-odds")
    expect(odds).to_contain_text("A space picked at random")
    expect(odds.locator(".sl-data, .sl-known")).to_have_count(0)
    open_tools(page, "Chances")
    page.get_by_label("Work out the dots").check()
    expect(odds.locator("tbody tr")).to_have_count(18)


def play_escape(page, folder, to_the_end):
    it_opens_calm_and_fills_the_screen(page)
    the_keyboard_alone_makes_moves(page)
    clicks_on_the_canvas_make_moves_and_the_scrubber_goes_back(page, to_the_end)
    the_board_the_moves_and_what_just_happened_fit_each_screen(page, 5, "ways")
    winning_chances_and_a_hint_are_given(page, "escape-jettison", "Place")
    a_refused_click_a_bad_file_and_leaving_lose_nothing(page, folder)


def play_circle(page, to_the_end):
    it_opens_calm_and_fills_the_screen(page)
    the_keyboard_alone_makes_moves(page)
    clicks_on_the_canvas_make_moves_and_the_scrubber_goes_back(page, to_the_end)
    the_board_the_moves_and_what_just_happened_fit_each_screen(page, 4, "spaces with dots")
    winning_chances_and_a_hint_are_given(page, "circle-win", "Lift")


def test_a_whole_game_of_station_escape(visit, tmp_path):
    play_escape(visit("play-escape", scale=2), tmp_path, to_the_end=True)


def test_a_whole_game_of_inner_circle(visit):
    play_circle(page := visit("play-circle"), to_the_end=True)
    the_dots_under_the_pawns_show_only_when_asked_for(page)


def test_both_tables_on_the_site(visit, site, tmp_path):
    play_escape(page := visit("play-escape", server=site), tmp_path, to_the_end=False)
    go_to(page, "play-circle")
    play_circle(page, to_the_end=False)


def test_the_board_is_painted_under_the_extension_and_in_lab_after_a_reload(visit, lab):
    wait_until_painted(visit("play-circle", server=lab))
    page = visit.in_lab("play-escape", lab, height=1000)
    wait_until_painted(page)
    page.keyboard.press("Control+s")
    page.locator(".lm-DockPanel-tabBar .jp-mod-dirty").wait_for(state="detached")
    page.reload()
    wait_for_lab(page)
    wait_until_painted(page)
    assert play_on_canvas(page, moves=1).cursor >= 3


def test_quiz_me_waits_for_a_guess_and_keeps_it_through_a_reload(visit):
    page = visit("play-escape")
    new_game(page, 7)
    open_tools(page, "Chances")
    page.get_by_label("Quiz me").check()
    page.get_by_role("button", name="Quick set-up").click()
    expect(shown(page, ".sl-prompt")).to_contain_text("What is the chance that this draw has")
    expect(page.locator(".sl-odds")).to_have_text("")
    page.get_by_label("Your guess, in percent").fill("40")
    game_on(page)
    page.reload()
    expect(page.get_by_label("Your guess, in percent")).to_have_value("40")
    button(page, "OK").dblclick()
    expect(shown(page, ".sl-quiz")).to_contain_text("You said40%")
    game_on(page)
    page.reload()
    expect(shown(page, ".sl-quiz")).to_contain_text("Guess 1:")


# On a phone


def a_refusal_is_in_view_and_the_board_stays_put(page, record, action, rule):
    game, canvas = station.scenario(record), page.locator(".sl-table canvas")
    page.locator(f".sl-prompt[data-step='{game.cursor}']").wait_for()
    canvas.evaluate("board => board.scrollIntoView({block: 'end'})")
    before = canvas.bounding_box()
    canvas.tap(position=spot(page, game, action))
    expect(page.get_by_text(f"(Rule: {rule})")).to_be_in_viewport(ratio=1)
    assert canvas.bounding_box() == before
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def taps_make_moves(page):
    new_game(page, 7)
    page.get_by_role("button", name="Quick set-up").tap()
    page.get_by_role("button", name="Quick set-up").wait_for(state="hidden")
    assert play_on_canvas(page, moves=6, touch=True).state.turns > 1
    assert page.evaluate("[...document.querySelectorAll('.sl *')].every(e => e.getBoundingClientRect().right <= 391)")
    for name in ("Chances", "Replay and save", "Players and rules"):
        open_tools(page, name)
        heights = shown(page, f".sl-table {CONTROLS}").evaluate_all(
            "all => all.map(each => [each.outerHTML, (each.closest('label') ?? each).offsetHeight])"
        )
        assert [html for html, height in heights if height < 44] == []


def test_both_tables_on_a_phone(visit):
    taps_make_moves(page := visit("play-escape", **PHONE))
    go_to(page, "play-circle")
    taps_make_moves(page)
    open_record(page, "circle-blocked")
    a_refusal_is_in_view_and_the_board_stays_put(page, "circle-blocked", "move b3", "Blocking")


# The tours


def a_stop_is_tried_on_the_canvas(page):
    page.get_by_label("Stop").select_option(label="18. Ignition")
    expect(page.get_by_text("Your turn: try it.")).to_be_visible()
    page.locator("canvas").click(position=spot(page, station.scenario("escape-ignition"), "place blue B2"))
    expect(page.get_by_text("That's it!")).to_be_visible()
    button(page, "Next ▶").click()
    expect(shown(page, ".sl-stop h2")).to_have_text("A fire that comes back")


def a_task_by_keyboard_leads_on_to_back_or_next(page):
    page.get_by_label("Stop").select_option(label="18. Ignition")
    for move, then in (("Place blue in A1", "◀ Back"), ("Place blue in B2", "Next ▶")):
        page.get_by_label("Your move").select_option(label=move)
        page.get_by_label("Your move").press("Enter")
        expect(page.get_by_role("button", name=then)).to_be_focused()
        expect(page.locator(".sl-moves")).to_be_hidden()
        page.keyboard.press("Enter")
    expect(shown(page, ".sl-stop h2")).to_have_text("A fire that comes back")
    expect(page.locator(".sl-prompt")).to_be_hidden()


def a_double_click_turns_one_stop_and_the_stop_is_kept(page):
    page.get_by_label("Stop").select_option(index=2)
    expect(page.locator(".sl-stop h2")).to_have_text("Place your pawns")
    button(page, "Next ▶").dblclick()
    page.wait_for_function(
        """Object.entries(localStorage).some(([name, stop]) =>
            name.endsWith("station-lab:tour:circle-board") && stop === "Lift, then move")"""
    )
    go_to(page, "rules-circle")
    expect(page.locator(".sl-stop h2")).to_have_text("Lift, then move")


@pytest.mark.site_too
def test_both_tours_on_a_phone(visit):
    page = visit("rules-escape", **PHONE)
    a_stop_is_tried_on_the_canvas(page)
    page.get_by_label("Stop").select_option(label="10. A breach holds you")
    a_refusal_is_in_view_and_the_board_stays_put(page, "escape-breach", "move B1", "Breach")
    a_task_by_keyboard_leads_on_to_back_or_next(page)

    go_to(page, "rules-circle")
    page.get_by_label("Stop").select_option(label="7. Mind the gaps")
    a_refusal_is_in_view_and_the_board_stays_put(page, "circle-gaps", "move a1", "Gaps")
    a_double_click_turns_one_stop_and_the_stop_is_kept(page)
