"""The builder of problem sets, and the way into it from Ask, with a dictionary for the browser's storage."""

import base64
import json
import re
from fractions import Fraction
from html import unescape
from math import comb
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

from station.ask.question import ChanceQuestion
from station.course.sets import ProblemSet, shipped_sets
from station.course.sets.drafts import SetDraft
from station.course.sets.problem_set import MOST_PROBLEMS
from station.course.sets.shelf import Addition, Shelf
from station.course.setups import fitted
from station.course.work import Work
from station.pages import PRACTICE, SETS
from tests.widgets.kept.tabs import within
from widgets.frame.host import BrowserHost, LiteHost, use
from widgets.frame.panel import Panel
from widgets.sets.adding import NOT_STORED, AddToSet
from widgets.sets.builder import NEW_VERSION, SetBuilder
from widgets.sets.lists import ready_sets
from widgets.sets.preview import FEW

SAMPLES = Path(__file__).parents[2] / "samples"
STORY = "Mo has 3 red socks and 5 blue socks, and takes two. What is the chance that they are both red?"
NO_KEYS = ["home", "ask", PRACTICE, SETS]


def socks(red=3, blue=5):
    source = {"kind": "bag", "items": {"red": red, "blue": blue}}
    return ChanceQuestion(stages=[{"source": source, "draws": 2}], event=[{"number": 2, "what": "red"}])


class Browser:
    def __init__(self, pages=(*NO_KEYS, "teacher")):
        self.stored, self.waiting, self.pages, self.is_full = "", [], pages, False

    def _at(self, page, query):
        use(BrowserHost(f"https://school.example/{page}.html?{urlencode(query)}", page, self.pages))

    def tell(self, kept, last=""):
        kept.found = {"shelf": self.stored, "waiting": list(self.waiting), "last": last}

    def ask(self, question=None, story="", **query):
        self._at("ask", query)
        adding = AddToSet(page := Panel())

        def store(message):
            self.waiting += [] if self.is_full else [message["text"]]
            self.tell(adding.kept, message["key"])

        adding.page, adding.kept.send = page, store
        self.tell(adding.kept)
        adding.follow(question, story)
        return adding

    def builder(self, **query):
        self._at(SETS, query)
        page = SetBuilder()
        self.tell(page.kept)
        page.line.hear({"kind": "absent"})
        page.autosave.observe(lambda change: setattr(self, "stored", change.new), "text")
        page.autosave._handle_custom_msg({"stored": self.stored or None}, [])
        return page


@pytest.fixture
def browser():
    yield Browser()
    use(None)


@pytest.fixture
def page(browser):
    browser.ask(socks(), STORY).add.click()
    return browser.builder()


def use_control(page, label, value=None):
    """By the name that a person knows it by."""
    html, name = page.tabs.html + page.body.html, re.escape(label)
    named = rf'(?:name|data-action)="([^"]*)"[^>]* aria-label="{name}"|data-action="([^"]*)"[^>]*>(?:<b>)?{name}<'
    found = re.search(named, unescape(html))
    assert found, f"There is no {label}"
    page.body.act(found[1] or found[2], value)


def download(html, label):
    return base64.b64decode(re.search(rf'base64,([^"]*)">{label}<', html)[1]).decode()


def query_of(link):
    return {name: value for name, [value] in parse_qs(urlsplit(link).query).items()}


def everything_sent(page):
    shown = " ".join(str(each.get_state()) for each in within(page, object))
    files = [base64.b64decode(each).decode(errors="replace") for each in re.findall(r'base64,([^"]*)"', shown)]
    return unescape(" ".join([shown, *files]))


def test_a_question_is_added_once_however_often_it_is_pressed_or_the_builder_is_opened(browser):
    adding = browser.ask(socks())
    adding.add.click()
    assert "Added as problem 1 of “My problems”" in adding.said.value and 'href="sets.html"' in adding.said.value
    adding.add.click()
    assert "already problem 1" in adding.said.value
    adding.follow(socks(4))
    assert adding.said.value == ""
    adding.add.click()
    for _ in range(2):
        assert [each.code for each in browser.builder().draft.problems] == [socks().to_code(), socks(4).to_code()]


def test_an_open_builder_takes_an_addition_and_keeps_its_own_edits(browser, page):
    adding = browser.ask(socks(4))
    use_control(page, "Title", "Socks")
    browser.tell(adding.kept)
    adding.add.click()
    assert "problem 2 of “Socks”" in adding.said.value
    use_control(page, "Story", "Reworded")
    browser.tell(page.kept)
    assert [each.story.text for each in browser.builder().draft.problems] == ["Reworded", ""]
    use_control(page, "Remove")
    assert len(browser.builder().draft.problems) == 1


def test_what_cannot_be_added_says_why(browser):
    assert browser.ask(None).add.disabled
    adding = browser.ask(socks().changed(ask="distribution"))
    adding.add.click()
    assert "cannot be marked as one number" in adding.said.value and not browser.waiting
    browser.is_full = True
    adding.follow(socks())
    adding.add.click()
    assert adding.page.notice.text == NOT_STORED and "Added" not in adding.said.value


def test_a_full_set_sends_the_next_question_to_a_new_one():
    additions = [Addition(code=socks(red).to_code()) for red in range(2, MOST_PROBLEMS + 3)]
    assert [len(each.problems) for each in Shelf().taking(additions).sets] == [1, MOST_PROBLEMS]


def test_a_story_follows_the_numbers_that_are_ticked(page):
    use_control(page, "Vary the number of red", True)
    use_control(page, "Vary the number of blue", True)
    use_control(page, "The number of red, to", "9")
    assert "{" not in page.body.html
    seen = set()
    for code in "ABC":
        [question] = page.draft.finished().plan.questions(code)
        red, blue = map(int, re.findall(r"\d+", question.text))
        assert question.answer == Fraction(comb(red, 2), comb(red + blue, 2))
        assert f"Code {code}<b>{question.key}</b></h3><p>{question.text}</p>" in page.body.html
        seen.add((red, blue))
    assert len(seen) > 1


def test_an_unclear_number_is_asked_about_and_the_answer_outlasts_rewording(page):
    use_control(page, "Story", "Of her socks 3 are scarlet and 5 are navy. She has 3 cats. She takes two socks.")
    use_control(page, "Vary the number of red", True)
    assert page.draft.problems[0].fault and page.body.html.count("Choose what it is") == 2
    key = page.draft.problems[0].key
    page.act(f"story-number:{key}:0", "red")
    page.act(f"story-number:{key}:2", "=")
    use_control(page, "Story", "Flo goes first. " + page.draft.problems[0].story.text)
    assert (
        "first. Of her socks {red} are scarlet and 5 are navy. She has {=3} cats"
        in page.draft.finished().problems[0].story
    )


def test_a_reopened_question_goes_back_in_its_place_with_its_story(browser, page):
    use_control(page, "Vary the number of blue", True)
    link = unescape(re.search(r'href="([^"]*)">Change it in Ask', page.body.html)[1])
    use_control(page, "Add a written question")
    adding = browser.ask(socks(red=4), **query_of(link))
    assert adding.put_back.layout.display is None and browser.ask(socks()).put_back.layout.display == "none"
    adding.put_back.click()
    assert "Put back as problem 1" in adding.said.value
    page = browser.builder()
    first, _ = page.draft.problems
    assert (first.story.text, list(first.vary)) == (STORY.replace("3", "4"), ["blue"]) and "Check" in first.fault
    use_control(page, "The story fits")
    assert page.draft.problems[0].finished().question.to_code() == socks(red=4).to_code()


def test_the_other_sorts_are_written_in_boxes_and_stay_text(page):
    use_control(page, "Add a typed answer")
    for label, value in {"Question": "<i>Two</i> coins?", "Answer": "1/4", "Wrong answer 1": "1/3"}.items():
        use_control(page, label, value)
    assert "A slip needs both" in page.body.html
    use_control(page, "What to say to wrong answer 1", "<i>HT</i> is not TH.")
    assert "<i>Two" not in page.body.html and "<i>HT" not in page.body.html
    use_control(page, "Add a multiple choice")
    for label, value in {"Question": "Which?", "Choice 1": "Red", "Choice 3": "Blue", "Choice 4": "<i>Green"}.items():
        use_control(page, label, value)
    assert "Pick the right choice" in page.body.html
    use_control(page, "What to say to choice 3", "Not blue.")
    use_control(page, "Choice 4 is right", "D")
    assert "<i>Green" not in page.body.html
    _, typed, choice = page.draft.finished().plan.questions("7B")
    assert typed.review(["25%"]).right and typed.review(["1/3"]).slip == "<i>HT</i> is not TH."
    assert (choice.key, choice.review(["B"]).slip) == ("C (<i>Green)", "Not blue.")


def test_order_duplicate_and_remove_can_each_be_undone(browser, page):
    def sorts():
        return [each.sort for each in page.draft.problems]

    use_control(page, "Add a written question")
    use_control(page, "Move up")
    use_control(page, "Duplicate")
    for typed in ("W", "Why?"):
        use_control(page, "Question", typed)
    assert sorts() == ["written", "written", "ask"] and page.draft.problems[0].story.text == ""
    use_control(page, "Remove")
    use_control(page, "All sets")
    use_control(page, "Remove My problems")
    assert not browser.builder().shelf.sets
    steps = []
    while not page.undo.disabled:
        page.undo.click()
        steps.append("".join(sort[0] for sort in sorts()))
    assert steps == ["wa", "wwa", "wwa", "wa", "aw", "a", ""]
    page.autosave.bring_back(page.autosave.versions.versions[-1])
    assert [each.story.text for each in browser.builder().draft.problems] == ["", "Why?", STORY]


def test_an_unfinished_set_is_kept_and_travels_as_it_is(browser, page):
    use_control(page, "Add a typed answer")
    use_control(page, "Question", "Half done")
    page = browser.builder()
    use_control(page, "Hand out")
    assert "Problem 2: Type its answer." in page.body.html and page.hand_out.layout.display == "none"
    elsewhere = Browser().builder()
    for _ in range(2):
        elsewhere.upload.receive("sets.json", download(page.body.html, "Download it as it is").encode())
    assert [[each.story.text for each in draft.problems] for draft in elsewhere.shelf.sets] == [[STORY, "Half done"]]


def test_opening_a_set_keeps_its_version():
    ready = shipped_sets().values()
    kept = Shelf.from_json(Shelf(sets=list(map(SetDraft.of, ready))).to_json())
    assert [each.finished().number for each in kept.sets] == [each.number for each in ready] != []


def test_a_mistyped_number_is_pointed_out_though_nothing_varies(page):
    use_control(page, "Story", f"Mo has seven drawers. {STORY}")
    assert "Ask has no" not in page.body.html
    use_control(page, "Story", STORY.replace("5 blue", "55 blue"))
    assert 'Ask has no "55"' in unescape(page.body.html) and page.draft.version


def test_the_versions_on_show_differ_or_the_page_says_that_there_are_few(page):
    use_control(page, "Vary the number of red", True)
    for high, cards in (("4", 2), ("9", 3)):
        use_control(page, "The number of red, from", "3")
        use_control(page, "The number of red, to", high)
        shown = re.findall(r"</b></h3><p>Mo has (\d+)", page.body.html)
        assert len(shown) == len(set(shown)) == cards and (FEW in page.body.html) == (cards < 3)


def test_each_set_keeps_its_class_code_after_a_reload(browser, page):
    use_control(page, "Hand out")
    page.hand_out.code.act("code", "9B")
    link, page = page.hand_out.students.link, browser.builder()
    use_control(page, "Hand out")
    assert page.hand_out.students.link == link and query_of(link)["code"] == "9B"
    page.act("ready::Exit ticket: two draws")
    use_control(page, "Hand out")
    assert "code" not in query_of(page.hand_out.students.link)


def test_the_links_the_file_and_the_sheets_hold_one_set_and_an_edit_is_a_new_version(browser, page):
    use_control(page, "Vary the number of red", True)
    use_control(page, "Hand out")
    out, first = page.hand_out, page.draft.finished()
    out.code.act("code", "7b")
    out.paper.act("versions", 3)
    assert query_of(out.students.link) == {"set": first.to_code(), "code": "7B"}
    sheet, key = (download(out.sheets.value, label) for label in ("Worksheet", "Answer key"))
    for code in ("7B 1", "7B 2", "7B 3"):
        [question] = first.plan.questions(code)
        assert question.text in sheet and question.key in key and question.key not in sheet
        assert f"<span>1. <b>{question.key}</b></span>" in key.partition(f"code {code}</h2>")[2].partition("<ol>")[0]
    teachers_link, file = query_of(out.teachers.link), download(out.file.value, "Download the file")
    assert Browser().builder(**teachers_link).draft.version == ProblemSet.from_toml(file).version == first.version

    use_control(page, "Write")
    assert NEW_VERSION not in page.body.html
    use_control(page, "Title", "Socks")
    assert NEW_VERSION in page.body.html
    use_control(page, "Hand out")
    assert f"Students may have version {first.version}" in out.heading.value
    again = browser.builder(**teachers_link)
    again.upload.receive("socks.toml", file.encode())
    assert [each.title for each in again.shelf.sets] == ["My problems", "Socks"]
    assert again.hand_out.teachers.parameters == {"edit": None}


def test_a_wrong_file_is_refused_and_loses_nothing(browser, page):
    before = browser.stored
    for text, cause in {
        "": "not a problem set",
        "title = ": "not valid TOML",
        '{"format": 2, "shelf": {}}': "newer Station Lab",
        before.replace(socks().to_code(), "cut"): "Problem 1: ",
        Work(lesson=1).to_json(): "not a problem set",
    }.items():
        with page.reporting():
            page.upload.receive("odd.toml", text.encode())
        assert page.notice.text.startswith('"odd.toml" could not be opened: ') and cause in page.notice.text
        assert browser.stored == before


def secrets_in(page, problem_set):
    sent = everything_sent(page)
    return {each.working in sent for each in problem_set.plan.questions("") if each.working}


def test_a_student_gets_no_answer_from_their_link_their_work_or_a_ready_set(browser):
    browser.pages, ready = NO_KEYS, ProblemSet.from_toml(ready_sets()["Exit ticket: two draws"])
    for name in ("edit", "set"):
        page = browser.builder(**{name: ready.to_code()})
        assert "the one for students" in page.notice.text and not page.shelf.sets
    page.marks.add("Pasted", fitted(Work(lesson=ready.number, name="Ana"), ready.plan).to_code())
    page.marks.add("Pasted", Work(lesson=1, name="Ana").to_code())
    assert page.marks.book.lessons == [ready.number]
    use_control(page, ready.title)
    assert query_of(page.hand_out.students.link) == {"set": ready.to_code()} and not page.hand_out.teachers.link
    assert secrets_in(page, ready) == {False} and not page.shelf.sets

    for is_teacher in (False, True):  # In a room, only signing in opens them.
        browser.pages = [*NO_KEYS, "teacher"]
        page = browser.builder()
        page.line.hear({"kind": "status", "teacher": is_teacher, "online": True})
        use_control(page, ready.title)
        use_control(page, "Hand out")
        assert secrets_in(page, ready) == {is_teacher}


def test_edit_in_python_opens_a_ready_set_only_on_a_site_with_keys(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    use(LiteHost("https://school.example/"))
    page = SetBuilder()
    for has_keys in (False, True):
        page.line.hear({"kind": "absent"})
        page.act("ready::Exit ticket: two draws")
        assert bool(page.shelf.sets) == has_keys
        (tmp_path / "teacher.ipynb").touch()


def test_what_a_browser_kept_in_format_1_opens_whole(browser):
    kept = json.loads((SAMPLES / "kept-sets-1.json").read_text(encoding="utf-8"))
    browser.stored, browser.waiting = kept["shelf"], kept["waiting"]
    page = browser.builder()
    assert [each.sort for each in page.draft.problems] == ["ask", "choice", "written", "typed", "ask"]
    assert [bool(each.fault) for each in page.draft.problems] == [False, False, False, True, False]
    assert page.draft.problems[0].finished().story.startswith("A jar has {lemon} lemon sweets")
    assert NEW_VERSION in page.body.html


def test_a_problem_finds_its_ideas_until_the_teacher_chooses_one(browser, page):
    def ideas():
        return Shelf.from_json(browser.stored).sets[0].finished().plan.questions("")[0].ideas

    assert "Automatic: Replacement" in page.body.html and ideas() == ("replacement", "and")
    use_control(page, "Idea, for the gradebook", "outcomes")
    assert ideas() == ("outcomes",)
