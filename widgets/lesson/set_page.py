"""The page that a problem set's link opens."""

from contextlib import suppress
from html import escape

import ipywidgets as ipw

from station.course.carried import definition_from
from station.course.lesson_plan import LessonPlan
from station.course.marking.book import SECONDS_FOR_ONE
from station.course.patience import within
from station.course.questions import class_code
from station.course.sets import ProblemSet
from station.course.work import NoCodeError, WorkError, read_work
from station.errors import StationError, quote
from station.pages import PRACTICE, SET_PARAMETER, page_of
from widgets.frame.copy_link import CopyLink
from widgets.frame.files import Upload
from widgets.frame.host import host
from widgets.frame.navbar import NavBar
from widgets.frame.panel import Panel, styled
from widgets.frame.stack import discard
from widgets.lesson import standard_steps
from widgets.lesson.class_desk import ClassDesk
from widgets.lesson.forms import Form, submit_button
from widgets.lesson.linked_work import CUT_SHORT, TOO_SLOW
from widgets.lesson.section import Section

_ASK_FOR_IT = "<h1>Open a problem set</h1><p>Use your teacher's link. Or open the set's file, or your saved work.</p>"
_PASTE = '<label>Or paste your resume code <textarea name="code" rows="2" placeholder="SL4-…-END"></textarea></label>'


class SetDesk(ClassDesk):
    """A set is a lesson with just two steps, which show together."""

    def __init__(self, plan: LessonPlan) -> None:
        super().__init__(plan)
        self._take(self.work)
        self.sections = {
            "practise": Section(self, "practise", standard_steps.practise),
            "finish": Section(self, "finish", standard_steps.finish),
        }


class SetPage(Panel):
    """Shows the set in the page's link, or in the work of a hand-in link. With neither, it asks for a file."""

    def __init__(self) -> None:
        super().__init__("frame/stack", "lesson/lesson", "lesson/set_page")
        self.add_class("sl-set")
        self.desk: SetDesk | None = None
        self._asking: list[ipw.Widget] = []
        with self.reporting():
            if plan := _plan_in_the_link():
                self._show(plan)
        if self.desk is None:
            self._words = ipw.HTML(_ASK_FOR_IT)
            self.upload = Upload(self, "Open a file", self._open_file)
            self.form = Form(self, _PASTE + submit_button("Open my work"), lambda fields: self._resume(fields["code"]))
            box = styled(ipw.VBox([self._words, self.notice, self.upload, self.form]), "sl-no-set")
            self._asking = [NavBar("Problem set"), box]
            self.arrange(*self._asking)

    def _open_file(self, name: str, data: bytes) -> None:
        with suppress(NoCodeError):
            self._resume(data)
            return
        try:
            given = definition_from(data)
        except StationError as error:
            raise StationError(f"{quote(name)} cannot be opened. {error}") from None
        if isinstance(given, ProblemSet):
            self._show(given.plan)
        else:
            page, query = page_of(given.to_code(), given.number)
            link = escape(host().href(page, **query))
            self._words.value = (
                f'{_ASK_FOR_IT}<p>That file is a lesson. <a href="{link}">Open lesson {given.lesson}</a></p>'
            )

    def _resume(self, data: str | bytes) -> None:
        self._show(_plan_of_work(data)).offer_work(read_work(data).to_code())

    def _show(self, plan: LessonPlan) -> SetDesk:
        if self.desk:  # A second click.
            return self.desk
        desk = self.desk = SetDesk(plan)
        intro = f"<p>{escape(plan.story)}</p>" if plan.story else ""
        head = styled(ipw.HTML(f"<h1>{escape(plan.title)}</h1>{intro}"), "sl-set-head")
        practise, finish = desk.sections.values()
        ending = styled(
            ipw.HTML(f'<h2>Your marks</h2><span class="sl-muted">Version {plan.version}</span>'), "sl-set-end"
        )
        address = CopyLink()
        if self._asking and not host().shows_code:
            address.parameters = {SET_PARAMETER: plan.definition}  # So that a reload finds it.
        self.arrange(desk, self.notice, head, practise, ending, finish, styled(ipw.Box([address]), "sl-gone"))
        for box in self._asking[1:]:
            box.children = [each for each in box.children if each is not self.notice]
        discard(*self._asking)
        return desk


def _plan_in_the_link() -> LessonPlan | None:
    try:
        if code := host().query(SET_PARAMETER):
            return ProblemSet.from_code(code).plan
        return None if (work := host().linked_work) is None else _plan_of_work(work)
    except NoCodeError:
        raise StationError(f"This hand-in link cannot be opened. {CUT_SHORT}") from None
    except StationError as error:
        raise StationError(f"This link cannot be opened. {error}") from None


def _plan_of_work(data: str | bytes) -> LessonPlan:
    work = read_work(data)
    if page_of(work.definition, work.lesson)[0] != PRACTICE:
        raise WorkError("That work is from a lesson. Open it there.")
    with within(SECONDS_FOR_ONE, TOO_SLOW):  # A student may have written it.
        plan = ProblemSet.from_code(work.definition).plan
        plan.questions(class_code(host().class_code))
    return plan
