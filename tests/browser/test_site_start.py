"""While the site's Python starts: predictions are made early, and nothing of them is lost."""

import json

from playwright.sync_api import expect

from tests.browser.checks import serious_faults
from tests.browser.helpers import button, wait_for_widgets

LOCK_IN = "Lock in my predictions"
# After every load, Python gets its memory only at `letGo()`. `submitted` counts the forms that it is sent.
HOLD = """{
  const post = Worker.prototype.postMessage, go = new Promise((done) => (window.letGo = done));
  window.submitted = 0;
  Worker.prototype.postMessage = function (message, ...more) {
    submitted += /"pressed":/.test(message.text);
    window.waiting ||= message.name === "memory";
    message.name === "memory" ? go.then(() => post.call(this, message, ...more)) : post.call(this, message, ...more);
  };
}"""


def let_go(page):
    page.evaluate("letGo()")
    wait_for_widgets(page)


def kept(page, code):
    items = page.evaluate("({...localStorage})")
    return next(json.loads(text) for key, text in items.items() if key.endswith(f"station-lab:lesson-1:{code}"))


def test_half_a_prediction_outlasts_a_reload_and_python_s_coming(visit, site):
    page = visit("lesson-1", server=site, wait=False, script=HOLD, query={"code": "7B"}, width=390, height=700)
    slider, box = page.get_by_role("slider").first, page.get_by_role("textbox").first
    button(page, LOCK_IN).click()
    expect(page.get_by_text("Make a guess for each one first.")).to_be_visible()
    page.get_by_role("radio").last.check()
    slider.press("End")
    page.reload()
    expect(box).to_have_value("100%")
    expect(page.get_by_role("radio").last).to_be_checked()
    assert serious_faults(page) == []
    button(page, LOCK_IN).click()
    box.fill("1/")  # That takes the press back.
    box.press("ArrowLeft")
    place = box.bounding_box()

    let_go(page)
    expect(box).to_be_focused()
    assert all(abs(box.bounding_box()[side] - place[side]) < 2 for side in place)
    page.keyboard.type("0")
    expect(box).to_have_value("10/")
    expect(page.get_by_role("radio").last).to_be_checked()
    assert page.evaluate("submitted") == 0 and "predictions" not in kept(page, "7B")


def test_an_early_lock_in_happens_once_and_is_never_asked_for_again(visit, site):
    page = visit("lesson-1", server=site, wait=False, script=HOLD, query={"code": "7B"})
    page.get_by_role("radio").first.check()
    page.get_by_role("textbox").first.fill("2 in 7")
    button(page, LOCK_IN).dblclick()
    page.reload()
    expect(page.get_by_text("These will lock in")).to_be_visible()
    let_go(page)
    expect(page.get_by_text("Locked in.")).to_be_visible()
    locked = kept(page, "7B")["predictions"]
    assert "2 in 7" in locked.values() and page.evaluate("submitted") == 1

    page.reload()
    page.wait_for_function("window.waiting")
    assert page.locator("fieldset").count() and not page.locator("fieldset:visible").count()
    let_go(page)
    assert kept(page, "7B")["predictions"] == locked and page.evaluate("submitted") == 0


def test_the_second_half_of_a_double_tap_does_not_land_on_the_next_page(visit, site):
    page = visit("home", server=site, width=390, height=700, touch=True)
    page.evaluate("addEventListener('click', (event) => (window.last = event), true)")
    page.locator("[data-lesson='12']").tap()
    page.wait_for_url("**/lesson-12.html")
    lands = """(after) => {
      const tap = new MouseEvent("click", {detail: 1, clientX: last.clientX, clientY: last.clientY, cancelable: true});
      return dispatchEvent(Object.defineProperty(tap, "timeStamp", {value: last.timeStamp + after}));
    }"""
    assert [page.evaluate(lands, milliseconds) for milliseconds in (200, 900)] == [False, True]


def test_with_no_storage_a_slide_is_finished_before_the_live_page_takes_over(visit, site):
    blocked = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
    page = visit("lesson-1", server=site, wait=False, script=HOLD + blocked)
    slider = page.get_by_role("slider").first
    slider.hover()
    page.mouse.down()
    page.evaluate("letGo()")
    page.locator("#sl-next-page .sl-keeper[data-settled=true]").wait_for(state="attached")
    page.mouse.move(0, slider.bounding_box()["y"])
    page.mouse.up()
    wait_for_widgets(page)
    expect(page.get_by_role("textbox").first).to_have_value("0%")
