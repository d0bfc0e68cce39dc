"""Whatever is done in however many tabs, in any order, what was once saved can still be reached.

Each edit leaves a mark of its own: a character in a text, or a move in a game.
"""

import json
from itertools import count

import ipywidgets as ipw
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

import station
from tests.plans import plan
from tests.widgets.kept.tabs import within
from widgets import Lesson, Table, Workbench
from widgets.frame.keeping.earlier_work import MOST_OF_A_KIND, Versions
from widgets.lesson.forms import Form

FIRST_MARK = 0x4E00


def characters(text):
    return {each for each in text if ord(each) >= FIRST_MARK}


class Lessons:
    def open(self):
        lesson = Lesson(plan(1))
        lesson.predict(), lesson.explain()
        return lesson

    def edit(self, tab, number):
        lesson = tab.page
        if not lesson.predicted:
            guesses = {each.name: (each.choices or ["42%"])[0] for each in lesson.plan.predictions}
            next(within(lesson.sections["predict"], Form)).submit(guesses)
            tab.sync()
        box = next(within(lesson.sections["explain"], ipw.Textarea))
        words = box.value + chr(FIRST_MARK + number)
        tab.do("type", "explanation", words)
        box.value = words

    def replace(self, lesson, number):
        lesson.start_again()

    def on_page(self, lesson):
        return characters(lesson.work.explanation)

    def in_text(self, text):
        return characters(json.loads(text).get("explanation", ""))


class Tables:
    def open(self):
        return Table("classic", "person", seed=1, keep="table")

    def edit(self, tab, number):
        table, moves = tab.page, tab.page.game.state.legal_moves()
        table.act("roll" if table.game.state.is_chance else moves[number % len(moves)])

    def replace(self, table, number):
        if number % 2:
            table._setup.seed.value = str(number)
            table._setup.new_game()
        else:
            table.upload.receive("game.json", station.Game("cramped", number).to_json().encode())

    def on_page(self, table):
        return self.in_text(table.game.to_json())

    def in_text(self, text):
        record = json.loads(text)
        return {(record["seed"], *record["moves"][: steps + 1]) for steps in range(len(record["moves"]))}


class Benches:
    def open(self):
        return Workbench(keep="bench")

    def edit(self, tab, number):
        tab.page.designer.name.value += chr(FIRST_MARK + number)

    def replace(self, bench, number):
        if number % 3 == 0:
            bench.preset.index = 1 + number % 4
        else:
            (bench.undo if number % 3 == 1 else bench.redo).click()

    def on_page(self, bench):
        return characters(bench.designer.name.value)

    def in_text(self, text):
        return characters(json.loads(text)["design"]["values"]["name"])


class Tabs(RuleBasedStateMachine):
    """A tab hears of another's writing late or never, so it is free to act on work that is out of date."""

    which = st.integers(0, 11)

    def __init__(self, browser, kind):
        super().__init__()
        browser.clear()
        self.browser, self.kind, self.numbers = browser, kind, count()
        self.tabs = [browser.open(kind.open())]
        self.saved, self.next_to_go = set(), set()

    def tab(self, which):
        return self.tabs[which % len(self.tabs)]

    def stored(self):
        key = self.tabs[0].autosave.key
        earlier = Versions.read(self.browser.storage.get(f"station-lab-earlier:{key}")).versions
        return self.kind.in_text(self.browser.storage[f"station-lab:{key}"]), earlier

    @rule(which=which)
    def edit(self, which):
        tab = self.tab(which)
        self.kind.edit(tab, next(self.numbers))
        tab.sync()
        assert tab.stale or self.kind.on_page(tab.page) == self.stored()[0]

    @rule(which=which, how=which)
    def edit_and_replace(self, which, how):
        self.edit(which)
        self.nothing_saved_is_lost()
        self.replace(which, how)

    @rule(which=which, how=which)
    def replace(self, which, how):
        self.kind.replace(self.tab(which).page, how)
        self.tab(which).sync()

    @rule(which=which)
    def reload(self, which):
        self.tabs.remove(self.tab(which))
        self.open_a_tab()

    @precondition(lambda self: len(self.tabs) < 3)
    @rule()
    def open_a_tab(self):
        before = dict(self.browser.storage)
        self.tabs.append(tab := self.browser.open(self.kind.open()))
        assert self.kind.on_page(tab.page) == self.stored()[0] and not tab.stale
        assert self.browser.storage == before, "Only looking would stop the other tabs."

    @rule(which=which)
    def carry_on_here(self, which):
        tab = self.tab(which)
        tab.do("check")
        if tab.stale:
            self.saved |= self.kind.on_page(tab.page)  # Even what it could not write.
            tab.do("takeUp")
        assert self.kind.on_page(tab.page) == self.stored()[0] and not tab.stale

    @rule(which=which, index=which)
    def bring_back(self, which, index):
        if versions := (tab := self.tab(which)).versions:
            self.next_to_go = set()  # This may push nothing out.
            tab.bring_back(index % len(versions))
            assert self.kind.on_page(tab.page) == self.kind.in_text(versions[index % len(versions)].text)

    @invariant()
    def nothing_saved_is_lost(self):
        present, earlier = self.stored()
        reachable = present.union(*(self.kind.in_text(each.text) for each in earlier))
        assert self.saved - reachable <= self.next_to_go
        kinds = [[each for each in earlier if each.why == why] for why in {each.why for each in earlier}]
        oldest = [each for kind in kinds for each in kind[MOST_OF_A_KIND - 1 :]]
        self.saved, self.next_to_go = reachable, set().union(*(self.kind.in_text(each.text) for each in oldest))

    def teardown(self):
        tab = self.browser.open(self.kind.open())
        seen = self.kind.on_page(tab.page)
        for version in tab.versions:
            tab.send({"bring_back": version.model_dump()})
            seen |= self.kind.on_page(tab.page)
        assert seen >= self.saved


@pytest.mark.parametrize("kind", [Lessons, Tables, Benches])
def test_nothing_that_was_saved_becomes_unreachable(browser, kind):
    run_state_machine_as_test(lambda: Tabs(browser, kind()), settings=settings(max_examples=20, stateful_step_count=25))
