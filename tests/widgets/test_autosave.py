import subprocess
import sys

from station.errors import RecordError
from widgets.frame.host import host
from widgets.frame.keeping.autosave import Autosave


def page_opens(autosave, stored):
    autosave._handle_custom_msg({"stored": stored}, [])


def test_stored_work_wins_over_a_fresh_start_and_is_restored_once():
    restored = []
    autosave = Autosave("k", restored.append)
    autosave.save("fresh")
    assert not autosave.settled
    page_opens(autosave, "old")
    assert autosave.text == "old"
    autosave.save("new")
    page_opens(autosave, "old")
    assert (restored, autosave.text) == (["old"], "new")


def test_with_nothing_stored_an_early_save_is_kept():
    restored = []
    autosave = Autosave("k", restored.append)
    autosave.save("fresh")
    page_opens(autosave, None)
    assert (restored, autosave.text, autosave.settled) == ([], "fresh", True)


def test_work_that_cannot_be_restored_is_explained_and_kept():
    def refuse(text):
        raise RecordError("Too new.")

    autosave = Autosave("k", refuse)
    page_opens(autosave, "old")
    assert (autosave.problem, autosave.text) == ("Too new.", "old")


def test_outside_a_browser_the_page_counts_as_open():
    assert host().is_open()


def test_a_script_can_close_a_widget_that_it_made_before_asking_about_the_page():
    script = (
        "import ipykernel, ipywidgets, widgets.frame.host as h; w = ipywidgets.Label(); h.host().is_open(); w.close()"
    )
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
