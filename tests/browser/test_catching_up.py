"""Background work that ends just as its page is loading."""

from playwright.sync_api import expect

from tests.browser.servers import write_notebook

NOTEBOOK = """
import ipywidgets, widgets
give_state = ipywidgets.Widget._handle_control_comm_msg
def give_state_then_change(message):
    give_state(message)
    for panel in panels:
        panel.notice.say(f"Just finished: {type(panel).__name__}")
ipywidgets.Widget._handle_control_comm_msg = give_state_then_change
panels = [widgets.Rulings(games=100), widgets.Workbench(), widgets.Table("classic")]
display(*panels)
"""


def test_a_change_just_after_the_page_fetched_its_state_still_shows(visit, notebooks):
    write_notebook(notebooks, "catching-up", NOTEBOOK)
    page = visit("catching-up")
    for name in ("Rulings", "Workbench", "Table"):
        expect(page.get_by_text(f"Just finished: {name}")).to_be_visible()
