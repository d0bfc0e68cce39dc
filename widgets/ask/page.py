"""The Ask page."""

from fractions import Fraction
from html import escape

import anywidget
import ipywidgets as ipw
import traitlets

from station.ask.guesses import read_guess
from station.ask.python_line import python_for
from station.ask.question import ChanceQuestion, DraftQuestion, first_questions
from station.ask.solving import Counted
from station.errors import StationError
from station.pages import ASK
from station.words import listing
from widgets.ask import headline
from widgets.ask.menus import QuestionMenus
from widgets.ask.trials_view import TrialsView
from widgets.ask.with_class import ClassBar
from widgets.ask.working_view import WorkingView
from widgets.frame.host import host
from widgets.frame.panel import Panel, row, show, styled
from widgets.frame.scripts import script

MOST_UNDOS = 100
WAITING = '<p role="status">Your guess is in. Your teacher will show the answer.</p>'


class QuestionLink(anywidget.AnyWidget):
    """A button that copies `link`. It also writes the `parameters` into the page's own address, for a reload."""

    _esm = script("question_link")
    link = traitlets.Unicode().tag(sync=True)
    parameters = traitlets.Dict().tag(sync=True)


class Ask(Panel):
    """Build a question from menus, and see it simulated, counted and answered exactly.

    It opens on the question in the page's link, if there is one. With `guess_first`, an answer waits for a guess.
    """

    def __init__(self, *, guess_first: bool = False, seed: int | None = None) -> None:
        super().__init__("views", "ask")
        styled(self, "sl-view", "sl-ask-page")
        self._past: list[DraftQuestion] = []
        self._guess: Fraction | None = None
        self._waived = self._showing = False
        self.menus = QuestionMenus(self, self.ask)
        self.guess_first = ipw.Checkbox(
            guess_first or host().query("guess") == "1", description="Guess first", indent=False
        )
        self.watch(self.guess_first, lambda _: self._guess_afresh())
        self.undo, self.link = self.button("Undo", self._undo), QuestionLink()
        self.class_bar = ClassBar(self, lambda: self.question.to_code(), self._follow_the_class)
        self.sentence, self.python = styled(ipw.HTML(), "sl-sentence"), styled(ipw.HTML(), "sl-same-in-python")
        self.guess = ipw.Text(description="Your guess", placeholder="20% or 1/5", continuous_update=False)
        self.watch(self.guess, lambda typed: self._lock_in() if typed else None)
        self.skip = self.button("Just show me", self._skip)
        self._guessing = styled(
            row(self.guess, self.button("Lock it in", self._lock_in, primary=True), self.skip), "sl-guessing"
        )
        self.guessed, self.simulated, self.exact, self.waiting = (ipw.HTML() for _ in range(4))
        self.trials, self.working = TrialsView(self, seed, self._show_estimate), WorkingView(self)
        self._details = styled(ipw.Box([self.trials, self.working]), "sl-details")
        self._own = styled(ipw.VBox([self.menus, row(self.guess_first, self.undo, self.link)]), "sl-own")
        figures = styled(ipw.Box([self.guessed, self.simulated, self.exact]), "sl-figures")
        answer = ipw.VBox([self.sentence, self.notice, self._guessing, figures, self.waiting, self._details])
        self._side = styled(ipw.VBox([self._own, self.class_bar]), "sl-side")
        self.arrange(styled(ipw.Box([self._side, styled(answer, "sl-reply"), self.python]), "sl-asking"))
        self._take(first_questions()["bag"], draw=False)
        try:
            if code := host().query("q"):
                self._take(DraftQuestion.from_code(code), draw=False)
        except StationError as error:
            self.notice.say(f"The question in this link could not be opened, so here is another. {error}", "bad")
        self._draw()

    def ask(self, question: DraftQuestion) -> None:
        """Show another question. One that cannot be asked yet stays in the menus, and the page says what to mend."""
        if dict(question) != dict(self.question):
            self._past = [*self._past[-MOST_UNDOS:], self.question]
            self._take(question)

    def _undo(self) -> None:
        if self._past:
            self._take(self._past.pop())

    def _take(self, draft: DraftQuestion, draw: bool = True) -> None:
        self.counted: Counted | None
        try:
            self.counted, self.fault = Counted(draft.finished()), ""
        except StationError as error:
            self.counted, self.fault = None, str(error)
        self.question: DraftQuestion = self.counted.question if self.counted else draft
        self._guess, self._waived, self._showing = None, False, False
        self.menus.display(draft)
        self.guess.value = ""
        self.notice.clear()
        if draw:
            self._draw()

    def _lock_in(self) -> None:
        if self._guess is None:
            guess = read_guess(self.guess.value)
            self.notice.clear()
            if self.class_bar.asked:
                return self.class_bar.guess(self.guess.value)  # It shows when the class has it.
            self._guess = guess
            self._draw()

    def _guess_afresh(self) -> None:
        self._guess, self._waived, self.guess.value = None, False, ""
        self._draw()

    def _skip(self) -> None:
        self._waived = True
        self._draw()

    def _follow_the_class(self) -> None:
        if asked := self.class_bar.asked:
            self.ask(DraftQuestion.from_code(asked["question"]))
            self._guess = Fraction(asked["guess"]) if asked.get("guess") else None
            self._waived = asked["released"]
        self._draw()

    def _draw(self) -> None:
        question, asked = self.question, self.class_bar.asked
        wants_a_guess = self.counted is not None and self._guess is None and not self._waived
        held = not asked["released"] if asked else self.guess_first.value and wants_a_guess
        action = f"{question.action} {question.source.contents}".strip() if held or asked else question.action
        asking = _asking(self.counted.question) if self.counted else _unfinished(self.fault)
        self.sentence.value = f'<div role="status"><p>{escape(action)}</p>{asking}</div>'
        show(self._own, not asked)
        (self.add_class if asked else self.remove_class)("sl-put")
        show(self._guessing, held and wants_a_guess and (not asked or self.class_bar.is_student))
        show(self.skip, not asked)
        self.undo.disabled = not self._past
        self.class_bar.put.disabled = self.counted is None
        self.guessed.value = "" if self._guess is None else headline.guessed(self._guess)
        if asked and asked.get("middle"):
            note = f"the middle one of {asked['guessed']}"
            self.guessed.value = headline.guessed(Fraction(asked["middle"]), "The class's guess", note)
        waits = held and self._guess is not None
        self.waiting.value = WAITING if waits else ""
        self._show_link()
        self._show_answer(self.counted is not None and not held)

    def _show_answer(self, showing: bool) -> None:
        """While it is held back, no part of the answer is even sent to the page."""
        if showing and self._showing:
            return
        self._showing, counted = showing, self.counted if showing else None
        self.exact.value = f'<div role="status">{headline.exact(counted)}</div>' if counted else ""
        self.simulated.value = ""
        code = escape(python_for(counted)) if counted else ""
        self.python.value = f'<b>The same in Python</b><pre tabindex="0"><code>{code}</code></pre>'
        self.working.follow(counted)
        show(self._details, showing)
        show(self.python, showing)
        self.trials.follow(counted)

    def _show_estimate(self) -> None:
        self.simulated.value = headline.simulated(self.trials.trials) if self.trials.trials else ""

    def _show_link(self) -> None:
        parameters = {"q": self.question.to_code(), "guess": "1" if self.guess_first.value else None}
        self.link.parameters = {} if host().shows_code else parameters
        try:
            self.link.link = host().share_link(ASK, **parameters)
        except StationError:  # Binder takes only short links.
            self.link.link = ""


def _asking(question: ChanceQuestion) -> str:
    absent = listing(question.absent, "or")
    remark = f'<div class="sl-note sl-warn">Nothing here is {escape(absent)}.</div>' if absent else ""
    return f"<h2>{escape(question.asking)}</h2>{remark}"


def _unfinished(fault: str) -> str:
    return f'<h2>Not ready to answer yet</h2><div class="sl-note sl-warn">{escape(fault)}</div>'
