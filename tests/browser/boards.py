"""Reading and clicking a table's canvas as a person would."""

import base64
import random

import station
from station.drawing.scene import WIDTH
from widgets.games.registry import views_of


def game_on(page):
    """The game on the table, from its download link, once the table waits for a person."""
    link = page.wait_for_function(
        """() => {
          const prompt = document.querySelector(".sl-prompt[aria-busy=false]");
          const link = document.querySelector(".sl-table a[download$='.json']")?.href.split(",")[1];
          return prompt && link && JSON.parse(atob(link)).moves.length == prompt.dataset.step && link;
        }"""
    ).json_value()
    return station.Game.from_json(base64.b64decode(link))


def shown(page, selector):
    """Those that can be seen. Playwright's checks of text and counts would pass for hidden ones too."""
    return page.locator(selector).filter(visible=True)


def texts(page, selector):
    """What each shows, once there are any. They are found and read in one step, so no redraw can come between."""
    return page.wait_for_function(
        """selector => {
          const all = [...document.querySelectorAll(selector)];
          return all.length && all.every(each => each.checkVisibility()) && all.map(each => each.innerText);
        }""",
        arg=selector,
    ).json_value()


def wait_past(page, step):
    page.locator(f".sl-prompt:not([data-step='{step}'])").wait_for()


def point(canvas, scene, action):
    """Where in the canvas element a click asks for this action."""
    target = next(t for t in scene.targets if t.action == action)
    spots = [(target.x, target.y), (target.x, target.y + 0.42 * target.height)]  # A counter may be in the middle.
    x, y = next(spot for spot in spots if scene.action_at(*spot) == action)
    scale = canvas.bounding_box()["width"] / WIDTH
    return {"x": x * scale, "y": y * scale}


def click_move(page, game, move, touch=False):
    """Make a move, or "roll", on the canvas."""
    canvas, state = page.locator(".sl-table canvas"), game.state
    offered = ["roll"] if move == "roll" else state.legal_moves()
    verb, *words = move.split()
    held = words[0] if verb in ("place", "push") and words[1:] else ""
    if verb == "push" and not held:
        held = state.variant.book.pushed_unnamed
    for action, holding in [(f"hold {held}", "")] * bool(held) + [(move, held)]:
        scene = views_of(state.variant).paint(state, offered, holding)
        if touch:  # A test is so quick that two moves in one place would be a double tap.
            page.locator(".sl-prompt").tap()
        (canvas.tap if touch else canvas.click)(position=point(canvas, scene, action))
    wait_past(page, game.cursor)


def play_on_canvas(page, moves=10_000, touch=False):
    """Play as the usual bot would, by clicks, checking that each click made its move."""
    for _ in range(moves):
        game = game_on(page)
        if game.state.outcome:
            break
        bot = station.core.bots.find_bot(game.variant, views_of(game.variant).bot)
        move = "roll" if game.state.is_chance else bot(game.state.view(0), random.Random(game.cursor))
        click_move(page, game, move, touch)
        assert move in ("roll", game_on(page).moves[game.cursor])
    return game_on(page)


def choose_move(page, index=0):
    """Make a move from the bar: one in its menu if there are any, or else the button that is on offer."""
    bar = page.locator(".sl-move-bar")
    bar.locator(":is(select, button):enabled:visible").first.wait_for()
    if moves := bar.evaluate("bar => [...bar.querySelectorAll('optgroup option')].map(option => option.value)"):
        bar.get_by_label("Your move").select_option(moves[index])
    bar.locator("button:enabled:visible").first.click()


def wait_until_painted(page):
    """Wait until the canvas is opaque and has many colours."""
    page.locator(".sl-canvas canvas").first.scroll_into_view_if_needed()
    page.wait_for_function(
        """() => {
          const canvas = document.querySelector(".sl-canvas canvas");
          const {data} = canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 200);
          return data[canvas.width * 2 + 3] === 255 && new Set(new Uint32Array(data.buffer)).size > 20;
        }"""
    )


def open_tools(page, name):
    """Open one of a table's drawers, unless it is open."""
    button = page.locator(f".sl-drawer-buttons [data-action='{name}']")
    if button.get_attribute("aria-expanded") == "false":
        button.click()
    button.and_(page.locator("[aria-expanded=true]")).wait_for()


def new_game(page, seed, speed="fast"):
    open_tools(page, "Replay and save")
    page.get_by_label("Speed").select_option(speed)
    open_tools(page, "Players and rules")
    page.get_by_label("Seed").fill(str(seed))
    page.get_by_label("Seed").blur()
    page.get_by_role("button", name="New game").click()
    page.locator(f".sl-table a[download$='-{seed}.json']").wait_for(state="attached")


def start_long_run(visit, server, **screen):
    """A workbench page that has set out on the slowest run it offers."""
    page = visit("workbench", server=server, **screen)
    page.get_by_label("Games", exact=True).select_option(label="200,000")
    page.get_by_role("button", name="Bots", exact=True).click()
    page.get_by_label("All seats").select_option(label="search")
    page.get_by_text("of 200,000 games, played by search").wait_for()
    return page
