"""Each lesson as a student meets it, and their work through every kind of mishap."""

import pytest
from playwright.sync_api import expect

from station.course.lessons import LESSONS, plan
from station.course.questions import decimal
from station.course.work import Work
from tests.browser.helpers import kill_kernel, wait_for_widgets


def predict(page):
    for field in page.locator("fieldset").all():
        choices = field.get_by_role("radio")
        choices.first.check() if choices.count() else field.get_by_role("textbox").fill("2 in 7")
    page.get_by_role("button", name="Lock in my predictions").click()
    expect(page.locator(".sl-step-predict")).to_contain_text("Locked in")


def step(page, name):
    section = page.locator(f".sl-step-{name}")
    section.get_by_role("button", name="Open", exact=True).click()
    return section


def answer(page, number, text):
    box = page.get_by_label(f"Answer {number}")
    box.fill(text)
    box.press("Enter")
    return page.locator(".sl-question").nth(number - 1)


@pytest.mark.parametrize("lesson", LESSONS)
def test_predict_reveal_and_practise(visit, lesson):
    course, phone = plan(lesson), lesson % 2 == 0
    page = visit(f"lesson-{lesson}", query={"code": "7b"}, width=390 if phone else 1280, touch=phone)
    expect(page.get_by_role("heading", level=1)).to_contain_text(course.title)
    for prediction in course.predictions:
        assert prediction.why not in page.content()
    expect(page.get_by_role("button", name="Open", exact=True)).to_have_count(0)

    predict(page)
    simulation = step(page, "simulate")
    simulation.get_by_role("button", name="Run 100", exact=True).click()
    expect(simulation).to_contain_text("100 ")
    expect(simulation.locator(".sl-summary")).to_contain_text("n = ")

    step(page, "practise")
    first, second = course.questions("7B")[:2]
    slip = first.slips[0]
    expect(answer(page, 1, decimal(slip.value, 6))).to_contain_text(slip.why)
    expect(answer(page, 2, str(second.answer) if not second.slack else second.key)).to_contain_text("is right!")

    finish = step(page, "finish")
    expect(finish).to_contain_text(f"Practice: 1 out of {len(course.practice)}")
    for prediction in course.predictions:
        expect(finish).to_contain_text(prediction.why if prediction.truth is None else prediction.key)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_dead_kernel_loses_no_answer_and_no_game(visit):
    page = visit("lesson-7")
    predict(page)
    step(page, "practise")
    question = plan(7).questions("")[0]
    expect(answer(page, 1, str(question.answer))).to_contain_text("is right!")
    simulation = step(page, "simulate")
    simulation.get_by_role("button", name="Run 100", exact=True).click()
    expect(simulation).to_contain_text("100 rounds so far")
    results = simulation.locator(".sl-summary").text_content()
    step(page, "explain").get_by_role("textbox").first.fill("She knows.")
    game = step(page, "further")
    game.get_by_role("button", name="Lift c4").click()
    expect(game).to_contain_text("Player 1 lifts c4")
    step(page, "finish").get_by_label("Resume code").wait_for()  # By now the browser has all that came before.

    kill_kernel(page)
    expect(page.locator(".sl-banner")).to_contain_text("Your work is saved in this browser")
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    wait_for_widgets(page)
    expect(page.locator(".sl-question").first).to_contain_text("is right!")
    expect(page.locator(".sl-explanation textarea")).to_have_value("She knows.")
    expect(simulation.locator(".sl-summary")).to_have_text(results)
    expect(game).to_contain_text("Player 1 lifts c4")


def test_work_moves_to_another_server_and_on_to_the_teacher(visit, lab):
    page = visit("lesson-1", query={"code": "7B"})
    page.get_by_label("Name").fill("Zoë")
    page.get_by_text("Take a show of hands").first.click()
    page.get_by_role("spinbutton").first.fill("12")
    predict(page)
    page.get_by_role("button", name="Draw a candy").click()
    step(page, "practise")
    expect(answer(page, 1, str(plan(1).questions("7B")[0].answer))).to_contain_text("is right!")
    finish = step(page, "finish")
    with page.expect_download() as download:
        finish.get_by_role("link", name="Download my work").click()
    assert download.value.suggested_filename == "lesson-1-zoë.json"
    finish.get_by_role("button", name="Copy my resume code").click()
    expect(finish.get_by_role("button", name="Copied")).to_be_visible()
    code = finish.get_by_label("Resume code").input_value()

    fresh = visit("lesson-1", server=lab)
    fresh.get_by_role("button", name="Resume").click()
    for text, news in ((code[:-40], "cut short"), (code, "Your work is back")):
        fresh.get_by_label("Paste your resume code").fill(text)
        fresh.get_by_role("button", name="Bring my work back").click()
        expect(fresh.locator(".sl-lesson")).to_contain_text(news)
    expect(fresh.get_by_label("Class code")).to_have_value("7B")
    for text in ("12 hands", "(1 tried)", "Practice: 1 out of 4"):
        expect(fresh.get_by_role("main")).to_contain_text(text)

    teacher = visit("teacher")
    teacher.locator("input[type=file]").set_input_files(download.value.path())
    expect(teacher.get_by_role("row", name="Zoë")).to_contain_text("1/4")
    teacher.locator(".sl-chart").last.scroll_into_view_if_needed()
    expect(teacher.get_by_role("img", name="The middle guess was 28.6%")).to_be_visible()

    names = [f"Student {number:02}" for number in range(30)]
    files = [Work(lesson=1, name=name).to_json().encode() for name in names]
    teacher.locator("input[type=file]").set_input_files(
        [{"name": "work.json", "mimeType": "application/json", "buffer": data} for data in files]
    )
    expect(teacher.get_by_role("heading", name="31 handed in")).to_be_visible()
    teacher.get_by_role("row", name=names[5]).get_by_role("button", name="Remove").dblclick()
    expect(teacher.get_by_text(f"Removed a row of {names[5]}")).to_be_visible()
    teacher.get_by_role("button", name="Put back").click()
    expect(teacher.get_by_role("row", name=names[5])).to_be_visible()
    expect(teacher.get_by_role("heading", name="31 handed in")).to_be_visible()


def test_a_lesson_in_jupyterlab(visit, lab):
    page = visit.in_lab("lesson-2", lab, height=4000)
    page.locator("fieldset").first.wait_for()
    predict(page)
    expect(step(page, "grid")).to_contain_text("12/16")


def test_jupyterlab_folds_the_code_that_gives_the_answer_away(visit, lab):
    page = visit.in_lab("lesson-7", lab, height=6000)
    page.locator("fieldset").first.wait_for()
    answer = page.get_by_text("Monty Hall problem").filter(visible=True)
    expect(answer).to_have_count(0)
    page.get_by_text("This step gives the answer away").filter(visible=True).click()
    expect(answer).to_have_count(1)
