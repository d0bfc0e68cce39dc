"""A class on Wi-Fi that drops, on the site and on Voila."""

import json

import pytest
from playwright.sync_api import expect

from station.ask.starts import first_questions
from station.course.questions import decimal
from station.course.work import Work
from tests.browser.helpers import button, wait_for_widgets
from tests.browser.relay import Relay
from tests.browser.test_lessons import answer, my_work, predict, step
from tests.browser.test_live_class import in_class, room  # noqa: F401
from tests.live.clients import Teacher
from tests.plans import plan

# The page and its kernel still load while `no-line` is stored, but the class cannot be reached.
LINE_CAN_FAIL = """{
  const lines = [];
  window.WebSocket = new Proxy(WebSocket, {construct(Socket, [url, ...rest]) {
    if (!String(url).endsWith("/class/line")) return new Socket(url, ...rest);
    return lines[lines.push(new Socket(localStorage["no-line"] ? `${url}-gone` : url, ...rest)) - 1];
  }});
  window.setLine = (up) => {
    localStorage["no-line"] = up ? "" : "yes";
    up ? dispatchEvent(new Event("online")) : lines.forEach((line) => line.close());
  };
}"""
ANSWER = "6.9%"  # To the question that is put to the class.
NOTES_THE_ANSWER = f"""new MutationObserver(() => {{
  if (document.querySelector(".sl-figures")?.textContent.includes("{ANSWER}")) sessionStorage.answered = "yes";
}}).observe(document, {{ subtree: true, childList: true }});"""
QUESTION = plan(1).questions("7B")[0]


def set_line(page, up, name="Ana"):
    page.evaluate("(up) => setLine(up)", up)
    if name:
        expect(page.locator("sl-class-chip button")).to_have_text(name if up else f"Offline: {name}")


def paste(page, code):
    drawer = my_work(page)
    drawer.get_by_label("Paste your resume code").fill(code)
    drawer.get_by_role("button", name="Bring my work back").click()


def a_question_to_the_class_wipes_no_draft_and_waits_for_the_line(room, controls, ana):  # noqa: F811
    prediction, guess = ana.locator("fieldset").get_by_role("textbox").first, ana.get_by_label("Your guess")
    prediction.fill("2 in")
    ana.add_init_script(NOTES_THE_ANSWER)
    controls.ask("ask", question=first_questions()["bag"].to_code())  # The one that every Ask page opens on.
    guess.fill("1")
    ana.locator(".sl-sentence").click()
    set_line(ana, False)
    ana.reload()
    expect(guess).to_have_value("1")
    guess.fill("1/5")
    button(ana, "Lock it in").click()
    expect(ana.get_by_text("The line to the class is down")).to_be_visible()
    set_line(ana, True)
    expect(room.projector.locator(".sealed")).to_contain_text("0 of 1")
    button(ana, "Lock it in").click()
    expect(room.projector.locator(".sealed")).to_contain_text("1 of 1")
    assert ANSWER not in ana.locator(".sl-reply").inner_text()
    button(room.teacher, "End the question").click()
    expect(prediction).to_have_value("2 in")
    assert not ana.evaluate("sessionStorage.answered")


def a_pause_and_a_hold_outlast_the_line_and_a_reload(teacher, ana):
    predict(ana)
    expect(teacher.locator("#held")).to_contain_text("1 of 1 have predicted")
    teacher.get_by_label("Pause everyone").check()
    expect(paused := ana.get_by_role("dialog", name="Paused")).to_be_visible()
    set_line(ana, False)
    ana.reload()
    expect(paused).to_contain_text("You are offline", use_inner_text=True)
    expect(ana.locator(".sl-rail")).to_contain_text("Held at step 1")
    expect(ana.locator(".sl-edit")).to_be_hidden()
    teacher.get_by_label("Pause everyone").uncheck()
    set_line(ana, True)
    button(teacher, "Let them go on").click()
    expect(button(ana, "Next ▶")).to_be_enabled()
    wait_for_widgets(ana)


@pytest.mark.parametrize("room", ["site", "voila"], indirect=True)
def test_the_teachers_last_word_stands_and_no_work_is_lost(room):  # noqa: F811
    room.start()
    teacher, controls = room.teacher, Teacher(room.server)
    with Relay(room.server.port) as wifi:
        ana = in_class(room.arrive("Ana", wifi.port, script=LINE_CAN_FAIL), "Ana")
        a_question_to_the_class_wipes_no_draft_and_waits_for_the_line(room, controls, ana)
        a_pause_and_a_hold_outlast_the_line_and_a_reload(teacher, ana)

        step(ana, "practise")
        before = ana.get_by_label("Resume code", exact=True).first.input_value()
        set_line(ana, False)
        for text in ("0.987", "0.986", "0.985"):
            expect(answer(ana, 1, text)).to_contain_text(f"Not {text}")
        paste(ana, before)
        expect(ana.get_by_text("tries that you have used stay used")).to_be_visible()
        expect(ana.locator(".sl-question").first).to_contain_text("Worked solution")
        paste(
            ana,
            Work(
                lesson=1, name="Ben", code="7B", answers={"7B": {QUESTION.name: [decimal(QUESTION.answer)]}}
            ).to_code(),
        )
        expect(ana.get_by_text("has the name Ben")).to_be_visible()

        step(ana, "explain")
        wifi.cut()
        ana.get_by_label("Your explanation").fill("Written after the bell.")
        teacher.get_by_role("button", name="End the class").click()
        expect(teacher.get_by_role("button", name="Open again")).to_be_visible()
        wifi.mend()
        set_line(ana, True, name=None)
        expect(ana.locator("sl-class-chip")).to_have_text("Class ended")
        expect(teacher.get_by_text("Work from 1 student has come in")).to_be_visible()
        teacher.get_by_role("button", name="Open again").click()
        expect(teacher.locator(".words")).to_have_text("Written after the bell.")
        expect(room.row("Ana").locator(".try").first).to_have_text("✗ solution")
        expect(teacher.locator("#doubts")).to_contain_text("Ana has pasted work under the name Ben")

        ana.reload()  # On Voila the kernel is still finding its way back, and could redraw the box as it is filled.
        expect(in_class(ana, "Ana").get_by_label("Your explanation")).to_have_value("Written after the bell.")
        wifi.cut()
        set_line(ana, False)
        ana.get_by_label("Your explanation").fill("Written for a class that is gone.")
        controls.ask("delete", id=teacher.locator("[data-kind=end]").get_attribute("data-id"))
        wifi.mend()
        set_line(ana, True, name=None)
        with ana.expect_download() as download:
            ana.get_by_role("dialog", name="Work to hand in").get_by_role("link", name="Download lesson 1").click()
        assert json.loads(download.value.path().read_bytes())["explanation"] == "Written for a class that is gone."
    assert "Uncaught exception" not in room.server.log
