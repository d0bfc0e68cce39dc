"""A finished set's links, sheets and file."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as ipw

from station.course.questions import DEFAULT_CODE, LONGEST_CODE, class_code
from station.course.sets import ProblemSet
from station.course.worksheet import worksheet
from station.drawing import form
from station.errors import StationError
from station.pages import EDIT, SETS, page_of
from station.words import listing
from widgets.frame.controls import Controls
from widgets.frame.copy_link import CopyLink, reach_of
from widgets.frame.files import download_link
from widgets.frame.host import host
from widgets.frame.panel import Panel, row, show, styled
from widgets.live.assigning import AssignButton
from widgets.sets.problem_form import labelled

MOST_VERSIONS = 40
SEALED = (
    "Students can open this page too, so a ready set's answers are not shown here. You can hand it out and mark it "
    "as it is. To change it or print its key, open its file, from Station Lab's folder seeds/sets."
)


class HandOut(ipw.VBox):
    def __init__(self, page: Panel, on_code: Callable[[str, str], object]) -> None:
        """`on_code` is told a set's id and the class code that has been typed for it."""
        self._set: ProblemSet | None = None
        self._on_code = on_code
        self._page, self._code, self._versions, self._with_key = page, "", 1, True
        self.heading, self.code, self.paper = ipw.HTML(), Controls(page, self._act), Controls(page, self._act)
        self.students, self.teachers = CopyLink("Copy the students' link"), CopyLink("Copy the teacher's link")
        self.opener, self.reach, self.file = ipw.HTML(), ipw.HTML(), ipw.HTML()
        self.sheets = ipw.HTML()  # Among the controls, a link would stay as it was until after its click.
        self.assign = AssignButton(page, lambda: self._set.to_code() if self._set else "")
        about = "<h3>For you only</h3><p>These open the set here, with its answers. Keep one: a browser can forget.</p>"
        self._own = ipw.VBox([ipw.HTML(about), row(self.file, self.teachers)])
        links = ipw.VBox([self.code, row(self.students, self.opener, self.assign), self.reach])
        cards = [styled(each, "sl-card") for each in (links, ipw.VBox([self.paper, self.sheets]), self._own)]
        super().__init__([self.heading, styled(ipw.Box(cards), "sl-set-cards")])

    def follow(self, problem_set: ProblemSet, code: str, others: Sequence[str] = (), *, with_key: bool = True) -> None:
        """`others` are its other versions that students may have."""
        self._set, self._code, self._with_key = problem_set, code, with_key
        apart = (
            f"Students may have version {listing(others)}. An old link still opens the old problems, and its work is "
            "marked apart. For these problems, hand out the new link."
        )
        self.heading.value = (
            f'<h2>{escape(problem_set.title)} <span class="sl-muted">version {problem_set.version}</span></h2>'
            + form.note(apart if others else "")
            + form.note("" if with_key else SEALED, "info")
        )
        show(self._own, with_key)
        self._draw(problem_set)

    def _act(self, action: str, value: Any) -> None:
        self._page.notice.clear()
        if self._set and action == "code":
            class_code(value)
            self._on_code(self._set.id, value)
        elif self._set:
            self._versions = self._versions if value == "" else min(max(int(value), 1), MOST_VERSIONS)
            self._draw(self._set)

    def _draw(self, problem_set: ProblemSet) -> None:
        plan, code = problem_set.plan, class_code(self._code)
        own_code = None if code == DEFAULT_CODE else code
        varies = any(getattr(each, "vary", None) for each in problem_set.problems)
        fixes = "Any word will do. It fixes the numbers that vary. With none, everyone gets your own numbers."
        self.code.html = (
            "<h3>On screen</h3>"
            + labelled("Class code", form.text_box("code", "Class code", self._code, LONGEST_CODE - 3, "such as 7B"))
            + f'<p class="sl-muted">{fixes if varies else "No numbers vary, so every code gets the same problems."}</p>'
        )
        name, query = page_of(plan.definition, plan.number)
        link = escape(host().href(name, **query, code=own_code))
        self.opener.value = f'<a class="sl-button" target="_blank" href="{link}">Try it as a student</a>'
        self.teachers.link = (self._with_key and _link(SETS, {EDIT: problem_set.to_code(editable=True)})) or ""
        self.students.link = _link(name, {**query, "code": own_code})
        self.reach.value = _reach(self.students.link)
        toml = f"{plan.file_stem}.toml"
        self.file.value = download_link("Download the file", toml, problem_set.to_toml()) if self._with_key else ""

        codes = [f"{own_code or 'SHEET'} {n + 1}" for n in range(self._versions)] if self._versions > 1 else [code]
        sheets = download_link("Worksheet", f"{plan.file_stem}-worksheet.html", worksheet(plan, codes))
        if self._with_key:
            sheets += download_link("Answer key", f"{plan.file_stem}-key.html", worksheet(plan, codes, key=True))
        self.paper.html = (
            "<h3>On paper</h3>"
            + labelled("Versions", form.number_box("versions", "Versions", self._versions, 1, MOST_VERSIONS))
            + '<p class="sl-muted">Each has its own class code and a new page. Open the file to print it.</p>'
        )
        self.sheets.value = f'<div class="sl-set-line">{sheets}</div>'


def _link(page: str, query: dict[str, Any]) -> str:
    """Or "", if it would be too long to work here."""
    try:
        return host().share_link(page, **query)
    except StationError:
        return ""


def _reach(link: str) -> str:
    if not link:
        return form.note("This set is too long for a link here. Split it in two, or print it.")
    return reach_of(link) and f'<p class="sl-muted">{reach_of(link)}</p>'
