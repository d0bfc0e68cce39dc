"""The top of a lesson: whose work it is, and saving, resuming and keeping it."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, cached_property
from html import escape
from typing import Any, Protocol

import ipywidgets as ipw

from station.core.loading import load
from station.course.catalogue import title_here
from station.course.definitions import unpacked, version_of
from station.course.lesson_plan import LessonPlan
from station.course.marking import mark
from station.course.questions import DEFAULT_CODE, class_code
from station.course.setups import fit_tries, fitted, in_words, kept_with, lasts
from station.course.stamps import stamp
from station.course.units import UNITS, those_after
from station.course.work import LONGEST_EXPLANATION, LONGEST_NAME, Work, read_work, read_work_of
from station.errors import StationError
from station.pages import page_of
from station.words import how_many
from widgets.frame.files import Upload
from widgets.frame.host import host
from widgets.frame.keeping.autosave import FRESH_START, Autosave
from widgets.frame.keeping.earlier_work import Version
from widgets.frame.keeping.saved_view import SavedView
from widgets.frame.navbar import NavBar
from widgets.frame.panel import Notice, Panel, row, show, styled
from widgets.lesson import standard_steps
from widgets.lesson.forms import Form, submit_button
from widgets.lesson.linked_work import LinkedWork
from widgets.lesson.saved_views import about_saved, choose_over_link
from widgets.lesson.saver import Saver
from widgets.lesson.section import Section
from widgets.lesson.word_card import WordCard

BAGS = ("classic", "skittles", "mms-2008", "mms-cleveland", "mms-hackettstown", "no-neutrals")
KEPT_NEWS = "This browser kept your work. Not yours? Open “My work”, and press “Start again” there."


@cache
def usual_bags() -> dict[str, Any]:
    return {name: load(name) for name in BAGS}


class Pacer(Protocol):
    """What shows a lesson one step at a time."""

    def redo(self, steps: Collection[str] = ()) -> None: ...

    def follow_bag(self) -> None: ...

    def follow_hold(self) -> None: ...

    def show_progress(self) -> None: ...


class LessonDesk(Panel):
    """Holds a student's `work`, and shows the one menu for it."""

    def __init__(self, plan: LessonPlan) -> None:
        super().__init__("frame/stack", "lesson/lesson")
        self.add_class("sl-lesson")
        self.plan = plan
        self.bags = dict(usual_bags())
        self.saver = Saver()
        self._code = class_code("")
        with self.reporting():
            self._code = class_code(host().class_code)
        self.work = Work(lesson=self.plan.number, code=self._code)
        self._before: Version | None = None  # What "Undo that" brings back.
        self._saved_views: dict[str, SavedView] = {}
        self.sections: dict[str, Section] = {}
        self.pacer: Pacer | None = None
        self._build()

    @property
    def variant(self) -> Any:
        """The bag that is chosen."""
        return self.bags[self._bag.value]

    @property
    def predicted(self) -> bool:
        return all(each.name in self.work.predictions or each.name in self.work.hands for each in self.plan.predictions)

    @property
    def onward_code(self) -> str | None:
        """The class code for a link to another page. None if it goes without saying."""
        return None if self.work.code == self._code == DEFAULT_CODE else self.work.code

    def next_link_html(self) -> str:
        if not self._next_lesson:
            return ""
        number, title = self._next_lesson
        link = escape(host().href(f"lesson-{number}", code=self.onward_code))
        unit = next((each for each in UNITS[1:] if each.lessons[0] == number), None)
        lead = f"The next unit is for ages {unit.ages}" if unit else "Next lesson"
        return f'<p>{lead}: <a class="sl-button" href="{link}">{escape(title)}</a></p>'

    @cached_property
    def _next_lesson(self) -> tuple[int, str] | None:
        """Its number and title, in the order of teaching."""
        later = those_after(self.plan.lesson_number) if self.plan.lesson_number else []
        return next(((number, title) for number in later if (title := title_here(number))), None)

    def save(self) -> None:
        fit_tries(self.work, self.plan)
        self.work.others = [each for each in self.work.others if each.begun]
        self.saver.offer(self.work)
        self._autosave.save(self.work.to_json(), about_work(self.work))
        self._next.value = self.next_link_html()
        self._bar.carry(self.onward_code)
        self._point_to_other_setups()
        if self.pacer:
            self.pacer.show_progress()

    def set_part_aside(self, why: str, part: Work, about: str) -> None:
        self._autosave.add_earlier(Version(text=part.to_json(), about=about, why=why))

    def refresh(self, *names: str) -> None:
        """Make these steps afresh from the work, or all of them."""
        for name, section in list(self.sections.items()):
            if name in names or not names:
                section.refresh()
        if self.pacer and ((others := set(names) - set(self.sections)) or not names):
            self.pacer.redo(others)

    def resume(self, data: str | bytes) -> None:
        """Bring back a resume code, a hand-in link or a saved file. If it is refused, the work here is untouched."""
        work = read_work_of(self.plan.number, data)
        self._replace(self._whole(work), "Before Resume", self._waiting(work) or "Your work is back.")

    def offer_work(self, code: str) -> None:
        """Show what a resume code holds, with a button to carry on with it."""
        self._linked.children = [LinkedWork(self, self.plan, code, self.resume)]

    def start_again(self) -> None:
        self._replace(Work(lesson=self.plan.number, code=self._code), FRESH_START, "This is a fresh start.")

    def tidy(self) -> None:
        """Put away the menu and the last news."""
        self.notice.clear()
        show(self._drawer, False)

    def _whole(self, work: Work) -> Work:
        """One view's part goes into the work that is here, whose answers stay as they are."""
        if not work.part:
            return work
        whole = self.work.model_copy(deep=True)
        for name, data in work.kept.items():
            kept_with(whole, self.plan, work.setup or whole.setup, name)[name] = data
        return whole

    def _waiting(self, work: Work) -> str:
        """What to say of a view's part that cannot show here."""
        shows = work.setup in ({}, self.plan.full_setup) or all(lasts(name, self.plan) for name in work.kept)
        if shows or not work.part:
            return ""
        return f"That was for another set-up ({in_words(work.setup, self.plan)}). It will show with that one."

    def _replace(self, work: Work, why: str, news: str) -> None:
        self._before = self._autosave.set_aside(why) or self._before
        show(self._undo, self._before is not None)
        show(self._drawer, False)
        self._take(work)
        self.notice.say(news, "good")

    def _undo_that(self) -> None:
        if self._before:
            self._autosave.bring_back(self._before)

    def _restore(self, text: str) -> None:
        self._take(self._whole(read_work_of(self.plan.number, text)))
        if self.work.begun or self.work.name:
            self.notice.say(KEPT_NEWS)

    def _bring_back(self, text: str) -> None:
        work = read_work_of(self.plan.number, text)
        if work.part:
            self._set_aside_what_it_replaces(work)
        choose_over_link(work.kept)
        self._take(self._whole(work))
        show(self._undo, False)
        where = "" if self.predicted or not self.work.kept else " Lock in your predictions, and open its step."
        self.notice.say(self._waiting(work) or f"The earlier work is back.{where}", "good")

    def _set_aside_what_it_replaces(self, part: Work) -> None:
        """A part is swapped for a part, so that swapping back leaves later answers alone too."""
        setup = part.setup or self.work.setup
        places = {name: kept_with(self.work, self.plan, setup, name) for name in part.kept}
        if kept := {name: place[name] for name, place in places.items() if name in place}:
            replaced = Work(lesson=part.lesson, setup=setup, kept=kept, part=True)
            self._autosave.set_aside("Before earlier work", replaced.to_json(), about_saved(next(iter(kept.values()))))

    def _point_to_other_codes(self, change: Any) -> None:
        """Work is kept under the class code in the page's link, and the student may have come by another link."""
        own = self._autosave.key
        start = f"{own.partition(':')[0]}:"
        codes = [key.removeprefix(start) for key in change.new if key.startswith(start) and key != own]
        links = ", ".join(_link_to(self.work, code, code) for code in codes)
        self._elsewhere.value = (
            f'<div class="sl-note">You have also opened this {self._noun} with the code {links}.</div>'
        )
        show(self._elsewhere, bool(codes) and not self.work.begun)

    def _point_to_other_versions(self, change: Any) -> None:
        """Each version has work of its own, so that no answer is marked against another question."""
        links = {}
        for text in change.new:
            with suppress(StationError):
                if (work := read_work(text)).answered and work.lesson != self.plan.number:
                    name = f"version {version_of(work.lesson)}" if work.definition else "the usual lesson"
                    links[work.lesson] = _link_to(work, work.code, name)
        self._other_versions.value = (
            f'<div role="status" class="sl-note">This is a different version of the {self._noun}, with answers of its '
            f"own. Your other work is kept in {', '.join(links.values())}.</div>"
        )
        show(self._other_versions, bool(links) and bool(self.plan.definition or not self.work.begun))

    @property
    def _noun(self) -> str:
        return "lesson" if self.plan.lesson_number else "set"

    def _point_to_other_setups(self) -> None:
        """Until the student begins with this set-up, say where their work has gone."""
        work = self.work
        begun_here = work.guessed or not all(lasts(name, self.plan) for name in work.kept)
        which = f" ({in_words(work.others[0].setup, self.plan)})" if len(work.others) == 1 else ""
        news = f"This lesson has changed, so guess again. Your old guesses and tallies{which} are kept."
        self._other_setups.say(news if work.others and not begun_here else "")

    def _take(self, work: Work) -> None:
        self.work = fitted(work, self.plan)
        self._show_owner()
        with self.quietly():
            self._bag.value = work.bag if work.bag in self.bags else next(iter(self.bags))
        self.save()
        self.refresh()

    def _show_owner(self) -> None:
        with self.quietly():
            self._name.value, self._class.value = self.work.name, self.work.code

    # The controls

    def _build(self) -> None:
        plan = self.plan
        family = (
            f"lesson-{plan.lesson_number}" if plan.lesson_number else f"set_{stamp(unpacked(plan.definition)['id'])}"
        )
        written = [f"written-{each.__name__}" for each in plan.practice if not getattr(each, "is_marked", True)]
        texts = ["explanation", *written] if plan.lesson_number else written
        self._autosave = Autosave(
            f"{family}.{plan.number}:{self._code}" if plan.definition else f"{family}:{self._code}",
            self._restore,
            filename=f"{plan.file_stem}-work.txt",
            on_return=self._bring_back,
            fields={"name": LONGEST_NAME} | dict.fromkeys(texts, LONGEST_EXPLANATION),
        )
        self._autosave.observe(self._point_to_other_versions, "versions_beside")
        self._other_versions, self._linked = ipw.HTML(), ipw.VBox()
        show(self._other_versions, False)
        self._autosave.observe(self._point_to_other_codes, "others")
        self._elsewhere, self._next = ipw.HTML(), styled(ipw.HTML(), "sl-prose")
        show(self._elsewhere, False)
        self._other_setups = Notice()
        self._name = self._control(styled(ipw.Text(description="Name"), "sl-keeps-name"), self._rename)
        self._class = self._control(ipw.Text(description="Class code", continuous_update=False), self._recode)
        titles = [(bag.title, name) for name, bag in self.bags.items()]
        self._bag = self._control(ipw.Dropdown(description="What if the bag were", options=titles), self._rebag)
        self.bag_chooser = styled(row(self._bag), "sl-bag-chooser")
        self.resume_form = Form(self, _resume_box(), lambda fields: self.resume(fields.get("code", "")))
        self.upload = Upload(self, "Or open my saved file", lambda _, data: self.resume(data))
        self._starter = self.button("Start again", self.start_again)
        who = styled(row(self._name, self._class, self._starter), "sl-desk")
        drawer = self._drawer = styled(
            ipw.VBox([who, self.saver, self.resume_form, self.upload]), "sl-card", "sl-drawer"
        )
        show(drawer, False)
        opener = self.button("My work", lambda: show(drawer, drawer.layout.display == "none"))
        opener.tooltip = "Your name and class code. Save, resume or start again."
        self._undo = self.button("Undo that", self._undo_that)
        show(self._undo, False)
        self.hand_in = [styled(row(styled(row(self._name), "sl-desk"), self.saver), "sl-hand-in"), self._next]
        bar = self._bar = NavBar(plan.heading if plan.lesson_number else "Problem set")
        top = styled(row(bar, self._undo, self._autosave, opener), "sl-top")
        if (code := host().linked_work) is not None:
            self.offer_work(code)
        self.arrange(top, drawer, self._linked, self.notice, self._other_setups, self._other_versions, self._elsewhere)
        if plan.is_for_the_young:
            self.children += (WordCard(),)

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
        news, best = f"Your practice questions now have the numbers for {self.work.code}.", mark(self.work, self.plan)
        if best.code != self.work.code:
            score = standard_steps.score(best, self.plan)
            news += f" Your {score} for {best.code} still counts. Type that code to see those answers."
        for view in self._saved_views.values():
            if more := view.follow_class(self.work.code):
                news += f" {more}"
        self.notice.say(news)
        self.refresh("practise", "finish")

    def _rebag(self, name: str) -> None:
        self.work.bag = name
        if self.pacer:
            self.pacer.follow_bag()


def _link_to(work: Work, code: str, words: str) -> str:
    page, query = page_of(work.definition, work.lesson)
    return f'<a href="{escape(host().href(page, **query, code=code))}">{escape(words)}</a>'


def _resume_box() -> str:
    what = "resume code or link" if host().links_last else "resume code"
    return (
        f"<label>Carrying on from somewhere else? Paste your {what} "
        '<textarea name="code" rows="2" placeholder="SL3-…-END"></textarea></label>'
    ) + submit_button("Bring my work back")


def about_work(work: Work) -> str:
    if not (work.begun or work.name):
        return ""
    tried = sum(map(len, work.answers.values())) + sum(map(bool, work.written.values()))
    steps = f"{how_many(len(work.opened), 'step')} opened, " if work.opened or not work.definition else ""
    return f"{work.name or 'No name'}: {steps}{how_many(tried, 'question')} tried"
