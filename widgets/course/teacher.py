"""The teacher's page: notes, links and worksheets for each lesson, and the class's marks."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from html import escape
from itertools import accumulate
from statistics import median
from typing import Any
from urllib.parse import urlsplit

import ipywidgets as ipw

from station.course.marking import NOT_AN_EXAM, Markbook, verdict
from station.course.plan import LESSONS, STANDARDS_NOTE, plan
from station.course.predictions import Prediction
from station.course.questions import DEFAULT_CODE, class_code
from station.course.worksheet import worksheet
from station.serve.network import is_loopback
from station.words import counted, listing, percent
from widgets import charts, markup, theme
from widgets.course.beats import hands_html
from widgets.course.forms import Form, submit_button
from widgets.course.section import Stack
from widgets.files import Upload, download_link
from widgets.links import href, share_link
from widgets.panel import Panel, row, styled

_PASTE = (
    '<label>Or paste their resume codes, all at once <textarea name="codes" rows="3"></textarea></label>'
    + submit_button("Mark these codes")
)


class LessonNotes(Panel):
    """Pick a lesson and a class code, and get all that is needed to teach it."""

    def __init__(self) -> None:
        super().__init__("course")
        styled(self, "sl-section", "sl-teacher")
        titles = [(f"{number}. {plan(number).title}", number) for number in LESSONS]
        self.lesson = self.watch(ipw.Dropdown(description="Lesson", options=titles), self._show)
        self.codes = self.watch(ipw.Text(DEFAULT_CODE, description="Class code", continuous_update=False), self._show)
        self.handouts, self.notes = Stack(), Stack()
        self.arrange(styled(row(self.lesson, self.codes), "sl-desk"), self.notice, self.handouts, self.notes)
        self._show()

    def _show(self, _: object = None) -> None:
        self.notice.clear()
        self.handouts.fill()
        self.notes.fill(self._notes())
        self.handouts.fill(self._handouts())

    def _handouts(self) -> Iterator[Any]:
        number, page = self.lesson.value, f"lesson-{self.lesson.value}"
        codes = [class_code(code) for code in self.codes.value.split(",") if code.strip()] or [DEFAULT_CODE]
        code = codes[0] if codes[0] != DEFAULT_CODE else None
        opener = f'<a class="sl-button" target="_blank" href="{escape(href(page, code=code))}">Open the lesson</a>'
        sheet = download_link("Worksheet", f"{page}-worksheet.html", worksheet(number, codes))
        key = download_link("Answer key", f"{page}-key.html", worksheet(number, codes, key=True))
        link = share_link(page, code=code)
        local = is_loopback(urlsplit(link).hostname or "")
        reach = "<br>It works on this computer only. For a room, use <b>python run.py app --host</b>." * local
        yield styled(
            ipw.HTML(
                f"<p>{opener} {sheet} {key}</p>"
                f'<p>Link for students: <code class="sl-link">{escape(link)}</code>{reach}</p>'
                '<p class="sl-muted">Any word will do as a class code: it fixes the numbers in the practice questions. '
                "For numbers of their own, students add their name to it. "
                "Codes with commas between them make one worksheet each.</p>"
            ),
            "sl-card",
        )

    def _notes(self) -> Iterator[Any]:
        course = plan(self.lesson.value)

        def bullets(title: str, items: Any) -> str:
            return f"### {title}\n" + "".join(f"- {item}\n" for item in items)

        starts = accumulate((minutes for minutes, _ in course.timing), initial=0)
        timing = [
            f"**{at}–{at + minutes} min** {what}" for at, (minutes, what) in zip(starts, course.timing, strict=False)
        ]
        levels = [f"**{points}:** {level}" for points, level in zip((2, 1, 0), course.rubric, strict=True)]
        columns = Stack()
        columns.fill(
            [
                bullets("Goals", course.goals)
                + f"\n**Ages {course.ages}.** {course.standards}. {STANDARDS_NOTE if 'AP' in course.standards else ''}",
                bullets("Timing", [*timing, f"**Extension:** {course.extension}"]),
                bullets("Misconceptions", course.misconceptions),
                bullets("To discuss", course.discussion),
                bullets("With no devices", [course.by_hand, course.count]),
                bullets("Predictions", (f"{each.text} **{each.key}**" for each in course.predictions)),
                bullets(f"The written explanation\n*{course.explain}*\n", levels),
            ]
        )
        yield styled(columns, "sl-columns")


class Marks(Panel):
    """Drop in the class's files or codes, and get their marks and predictions."""

    def __init__(self) -> None:
        super().__init__("course")
        styled(self, "sl-section", "sl-teacher", "sl-marks")
        self.book = Markbook()
        self._left_out: list[str] = []
        self.upload = Upload(self, "Choose or drop their files", self.add, multiple=True)
        self.form = Form(self, _PASTE, lambda fields: self.add("Pasted", fields.get("codes", "")))
        self.results = Stack()
        warning = ipw.HTML(f'<div class="sl-note">{NOT_AN_EXAM}</div>')
        self.arrange(warning, styled(ipw.VBox([self.upload, self.form]), "sl-card"), self.notice, self.results)

    def add(self, source: str, data: str | bytes) -> None:
        self._left_out += self.book.add(source, data)[1]
        self.results.fill(self._report())

    def clear(self) -> None:
        self.book, self._left_out = Markbook(), []
        self.results.fill()

    def _report(self) -> Iterator[Any]:
        if self._left_out:
            yield _warning("\n".join(["Left out:", *self._left_out]))
        for lesson in self.book.lessons:
            yield from self._marks(lesson)
            yield from self._thinking(lesson)
        note = ipw.HTML('<span class="sl-muted">Nothing here is stored. Download the CSV before you leave.</span>')
        yield row(self.button("Clear the marks", self.clear), note)

    def _marks(self, lesson: int) -> Iterator[Any]:
        course, everyone = plan(lesson), self.book.of(lesson)
        yield f"### Lesson {lesson}, {course.title}: {len(everyone)} handed in"
        if repeated := self.book.repeated_names(lesson):
            yield _warning(f"There is more than one piece of work from {listing(repeated)}. All are listed.")
        numbers = range(1, len(course.practice) + 1)
        rows = [
            [
                escape(each.work.name or "(no name)"),
                f"<b>{each.score}/{len(numbers)}</b>",
                escape(each.work.code),
                *map(verdict, each.feedback),
                f'<div class="sl-written">{escape(each.work.explanation)}</div>',
            ]
            for each in everyone
        ]
        yield ipw.HTML(markup.table(["Name", "Mark", "Code", *(f"Q{n}" for n in numbers), "Explanation"], rows))
        yield ipw.HTML(
            download_link("Download the marks (CSV)", f"lesson-{lesson}-marks.csv", self.book.to_csv(lesson))
        )

    def _thinking(self, lesson: int) -> Iterator[Any]:
        for prediction in plan(lesson).predictions:
            yield f"**Prediction:** {prediction.text}"
            if guesses := self.book.guesses(lesson, prediction):
                draw = partial(_draw_choices if prediction.choices else _draw_chances, prediction, guesses)
                yield charts.Chart(draw, _in_words(prediction, guesses), height=200, name=prediction.name, lazy=True)
            for each in self.book.of(lesson):
                if hands := each.work.hands.get(prediction.name):
                    yield ipw.HTML(f"<p>A show of hands:</p>{hands_html(prediction, hands, reveal=True)}")
        if slips := self.book.slips(lesson).most_common(5):
            told = (f"- **Q{number}, {counted(count, 'student')}:** {why}" for (number, why), count in slips)
            yield "\n".join(["**The commonest slips, and what the page said**\n", *told])


def _warning(text: str) -> ipw.HTML:
    return ipw.HTML(f'<div role="alert" class="sl-note sl-warn">{escape(text)}</div>')


def _in_words(prediction: Prediction, guesses: list[Any]) -> str:
    if prediction.choices:
        said = "; ".join(f"{choice}: {guesses.count(choice)}" for choice in prediction.choices)
    else:
        said = f"The middle guess was {percent(median(guesses))}"
    return f"{said}. The truth: {prediction.key}"


def _draw_choices(prediction: Prediction, guesses: list[Any], axes: Any) -> None:
    true = [choice == prediction.truth for choice in prediction.choices]
    counts = [guesses.count(choice) for choice in prediction.choices]
    bars = axes.barh(prediction.choices, counts, color=[theme.ACCENT if each else charts.PALE for each in true])
    axes.bar_label(bars, [f"{count}{' ← true' * each}" for count, each in zip(counts, true, strict=True)], padding=4)
    axes.set(xlabel="Students", xlim=(0, max(counts) * 1.5))
    axes.invert_yaxis()
    axes.grid(False)
    charts.whole_axis(axes.xaxis)


def _draw_chances(prediction: Prediction, guesses: list[Any], axes: Any) -> None:
    piles = Counter(round(guess * 50) / 50 for guess in guesses)
    dots = [(place, height) for place, count in piles.items() for height in range(1, count + 1)]
    axes.plot(*zip(*dots, strict=True), "o", markersize=9, label="a guess")
    if isinstance(prediction.truth, Fraction):
        axes.axvline(float(prediction.truth), color=theme.WARM, zorder=1, label=f"the truth, {prediction.key}")
    axes.set(xlim=(-0.03, 1.03), ylim=(0.3, max(4, *piles.values()) + 0.7), ylabel="Students")
    charts.percent_axis(axes.xaxis)
    charts.whole_axis(axes.yaxis)
    charts.legend(axes)
