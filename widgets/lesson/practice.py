"""A practice question that marks itself, and others like it that do not count."""

from html import escape
from random import Random

import ipywidgets as ipw

from station.ask.answers import AnswerError
from station.course.questions import STUCK, Question
from station.course.stamps import stamp
from widgets.frame.panel import Panel, row, show, styled
from widgets.frame.stack import discard
from widgets.lesson.forms import CHANCE_FORMS, Form, answer_box, submit_button
from widgets.lesson.section import OpenLesson


class QuestionCard(Panel):
    """`question` is the one on show: the marked one, or one from “Another like this”, whose tries are not kept."""

    def __init__(self, lesson: OpenLesson, number: int, question: Question) -> None:
        super().__init__()
        self.lesson, self._number, self._marked = lesson, number, question
        self._text, self._answer, self.feedback = ipw.HTML(), ipw.VBox(), ipw.HTML()
        self.another = self.button("Another like this", self._another)
        self._back = self.button(f"Back to question {number}", lambda: self._pose(self._marked))
        parts = [self._text, self._answer, self.notice, self.feedback, row(self.another, self._back)]
        self.arrange(styled(ipw.VBox(parts), "sl-card", "sl-question"))
        self._pose(question)

    def _another(self) -> None:
        """It never has the marked question's numbers, whose solution it would give away."""
        if other := self.lesson.plan.another(self._marked, Random(), unlike=self.question):
            self._pose(other)
        else:
            self.notice.say("This question has no other numbers.")

    def _pose(self, question: Question) -> None:
        self.question, self._unmarked_tries, marked = question, list[str](), question is self._marked
        label = f"{self._number}." if marked else "Extra practice, for no mark."
        self._text.value = f'<p role="status"><b>{label}</b> {escape(question.text)}</p>'
        box = answer_box("answer", f"Answer {self._number}", CHANCE_FORMS if question.kind == "chance" else "a number")
        buttons = submit_button("Check") + submit_button("I'm stuck", "stuck", primary=False)
        draft = stamp(self.lesson.plan.full_setup, question.name, question.text) if marked else ""
        self.form = Form(self, f'<div class="sl-answer">{box}{buttons}</div>', self._check, draft)
        old, self._answer.children = self._answer.children, [self.form]
        discard(*old)
        show(self._back, not marked)
        self._show()

    @property
    def _tries(self) -> list[str]:
        return self.lesson.work.tries(self.question.name) if self.question is self._marked else self._unmarked_tries

    def _check(self, given: dict[str, str]) -> None:
        if self.question.review(self._tries).finished:
            return
        text = STUCK if given.get("pressed") == "stuck" else given.get("answer", "").strip()
        if given.get("pressed") != "stuck":
            try:
                self.question.admit(text)
                if text in self._tries:
                    raise AnswerError("You have tried that one already.")
            except AnswerError as error:
                self.notice.say(f"{error} This did not use up a try.", "warn")
                return
        self.form.accept()
        if self.question is self._marked:
            self.lesson.work.add_try(self.question.name, text)
            self.lesson.save()
            self.lesson.refresh("finish")
        else:
            self._unmarked_tries.append(text)
        self._show()

    def _show(self) -> None:
        feedback = self.question.review(self._tries)
        show(self.form, not feedback.finished)
        if not feedback.tries:
            self.feedback.value = ""
            return
        last = self._tries[feedback.tries - 1]
        opening = "" if last == STUCK else f"{last} is right!" if feedback.right else f"Not {last}."
        parts = [(opening, feedback.slip)]
        if feedback.hint:
            parts.append(("Hint:", feedback.hint))
        if feedback.finished:
            parts.append(("Worked solution:", feedback.solution))
        words = "".join(f"<p><b>{escape(head)}</b> {escape(text)}</p>" for head, text in parts if head)
        tone = "good" if feedback.right else "info" if feedback.finished else "warn"
        self.feedback.value = f'<div role="status" class="sl-note sl-{tone}">{words}</div>'
