from tests.widgets.views.test_candy_counts import WORKSHEET
from tests.widgets.views.test_views import press
from widgets import CandyCounts, Table


def test_lesson_6_opens_saved_counts_that_need_a_choice(run_lesson):
    page = run_lesson(6).predict().open_all()
    page.lesson.work.kept["counts"] = WORKSHEET
    page.lesson.refresh()
    assert all("counts" in page.lesson.sections[step].notice.text for step in ("chi_square", "own_bag"))
    press(page.find(CandyCounts)[0], "Use this choice")
    assert "= 2.60" in page.text("chi_square")
    assert page.find(Table)[0].game.variant.bag == {"red": 14, "yellow": 9, "green": 7}
