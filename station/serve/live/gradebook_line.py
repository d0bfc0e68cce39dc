"""The socket of the teacher's gradebook."""

from html import escape

from station.course.marking.screen.gradebook import GradebookScreen
from station.course.sets import ProblemSet
from station.live.gradebook import ClassGradebook
from station.live.live_class import LiveClass
from station.live.messages import Message
from station.live.sheets import LARGEST_WORK
from station.serve.live import views
from station.serve.live.sockets import TeacherLine

BOXES = {"hand-in": "work", "class-list": "list"}  # By the kind of the message that brings a file.


class GradebookLine(TeacherLine):
    """Each tab has its own screen, and its own Undo."""

    _shown: tuple[LiveClass, GradebookScreen] | None = None

    def _screen(self, group: LiveClass) -> GradebookScreen:
        if self._shown is None or self._shown[0] is not group:
            screen = GradebookScreen(
                ClassGradebook(group),
                offer_set=self._offer,
                download_url="/class/gradebook/{}".format,
                design_url=lambda code: f"{self.page_url('workbench')}?variant={code}",
                longest_paste=LARGEST_WORK - 1,
            )
            self._shown = group, screen
        return self._shown[1]

    def _offer(self, problem_set: ProblemSet) -> str:
        group = self.board.school.running
        if group and group.settings.lesson == problem_set.number:
            return '<b>The class is on it now.</b> <a href="/class">See how it is going</a>'
        message = f'data-kind="assign" data-link="{escape(problem_set.to_code())}"'
        return f'<button class="jupyter-button mod-primary" {message}>Set it for the class</button>'

    def html(self) -> str:
        group = self.board.school.running
        book = self._screen(group).html() if group else ""
        return views.TEMPLATES.get_template("gradebook.html").render(group=group, book=book, url=self.page_url)

    def carry_out(self, message: Message) -> list[str]:
        group = self.board.school.running
        if group and message.kind == "act":
            self._screen(group).act(message.action, message.value)
        elif group and message.kind in BOXES:
            self._screen(group).take(BOXES[message.kind], message.source, message.data, first=message.first)
        else:
            return super().carry_out(message)
        return []
