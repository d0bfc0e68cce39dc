"""The top of a lesson in a live class, which names the work, sets its numbers and holds the pace."""

from station.course.lesson_plan import LessonPlan
from station.course.merging import has_name, is_own, topped_up, without
from station.course.setups import fitted
from station.course.work import OWNER, Work, read_work, read_work_of
from station.errors import StationError
from widgets.frame.keeping.saved_view import SavedView
from widgets.frame.panel import show
from widgets.lesson.desk import KEPT_NEWS, LessonDesk, about_work
from widgets.live.line import ClassLine, News


class ClassDesk(LessonDesk):
    """Outside a class it is just a `LessonDesk`. The autosave's script sends the work, and this hears the answers."""

    def __init__(self, plan: LessonPlan) -> None:
        self._you: dict[str, str] | None = None
        self._class_code = self.held_at = ""
        self._bag_is_shut = False
        self._is_set = not plan.definition  # A class takes work on a definition only once its teacher has set it.
        super().__init__(plan)
        self.line = ClassLine(self, self._hear)
        self.children += (self.line,)

    @property
    def in_class(self) -> bool:
        return self._you is not None

    @property
    def is_sent(self) -> bool:
        return self.in_class and self._is_set

    @property
    def bag_code(self) -> str:
        """The code that fills a mystery bag. A class shares one bag, even if each has numbers of their own."""
        return self._class_code if self._you else self.work.code

    def save(self) -> None:
        if self._you and self.work.begun:
            self.work.kept[OWNER] = self._you["id"]
        super().save()

    def resume(self, data: str | bytes) -> None:
        """In a class, work is added and never replaced, so no used try comes back and no newer word is lost."""
        work = read_work_of(self.plan.number, data)
        if not self._you or work.part:
            return super().resume(data)
        self.tidy()
        self._add_on(work, self._you)

    def start_again(self) -> None:
        if self._you:
            raise StationError("In a class there is no starting again.")
        super().start_again()

    def _bring_back(self, text: str) -> None:
        work = read_work_of(self.plan.number, text)
        if not self._you or work.part:
            return super()._bring_back(text)
        self._add_on(work, self._you, from_earlier=True)

    def _add_on(self, work: Work, you: dict[str, str], *, from_earlier: bool = False) -> None:
        work = fitted(work, self.plan)
        if why := self._why_not_theirs(work, you):
            self._pass_to_the_teacher(work, and_list=from_earlier)
            self.notice.say(f"That work {why}, so it is not added here. Your teacher can add it.", "warn")
            return
        joined = topped_up(self.work, work, self.plan)
        joined.pasted |= OWNER not in work.kept and joined.answers != self.work.answers
        if from_earlier:
            joined.kept |= work.kept
        both = joined.explanation not in (self.work.explanation, work.explanation)
        self._take(joined)
        news = "That work is added to yours. In a class, tries that you have used stay used."
        self.notice.say(f"{news} Both explanations are kept." if both else news, "good")

    def _why_not_theirs(self, work: Work, you: dict[str, str]) -> str:
        if not has_name(work, you["name"]):
            return f"has the name {work.name}"
        if not is_own(work, you["id"], you["name"]):
            return "was begun by another student, or in another class"
        new = without(work, self.work)
        if others := new.answers.keys() - {you["code"]}:
            return f"was done with the class code {min(others)}"
        if not work.name and OWNER not in work.kept and (new.answers or new.explanation or new.written):
            return "has no name"
        return ""

    def _pass_to_the_teacher(self, work: Work, *, and_list: bool = True) -> None:
        self.line.send({"kind": "bring", "text": work.to_json()})
        if and_list:
            self._autosave.set_aside("Passed to your teacher", work.to_json(), about_work(work))

    def _put_away_anothers_work(self) -> None:
        """Between classes this page is anyone's, so what it holds may not be this student's."""
        if self._you and self.work.begun and not is_own(self.work, self._you["id"], self._you["name"]):
            self._pass_to_the_teacher(self.work)
            self._take(Work(lesson=self.plan.number))

    def _hear(self, news: News) -> None:
        if news["kind"] == "status":
            self._enrol(news.get("you"), news.get("code", ""))
            if not self._is_set and self.plan.number in news.get("defined", ()):
                self._is_set = True
                self.refresh("finish")
            on_this_lesson = "hold" in news and news.get("lesson") == self.plan.lesson_number
            self.held_at = news["hold"] if on_this_lesson else ""
            self._bag_is_shut = on_this_lesson and not news.get("may_open")
            for view in self._saved_views.values():
                self._share(view)
            if self.pacer:
                self.pacer.follow_hold()
        elif news["kind"] == "work" and read_work(news["sent"]) == read_work(self.work.to_json()):
            self._autosave.set_aside("Before the class's copy was added")
            self._take(read_work(news["whole"]))

    def _enrol(self, you: dict[str, str] | None, class_code: str) -> None:
        if you == self._you:
            return
        self._you, self._class_code, code = you, class_code, self.work.code
        self._name.disabled = self._class.disabled = self.in_class
        show(self._starter, not self.in_class)
        self._put_away_anothers_work()
        self._sign(self.work)
        self._show_owner()
        self.save()
        if self.work.code != code:
            self.refresh("practise", "finish")
        else:
            self.refresh("finish")
        self._forget_the_doubt()

    def _share(self, view: SavedView) -> None:
        if self._you:
            view.follow_class(self.bag_code)
        view.hold_shut(self._bag_is_shut)

    def _sign(self, work: Work) -> Work:
        if self._you:
            work.name, work.code = self._you["name"], self._you["code"]
        return work

    def _take(self, work: Work) -> None:
        super()._take(self._sign(work))

    def _restore(self, text: str) -> None:
        if self._you:
            self.work = read_work_of(self.plan.number, text)
            self._put_away_anothers_work()
            text = self.work.to_json()
        super()._restore(text)
        self._forget_the_doubt()

    def _forget_the_doubt(self) -> None:
        """In a class, each student's work is kept apart, so it cannot be another's."""
        if self._you and self.notice.text == KEPT_NEWS:
            self.notice.clear()
