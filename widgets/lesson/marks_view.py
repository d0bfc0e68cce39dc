"""The teacher's markbook: the class's marks, predictions and slips. A teacher's own words stay text."""

import asyncio
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from html import escape
from itertools import groupby
from pathlib import Path
from statistics import median
from typing import Any

import ipywidgets as ipw

from station.course.catalogue import Catalogue
from station.course.definitions import lesson_and_title
from station.course.lesson_plan import LessonPlan
from station.course.marking import Markbook, exercises_passed, rungs_beaten, verdict
from station.course.marking.book import MOST_HELD, MarkRow, Place
from station.course.marking.marks import guesses_at
from station.course.predictions import Prediction
from station.course.setups import in_words, plans_of
from station.course.work import SetupWork, Work
from station.drawing import palette
from station.drawing.axis import Axis
from station.drawing.plot import Plot
from station.errors import StationError
from station.formats.files import FILE_LIMIT
from station.words import how_many, listing, percent
from widgets.frame import markup
from widgets.frame.charts.chart import Chart
from widgets.frame.files import Download, Upload, download_link
from widgets.frame.panel import Panel, row, styled
from widgets.frame.stack import Stack
from widgets.lesson.forms import Form, submit_button
from widgets.lesson.run_notebook import run_card
from widgets.lesson.standard_steps import hands_html

NOT_AN_EXAM = (
    "This is practice, not a secure exam. Marks are worked out afresh from the answers, but the keys are in the "
    "project's public code, and a student can start again or edit their answers."
)
NO_NAME = "(no name)"
_ANOTHER_VERSION = '<div class="sl-muted">another version</div>'
MOST_TOLD = 30  # Lines on what was left out.
# The box cuts a huge paste to a size that is refused. Whole, it would close the page's connection.
_PASTE = (
    f"<label>Or paste their resume codes or links, up to {MOST_HELD:,} at once "
    f'<textarea name="codes" rows="3" maxlength="{FILE_LIMIT + 1}"></textarea></label>'
    + submit_button("Mark these codes")
)


class _SetsBook(Markbook):
    def put(self, row: str, work: Work) -> None:
        if not work.definition or lesson_and_title(work.definition)[0]:
            raise StationError("this is work on a lesson. Mark it on the page For teachers.")
        super().put(row, work)


class Marks(Panel):
    """Drop in the class's files, codes or links, and get their marks and predictions.

    A page that students can open asks for `sets_only`, so that it runs no notebook and shows no lesson's truths.
    """

    def __init__(self, *, sets_only: bool = False) -> None:
        super().__init__("frame/stack", "lesson/lesson", "lesson/marks")
        styled(self, "sl-section", "sl-marks")
        self.book = (_SetsBook if sets_only else Markbook)(Catalogue(Path.cwd()))
        self._left_out: list[str] = []
        self._removed: list[dict[Place, Work]] = []
        self.upload = Upload(self, "Choose or drop their files", self._take, multiple=True, on_last=self._show)
        self.form = Form(self, _PASTE, lambda fields: self.add("Pasted", fields.get("codes", "")))
        self.remover = Form(self, "", lambda fields: self._remove(fields["pressed"]))
        self.results = Stack()
        warning = ipw.HTML(f'<div class="sl-note">{NOT_AN_EXAM}</div>')
        ways_in = styled(ipw.VBox([self.upload, self.form, self.remover]), "sl-card")
        self.arrange(warning, ways_in, self.notice, self.results)

    def add(self, source: str, data: str | bytes) -> None:
        self._take(source, data)
        self._show()

    def clear(self) -> None:
        if self.book.work:
            self._removed.append(self.book.remove(self.book.work))
        self._left_out = []
        self._show()

    def undo(self) -> None:
        """Put back what was removed last."""
        if self._removed:
            self._left_out += self.book.put_back(self._removed.pop())
            self._show()

    def _take(self, source: str, data: str | bytes) -> None:
        self._left_out += self.book.add(source, data)[1]

    def _remove(self, pressed: str) -> None:
        if removed := self.book.remove(place for place in self.book.work if place[0] == pressed):
            self._removed.append(removed)
            self._show()

    def _run(self, lesson: int) -> None:
        try:
            self._left_out += self.book.run(lesson)
        finally:
            self._show()

    def _show(self) -> None:
        workbooks = {lesson: Download("Download the marks (Excel)") for lesson in self._markable()}
        self.results.fill(self._report(workbooks))
        self.start("workbooks", partial(self._offer, workbooks))

    def _markable(self) -> list[int]:
        """Each lesson with its changed versions, then the sets. Running a notebook may show that a change is bad."""
        for lesson in self.book.lessons:
            try:
                self.book.plan(lesson)
            except StationError as error:
                removed = self.book.remove(place for place in list(self.book.work) if place[1] == lesson)
                self._left_out += [f"{work.filename}: {error}" for work in removed.values()]
        plans = {lesson: self.book.plan(lesson) for lesson in self.book.lessons}
        return sorted(plans, key=lambda lesson: _place(plans[lesson]))

    async def _offer(self, workbooks: dict[int, Download]) -> None:
        await asyncio.sleep(0.02)  # The marks show first: the site takes a moment to load the library for these.
        for lesson, button in workbooks.items():
            button.offer(_filename(self.book.plan(lesson), "xlsx"), self.book.to_xlsx(lesson))

    def _report(self, workbooks: dict[int, Download]) -> Iterator[Any]:
        if self._removed:
            names = [work.name or NO_NAME for work in self._removed[-1].values()]
            gone = how_many(len(names), "row") if names[1:] else f"a row of {names[0]}"
            yield row(ipw.HTML(f"Removed {escape(gone)}."), self.button("Put back", self.undo))
        if told := self._left_out[-MOST_TOLD:]:
            if len(self._left_out) > MOST_TOLD:
                told.insert(0, f"There were {len(self._left_out) - MOST_TOLD:,} more before these.")
            yield _warning("\n".join(["Left out:", *told]))
        for lesson, count in self.book.waiting.items():
            listed = self.book.catalogue.lesson(lesson)
            number = listed.notebook.stem.removeprefix("lesson-")
            need = f"Lesson {number}: {count:,} handed in. The key to mark by is in its notebook."
            yield run_card(self, listed, need, partial(self._run, lesson))
        for lesson in workbooks:
            yield from self._marks(lesson)
            filename = _filename(self.book.plan(lesson), "csv")
            csv = download_link("Download the marks (CSV)", filename, self.book.to_csv(lesson))
            yield row(workbooks[lesson], ipw.HTML(csv))
            yield from self._thinking(lesson)
        if self._left_out or self.book.work:
            note = ipw.HTML(
                '<span class="sl-muted">Nothing here is stored. Download the marks before you leave.</span>'
            )
            yield row(self.button("Clear the marks", self.clear), note)

    def _marks(self, lesson: int) -> Iterator[Any]:
        course, students = self.book.plan(lesson), self.book.students(lesson)
        lesson_number = f"Lesson {course.lesson_number}, " if course.lesson_number else ""
        version = f" <small>(version {course.version})</small>" if course.version else ""
        yield _words(f"<h3>{lesson_number}{escape(course.title)}: {len(students)} handed in{version}</h3>")
        if repeated := self.book.repeated_names(lesson):
            yield _warning(
                f"There is more than one piece of work from {listing(repeated)}. All are listed and in the download, "
                "but only each name's best counts in the predictions and slips."
            )
        best = set(students)
        rows = [self._cells(each, is_best=each.standing in best) for each in self.book.rows(lesson)]
        yield ipw.HTML(markup.table(list(rows[0]), [list(cells.values()) for cells in rows]))

    def _cells(self, line: MarkRow, is_best: bool) -> dict[str, str]:
        """By the heading of each one's column."""
        name, marked, course = escape(line.name or NO_NAME), line.standing.marked, line.standing.plan
        cells = {"Name": name if is_best else name + _ANOTHER_VERSION}
        if course.out_of:
            cells["Mark"] = f"<b>{marked.score}/{course.out_of}</b>"
        cells["Code"] = escape(marked.code)
        for number, each in enumerate(marked.feedback, start=1):
            cells[f"Q{number}"] = _written(each.written) if each.written else verdict(each)
        if course.exercises:
            cells["Python"] = f"{exercises_passed(marked.work, course)}/{len(course.exercises)}"
        if course.ladder:
            cells["Bots beaten"] = f"{len(rungs_beaten(marked.work, course))}/{len(course.ladder.rungs)}"
        if course.explain or not course.definition:
            cells["Explanation"] = _written(marked.work.explanation)
        remove = f'<button class="jupyter-button" form="{self.remover.name}" value="{line.id}">Remove</button>'
        return cells | {"": remove}

    def _thinking(self, lesson: int) -> Iterator[Any]:
        course, others = self.book.plan(lesson), self.book.other_setups(lesson)
        works = [each.work for each in self.book.students(lesson)]
        if not others or any(work.guessed for work in works):
            yield from _predictions(course, works)
        for group, its_plan in zip(others, plans_of([group[0] for group in others], course), strict=True):
            setup = group[0].setup
            yield _warning(
                f"{how_many(len(group), 'student')} predicted for another set-up ({in_words(setup, course)})."
            )
            if its_plan:
                yield from _predictions(its_plan, group)
            else:
                yield "Those guesses are in the download. To see them beside their truth, change the lesson back."
        if slips := self.book.slips(lesson).most_common(5):
            told = "".join(
                f"<li><b>Q{number}, {how_many(count, 'student')}:</b> {escape(why)}</li>"
                for (number, why), count in slips
            )
            yield _words(f"<p><b>The commonest slips, and what the page said</b></p><ul>{told}</ul>")


def _place(course: LessonPlan) -> tuple[bool, int, bool, str]:
    return course.lesson_number is None, course.lesson_number or 0, bool(course.definition), course.title


def _filename(course: LessonPlan, ending: str) -> str:
    return "-".join(filter(None, [course.file_stem, course.version, f"marks.{ending}"]))


def _words(html: str) -> ipw.HTML:
    return styled(ipw.HTML(html), "sl-prose")


def _written(text: str) -> str:
    return f'<div class="sl-written">{escape(text)}</div>'


def _predictions(course: LessonPlan, works: Sequence[Work | SetupWork]) -> Iterator[Any]:
    for prediction in course.predictions:
        yield _words(f"<p><b>Prediction:</b> {escape(prediction.text)}</p>")
        if guesses := guesses_at(prediction, works):
            plot = (_choices_plot if prediction.choices else _chances_plot)(prediction, guesses)
            yield Chart(plot, _in_words(prediction, guesses), height=220, name=prediction.name, lazy=True)
        else:
            yield "Nobody locked in an answer to this one."
        for work in works:
            if hands := work.hands.get(prediction.name):
                yield ipw.HTML(f"<p>A show of hands:</p>{hands_html(prediction, hands, reveal=True)}")


def _warning(text: str) -> ipw.HTML:
    return ipw.HTML(f'<div role="alert" class="sl-note sl-warn">{escape(text)}</div>')


def _in_words(prediction: Prediction, guesses: list[Any]) -> str:
    if prediction.choices:
        said = "; ".join(f"{choice}: {guesses.count(choice)}" for choice in prediction.choices)
    else:
        said = f"The middle guess was {percent(median(guesses))}"
    return f"{said}. The truth: {prediction.key}"


def _choices_plot(prediction: Prediction, guesses: list[Any]) -> Plot:
    plot = Plot.of_names("", prediction.choices, Axis("Students", 0, whole=True))
    for place, choice in enumerate(prediction.choices):
        count, true = guesses.count(choice), choice == prediction.truth
        plot.bars({place: count}, 0.7, pale=not true)
        plot.note(count, place, f"{count} ← true" if true else str(count), align="start")
    return plot


def _chances_plot(prediction: Prediction, guesses: list[Any]) -> Plot:
    near = (list(pile) for _, pile in groupby(sorted(guesses), key=lambda guess: round(guess * 50)))
    piles = {float(median(pile)): len(pile) for pile in near}
    students = Axis("Students", 0.3, max(4, *piles.values()) + 0.7, whole=True)
    plot = Plot(Axis("", -0.03, 1.03, percent=True), students)
    if isinstance(prediction.truth, Fraction):
        plot.rule(f"the truth, {prediction.key}", x=float(prediction.truth), paint=palette.WARM)
    plot.dots(
        [(place, n + 1) for place, count in piles.items() for n in range(count)], palette.ACCENT, "a guess", radius=7
    )
    return plot
