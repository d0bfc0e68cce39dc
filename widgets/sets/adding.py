"""The button on Ask that adds its question to a problem set."""

from html import escape

import ipywidgets as ipw

from station.ask.question import ChanceQuestion
from station.course.sets.drafts import ProblemDraft
from station.course.sets.shelf import Addition
from station.errors import StationError
from station.pages import SETS
from widgets.frame.host import host
from widgets.frame.panel import Panel, row, show, styled
from widgets.sets.kept import KeptSets

NOT_STORED = "This browser is not saving anything, so the question was not added. Try another browser."


class AddToSet(ipw.VBox):
    """Adds the question that it follows to the set in hand. One that a set has reopened can go back in its place."""

    def __init__(self, page: Panel) -> None:
        self._question: ChanceQuestion | None = None
        self._story = ""
        self._reopened = host().query("problem") or ""
        self._sent: Addition | None = None  # Until the browser has answered.
        self.kept, self.said = KeptSets(), ipw.HTML()
        self.add = page.button("Add to a set", self._add)
        self.put_back = page.button("Put it back in its set", lambda: self._add(self._reopened), primary=True)
        super().__init__([row(self.put_back, self.add), self.said, self.kept])
        styled(self, "sl-add-to-set")
        self.kept.observe(page.guard(lambda _: self._hear()), "found")
        show(self, host().offers(SETS))
        show(self.put_back, False)
        self.follow(None)

    def follow(self, question: ChanceQuestion | None, story: str = "") -> None:
        """None is a question that cannot be asked yet. A `story` is its wording, if it has one."""
        if question is None or self._question is None or question.to_code() != self._question.to_code():
            self._say("")
        self._question, self._story = question, story
        self.add.disabled = self.put_back.disabled = question is None

    def _add(self, replaces: str = "") -> None:
        if self._question is None:
            return
        code = self._question.to_code()
        if self._sent and self._sent.code == code:
            return
        if fault := ProblemDraft(sort="ask", code=code).fault:
            return self._say(f"This cannot go in a set. {fault}", "warn")
        if not replaces and (sets := self.kept.shelf.sets):
            for number, each in enumerate(sets[0].problems, start=1):
                if each.code == code:
                    return self._say(f"It is already problem {number} of “{sets[0].title}”.", link=True)
        self._sent = Addition(code=code, story=self._story, replaces=replaces)
        self.kept.add(self._sent)

    def _hear(self) -> None:
        shelf, sent = self.kept.shelf, self._sent
        show(self.put_back, bool(shelf.find(self._reopened)))
        if sent and self.kept.found["last"] == sent.key:
            self._sent = None
            if sent.key not in shelf.taken:
                raise StationError(NOT_STORED)
            added = shelf.find(sent.key)
            if found := added or shelf.find(sent.replaces):
                done = "Added" if added else "Put back"
                self._say(f"{done} as problem {found[1] + 1} of “{found[0].title}”.", link=True)

    def _say(self, text: str, tone: str = "good", link: bool = False) -> None:
        way = f' <a href="{escape(host().href(SETS))}">Open the set</a>' if link else ""
        self.said.value = text and f'<div role="status" class="sl-note sl-{tone}">{escape(text)}{way}</div>'
        show(self.said, bool(text))
