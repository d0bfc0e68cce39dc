"""A period as a teacher and three students meet it, on the site and on Voila, with every mishap on the way."""

import io
import re
from contextlib import ExitStack

import openpyxl
import pytest
from playwright.sync_api import expect

import station
from station.course.mine import ChangedLesson
from station.course.questions import decimal
from station.course.sets import shipped_sets
from station.design.sharing import pack
from station.serve.live.charts import OWN
from station.words import percent
from tests.browser.boards import choose_move
from tests.browser.checks import serious_faults
from tests.browser.helpers import SCHOOL, Visitor, wait_for_widgets
from tests.browser.relay import Relay
from tests.browser.servers import Server, station_after, wait_until
from tests.browser.test_lessons import answer, predict, step
from tests.live.clients import class_link
from tests.plans import plan

HIDDEN_DOTS = station.load("hidden-dots")
SAYS_ALL_TWICE = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    send.call(this, text);
    if (this.url.endsWith("/class/line")) send.call(this, text);
  };
}"""


class Room:
    """A server that can be killed and started again, and a teacher who has started a class on it."""

    def __init__(self, stack, browser, folder, site, command=None):
        options = ["--room", f"--site={site}"] if site else ["--room"]
        self._serve = lambda port: stack.enter_context(Server("app", *options, cwd=folder, port=port, command=command))
        self.server = self._serve(0)
        self.visit = stack.enter_context(Visitor(browser))
        self.teacher = self.visit.blank()
        self.teacher.goto(class_link(self.server))

    def start(self, own_numbers=False):
        self.teacher.get_by_label("Class name").fill("7B")
        self.teacher.locator("#start [name=lesson]").select_option("1")
        self.teacher.get_by_label("their own question numbers").set_checked(own_numbers)
        self.teacher.get_by_role("button", name="Start a class").dblclick()
        self.projector = self.visit.blank(beside=self.teacher)
        self.projector.goto(f"{self.server.origin}/class/projector")

    def arrive(self, name=None, port=None, **screen):
        page = self.visit.blank(**screen)
        page.goto(f"http://{SCHOOL}:{port or self.server.port}")
        if name:
            page.get_by_label("Your name").fill(name)
            page.get_by_role("button", name="Join", exact=True).dblclick()
        return page

    def row(self, name):
        return self.teacher.locator(".students tr").filter(has=self.teacher.locator(f'input[value="{name}"]'))

    def show(self, screen):
        self.teacher.get_by_label("The projector shows").select_option(label=screen)
        expect(self.projector.locator("[name=screen] option:checked")).to_have_text(screen)

    def start_again(self):
        self.server = self._serve(self.server.port)


@pytest.fixture
def room(request, browser, tmp_path):
    site = request.getfixturevalue("site_folder") if request.param == "site" else None
    with ExitStack() as stack:
        yield Room(stack, browser, tmp_path, site, station_after())


def in_class(page, name):
    chip = page.locator("sl-class-chip button")
    expect(chip.first).to_have_text(name)
    expect(chip).to_have_count(1)  # On the site, a page's still picture has one too, until the page is ready.
    wait_for_widgets(page)
    return page


def own_tally(page):
    """The student's own count of reds and of tries, as their page shows it."""
    text = page.locator(".sl-all-tries p").first.inner_text()
    return int((re.search(r"red\s+× (\d+)", text) or [0, 0])[1]), int(re.search(r"(\d+) tried", text)[1])


def try_by_hand(page, times):
    for _ in range(times):
        done = own_tally(page)[1]
        page.locator(".sl-step:visible").get_by_role("button", name=re.compile("Draw a candy|Try again")).click()
        expect(page.locator(".sl-all-tries p").first).to_contain_text(f"({done + 1} tried)")


def expect_pooled(room, tallies):
    hits, tries = map(sum, zip(*tallies, strict=True))
    pooled = room.projector.locator(".pooled").first
    expect(pooled).to_have_attribute("data-n", str(tries))
    assert float(pooled.get_attribute("data-value")) == hits / tries
    expect(room.projector.locator(".panel").first.locator(f"circle[fill='{OWN}']")).to_have_count(len(tallies))


@pytest.mark.parametrize("room", ["site", "voila"], indirect=True)
def test_a_period(room, request):
    on_the_site = request.node.callspec.id == "site"
    room.start(own_numbers=True)
    teacher, projector = room.teacher, room.projector
    expect(projector.locator(".where")).to_have_text(f"127.0.0.1:{room.server.port}")
    teacher.get_by_label("Hold them at").select_option(label="2. Try it")

    with Relay(room.server.port) as wifi:
        ana = in_class(room.arrive("Ana", wifi.port), "Ana")
        ben = in_class(room.arrive("<i>Ben", script=SAYS_ALL_TWICE), "<i>Ben")
        twin = room.arrive("ana", width=390, height=800)
        twin.get_by_role("button", name="I am a different ana").click()
        students = [ana, ben, in_class(twin, "ana (2)")]
        expect(teacher.locator("#counts")).to_have_text("3 students, 3 online")
        assert len(room.server.kernels()) == (0 if on_the_site else 3)

        room.show("Prediction 2")
        for times, page in enumerate(students, start=2):
            predict(page)
            step(page, "try_it")
            try_by_hand(page, times)
            expect(page.get_by_role("button", name="Next ▶")).to_be_disabled()
        expect(projector.locator(".sealed")).to_contain_text("3 of 3 have predicted")
        assert not projector.locator(".pile").count()
        projector.get_by_label("Show the guesses").check()
        expect(projector.locator(".pile circle")).to_have_count(3)
        assert plan(1).predictions[1].key not in projector.content()
        projector.get_by_label("Release the answer").check()
        expect(projector.locator(".truth")).to_have_text(plan(1).predictions[1].key)

        room.show("Try it: pooled")
        by_hand = [own_tally(page) for page in students]
        expect_pooled(room, by_hand)
        assert not re.search("Ana|Ben|Exactly", projector.locator("main").inner_html(), re.IGNORECASE)
        teacher.get_by_label("Release the answer").check()
        expect(projector.locator(".answer").first).to_contain_text(percent(plan(1).pool()[0].exact))

        teacher.get_by_label("Pause everyone").check()
        expect(ben.get_by_role("dialog", name="Paused")).to_be_visible()
        teacher.get_by_label("Pause everyone").uncheck()
        teacher.get_by_label("Hold them at").select_option("")
        room.show("Simulate: pooled")
        runs = []
        for page in students:
            step(page, "simulate").get_by_role("button", name="Run 100").click()
            expect(figures := page.locator(".sl-summary .sl-rate-figures").first).to_contain_text("n = 100")
            runs.append((round(float(re.search(r"([\d.]+)%", figures.inner_text())[1])), 100))
        expect_pooled(room, runs)

        question = plan(1).questions("7B 2")[0]  # Ben's own numbers.
        expect(step(ben, "practise")).to_contain_text(question.text)
        expect(answer(ben, 1, decimal(question.slips[0].value))).to_contain_text(question.slips[0].why)
        answer(ben, 1, "0.987")
        expect(room.row("<i>Ben")).to_contain_text("stuck: wrong twice at Q1")

        step(ana, "explain")
        wifi.cut()
        expect(room.row("Ana")).to_contain_text("offline")
        ana.get_by_label("Your explanation").fill("Written with no Wi-Fi.")
        expect(ana.locator("sl-class-chip")).to_contain_text("Offline")
        if on_the_site:
            step(ana, "practise")
            expect(answer(ana, 1, decimal(plan(1).questions("7B 1")[0].answer))).to_contain_text("is right")
        wifi.mend()
        expect(teacher.locator(".words")).to_have_text("Written with no Wi-Fi.")
        expect(room.row("Ana").locator(".mark")).to_have_text(f"{on_the_site:d}/4")
        teacher.get_by_label("Score for Ana").select_option("2")
        expect(teacher.get_by_label("Score for Ana").locator("[selected]")).to_have_attribute("value", "2")
        ana.context.close()

    twin.locator("sl-class-chip button").click()
    pass_code = twin.locator(".sl-class-card code").text_content()
    twin.context.close()
    room.server.kill()
    expect(teacher.get_by_text("The server has gone")).to_be_visible()
    expect(ben.locator("sl-class-chip")).to_contain_text("Offline")
    room.start_again()
    expect(teacher.locator("#counts")).to_have_text("3 students, 1 online, 1 stuck")
    expect(answer(in_class(ben, "<i>Ben"), 1, decimal(question.answer))).to_contain_text("is right")
    expect(room.row("<i>Ben").locator(".try").first).to_have_text("✓ try 3")

    other = room.arrive()
    other.get_by_text("I joined before").click()
    other.get_by_label("Your pass code").fill(pass_code.lower())
    other.get_by_role("button", name="Bring back my work").click()
    expect(in_class(other, "ana (2)").get_by_text("100 runs so far").first).to_be_visible()
    expect_pooled(room, runs)
    teacher.get_by_label("Hold them at").select_option(label="2. Try it")
    expect(other.locator(".sl-step-title")).to_have_text("Try it")
    assert own_tally(other) == by_hand[2]
    try_by_hand(other, 1)
    room.show("Try it: pooled")
    expect_pooled(room, [*by_hand[:2], own_tally(other)])

    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download the marks").click()
    head, *rows = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))["Lesson 1"].values
    marks = [dict(zip(head, row, strict=True)) for row in rows]
    assert [(each["name"], each["mark"], each["explanation score"]) for each in marks] == [
        ("Ana", int(on_the_site), 2),
        ("ana (2)", 0, None),
        ("<i>Ben", 1, None),
    ]
    if on_the_site:
        assert serious_faults(teacher) + serious_faults(projector) == []
    other.context.close()
    an_exit_ticket_and_back(room, ben)
    if on_the_site:
        a_changed_lesson(room, ben)
    assert "Uncaught exception" not in room.server.log


def an_exit_ticket_and_back(room, ben):
    teacher, ticket = room.teacher, shipped_sets()["exit-ticket"]
    teacher.get_by_text("Set problems").click()
    teacher.get_by_label("Or take a ready set").select_option("exit-ticket")
    teacher.get_by_role("button", name="Set this one").dblclick()
    question = ticket.plan.questions("7B 2")[0]
    expect(ben.locator(".sl-question").first).to_contain_text(question.text)
    answer(in_class(ben, "<i>Ben"), 1, str(question.slips[0].value))
    ben.get_by_label("Answer 3").fill("The second draw.")
    expect(teacher.locator("#progress")).to_contain_text(question.slips[0].why)
    expect(teacher.locator("#written-3 .words")).to_have_text("The second draw.")
    expect(room.projector.locator(".problems")).to_contain_text("0 right of 1")
    assert question.key not in ben.content() + room.projector.content()
    teacher.get_by_role("button", name="Back to lesson 1").click()
    expect(ben.locator(".sl-step-title").last).to_have_text("Try it")  # The first may be the still picture's.
    in_class(ben, "<i>Ben")
    expect(room.row("<i>Ben").locator(".mark")).to_have_text("1/4")


def a_changed_lesson(room, ben):
    changed = ChangedLesson(lesson=1, title="Our own bag", hidden=["try_it"])
    room.teacher.get_by_text("Set problems").click()
    file = {"name": "mine.toml", "mimeType": "text/plain", "buffer": changed.to_toml().encode()}
    room.teacher.get_by_label("Or open its file").set_input_files(file)
    expect(ben.get_by_role("heading", level=1, name="Our own bag")).to_be_visible()
    expect(in_class(ben, "<i>Ben").get_by_role("link", name="the usual lesson")).to_be_visible()
    predict(ben)
    expect(room.row("<i>Ben").locator(".step")).to_have_text("1. Predict: locked in")


def play_to_the_end(pages):
    """Whoever is offered moves makes the first, or now and then the last. Returns how many each made."""
    made, ready = [0] * len(pages), ".sl-prompt:is(.sl-yours, .sl-over)"
    while True:
        seat, page = wait_until(lambda: next(((n, p) for n, p in enumerate(pages) if p.locator(ready).count()), None))
        if page.locator(".sl-over").count():
            return made
        before = page.locator(".sl-prompt").get_attribute("data-step")
        choose_move(page, 0 if made[seat] % 3 else -1)
        expect(page.locator(".sl-prompt")).not_to_have_attribute("data-step", before)
        made[seat] += 1


@pytest.mark.parametrize(
    ("room", "rules"),
    [
        ("voila", station.load("tiny-bag").replace(max_rounds=3)),
        ("site", HIDDEN_DOTS.replace(levels=HIDDEN_DOTS.levels[::3], pawns=2, patience=8)),
    ],
    indirect=["room"],
    ids=["escape", "circle"],
)
def test_a_whole_game_across_two_browsers(room, rules):
    room.start()
    room.teacher.get_by_label("Send them to the tables").check()
    expect(room.teacher.get_by_label("Send them to the tables")).to_have_attribute("checked", "")
    pages = ana, ben = [room.arrive(name) for name in ("Ana", "Ben")]
    ana.wait_for_url("**/together.*", wait_until="commit")
    ana.goto(f"{ana.url}?variant={pack(rules)}")
    ana.get_by_label("Speed").select_option("fast")
    ana.get_by_role("button", name="Open a table").dblclick()
    ben.get_by_role("button", name="Take a seat").click()
    expect(ana.locator(".sl-seats")).to_contain_text("Ben")
    ana.get_by_role("button", name="Begin the game").click()
    expect(ana.locator(".sl-yours")).to_be_visible()
    ben.reload()
    expect(ben.locator(".sl-seats")).to_contain_text("Ben (you)")

    assert min(play_to_the_end(pages)) > 0
    games = []
    for page in pages:
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the game").click()
        games.append(station.Game.open(download.value.path()))
        expect(page.locator(".sl-prompt h3")).to_have_text(games[0].state.prompt())
    assert games[0].moves == games[1].moves and games[0].state.outcome
    expect(room.teacher.locator("#tables caption")).to_contain_text("1 game")
    ben.get_by_role("button", name="All the tables").click()
    expect(ben.get_by_text("1 game finished")).to_be_visible()
    assert "Uncaught exception" not in room.server.log
