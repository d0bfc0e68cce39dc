"""Whatever happens in a class, no used try comes back, no stored work is lost or doubled, and no answer comes early."""

import os
from base64 import b64encode
from collections import Counter, defaultdict
from contextlib import closing, suppress
from itertools import count

from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from station.ask.starts import first_questions
from station.course.questions import TRIES, decimal
from station.course.work import read_work
from station.errors import StationError
from station.live.live_class import LiveClass
from tests.lessons.pages import words
from tests.live.classroom import Classroom, line_node  # noqa: F401
from tests.plans import plan

QUESTION, SEVEN = plan(1).questions("7B")[0], first_questions()["dice"].to_code()
RIGHT, TRUTHS = decimal(QUESTION.answer), {"prediction/eaten": plan(1).predictions[1].key, "prediction/?": "16.7%"}
EXAMPLES, SEED = int(os.environ.get("PERIODS", 40)), int(os.environ.get("PERIODS_SEED", 24))  # For a longer search.
ANY, EITHER = st.integers(0, 11), st.booleans()
running = precondition(lambda self: self.room.group)


def marks_in(work):
    """The wrong tries and the words. The machine makes each one just once."""
    return [
        text for text in work.answers.get("7B", {}).get(QUESTION.name, []) if text != RIGHT
    ] + work.explanation.split()


class Period(RuleBasedStateMachine):
    def __init__(self, room):
        super().__init__()
        self.room, self.serial, self.codes = room, count(100), []
        self.author = {}  # Of each try and word: the student that the browser then was.
        self.made = defaultdict(set)  # By browser and student.
        self.last_word, self.offline_for = {}, Counter()  # By browser.

    def teardown(self):
        """In the end all work arrives, and every merge is undone while pages that have its work are offline."""
        with closing(self.room):
            if not self.room.group:
                self.end_or_open_again()
            for laptop in self.room.laptops:
                laptop.mend()
            self.the_book_is_honest()
            for n, laptop in enumerate(self.room.laptops):
                laptop.cut(), self.write(n)
            for n in range(2 * len(self.merged)):
                if self.merged:
                    self.undo_a_merge(n)
            for laptop in self.room.laptops:
                laptop.mend()
            self.the_book_is_honest()

    def laptop(self, n):
        return self.room.laptops[n % len(self.room.laptops)]

    def row(self, n):
        rows = list(self.room.group.roster.everyone.values())
        return rows[n % len(rows)]

    @property
    def merged(self):
        return [each for each in self.room.group.roster.everyone.values() if each.merged_into]

    def note(self, laptop, student, mark):
        self.author[mark] = student
        self.made[laptop.device, student].add(mark)

    @initialize(how=st.sampled_from(["held", "asked", "free", "two devices", "merged"]))
    def begin(self, how):
        """Each beginning is a few steps that a short search would seldom take together."""
        ana, _ = self.room.join("Ana"), self.room.join("Ben")
        if how != "held":
            self.hold("")
        if how == "asked":
            self.ask("put")
        elif how == "two devices":
            self.room.join("", pass_code=ana.status["you"]["pass"]).cut()
            self.answer(2, 3), self.answer(0, 0)
        elif how == "merged":
            self.answer(1, 1), self.merge(1, 0)

    @precondition(lambda self: self.room.group and len(self.room.laptops) < 3)
    @rule()
    def join(self):
        self.room.join("Ana")

    @rule(n=ANY, wrong=st.sampled_from([0, 1, 3]))
    def answer(self, n, wrong):
        laptop = self.laptop(n)
        self.codes.append(laptop.work.to_code())
        for text in [f"0.987{next(self.serial)}" for _ in range(wrong)] or [RIGHT]:
            student, in_class = laptop.id, laptop.lesson.in_class
            if in_class and laptop.answer(0, text) and wrong:
                self.note(laptop, student, text)
        self.codes.append(laptop.work.to_code())

    @rule(n=ANY)
    def write(self, n):
        if (laptop := self.laptop(n)).lesson.in_class:
            self.note(laptop, laptop.id, word := f"w{next(self.serial)}.")
            laptop.write(f"{laptop.work.explanation} {word}".strip())

    @rule(n=ANY, deaf=EITHER)
    def lose_or_mend_the_line(self, n, deaf):
        laptop = self.laptop(n)
        if not laptop.online:
            laptop.mend()
        elif deaf and laptop.hears_back:  # Its work arrives, and the answer does not.
            laptop.hears_back = False
        else:
            laptop.cut()

    @rule(n=ANY)
    def reload(self, n):
        self.laptop(n).reload()

    @rule(minutes=st.sampled_from([4, 11]))
    def wait(self, minutes):
        self.room.wait(minutes)
        self.offline_for.update({each.device: minutes for each in self.room.laptops if not each.online})

    @precondition(lambda self: self.codes)
    @rule(n=ANY, which=ANY)
    def paste(self, n, which):
        if (laptop := self.laptop(n)).lesson.in_class:
            laptop.paste(self.codes[which % len(self.codes)])

    @precondition(lambda self: self.codes and self.room.group)
    @rule(which=ANY, renamed=EITHER)
    def hand_in(self, which, renamed):
        work = read_work(self.codes[which % len(self.codes)])
        work.name = "Cy" if renamed else work.name
        self.room.teacher("hand-in", source="Pasted", data=b64encode(work.to_code().encode()))

    @running
    @rule(step=st.sampled_from(["", "", "predict", "count"]))
    def hold(self, step):
        self.room.teacher("set", hold=step or "")

    @running
    @rule(what=st.sampled_from(["put", "end", "guesses", "answer", "screen"]))
    def ask(self, what):
        group = self.room.group
        answer = group.asked_answer if group.settings.screen == "prediction/?" else "prediction/eaten"
        if what in ("put", "end"):
            self.room.teacher("ask", question=SEVEN if what == "put" else "")
        elif what == "screen":
            self.room.teacher("set", screen="prediction/eaten")
        else:
            self.room.teacher("release", answer=answer if what == "answer" else f"guesses/{answer}", released=True)

    @running
    @rule(n=ANY)
    def remove_or_put_back(self, n):
        with suppress(StationError):
            self.room.teacher("remove", student=self.row(n).id, removed=not self.row(n).removed)

    @running
    @rule(n=ANY, m=ANY)
    def merge(self, n, m):
        roster = self.room.group.roster
        if others := [each for each in roster if each.id != self.row(n).id]:
            with suppress(StationError):
                self.room.teacher("merge", student=self.row(n).id, other=others[m % len(others)].id)

    @precondition(lambda self: self.room.group and self.merged)
    @rule(n=ANY)
    def undo_a_merge(self, n):
        with suppress(StationError):
            self.room.teacher("unmerge", student=self.merged[n % len(self.merged)].id)

    @rule()
    def end_or_open_again(self):
        self.room.teacher("end" if self.room.group else "resume", id=self.room.id)

    @rule()
    def kill(self):
        self.room.kill()

    @invariant()
    def no_used_try_comes_back(self):
        for laptop in self.room.laptops:
            assert self.made[laptop.device, laptop.id] <= set(marks_in(laptop.work))

    @invariant()
    def the_book_is_honest(self):
        group = self.room.group or LiveClass(self.room.school.file, self.room.id, self.room.school.lessons)
        held = {row.id: marks_in(group.standing(row, 1).work) for row in group.roster.everyone.values()}
        sent = [(student, marks_in(work)) for student, work in self.room.acknowledged]
        for laptop in self.room.laptops:
            if laptop.online and laptop.hears_back and group.roster.on_device(laptop.device):
                sent.append((laptop.id, self.made[laptop.device, laptop.id]))
        for student, marks in sent:
            own = {mark for mark in marks if self.author[mark] == student}
            assert own <= set(held[student]) and own <= set(held[group.roster.shown_as(group.roster[student]).id])
        for row in group.roster:
            tries = [mark for mark in held[row.id] if mark.startswith("0.")]
            assert len(tries) == len(set(tries))
            assert not (len(tries) >= TRIES and group.standing(row, 1).marked.score)
            others = {mark for mark in tries if self.author[mark] != row.id}
            assert row.from_file or others <= {mark for each in group.roster.rows_of(row)[1:] for mark in held[each.id]}

    @invariant()
    def no_page_is_ahead_of_the_teacher(self):
        group = self.room.group
        for laptop in self.room.laptops:
            if laptop.online:
                self.offline_for[laptop.device] = 0
                member = group and group.roster.on_device(laptop.device)
                hidden = member and group.settings.question and not group.is_released(group.asked_answer)
                self.last_word[laptop.device] = (group.settings.hold if member else ""), hidden
            hold, hidden = self.last_word.get(laptop.device, ("", False))
            if hold and self.offline_for[laptop.device] < 10:
                assert laptop.player.reach <= ["predict", "count"].index(hold) >= laptop.player.at
            elif laptop.status.get("you"):
                assert not laptop.lesson.held_at
            if hidden:
                assert "the total is 7" in words(laptop.ask_page) and "16.7%" not in words(laptop.ask_page)

    @running
    @invariant()
    def the_projector_is_not_ahead_either(self):
        group, shown = self.room.group, self.room.view("projector")
        screen = group.settings.screen
        if screen == "prediction/eaten" or (screen == "prediction/?" and group.settings.question):
            answer = group.asked_answer if screen == "prediction/?" else screen
            assert (TRUTHS[screen] in shown) == group.is_released(answer)
            assert ('class="pile"' in shown) == (group.is_released(answer) or group.is_released(f"guesses/{answer}"))
        assert "Ana" not in shown
        assert self.room.view().count('<tr id="student-') == len(list(group.roster))


def test_any_period(line_node, tmp_path_factory, lessons):  # noqa: F811
    def period():
        return Period(Classroom(line_node, tmp_path_factory.mktemp("period"), lessons))

    how = settings(max_examples=EXAMPLES, stateful_step_count=30, phases=[Phase.generate], derandomize=False)
    run_state_machine_as_test(seed(SEED)(period), settings=how)
