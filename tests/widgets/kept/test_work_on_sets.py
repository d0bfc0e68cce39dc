"""A student's work on a problem set, through reloads and the teacher's edits."""

from html import escape

from tests.examples import complaints
from tests.lessons.pages import words
from tests.problem_sets import MIXED
from tests.widgets.lesson.test_set_page import CODE, PAGE, cards, do_it_all
from widgets import SetPage


def page_at(open_at, rest=f"?set={CODE}"):
    open_at(PAGE + rest)
    return SetPage()


def test_a_written_answer_is_kept_though_the_kernel_never_hears_of_it(open_at, browser):
    tab = browser.open(do_it_all(page_at(open_at)))
    tab.do("type", "written-q3", "Typed with no line")
    page = browser.open(page_at(open_at)).page
    assert cards(page)[2].box.value == "Typed with no line" and page.desk.work.tries("q2") == ["B"]


def test_a_new_version_starts_afresh_and_points_to_the_old_work(open_at, browser):
    old = browser.open(do_it_all(page_at(open_at, f"?set={CODE}&code=7b"))).page.desk
    assert "other work" not in words(browser.open(page_at(open_at, f"?set={MIXED.changed(id='other').to_code()}")).page)
    edited = MIXED.changed(problems=MIXED.problems[::-1])
    page = page_at(open_at, f"?set={edited.to_code()}&code=7b")
    browser.open(page)
    assert not page.desk.work.begun and f"Your other work is kept in version {MIXED.version}" in words(page)
    assert escape(f"practice.html?set={CODE}&code=7B") in page.desk._other_versions.value
    page.desk.resume_form.submit({"code": old.work.to_code()})
    assert f"That work is from version {MIXED.version}" in complaints(page)[0] and not page.desk.work.begun
    assert browser.open(page_at(open_at, f"?set={CODE}&code=7B")).page.desk.work == old.work
