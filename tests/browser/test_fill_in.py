"""Filling in the views in a real page: by keyboard, with double clicks, and at the sizes that a lesson gives them."""

from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.servers import write_notebook

CELLS = [
    """import ipywidgets as ipw, traitlets
from station.chance.events import first
from station.escape import burning
from widgets import BayesBars, ProbabilityTree, SampleSpace, TwoWayTable
SampleSpace("classic", burning, replacement=True, fill_in=True)""",
    """tree = ProbabilityTree({"orange": 2, "yellow": 1, "brown": 1}, burning, colours=["orange"], fill_in=True)
tree""",
    'TwoWayTable("classic", burning, first("orange"), replacement=True, fill_in=True)',
    'BayesBars(range(6), {"Stuck": {0: 0.5, 1: 0.5, 2: 1, 3: 1}}, event={0, 1}, fill_in=True)',
    """saved, blank = ipw.Label(), ipw.Button(description="Blank the tree")
traitlets.dlink((tree, "filled"), (saved, "value"), lambda filled: f"saved {filled}")
blank.on_click(lambda _: setattr(tree, "filled", {}))
ipw.VBox([saved, blank])""",
]


def opened(visit, notebooks, **screen):
    write_notebook(notebooks, "fill-in", *CELLS)
    page = visit("fill-in", **screen)
    expect(page.locator(".sl-picture")).to_have_count(4)
    return page, page.locator(".sl-view").all()


def button(view, name):
    return view.get_by_role("button", name=name, exact=True)


def test_ticking_and_typing_keep_the_focus_and_reach_the_kernel(visit, notebooks):
    page, (grid, tree, *_) = opened(visit, notebooks)
    keys = page.keyboard

    grid.get_by_label("orange then blue").dblclick()
    for key in ("ArrowUp", "Space", "Enter"):
        keys.press(key)
    expect(grid.locator("output")).to_have_text("2 of 36 squares ticked")
    expect(grid.get_by_role("status").last).to_contain_text("1 right, 1 wrong")
    wrong = grid.get_by_label("blue then blue")
    expect(wrong).to_be_focused()
    expect(wrong).to_have_attribute("aria-invalid", "true")
    keys.press("Space")
    expect(wrong).to_have_attribute("aria-invalid", "false")

    boxes = tree.get_by_role("textbox")
    boxes.first.focus()
    keys.type("1/7")
    expect(page.get_by_text("saved {")).to_contain_text("1/7")
    button(tree, "Show me").dblclick()
    expect(tree).to_contain_text("10/12")
    button(tree, "Try it myself").click()
    expect(boxes.first).to_have_value("1/7")
    expect(boxes.first).to_be_focused()
    expect(tree).not_to_contain_text("10/12")
    button(page, "Blank the tree").click()
    expect(boxes.first).to_have_value("")

    boxes.first.focus()
    steps = ["1/2 1/2 1/3 2/3 2/3 1/3", "1/6 1/3 1/3 1/6", "5/6"]
    for texts in map(str.split, steps):
        expect(boxes).to_have_count(len(texts))
        for place, text in enumerate(texts, start=1):
            keys.type(text)
            keys.press("Tab" if place < len(texts) else "Enter")
    expect(tree.get_by_text("You worked this out").locator("..")).to_be_focused()
    expect(tree).to_contain_text("10/12")


def test_the_views_fit_pass_axe_and_hold_their_buttons_still(visit, notebooks):
    page, views = opened(visit, notebooks, width=1366, height=650)
    page.add_style_tag(content=".sl.sl-view { max-width: min(100%, 830px) !important; }")

    def places(view):
        """Read in one go: a chart is redrawn a moment after a resize, and that moves the views below it."""
        buttons = button(view, "Check").or_(button(view, "Show me"))
        found = buttons.evaluate_all(
            """buttons => buttons.map(button => {
              const [box, view] = [button, button.closest(".sl-view")].map(each => each.getBoundingClientRect());
              return [box.x, Math.round(box.y - view.y)];
            })"""
        )
        assert len(found) == 2
        return found

    def look():
        found = []
        for width, tallest in ((390, 900), (1366, 535)):  # A step has 515 pixels, and no padding.
            page.set_viewport_size({"width": width, "height": 650})
            page.wait_for_function("width => document.documentElement.scrollWidth <= width", arg=width)
            page.wait_for_function(
                "most => [...document.querySelectorAll('.sl-view')].every(view => view.offsetHeight <= most)",
                arg=tallest,
            )
            found += map(places, views)
        assert serious_faults(page, ".sl-view") == []
        return found

    blank = look()
    views[0].get_by_role("checkbox").first.check()
    for view in views:
        for box in view.get_by_role("textbox").all():
            box.fill("1")
        button(view, "Check").click()
        expect(view.locator(".sl-feedback")).to_contain_text("wrong")
    assert look() == blank
    for view in views:
        button(view, "Show me").click()
        expect(button(view, "Download SVG")).to_be_visible()
    assert look() == blank
