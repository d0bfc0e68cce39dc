"""The frame of a lesson: whose work it is, what has been opened, and keeping all of it."""

from collections.abc import Callable, Iterable
from functools import partial
from html import escape
from inspect import signature
from typing import Any, TypeVar

import ipywidgets as ipw
from IPython.display import display

import station
from station.course.lessons import plan
from station.course.marking import mark
from station.course.questions import class_code
from station.course.work import LONGEST_EXPLANATION, LONGEST_NAME, Work, WorkError, read_work
from station.errors import StationError
from station.escape.bag import bag_variant
from station.words import counted
from widgets.course import standard_steps
from widgets.course.forms import Form, Saver, submit_button
from widgets.course.saved_views import keep, keep_test
from widgets.course.section import Parts, Section
from widgets.frame.autosave import Autosave
from widgets.frame.earlier_work import Version
from widgets.frame.files import Upload
from widgets.frame.host import host
from widgets.frame.navbar import NavBar
from widgets.frame.panel import Panel, row, show, styled
from widgets.views.mystery import MysteryBag

BAGS = ("classic", "skittles", "mms-2008", "mms-cleveland", "mms-hackettstown", "no-neutrals")
Step = TypeVar("Step", bound=Callable[..., Iterable[Any]])
View = TypeVar("View")

_RESUME = (
    '<label>Paste your resume code <textarea name="code" rows="2" placeholder="SL1-…-END"></textarea></label>'
    + submit_button("Bring my work back")
)


class Lesson(Panel):
    """Show this first, then `predict()`, some steps, `explain()`, `practise()` and `finish()`.

    `variant` adds a bag of your own to the bag chooser, and starts with it.
    """

    def __init__(self, number: int, variant: Any = None) -> None:
        super().__init__("course")
        self.add_class("sl-lesson")
        self.plan = plan(number)
        self.bags = {} if variant is None else {"own": bag_variant(variant)}
        self.bags |= {name: bag_variant(name) for name in BAGS}
        self.sections: dict[str, Section] = {}
        self.saver, self._last_saver = Saver(), Saver(unfolded=True)
        self.link_code = host().class_code
        self._code = class_code("")
        with self.reporting():
            self._code = class_code(self.link_code)
        self.work = Work(lesson=self.plan.number, code=self._code)
        self._before: Version | None = None  # What "Undo that" brings back.
        self._mysteries: dict[str, MysteryBag] = {}
        self._build()
        self._take(self.work)

    # What a notebook calls

    def predict(self) -> Section:
        """The predictions. Until they are locked in, no other section will open."""
        return self._add("predict", "Predict", standard_steps.predict, gated=False)

    def step(self, title: str) -> Callable[[Step], Step]:
        """Decorates a function that yields texts and widgets. It runs only once the student opens the step.

        If it takes a `variant`, the step gets the bag chooser and runs again whenever the bag changes.
        """

        def add(parts: Step) -> Step:
            uses_bag = bool(signature(parts).parameters)
            display(
                self._add(
                    parts.__name__, title, lambda _: parts(self.variant) if uses_bag else parts(), uses_bag=uses_bag
                )
            )
            return parts

        return add

    def explain(self) -> Section:
        return self._add("explain", "Explain", standard_steps.explain)

    def practise(self) -> Section:
        return self._add("practise", "Practise", standard_steps.practise)

    def finish(self) -> Section:
        """The predictions beside the truth, the marks, and the work to hand in."""
        return self._add("finish", "Look back and hand in", standard_steps.finish)

    def staged(self, *moves: str, **changes: Any) -> station.Game:
        """The lesson's staged position, with some rules changed or some more moves made."""
        game = station.scenario(f"lesson-{self.plan.number}")
        return station.Game(game.variant.replace(**changes), moves=[*game.moves, *moves])

    def keep(self, name: str, view: View) -> View:
        """The view, with its game, tally, runs or counts kept in the student's work under this name."""
        work, test = self.work, f"{name}-test"

        def store(key: str, data: Any) -> None:
            if work.kept.get(key) != data:
                work.kept[key] = data
                self.save()

        def discard(why: str, about: str) -> None:
            if part := {key: work.kept[key] for key in (name, test) if key in work.kept}:
                self._autosave.set_aside(why, Work(lesson=work.lesson, kept=part).to_json(), about)

        keep(view, work.kept.get(name), partial(store, name), discard)
        keep_test(view, work.kept.get(test), partial(store, test))
        if isinstance(view, MysteryBag):
            self._mysteries[name] = view
        return view

    def settle(self, prediction: str, finding: str) -> None:
        """Note what the student's own run says about a prediction that has no exact truth."""
        self.work.kept[prediction] = finding
        self.save()
        self.refresh("finish")

    def print(self, *values: object) -> None:
        """`print`, for code that is read in JupyterLab. The app shows no code, so it shows none of this."""
        if host().shows_code:
            print(*values)

    # The work

    @property
    def variant(self) -> Any:
        """The bag that is chosen."""
        return self.bags[self._bag.value]

    @property
    def predicted(self) -> bool:
        return all(each.name in self.work.predictions or each.name in self.work.hands for each in self.plan.predictions)

    def save(self) -> None:
        for saver in (self.saver, self._last_saver):
            saver.offer(self.work)
        self._autosave.save(self.work.to_json(), _about(self.work))
        self._next.value = standard_steps.next_link_html(self)

    def refresh(self, *names: str) -> None:
        """Make these sections afresh, or all of them."""
        for name, section in self.sections.items():
            if name in names or not names:
                section.refresh()

    def resume(self, data: str | bytes) -> None:
        """Bring back a resume code or a saved file. If it is refused, the work on the page is untouched."""
        self._replace(self._read(data), "Before Resume", "Your work is back.")

    def start_again(self) -> None:
        self._replace(Work(lesson=self.plan.number, code=self._code), "Before Start again", "This is a fresh start.")

    def _read(self, data: str | bytes) -> Work:
        work = read_work(data)
        if work.lesson != self.plan.number:
            raise WorkError(f"That work is from lesson {work.lesson}, {plan(work.lesson).title}. Open it there.")
        if work.kept and not work.begun:  # One view's part, from the earlier work. The answers stay as they are.
            return self.work.model_copy(update={"kept": self.work.kept | work.kept}, deep=True)
        return work

    def _replace(self, work: Work, why: str, news: str) -> None:
        self._before = self._autosave.set_aside(why) or self._before
        show(self._undo, self._before is not None)
        self._take(work)
        self.notice.say(news, "good")

    def _undo_that(self) -> None:
        if self._before:
            self._autosave.bring_back(self._before)

    def _restore(self, text: str) -> None:
        self._take(self._read(text))
        if self.work.begun:
            self.notice.say("This browser kept your work. Not yours? Press “Start again”.")

    def _bring_back(self, text: str) -> None:
        self._take(self._read(text))
        show(self._undo, False)
        where = "" if self.predicted or not self.work.kept else " Lock in your predictions, and open its step."
        self.notice.say(f"The earlier work is back.{where}", "good")

    def _point_to_other_codes(self, change: Any) -> None:
        """Work is kept under the class code in the page's link, and the student may have come by another link."""
        page = f"lesson-{self.plan.number}"
        codes = [
            key.partition(":")[2] for key in change.new if key.startswith(f"{page}:") and key != self._autosave.key
        ]
        links = ", ".join(f'<a href="{escape(host().href(page, code=code))}">{escape(code)}</a>' for code in codes)
        self._elsewhere.value = f'<div class="sl-note">You have also opened this lesson with the code {links}.</div>'
        show(self._elsewhere, bool(codes) and not self.work.begun)

    def _take(self, work: Work) -> None:
        self.work, self._mysteries = work, {}
        with self.quietly():
            self._name.value, self._class.value = work.name, work.code
            self._bag.value = work.bag if work.bag in self.bags else next(iter(self.bags))
        self.save()
        self.refresh()

    def _add(self, name: str, title: str, parts: Parts, **options: bool) -> Section:
        if name in self.sections:  # Its cell has been run again.
            self.sections[name].body.fill()
        section = self.sections[name] = Section(self, name, title, parts, **options)
        section.refresh()
        return section

    # The controls

    def _build(self) -> None:
        address = f"lesson-{self.plan.number}"
        self._autosave = Autosave(
            f"{address}:{self._code}",
            self._restore,
            filename=f"{address}-work.txt",
            on_return=self._bring_back,
            fields={"name": LONGEST_NAME, "explanation": LONGEST_EXPLANATION},
        )
        self._autosave.observe(self._point_to_other_codes, "others")
        self._elsewhere, self._next = ipw.HTML(), standard_steps.next_link(self)
        show(self._elsewhere, False)
        self._name = self._control(styled(ipw.Text(description="Name"), "sl-keeps-name"), self._rename)
        self._class = self._control(ipw.Text(description="Class code", continuous_update=False), self._recode)
        titles = [(bag.title, name) for name, bag in self.bags.items()]
        self._bag = self._control(ipw.Dropdown(description="What if the bag were", options=titles), self._rebag)
        note = ipw.HTML('<span class="sl-muted">Every step with this menu follows it.</span>')
        self.bag_chooser = styled(row(self._bag, note), "sl-bag-chooser")
        self.resume_form = Form(self, _RESUME, lambda fields: self.resume(fields.get("code", "")))
        self.upload = Upload(self, "Or open my saved file", lambda _, data: self.resume(data))
        drawer = styled(ipw.VBox([self.resume_form, self.upload]), "sl-card")
        show(drawer, False)
        resume = self.button("Resume", lambda: show(drawer, drawer.layout.display == "none"))
        self._undo = self.button("Undo that", self._undo_that)
        show(self._undo, False)
        again = self.button("Start again", self.start_again)
        toolbar = row(self._name, self._class, resume, again, self._undo, self._autosave)
        self.hand_in = [styled(row(self._name), "sl-desk"), self._last_saver, self._next]
        bar = NavBar(f"Lesson {self.plan.number}: {self.plan.title}")
        self.arrange(bar, styled(toolbar, "sl-desk"), drawer, self.notice, self._elsewhere)

    def _control(self, control: Any, action: Callable[[Any], None]) -> Any:
        def changed(value: Any) -> None:
            action(value)
            self.save()

        return self.watch(control, changed)

    def _rename(self, name: str) -> None:
        self.work.name = name.strip()[:LONGEST_NAME]

    def _recode(self, text: str) -> None:
        try:
            self.work.code = class_code(text)
        except StationError as error:
            self.notice.say(f"{error} Your code is still {self.work.code}.", "bad")
            return
        news, best = f"Your practice questions now have the numbers for {self.work.code}.", mark(self.work)
        if best.code != self.work.code:
            news += (
                f" Your {standard_steps.score(best)} for {best.code} still counts. Type that code to see those answers."
            )
        for bag in self._mysteries.values():
            drawn = bag.trials
            bag.follow_class(self.work.code)
            if bag.trials < drawn:
                news += " That code has its own mystery bag. Your draws from the old one are in “Earlier work”."
        self.notice.say(news)
        self.refresh("practise", "finish")

    def _rebag(self, name: str) -> None:
        self.work.bag = name
        for section in self.sections.values():
            if section.uses_bag:
                section.refresh()


def _about(work: Work) -> str:
    if not work.begun:
        return "Part of a step, brought back" if work.kept else ""
    steps, questions = counted(len(work.opened), "step"), counted(sum(map(len, work.answers.values())), "question")
    return f"{work.name or 'No name'}: {steps} opened, {questions} tried"
