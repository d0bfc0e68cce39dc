"""The course as a young student meets it: the slider, words to tap, what is finished, and a browser's Translate."""

import codecs

import pytest
from playwright.sync_api import expect

from station.course.marking import mark
from station.course.work import read_work
from tests.browser.checks import serious_faults
from tests.browser.helpers import button, follow, go_to, reload
from tests.browser.test_lessons import CHROMEBOOK, PHONE, answer, step
from tests.plans import plan

# As Chrome does it: each text goes into two <font> elements, and so does any that comes later. The language is ROT13.
TRANSLATE = """(() => {
  const shift = (letter) => String.fromCharCode(letter.charCodeAt() + (/[a-m]/i.test(letter) ? 13 : -13));
  const turn = (text) => text.replace(/[a-z]/gi, shift);
  const SPARED = "font, script, style, textarea, code, svg, math, [translate=no], [contenteditable]";
  const [ATTRIBUTES, mine] = [["placeholder", "title", "aria-label", "alt"], new WeakMap()];
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    for (const node of nodes) {
      const done = mine.get(node) ?? mine.set(node, {}).get(node);
      const isNew = (name) => node.getAttribute?.(name) && node.getAttribute(name) !== done[name];
      for (const name of ATTRIBUTES.filter(isNew))
        node.setAttribute(name, (done[name] = turn(node.getAttribute(name))));
      if (!node.data?.trim() || node.parentElement.closest(SPARED)) continue;
      const [outer, inner] = [document.createElement("font"), document.createElement("font")];
      outer.appendChild(inner).append(turn(node.data));
      node.replaceWith(outer);
    }
  }
  addEventListener("DOMContentLoaded", () => {
    window.statedLanguage = document.documentElement.lang;
    document.documentElement.lang = "rot";
    const all = { subtree: true, childList: true, characterData: true, attributeFilter: ATTRIBUTES };
    new MutationObserver(() => requestAnimationFrame(translate)).observe(document.body, all);
    translate();
  });
})()"""


def said(words):
    return codecs.encode(words, "rot13")


def states(page):
    tiles = page.locator("[data-lesson]:not([data-state=''])")
    return tiles.evaluate_all("tiles => Object.fromEntries(tiles.map(t => [t.dataset.lesson, t.dataset.state]))")


def the_slider_is_no_answer_until_it_is_touched(page):
    first, second = page.get_by_role("slider").all()
    first.tap()  # In the very middle, where it already is.
    expect(page.get_by_label("Prediction 1")).to_have_value("50%")
    button(page, "Lock in my predictions").tap()
    expect(page.get_by_role("alert")).to_contain_text("Prediction 2: Slide along the line")
    page.get_by_label("Prediction 2").fill("3 in 4")
    expect(second).to_have_value("75")
    second.press("ArrowRight")
    reload(page)
    expect(page.get_by_label("Prediction 2")).to_have_value("76%")
    expect(second).to_have_value("76")


def a_word_is_a_tap_away(page):
    page.locator("[data-word=chance]").first.tap()
    expect(card := page.get_by_role("dialog")).to_contain_text("from 0 (never) to 1 (always)")
    button(card, "All the words").tap()
    expect(card).to_contain_text("sample space")
    assert serious_faults(page) == []
    page.keyboard.press("Escape")
    page.locator("[data-word=certain]").first.press("Enter")
    expect(card).to_contain_text("It always happens")
    button(card, "Got it").tap()
    expect(page.locator("[data-word=certain]").first).to_be_focused()


@pytest.mark.site_too
def test_a_young_student_predicts_and_sees_what_comes_next(visit):
    page = visit("home", **PHONE)
    assert states(page) == {"12": "start"}
    go_to(page, "lesson-2", {"code": "7B"})
    the_slider_is_no_answer_until_it_is_touched(page)
    a_word_is_a_tap_away(page)
    button(page, "Lock in my predictions").tap()
    expect(page.locator(".sl-guess").last).to_contain_text("You said: 76%")
    go_to(page, "home")
    assert states(page) == {"2": "carry-on"}
    follow(page, "Two candies")  # The home page had no class code, and the link has.
    practice = step(page, "practise")
    expect(practice.get_by_text("7B")).to_be_hidden()
    button(page, "Show the details").tap()
    expect(practice.get_by_text("7B")).to_be_visible()
    expect(answer(page, 1, "1/4")).to_contain_text("Not 1/4")
    step(page, "finish")
    go_to(page, "home")
    assert states(page) == {"2": "finished", "6": "next"} and serious_faults(page) == []
    assert "code=7B" in page.get_by_role("link", name="Our own candy").first.get_attribute("href")
    go_to(page, "home", {"code": "8C"})
    assert states(page) == {"12": "start"}


@pytest.mark.site_too
def test_a_translated_lesson_is_marked_and_kept(visit):
    def press(label):
        button(page, said(label)).locator("visible=true").first.click()

    page = visit("lesson-2", script=TRANSLATE, **CHROMEBOOK)
    assert page.evaluate("statedLanguage") == "en"
    for slider in page.get_by_role("slider").all():
        slider.press("End")
    press("Lock in my predictions")
    expect(page.get_by_text(said("Locked in"))).to_be_visible()
    simulation = step(page, "simulate")
    press("Run 100")
    expect(simulation).to_contain_text(said("100 runs so far"))
    squares = step(page, "grid").locator(".sl-space").get_by_role("checkbox")
    for place in (4 * row + column for row in range(4) for column in range(4) if min(row, column) < 2):
        squares.nth(place).click()
    press("Check")
    expect(page.get_by_text(said("You worked this out"))).to_be_visible()
    step(page, "explain").get_by_role("textbox").fill("Hay dos naranjas.")
    step(page, "practise")
    for number, question in enumerate(plan(2).questions(""), start=1):
        box = page.get_by_label(said(f"Answer {number}"))
        box.fill(str(question.answer))
        box.press("Enter")
        expect(page.locator(".sl-question").nth(number - 1)).to_contain_text(said("is right!"))
    step(page, "finish").get_by_label(said("Name")).fill("Ana")
    reload(page)
    link = page.get_by_role("link", name=said("Download my work"))
    with page.expect_download() as download:
        link.click()
    work = read_work(download.value.path().read_bytes())
    assert (work.name, work.explanation, mark(work, plan(2)).score) == ("Ana", "Hay dos naranjas.", 3)
    assert work.predictions == {"put-back": "100%", "kept-out": "100%"} and {"runs", "grid"} <= set(work.kept)
    assert read_work(page.locator(".sl-step-finish .sl-copy-code textarea").input_value()) == work
