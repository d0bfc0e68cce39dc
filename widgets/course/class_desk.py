"""The top of a lesson in a live class, which names the work, sets its numbers and holds the pace."""

from typing import Any

from station.course.lesson_plan import LessonPlan
from station.course.work import OWNER, Work, read_work
from widgets.course.desk import KEPT_NEWS, LessonDesk
from widgets.frame.panel import show
from widgets.live.line import ClassLine, News
from widgets.views.mystery import MysteryBag


class ClassDesk(LessonDesk):
    """Outside a class it is just a `LessonDesk`. The autosave's script sends the work, and this hears the answers."""

    def __init__(self, plan: LessonPlan, variant: Any) -> None:
        self._you: dict[str, str] | None = None
        self._class_code = self.held_at = ""
        self._bag_is_shut = False
        super().__init__(plan, variant)
        self.line = ClassLine(self, self._hear)
        self.children += (self.line,)

    @property
    def in_class(self) -> bool:
        return self._you is not None

    @property
    def bag_code(self) -> str:
        """The code that fills a mystery bag. A class shares one bag, even if each has numbers of their own."""
        return self._class_code if self._you else self.work.code

    def save(self) -> None:
        if self._you and self.work.begun:
            self.work.kept[OWNER] = self._you["id"]
        super().save()

    def _follow_hold(self) -> None:
        raise NotImplementedError

    def _hear(self, news: News) -> None:
        if news["kind"] == "status":
            self._enrol(news.get("you"), news.get("code", ""))
            on_this_lesson = news.get("lesson") == self.plan.number
            self.held_at = news["hold"] if on_this_lesson else ""
            self._bag_is_shut = on_this_lesson and not news.get("may_open")
            for bag in self._mysteries.values():
                self._share(bag)
            self._follow_hold()
        elif news["kind"] == "work" and read_work(news["sent"]) == read_work(self.work.to_json()):
            self._autosave.set_aside("Before the class's copy was added")
            self._take(read_work(news["whole"]))

    def _enrol(self, you: dict[str, str] | None, class_code: str) -> None:
        if you == self._you:
            return
        self._you, self._class_code, code = you, class_code, self.work.code
        self._name.disabled = self._class.disabled = self.in_class
        show(self._starter, not self.in_class)
        self._sign(self.work)
        self._show_owner()
        self.save()
        if self.work.code != code:
            self.refresh("practise", "finish")
        else:
            self.refresh("finish")
        self._forget_the_doubt()

    def _share(self, bag: MysteryBag) -> None:
        if self._you:
            bag.follow_class(self.bag_code)
        bag.hold_shut(self._bag_is_shut)

    def _sign(self, work: Work) -> Work:
        if self._you:
            work.name, work.code = self._you["name"], self._you["code"]
        return work

    def _take(self, work: Work) -> None:
        super()._take(self._sign(work))

    def _restore(self, text: str) -> None:
        super()._restore(text)
        self._forget_the_doubt()

    def _forget_the_doubt(self) -> None:
        """In a class, each student's work is kept apart, so it cannot be another's."""
        if self._you and self.notice.text == KEPT_NEWS:
            self.notice.clear()
