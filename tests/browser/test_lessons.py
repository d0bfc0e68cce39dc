"""Each lesson as a student meets it, and their work through every kind of mishap."""

import re
from functools import cache

import pytest
from playwright.sync_api import expect

from station.course.marking import mark
from station.course.mystery import seal
from station.course.questions import decimal
from station.course.work import read_work
from station.formats.notebook import read_parts
from tests.browser.checks import serious_faults, unseen
from tests.browser.helpers import END_KERNELS, button, follow, go_to, run_all, wait_for_widgets
from tests.browser.kernels import ASKS_OFTEN, kill_kernel
from tests.lessons.pages import notebook
from tests.plans import LESSONS, plan

CHROMEBOOK = {"width": 1366, "height": 650}
PHONE = {"width": 390, "height": 800, "touch": True}
WIDEST = (3, 6, 7)  # The lessons with the widest views.
KERNEL_HAS_CAUGHT_UP = """async () => {
  const asks = [...stationClicks.kernels.values()];
  await Promise.all(asks.map((ask) => ask().then(ask)));
  return asks.length;
}"""


def predict(page):
    page.locator("fieldset.sl-card").first.wait_for()  # Kept work draws the form afresh, and `all` does not wait.
    for field in page.locator("fieldset.sl-card").all():
        choices = field.get_by_role("radio")
        choices.first.check() if choices.count() else field.get_by_role("textbox").fill("2 in 7")
    page.get_by_role("button", name="Lock in my predictions").click()
    expect(page.get_by_text("Locked in")).to_be_visible()


def step(page, name):
    """Turn to a step: by its number if that is on offer and saves presses, or else by Next or Back."""
    wanted = [part.name for part in steps_of(int(re.search(r"lesson-(\d+)", page.url)[1]))].index(name)
    at = int(page.locator(".sl-rail [aria-current]").get_attribute("data-action").split()[1])
    number = page.locator(f".sl-rail .sl-seen[data-action='step {wanted}']:enabled")
    if abs(wanted - at) > 1 and number.is_visible():
        number.click()
    else:
        for place in range(at + 1, wanted + 1) or range(at - 1, wanted - 1, -1):
            page.locator(f".sl-rail [data-action^={'next' if place > at else 'back'}]").click()
            page.locator(f".sl-rail [aria-current][data-action='step {place}']").wait_for(state="attached")
            page.locator(".sl-step:visible").wait_for()
    expect(section := page.locator(f".sl-step-{name}")).to_be_visible()
    return section


@cache
def steps_of(lesson):
    return [part for part in read_parts(notebook(lesson))[1:] if "python" not in part.tags]


def my_work(page):
    page.get_by_role("button", name="My work", exact=True).click()
    expect(drawer := page.locator(".sl-drawer")).to_be_visible()
    return drawer


def answer(page, number, text):
    box = page.get_by_label(f"Answer {number}")
    box.fill(text)
    box.press("Enter")
    return page.locator(".sl-question").nth(number - 1)


def work_through(page, lesson):
    """Do a lesson that has the class code 7B. Yields each step's name and section once it is drawn, before its work."""
    course, title, titles = plan(lesson), page.locator(".sl-step-title"), [""]
    expect(page.get_by_role("heading", level=1)).to_have_text(course.title)
    source = page.content()
    assert not any(prediction.why in source for prediction in course.predictions)
    expect(page.get_by_role("button", name="Next")).to_be_disabled()
    for name in (part.name for part in steps_of(lesson)):
        section = step(page, name)
        expect(title).not_to_have_text(titles[-1])
        titles.append(title.inner_text())
        page.wait_for_function(
            "s => ![...s.querySelectorAll('.sl-chart')].some(c => c.offsetWidth && !c.firstChild)",
            arg=section.element_handle(),
        )
        yield name, section
        if name == "predict":
            predict(page)
        elif name == "try_it" and (draw := section.get_by_role("button", name="Draw a candy")).count():
            draw.click()
            expect(section.locator(".sl-arriving .sl-chip, .sl-sorted .sl-chip")).to_be_visible()
            assert unseen(page) == []
        elif name == "simulate" and lesson == 14:
            button(section, "Send 100 crews").click()
            expect(section).to_contain_text("of 100 crews")
        elif name == "simulate":
            button(section, "Run 100").click()
            expect(section).to_contain_text(re.compile(r"100 \w+ so far"))
        elif name == "practise":
            first, second = course.questions("7B")[:2]
            expect(answer(page, 1, decimal(first.slips[0].value, 6))).to_contain_text(first.slips[0].why)
            expect(answer(page, 2, second.key if second.slack else str(second.answer))).to_contain_text("is right!")
        elif name == "finish":
            expect(section).to_contain_text(f"Practice: 1 out of {len(course.practice)}")
            for prediction in course.predictions:
                undecided = re.compile(f"{re.escape(prediction.why)}|Your run says")
                expect(section).to_contain_text(undecided if prediction.truth is None else prediction.key)
    assert page.locator(".sl-step mfrac, .sl-step msqrt, .sl-step mo").count()


def each_step_fits_a_chromebook(page, lesson, faults):
    for name, section in work_through(page, lesson):
        assert faults(page) == [], name
        fold = page.locator(".sl-rail").bounding_box()["y"]
        board = section.locator("canvas")  # A game's odds and log may run on below its board.
        box = (board.first if board.count() else section).bounding_box()
        assert page.evaluate("scrollY") == 0 and box["y"] + box["height"] <= fold, name


def no_step_scrolls_sideways(page, lesson):
    for name, _ in work_through(page, lesson):
        assert page.evaluate("[scrollY, document.documentElement.scrollWidth <= innerWidth]") == [0, True], name
        assert unseen(page) == [], name


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_step_fits_a_chromebook_and_passes_axe(visit, lesson):
    each_step_fits_a_chromebook(visit(f"lesson-{lesson}", query={"code": "7b"}, **CHROMEBOOK), lesson, serious_faults)


def test_the_sites_lessons_fit_a_chromebook(visit, site, subtests):
    page = visit("home", server=site, **CHROMEBOOK)
    for lesson in (each for each in LESSONS if each not in WIDEST):
        with subtests.test(lesson=lesson):
            go_to(page, f"lesson-{lesson}", {"code": "7b"})
            # Axe is slow, and the site has the same elements as Voila.
            each_step_fits_a_chromebook(page, lesson, serious_faults if lesson == 2 else unseen)


def test_the_sites_widest_lessons_fit_a_phone(visit, site, subtests):
    page = visit("home", server=site, **PHONE)
    for lesson in WIDEST:
        with subtests.test(lesson=lesson):
            go_to(page, f"lesson-{lesson}", {"code": "7b"})
            no_step_scrolls_sideways(page, lesson)


def test_a_lesson_in_voila_fits_a_phone(visit):
    no_step_scrolls_sideways(visit("lesson-3", query={"code": "7b"}, **PHONE), 3)


def test_a_lesson_is_finished_by_keyboard_alone(visit):
    page = visit("lesson-2", **CHROMEBOOK)
    keys = page.keyboard

    def reach(control):
        expect(control).to_be_enabled()
        for _ in range(80):
            if control.evaluate("control => control === document.activeElement"):
                return
            keys.press("Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def press(label):
        reach(page.get_by_role("button", name=label, exact=True).first)
        keys.press("Enter")

    def write(label, text):
        reach(page.get_by_role("textbox", name=label))
        keys.type(text)

    def go_on(title):
        press("Next ▶")
        expect(page.locator(".sl-step-title :focus")).to_have_text(title)

    write("Prediction 1", "1/2")
    write("Prediction 2", "60%\n")
    go_on("Try it")
    press("Draw a candy")
    expect(page.locator(".sl-step-try_it .sl-arriving .sl-chip")).to_be_visible()
    go_on("Simulate")
    press("Run 100")
    expect(page.locator(".sl-step-simulate")).to_contain_text("100 runs so far")
    go_on("Count with a grid")
    squares = page.locator(".sl-step-grid .sl-space").get_by_role("checkbox")
    reach(squares.first)
    for row in range(4):
        for column in range(4):
            if min(row, column) < 2:  # The first two candies are orange.
                keys.press("Space")
            keys.press("ArrowRight" if column < 3 else "ArrowDown")
        for _ in range(3):
            keys.press("ArrowLeft")
    press("Check")
    expect(page.get_by_text("You worked this out")).to_be_visible()
    for title in ("Keep the first one out", "Count with a tree"):
        go_on(title)
        press("Show me")
        expect(page.locator(".sl-step:visible")).to_contain_text("filled in for you")
    go_on("Explain")
    write("Your explanation", "There are two oranges.")
    go_on("Practise")
    for number, question in enumerate(plan(2).questions(""), start=1):
        write(f"Answer {number}", f"{question.answer}\n")
        expect(page.locator(".sl-question").nth(number - 1)).to_contain_text("is right!")
    go_on("Mission")
    go_on("Look back and hand in")
    write("Name", "An")
    link = page.get_by_role("link", name="Download my work")
    reach(link)
    late_letter = "(box) => { box.value = 'Ana'; box.dispatchEvent(new Event('input', { bubbles: true })); }"
    page.locator(".sl-step-finish").get_by_label("Name").evaluate(late_letter)
    expect(link).to_have_attribute("download", "lesson-2-ana.json")  # A new name makes the link anew.
    expect(link).to_be_focused()
    with page.expect_download() as download:
        keys.press("Enter")
    work = read_work(download.value.path().read_bytes())
    assert (work.name, work.explanation, mark(work, plan(2)).score) == ("Ana", "There are two oranges.", 3)


@pytest.mark.site_too
def test_the_class_code_and_the_mystery_bag_go_from_page_to_page(visit):
    def go_by(name, title):
        follow(page, name)
        expect(page).to_have_title(re.compile(title))

    page = visit("lesson-1", query={"code": "7B", "mystery": (bag := seal({"red": 1, "pink": 1}))})
    go_by("Station Lab", "^Station Lab")
    go_by("Play Station Escape", "Station Escape")
    go_by("Station Lab", "^Station Lab")
    go_by("Two candies", "Two candies")
    expect(box := my_work(page).get_by_label("Class code")).to_have_value("7B")
    assert bag in page.url
    box.fill("7B Ana")
    box.press("Enter")
    predict(page)
    go_by("Station Lab", "^Station Lab")
    go_by("Two candies", "Two candies")
    expect(page.get_by_text("Locked in")).to_be_visible()
    expect(my_work(page).get_by_label("Class code")).to_have_value("7B ANA")


def a_double_click_turns_one_step(page):
    page.get_by_role("button", name="Next").dblclick()
    expect(page.locator(".sl-step-title")).to_have_text("Try it")


def typing_survives_going_back(page):
    step(page, "practise").get_by_label("Answer 1").fill("3/")
    step(page, "explain")
    expect(step(page, "practise").get_by_label("Answer 1")).to_have_value("3/")


@pytest.mark.site_too
def test_a_dead_kernel_loses_no_answer_and_no_game(visit):
    page = visit("lesson-7", script=ASKS_OFTEN)
    predict(page)
    a_double_click_turns_one_step(page)
    typing_survives_going_back(page)
    question = plan(7).questions("")[0]
    expect(answer(page, 1, str(question.answer))).to_contain_text("is right!")
    simulation = step(page, "simulate")
    simulation.get_by_role("button", name="Run 100", exact=True).click()
    expect(simulation).to_contain_text("100 rounds so far")
    results = simulation.locator(".sl-summary").text_content()
    step(page, "explain").get_by_role("textbox").first.fill("She knows.")
    game = step(page, "further")
    game.get_by_label("Your move").select_option(label="Lift c4")
    game.get_by_role("button", name="OK", exact=True).click()
    expect(game).to_contain_text("Player 1 lifts c4")
    my_work(page)  # By now the browser has all that came before.

    kill_kernel(page)
    expect(page.locator(".sl-banner")).to_contain_text("Your work is saved in this browser")
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    wait_for_widgets(page)
    expect(game).to_be_visible()
    expect(game).to_contain_text("Player 1 lifts c4")
    expect(step(page, "practise").locator(".sl-question").first).to_contain_text("is right!")
    expect(step(page, "explain").get_by_role("textbox")).to_have_value("She knows.")
    expect(step(page, "simulate").locator(".sl-summary")).to_have_text(results)


def test_work_moves_from_the_site_to_another_server_and_on_to_the_teacher(site, visit, lab):
    page = visit("lesson-1", server=site, query={"code": "7B"})
    my_work(page).get_by_label("Name").fill("Zoë")
    page.get_by_text("Take a show of hands").first.click()
    page.get_by_role("spinbutton").first.fill("12")
    predict(page)
    step(page, "try_it").get_by_role("button", name="Draw a candy").click()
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
    my_work(fresh)
    for text, news in ((code[:-40], "cut short"), (code, "Your work is back")):
        fresh.get_by_label("Paste your resume code").fill(text)
        fresh.get_by_role("button", name="Bring my work back").click()
        expect(fresh.locator(".sl-lesson")).to_contain_text(news)
    expect(fresh.get_by_label("Class code")).to_have_value("7B")
    for name, text in (("finish", "12 hands"), ("finish", "Practice: 1 out of 4"), ("try_it", "(1 tried)")):
        expect(step(fresh, name)).to_contain_text(text)

    go_to(teacher := page, "teacher")
    teacher.locator("input[type=file]").set_input_files(download.value.path())
    expect(teacher.get_by_role("row", name="Zoë")).to_contain_text("1/4")


def test_a_lesson_in_jupyterlab_is_typeset_and_keeps_its_work_for_a_new_kernel(visit, lab):
    page = visit.in_lab("lesson-2", lab, height=12000)
    page.locator(".jp-MarkdownCell mjx-container").first.wait_for()
    expect(page.get_by_text("Not yet: matching_colours(")).to_be_visible()
    predict(page)
    page.wait_for_function(KERNEL_HAS_CAUGHT_UP)
    page.get_by_role("button", name="Show me").first.click()
    expect(page.get_by_text("filled in for you")).to_be_visible()
    run_all(page)
    expect(answer(page, 1, str(plan(2).questions("")[0].answer))).to_contain_text("is right!")
    expect(page.locator(".sl-bare-finish")).to_contain_text("Practice: 1 out of 3")
    my_work(page)
    page.evaluate(END_KERNELS)
    page.close()
    again = visit.in_lab("lesson-2", lab, beside=page)
    expect(again.get_by_text("Locked in")).to_be_visible()
    expect(again.get_by_text("filled in for you")).to_be_visible()
