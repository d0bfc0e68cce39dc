"""The lessons that begin the course, on the site at 390 px: once by touch alone, and once by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.helpers import button, go_to, reload
from tests.browser.test_lessons import CHROMEBOOK, predict, step, steps_of
from tests.plans import plan

LESSONS = (12, 13, 14)


class Finger:
    """It has a keyboard only for typing in a box that it has tapped."""

    scheme = "light"

    def __init__(self, page):
        self.page = page

    def press(self, control):
        control.tap()

    tick = press

    def type(self, box, text):
        box.tap()
        self.page.keyboard.insert_text(text)

    def slide_to_the_end(self, slider):
        self.drag(slider, slider, to=0.99)

    def drag(self, thing, place, to=0.5):
        place.evaluate("each => each.scrollIntoView({ block: 'nearest' })")
        thing.scroll_into_view_if_needed()
        start, end = thing.bounding_box(), place.bounding_box()
        x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
        across, down = end["x"] + end["width"] * to - x, end["y"] + end["height"] / 2 - y
        screen = self.page.context.new_cdp_session(self.page)
        for kind, part in [("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.7), ("touchMove", 1)]:
            point = {"x": x + across * part, "y": y + down * part}
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        self.page.wait_for_timeout(120)  # The finger rests. A flick would make the browser ignore the next tap.
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()


class Keys:
    """It gets to each control with Tab or Shift+Tab."""

    scheme = "dark"
    _WAY = """(each) => {
      const now = document.activeElement;
      if (now === each || (each.type === "radio" && now.name === each.name)) return "";
      return now.compareDocumentPosition(each) & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
    }"""

    def __init__(self, page):
        self.page = page

    def reach(self, control, key):
        expect(control).to_be_enabled()
        for _ in range(80):
            if not (way := control.evaluate(self._WAY)):
                return self.page.keyboard.press(key)
            self.page.keyboard.press(way)
        raise AssertionError(f"Tab does not reach {control}.")

    def press(self, control):
        self.reach(control, "Enter")

    def tick(self, control):
        self.reach(control, "Space")

    def type(self, box, text):
        self.reach(box, "End")
        self.page.keyboard.type(text)

    def slide_to_the_end(self, slider):
        self.reach(slider, "End")

    def drag(self, thing, place):
        self.press(thing)
        expect(thing).to_have_attribute("aria-pressed", "true")
        self.press(place)


def make_predictions(user, section, lesson):
    for field in section.locator("fieldset.sl-card").all():
        if (choices := field.get_by_role("radio")).count():
            user.tick(choices.first)
        else:
            user.slide_to_the_end(field.get_by_role("slider"))
    user.press(button(section, "Lock in my predictions"))
    expect(user.page.get_by_text("Locked in")).to_be_visible()


def draw_a_candy(user, section, lesson):
    user.press(button(section, "Draw a candy"))
    expect(section).to_contain_text("1 tried")


def simulate(user, section, lesson):
    user.press(button(section, "Run 100"))
    expect(section).to_contain_text(re.compile(r"100 \w+ so far"))
    expect(section.locator(".sl-filmed").first).to_contain_text("of 100")
    expect(section.locator(".sl-playing")).to_have_count(0)


def cards_to(places):
    def place_cards(user, section, lesson):
        user.drag(button(section, next(iter(places))), section.locator("[data-drop]").first)
        expect(section.get_by_role("status")).to_contain_text("Not there")
        for card, place in places.items():
            user.drag(button(section, card), spot := section.locator("[data-drop]").nth(place))
            expect(spot).to_contain_text(card)
        expect(section).to_contain_text("Every card is in its place")

    return place_cards


def boxes_of(*answers):
    def fill_in(user, section, lesson):
        for box, text in zip(section.get_by_role("textbox").all(), answers, strict=True):
            user.type(box, text)
        user.press(button(section, "Check"))
        expect(section.get_by_role("textbox")).to_have_count(0)

    return fill_in


def race(user, section, lesson):
    user.press(button(section, "I am Pink"))
    expect(section).to_contain_text("Pink (you)")
    user.press(button(section, "Roll the dice"))
    expect(section.locator(".sl-throw .sl-as-die")).to_have_count(4)
    user.press(button(section, "Roll to the end"))
    expect(section).to_contain_text("11 of 11")


def tick_the_grid(user, section, lesson):
    squares = section.locator("form").get_by_role("checkbox")
    for at in (at for at in range(36) if abs(at // 6 - at % 6) > 2):
        user.tick(squares.nth(at))
    user.press(button(section, "Check"))
    expect(section).to_contain_text("Blue has the other 24")


def slide_for(words):
    def slide(user, section, lesson):
        handle = section.get_by_role("slider")
        if isinstance(user, Finger):
            user.drag(handle, section.locator(".noUi-base"), to=1)
        else:
            user.slide_to_the_end(handle)
        expect(section).to_contain_text(words)

    return slide


def send_crews(user, section, lesson):
    user.press(button(section, "Send 100 crews"))
    expect(section.get_by_role("status")).to_contain_text("of 100 crews escaped")


def choose_a_card(user, section, lesson):
    user.press(section.get_by_role("button", name="Gas leak"))
    expect(section.get_by_label("Name")).to_have_value("Gas leak")


def guess_and_play(user, section, lesson):
    user.slide_to_the_end(section.get_by_role("slider"))
    user.press(button(section, "Lock in, and play"))
    user.press(button(section, "Draw"))
    user.press(button(section, "Let the computer finish"))
    expect(section).to_contain_text(re.compile("You guessed .*only one game"))


def adjust_the_card(user, section, lesson):
    send_crews(user, section, lesson)
    user.tick(section.get_by_label("Collapse", exact=True))
    expect(section.get_by_role("status")).to_have_text("Not tested yet")
    user.press(button(section, "Undo"))
    expect(section.get_by_role("status")).to_contain_text("Too few escape")


def explain(user, section, lesson):
    user.type(box := section.get_by_role("textbox"), "Count them all.")
    expect(box).to_have_value("Count them all.")


def practise(user, section, lesson):
    question, card = plan(lesson).questions("7B")[0], section.locator(".sl-question").first
    user.type(card.get_by_role("textbox"), str(question.answer))
    user.press(button(card, "Check"))
    expect(card).to_contain_text("is right!")


def win_the_first_level(user, section, lesson):
    level = plan(lesson).mission.levels[0]
    for place, (now, wanted) in enumerate(zip(level.start, next(level.winners()), strict=True)):
        for _ in range(abs(wanted - now)):
            before = section.locator(".sl-play").inner_html()
            user.press(section.locator(f"[data-action='{level.name} press {place} {1 if wanted > now else -1}']"))
            user.page.wait_for_function("old => document.querySelector('.sl-play').innerHTML !== old", arg=before)
    user.press(button(section, "Launch"))
    expect(button(section, "Next level")).to_be_visible()


def look_back(user, section, lesson):
    expect(section).to_contain_text(f"Practice: 1 out of {len(plan(lesson).practice)}")
    expect(section).to_contain_text("1 of 4 levels")


def just_read(user, section, lesson):
    expect(section.get_by_role("combobox")).to_be_visible()


# What a student does in each step, by its name. A lesson's own comes before the usual one.
USUAL = {
    "predict": make_predictions,
    "simulate": simulate,
    "explain": explain,
    "practise": practise,
    "mission": win_the_first_level,
    "finish": look_back,
}
OWN = {
    12: {
        "try_it": draw_a_candy,
        "line": cards_to({"Any candy": 4, "Red": 2, "Yellow": 1, "Orange": 0, "Red or blue": 3, "Blue": 1}),
        "fractions": boxes_of("1/8", "3/8", "7/8"),
        "two_bags": boxes_of("3/5", "5/10"),
        "not": cards_to({"Not blue": 5, "Not red": 4, "Yellow": 1, "Not yellow": 7, "Blue": 3}),
        "further": slide_for("25 kits in 30"),
    },
    13: {
        "try_it": race,
        "grid": tick_the_grid,
        "expect": boxes_of("60", "30"),
        "longer": slide_for("after roll 41"),
        "further": just_read,
    },
    14: {"simulate": send_crews, "choose": choose_a_card, "try_it": guess_and_play, "adjust": adjust_the_card},
}


@pytest.mark.parametrize("kind", [Finger, Keys], ids=["touch", "keyboard"])
def test_each_step_can_be_done_on_a_phone(visit, site, subtests, kind):
    """Axe sees each step once its work is done: in light on the one pass, and in dark on the other."""
    page = visit("home", server=site, width=390, height=800, touch=kind is Finger)
    page.emulate_media(color_scheme=kind.scheme)
    user = kind(page)
    for lesson in LESSONS:
        with subtests.test(lesson=lesson):
            go_to(page, f"lesson-{lesson}", {"code": "7b"})
            for place, part in enumerate(steps_of(lesson)):
                if place:
                    user.press(page.locator(".sl-rail [data-action^=next]"))
                expect(section := page.locator(f".sl-step-{part.name}")).to_be_visible()
                (USUAL | OWN[lesson])[part.name](user, section, lesson)
                assert serious_faults(page) == [], part.name
                assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), part.name


def test_a_mouse_drags_a_card_and_it_is_there_after_a_reload(visit):
    page = visit("lesson-12", **CHROMEBOOK)
    predict(page)
    section = step(page, "line")
    card, likely = button(section, "Red or blue"), section.locator("[data-drop]").nth(3)
    before = card.bounding_box()
    card.drag_to(section.locator(".sl-bag"))
    assert card.bounding_box() == before
    card.drag_to(likely)
    expect(section.get_by_role("status")).to_contain_text("7 of the 8 candies")
    page.wait_for_function("Object.values(localStorage).some((kept) => kept.includes('placed'))")
    reload(page)
    expect(likely).to_contain_text("Red or blue")
