import subprocess
import sys

from station.errors import RecordError
from widgets.keeper import Keeper, page_is_open


def page_opens(keeper, stored):
    keeper._handle_custom_msg({"stored": stored}, [])


def test_stored_work_wins_over_a_fresh_start_and_is_restored_once():
    restored = []
    keeper = Keeper("k", restored.append)
    keeper.save("fresh")
    assert not keeper.settled
    page_opens(keeper, "old")
    assert keeper.text == "old"
    keeper.save("new")
    page_opens(keeper, "old")
    assert (restored, keeper.text) == (["old"], "new")


def test_with_nothing_stored_an_early_save_is_kept():
    restored = []
    keeper = Keeper("k", restored.append)
    keeper.save("fresh")
    page_opens(keeper, None)
    assert (restored, keeper.text, keeper.settled) == ([], "fresh", True)


def test_work_that_cannot_be_restored_is_explained_and_kept():
    def refuse(text):
        raise RecordError("Too new.")

    keeper = Keeper("k", refuse)
    page_opens(keeper, "old")
    assert (keeper.problem, keeper.text) == ("Too new.", "old")


def test_outside_a_browser_the_page_counts_as_open():
    assert page_is_open()


def test_a_script_can_close_a_widget_that_it_made_before_asking_about_the_page():
    script = "import ipykernel, ipywidgets, widgets.keeper as k; w = ipywidgets.Label(); k.page_is_open(); w.close()"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
