"""The Ask page."""

from fractions import Fraction
from functools import cache
from html import escape
from typing import Any, NamedTuple

import ipywidgets as ipw

from station.ask.answers import read_answer
from station.ask.gallery import gallery
from station.ask.payouts import CURRENCIES
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion, DraftQuestion
from station.ask.solving import Solution
from station.ask.starts import first_questions
from station.course.predictions import read_guess
from station.course.stamps import stamp
from station.errors import StationError
from station.pages import ASK
from station.words import listing
from widgets.ask.menus import QuestionMenus
from widgets.ask.mistakes import UsualMistakes
from widgets.ask.with_class import ClassBar
from widgets.frame.copy_link import CopyLink
from widgets.frame.host import host
from widgets.frame.keeping.drafts import BoxDraft
from widgets.frame.panel import Panel, row, show, styled
from widgets.sets.adding import AddToSet
from widgets.views.question import headline
from widgets.views.question.question_piles import QuestionPiles
from widgets.views.question.working_view import WorkingView

MOST_UNDOS = 100
LONG_ACTION = 170  # Characters. More would fill over two lines, so the type is smaller.
WAITING = '<p role="status">Your guess is in. Your teacher will show the answer.</p>'
OVER = '<p role="status">Your teacher has ended this question.</p>'


class Posed(NamedTuple):
    """A question with its count, or with why it cannot be asked yet."""

    question: DraftQuestion
    solution: Solution | None
    fault: str = ""


def _posed(draft: DraftQuestion) -> Posed:
    try:
        solution = Solution(draft.finished())
    except StationError as error:
        return Posed(draft, None, str(error))
    return Posed(solution.question, solution)


class Ask(Panel):
    """Build a question from menus, and see it simulated, counted and answered exactly.

    It opens on the question in the page's link, if there is one. With `guess_first`, an answer waits for a guess.
    A live class's question shows in place of the page's own, and never enters the menus, Undo or the address.
    """

    def __init__(self, *, guess_first: bool = False, seed: int | None = None) -> None:
        super().__init__("views/views", "views/question/question", "views/question/working", "ask/ask", "ask/menus")
        styled(self, "sl-view", "sl-ask-page")
        self._past: list[DraftQuestion] = []
        self._guess: Fraction | None = None
        self._waived = self._showing = False
        self._put: dict[str, Any] | None = None  # The class's question. It stays on a student's page once it is over.
        self.menus = QuestionMenus(self, self.ask)
        self.guess_first = ipw.Checkbox(
            guess_first or host().query("guess") == "1", description="Guess first", indent=False
        )
        self.watch(self.guess_first, lambda _: self._guess_afresh())
        self.undo, self.link = self.button("Undo", self._undo), CopyLink()
        self.add_to_set, self.mistakes = AddToSet(self), UsualMistakes(self)
        self.class_bar = ClassBar(self, lambda: self.question.to_code(), self._follow_the_class)
        self.sentence, self.python = styled(ipw.HTML(), "sl-sentence"), styled(ipw.HTML(), "sl-same-in-python")
        self.guess = ipw.Text()
        self.draft = BoxDraft(self.guess)
        self.lock = styled(self.button("Lock it in", self._lock_in, primary=True), "sl-submit")
        self.own_question = self.button("Ask a question of my own", self._leave_the_class_question)
        self.skip = self.button("Just show me", self._skip)
        self._guessing = styled(row(self.guess, self.lock, self.skip, self.draft), "sl-guessing", "sl-submits")
        self.guessed, self.simulated, self.exact, self.waiting = (ipw.HTML() for _ in range(4))
        self.piles, self.working = QuestionPiles(seed, self._show_estimate), WorkingView(self)
        self._details = styled(ipw.Box([self.piles, self.working, self.mistakes]), "sl-details")
        keeping = styled(row(self.guess_first, self.undo, self.link, self.add_to_set), "sl-keeping")
        self._own = styled(ipw.VBox([self.menus, self.menus.kept, keeping]), "sl-own")
        figures = styled(ipw.Box([self.guessed, self.simulated, self.exact]), "sl-figures")
        waiting = row(self.waiting, self.own_question)
        answer = ipw.VBox([self.sentence, self.notice, self._guessing, figures, waiting, self._details])
        self._side = styled(ipw.VBox([self._own, self.class_bar]), "sl-side")
        self.arrange(styled(ipw.Box([self._side, styled(answer, "sl-reply"), self.python]), "sl-asking"))
        self._take(first_questions()["bag"], draw=False)
        try:
            if code := host().query("q"):
                self._take(DraftQuestion.from_code(code), draw=False)
        except StationError as error:
            self.notice.say(f"The question in this link could not be opened, so here is another. {error}", "bad")
        self._draw()

    def ask(self, question: DraftQuestion, remark: str = "") -> None:
        """Show another question. One that cannot be asked yet stays in the menus, and the page says what to mend."""
        if question.to_code() != self._mine.question.to_code():
            self._past = [*self._past[-MOST_UNDOS:], self._mine.question]
            self._take(question)
            self.notice.say(remark)

    def _undo(self) -> None:
        if self._past:
            self._take(self._past.pop())

    def _take(self, draft: DraftQuestion, draw: bool = True) -> None:
        self._mine = _posed(draft)
        self._story = _stories().get(draft.to_code(), "")
        if not self._put:
            self._pose(self._mine)
        if draw:
            self._draw()

    def _pose(self, posed: Posed) -> None:
        self.question, self.solution, self.fault = posed
        self._guess, self._waived, self._showing = None, False, False
        self.notice.clear()

    def _lock_in(self) -> None:
        if self._guess is not None or not self.draft.draft:
            return
        guess = read_guess(self.guess.value) if self.question.ask == "chance" else _read_number(self.guess.value)
        if self._put:
            return self.class_bar.guess(self.guess.value)  # It shows when the class has it.
        self._guess = guess
        self._draw()

    def _guess_afresh(self) -> None:
        if not self._put:
            self._guess, self._waived = None, False
        self._draw()

    def _skip(self) -> None:
        self._waived = True
        self._draw()

    def _follow_the_class(self) -> None:
        if asked := self.class_bar.asked:
            if not self._put or self._put["question"] != asked["question"]:
                self._pose(_posed(DraftQuestion.from_code(asked["question"])))
            self._put = asked | {"to_me": self.class_bar.is_student}
            self._guess = Fraction(asked["guess"]) if asked.get("guess") else None
        elif self._put and not self._put["to_me"]:
            return self._leave_the_class_question()
        self._draw()

    def _leave_the_class_question(self) -> None:
        if not self.class_bar.asked:
            self._put = None
            self._pose(self._mine)
            self._draw()

    def _draw(self) -> None:
        question, put = self.question, self._put
        over = bool(put) and not self.class_bar.asked
        wants_a_guess = self.solution is not None and self._guess is None
        if put:
            held = not put["released"]
            guessing = held and wants_a_guess and put["to_me"] and not over
        else:
            guessing = self.guess_first.value and wants_a_guess and not self._waived
            held = guessing or not self.class_bar.has_heard  # Until then, its own question may be the class's too.
        action = self.solution.question.full_action if self.solution and (guessing or put) else question.action
        asking = _asking(self.solution.question) if self.solution else _unfinished(self.fault)
        story = f'<p class="sl-story">{escape(self._story)}</p>' if self._story and not put else ""
        size = "sl-long" if len(action) > LONG_ACTION and not put else ""
        self.sentence.value = f'<div role="status">{story}<p class="{size}">{escape(action)}</p>{asking}</div>'
        self.menus.display(self._mine.question, revealed=not (held or put))
        self.add_to_set.follow(self._mine.solution.question if self._mine.solution else None, self._story)
        show(self._own, not put)
        (self.add_class if put else self.remove_class)("sl-put")
        self._offer_a_guess(guessing)
        show(self.skip, not put)
        show(self.own_question, over)
        self.undo.disabled = not self._past
        self.class_bar.offer(self.solution.question if self.solution else None)
        self.guessed.value = "" if self._guess is None else headline.guessed(question, self._guess)
        if put and put.get("middle"):
            note = f"the middle one of {put['guessed']}"
            self.guessed.value = headline.guessed(question, Fraction(put["middle"]), "The class's guess", note)
        self.waiting.value = OVER if over else WAITING if put and held and self._guess is not None else ""
        self._show_link()
        self._show_answer(self.solution is not None and not held)

    def _offer_a_guess(self, wanted: bool) -> None:
        """The box keeps what is typed for as long as the same question waits for it."""
        show(self._guessing, wanted)
        self.guess.description = "Guess its mean" if self.question.ask == "distribution" else "Your guess"
        self.guess.placeholder = "20% or 1/5" if self.question.ask == "chance" else "a number"
        if self._guess is not None:
            self.draft.accept()
        draft = stamp(self.question.to_code(), self._put and self._put["number"]) if wanted else ""
        if draft != self.draft.draft:
            self.guess.value = ""
            self.draft.follow(draft)

    def _show_answer(self, showing: bool) -> None:
        """While it is held back, no part of the answer is even sent to the page."""
        if showing and self._showing:
            return
        self._showing, solution = showing, self.solution if showing else None
        self.exact.value = f'<div role="status">{headline.exact(solution)}</div>' if solution else ""
        self.simulated.value = ""
        code = escape(python_for(solution)) if solution else ""
        self.python.value = f'<b>The same in Python</b><pre tabindex="0"><code>{code}</code></pre>'
        self.working.follow(solution)
        self.mistakes.follow(solution)
        show(self._details, showing)
        show(self.python, showing)
        self.piles.follow(solution)

    def _show_estimate(self) -> None:
        self.simulated.value = headline.simulated(self.piles.tried) if self.piles.tried else ""

    def _show_link(self) -> None:
        parameters = {"q": self._mine.question.to_code(), "guess": "1" if self.guess_first.value else None}
        self.link.parameters = {} if host().shows_code else parameters
        try:
            self.link.link = host().share_link(ASK, **parameters)
        except StationError:  # Binder takes only short links.
            self.link.link = ""


@cache
def _stories() -> dict[str, str]:
    """By the question's code. So a ready problem has its story while it is unchanged, also after Undo and in a link."""
    return {each.question.to_code(): each.story for each in gallery()}


def _read_number(typed: str) -> Fraction:
    return read_answer(typed.strip(CURRENCIES + " "), "number").value


def _asking(question: ChanceQuestion) -> str:
    absent = listing(question.absent, "or")
    remark = f'<div class="sl-note sl-warn">Nothing here is {escape(absent)}.</div>' if absent else ""
    return f"<h2>{escape(question.asking)}</h2>{remark}"


def _unfinished(fault: str) -> str:
    return f'<h2>Not ready to answer yet</h2><div class="sl-note sl-warn">{escape(fault)}</div>'
