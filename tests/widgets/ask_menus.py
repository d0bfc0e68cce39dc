"""Ask's menus, used as a browser uses them: only a control that is on the page, and only a choice that it offers."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser

from station.ask.number_tests import COMPARISONS, PROPERTIES
from station.ask.question import SUMMARIES
from widgets.ask.stage_menus import SOURCES

SOURCE, ASKED, GIVEN = "Stage 1/Source/", "Asked/Condition 1/", "Given/Condition 1/"
ADD_A_GIVEN = "Given/Add a given"


@dataclass
class Control:
    tag: str
    marks: dict
    value: object = None
    options: list = field(default_factory=list)


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found, self._last = {}, None

    def handle_starttag(self, tag, attrs):
        marks = dict(attrs)
        if tag == "option":
            self._last.options.append(value := json.loads(marks["value"]))
            self._last.value = value if "selected" in marks else self._last.value
        elif action := marks.get("name") or marks.get("data-action"):
            assert action not in self.found, f"Two controls are called {action}"
            is_on = "checked" in marks or marks.get("aria-pressed") == "true"
            tag = marks.get("type", tag)
            self._last = self.found[action] = Control(tag, marks, marks.get("value", is_on))


def controls(page):
    return _controls_in(page.menus.html)


@lru_cache(maxsize=1)
def _controls_in(html):
    reader = _Reader()
    reader.feed(html)
    return reader.found


def shown(page, action):
    return controls(page)[action].value


def at_fault(page):
    return [each.marks["aria-label"] for each in controls(page).values() if "aria-invalid" in each.marks]


def use(page, action, value=None):
    control = controls(page)[action]
    assert control.tag != "select" or value in control.options, (action, value, control.options)
    page.menus.act(action, value)


def enter(page, box, text, button):
    use(page, box, text)
    use(page, f"{box.rpartition('/')[0]}/{button}")


def fill_the_bag(page, typed, afresh=False, at=SOURCE):
    if not shown(page, at + "Change what it holds"):
        use(page, at + "Change what it holds")
    if afresh:
        use(page, at + "Empty it")
    enter(page, at + "New item", typed, "Add")


def build(page, question):
    """Build this question from the page's first one, from the top of the menus down."""
    kind = question.stages[0].source.kind
    use(page, *([SOURCES[kind]] if SOURCES[kind] in controls(page) else ["More sources", kind]))
    for _ in question.stages[1:]:
        use(page, "Add a stage")
    for number, stage in enumerate(question.stages, start=1):
        _stage(page, f"Stage {number}/", stage)
    if payout := question.payout:
        use(page, "Add prizes")
        for number, prize in enumerate(payout.prizes, start=1):
            if number > 1:
                use(page, "Prizes/Add a prize")
            _conditions(page, at := f"Prizes/Prize {number}/", prize.when)
            _set(page, at, {"Win": prize.amount, "for each one": prize.each})
        _set(page, "Prizes/", {"Otherwise win": payout.otherwise, "Cost to play": payout.cost})
    use(page, "Asked/What to work out", "chance")
    if repeat := question.repeat:
        use(page, "Repeat or wait")
        _set(page, "Repeat/", {"Repeat": repeat.until, "Times": str(repeat.times)})
        _set(page, "Repeat/", {"Put each back": not repeat.keep_out})
        _test(page, "Asked/Test/", repeat.test)
        if repeat.given:
            use(page, ADD_A_GIVEN)
            _test(page, "Given/Test/", repeat.given)
    if repeat or question.ask not in SUMMARIES:
        _conditions(page, "Repeat/" if repeat else "Asked/", question.event)
    _set(page, "Asked/", {"What to work out": question.ask, "Trials": str(question.tries)})
    if question.ask in SUMMARIES and not repeat:
        (number,) = question.event
        _set(page, ASKED, {"Which stage": number.stage, "Kind of condition": number.test, "What": number.what})
    _conditions(page, "Given/", question.given, "Add a given")


def _set(page, at, values):
    """Each in turn, if it is on the page and not yet so."""
    for name, value in values.items():
        if (control := controls(page).get(at + name)) and control.value != value:
            use(page, at + name, value)


def _stage(page, at, stage):
    _set(page, at, {"Name": stage.name})
    _draw(page, at, stage)
    _set(page, at, {"Depends on": "after" if stage.after else "receives" if stage.receives else ""})
    for number, (what, instead) in enumerate(stage.after.items(), start=1):
        if number > 1:
            use(page, at + "Add a branch")
        _set(page, branch := f"{at}Branch {number}/", {"After": what})
        if instead == "stop":
            use(page, branch + "Kind", "stop")
        else:
            _draw(page, branch, instead)


def _draw(page, at, draw):
    source, inner = draw.source, at + "Source/"
    _set(page, at, {"Kind": source.kind})
    _set(page, inner, {"Sides": str(source.sides)})
    if source.items:
        fill_the_bag(page, "; ".join(f"{n} x {item}" for item, n in source.items.items()), True, inner)
    elif source.chances:
        use(page, inner + "Paste")
        enter(page, inner + "Chances to read", "\n".join(map("\t".join, source.chances.items())), "Read it")
    elif table := source.table:
        names = [*table.rows, "Total"]
        lines = [["", *table.columns, "Total"], *([name, *row] for name, row in zip(names, table.cells, strict=True))]
        use(page, inner + "Paste")
        enter(page, inner + "Table to read", "\n".join(map("\t".join, lines)), "Read it")
        _set(
            page, inner, {"What the rows are about": table.headings[0], "What the columns are about": table.headings[1]}
        )
    elif venn := source.venn:
        use(page, inner + "Clear")
        if len(venn.circles) == 3:
            use(page, inner + "Add a circle")
        _set(page, inner, {f"Circle {number}": name for number, name in enumerate(venn.circles, start=1)})
        for name, typed in venn.figures.items():
            if name in controls(page)[inner + "Another figure"].options:
                use(page, inner + "Another figure", name)
            use(page, f"{inner}Figure {venn.fact_names.index(name) + 1}", typed)
        _set(page, inner, {"Independent": venn.independent})
    _set(page, at, {"Number of draws": str(draw.draws), "Put each back": draw.replacement})


def _conditions(page, at, conditions, add="Add a condition"):
    while f"{at}Condition {len(conditions) + 1}/Kind of condition" in controls(page):
        use(page, f"{at}Condition {len(conditions) + 1}/Take this condition away")
    for number, each in enumerate(conditions, start=1):
        if (row := f"{at}Condition {number}/") + "Kind of condition" not in controls(page):
            use(page, at + add)
        if each.test != "payout" and shown(page, row + "Kind of condition") == "payout":
            use(page, row + "Kind of condition", controls(page)[row + "Kind of condition"].options[0])
        _set(page, row, {"Which stage": each.stage})
        kind = each.how if each.test == "count" and each.how in COMPARISONS else each.test
        if "is" in controls(page)[row + "Kind of condition"].options and each.is_about_a_trait:
            kind = "is"
        _set(page, row, {"Kind of condition": kind, "What": each.what})
        _test(page, row, each, each.joiner if number > 1 else "")


def _test(page, at, test, joiner=""):
    opening = f"{joiner} not".strip() if test.negated else joiner or "that"
    _set(page, at, {"And, or, not": opening, "Test": test.how})
    numbers = list(map(str, test.numbers))
    if test.how not in PROPERTIES:
        _set(page, at, {"Number": str(test.number), "Numbers": ", ".join(numbers)})
        _set(page, at, dict(zip(("From", "To"), numbers, strict=False)))
