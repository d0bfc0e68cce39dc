"""A practice question that marks itself, others like it that do not count, and a written question."""

from collections.abc import Sequence
from html import escape
from random import Random
from string import ascii_uppercase

import ipywidgets as ipw

from station.ask.answers import AnswerError, are_apart
from station.chance.item_pictures import pouch
from station.course.questions import STUCK, Question
from station.course.stamps import stamp
from widgets.frame.panel import Panel, row, show, styled
from widgets.frame.stack import Stack, discard
from widgets.lesson.forms import CHANCE_FORMS, Form, answer_box, submit_button, writing_box
from widgets.lesson.section import OpenLesson

MOST_LOOKS = 5  # For another question whose answer is not the marked one's.


def card_for(lesson: OpenLesson, number: int, question: Question) -> Panel:
    return (WrittenCard if question.sort == "written" else QuestionCard)(lesson, number, question)


class WrittenCard(Panel):
    def __init__(self, lesson: OpenLesson, number: int, question: Question) -> None:
        super().__init__()
        self.lesson, self.question = lesson, question
        text = lesson.work.written.get(question.name, "")
        self.box = writing_box(self, f"Answer {number}", text, f"written-{question.name}", self._write, rows=4)
        note = styled(ipw.HTML("Your teacher reads this one. It has no mark."), "sl-muted")
        parts = [ipw.HTML(_asking(f"{number}.", question)), self.box, self.notice, note]
        self.arrange(styled(ipw.VBox(parts), "sl-card", "sl-question"))

    def _write(self, text: str) -> None:
        written, name = self.lesson.work.written, self.question.name
        was_blank, written[name] = not written.get(name, "").strip(), text
        self.lesson.save()
        if was_blank or not text.strip():
            self.lesson.refresh("finish")


class QuestionCard(Panel):
    """`question` is the one on show: the marked one, or one from “Another like this”, whose tries are not kept.

    Its trials would come near enough to the answer to earn the mark. So, like its working, they wait until it is over.
    """

    def __init__(self, lesson: OpenLesson, number: int, question: Question) -> None:
        super().__init__()
        self.lesson, self._number, self._marked = lesson, number, question
        self._text, self._answer, self.feedback, self._more = ipw.HTML(), ipw.VBox(), ipw.HTML(), Stack()
        self.another = self.button("Another like this", self._another)
        show(self.another, question.varies)
        self._back = self.button(f"Back to question {number}", lambda: self._pose(self._marked))
        parts = [self._text, self._answer, self.notice, self.feedback, self._more, row(self.another, self._back)]
        self.arrange(styled(ipw.VBox(parts), "sl-card", "sl-question"))
        self._pose(question)

    def _another(self) -> None:
        """Its solution must not give away the marked question's."""
        marked = self._marked
        is_over = marked.review(self.lesson.work.tries(marked.name)).finished
        for _ in range(MOST_LOOKS):
            if (other := self.lesson.plan.another(marked, Random(), unlike=self.question)) is None:
                return self.notice.say("This question has no other numbers.")
            if is_over or not marked.experiment or are_apart(other.answer, marked.answer):
                return self._pose(other)
        return self.notice.say("Finish this one first.")

    def _pose(self, question: Question) -> None:
        self.question, self._unmarked_tries, marked = question, list[str](), question is self._marked
        plan, boxes = self.lesson.plan, _boxes(f"Answer {self._number}", question)
        label = f"{self._number}." if marked else "Extra practice, for no mark."
        self._text.value = plan.explained(_asking(label, question))
        buttons = submit_button("Check") + submit_button("I'm stuck", "stuck", primary=False)
        draft = stamp(plan.full_setup, question.name, question.text + plan.version) if marked else ""
        self.form = Form(self, f'<div class="sl-answer">{boxes}{buttons}</div>', self._check, draft)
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
        question = self.question
        feedback = question.review(self._tries)
        show(self.form, not feedback.finished)
        self._more.fill([_afterwards(question)] if feedback.finished and question.experiment else [])
        if not feedback.tries:
            self.feedback.value = ""
            return
        last = self._tries[feedback.tries - 1]
        said = dict(zip(ascii_uppercase, question.choices, strict=False)).get(last, last)
        said = said if question.sort == "number" else f"“{said}”"
        opening = "" if last == STUCK else f"{said} is right!" if feedback.right else f"Not {said}."
        parts = [(opening, feedback.slip)]
        if feedback.hint:
            parts.append(("Hint:", feedback.hint))
        if feedback.finished:
            parts.append(("Worked solution:", feedback.solution))
        words = "".join(f"<p><b>{escape(head)}</b> {escape(text)}</p>" for head, text in parts if head)
        tone = "good" if feedback.right else "info" if feedback.finished else "warn"
        self.feedback.value = f'<div role="status" class="sl-note sl-{tone}">{self.lesson.plan.explained(words)}</div>'


def _afterwards(question: Question) -> Panel:
    from widgets.lesson.afterwards import Afterwards  # A lesson with none of a set's problems opens sooner without it.

    assert question.experiment
    return Afterwards(question.experiment)


def _asking(label: str, question: Question) -> str:
    bags = f'<div class="sl-asked-bags">{"".join(map(pouch, question.bags))}</div>' if question.bags else ""
    return f'<p role="status"><b>{label}</b> {escape(question.text)}</p>{bags}{"".join(map(_table, question.tables))}'


def _table(rows: Sequence[Sequence[str]]) -> str:
    head, *body = ([escape(cell) for cell in line] for line in rows)
    top = "".join(f'<th scope="col">{cell}</th>' if cell else "<td></td>" for cell in head)
    lines = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>' for name, *cells in body
    )
    return f'<div class="sl-scroll" tabindex="0"><table class="sl-given"><tr>{top}</tr>{lines}</table></div>'


def _boxes(label: str, question: Question) -> str:
    if not question.choices:
        forms = "a word or two" if question.sort == "words" else CHANCE_FORMS if question.kind == "chance" else ""
        return answer_box("answer", label, forms or "a number")
    choices = "".join(
        f'<label class="sl-choice"><input type="radio" name="answer" value="{letter}"> '
        f"<span><b>{letter}</b> {escape(choice)}</span></label>"
        for letter, choice in zip(ascii_uppercase, question.choices, strict=False)
    )
    note = '<span class="sl-muted">You have one try at this one.</span>'
    return f'<div class="sl-choices" role="radiogroup" aria-label="{label}">{choices}{note}</div>'
