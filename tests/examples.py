"""Running the examples of a Markdown page, or a notebook's cells, in this process, and using what they show."""

import ast
import asyncio
import doctest
import re
import textwrap

import ipywidgets as ipw
import nbformat

from widgets.frame.panel import Notice

FENCE = re.compile(r"(?ms)^( *)(```+|~~~+) *(\w*)[^\n]*\n(.*?)^\1\2")


def blocks(page):
    """Each fenced block of a page, as its language, its text and the number of the line above it."""
    text = page.read_text(encoding="utf-8")
    return [(m[3].lower(), textwrap.dedent(m[4]), text.count("\n", 0, m.start(4))) for m in FENCE.finditer(text)]


def python_blocks(page):
    """Those marked as Python, and unmarked ones that look like it."""
    return [
        (source, line)
        for language, source, line in blocks(page)
        if language.startswith("py") or (not language and re.search(r"(?m)^(>>>|import|from|def) |\w\(.*\)$", source))
    ]


def run_cell(source, names, place="<cell>"):
    """Run code as Jupyter does, where `await` needs no function. Returns the value of its last line."""
    body = ast.parse(source, place).body
    last = [ast.Expression(body.pop().value)] if body and isinstance(body[-1], ast.Expr) else []
    for tree, mode in zip([ast.Module(body, []), *last], ["exec", "eval"], strict=False):
        value = eval(compile(tree, place, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
        if asyncio.iscoroutine(value):
            value = asyncio.run(value)
    return value


def run_notebook(path):
    """The notebook's names, and the widgets that its cells end with."""
    names = {"__name__": "__main__"}
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    values = [run_cell(source, names, f"{path.name}, code cell {n}") for n, source in enumerate(cells, 1)]
    return names, [value for value in values if isinstance(value, ipw.Widget)]


def check_page(page):
    """Run a page's examples in order. What follows a `>>>` line must be what it prints, and widgets must work."""
    names = {"__name__": "__main__"} | _taken_as_given(page)
    runner, report = doctest.DocTestRunner(verbose=False), []
    for source, line in python_blocks(page):
        if ">>>" in source:
            session = doctest.DocTestParser().get_doctest(source, names, page.name, str(page), line)
            assert not runner.run(session, out=report.append, clear_globs=False).failed, "".join(report)
            names = session.globs
        elif isinstance(shown := run_cell("\n" * line + source, names, str(page)), ipw.Widget):
            assert complaints(shown) == []
            press_every_button(shown)
    assert runner.tries == len(re.findall(r"(?m)^\s*>>> ", page.read_text(encoding="utf-8"))), "A >>> did not run."
    return names


def _taken_as_given(page):
    """The names that a page's words tell the reader to have."""
    if page.name == "simulation.md":
        return {"variant": "classic", "label": ipw.Label()}
    return {}


def within(widget, kind):
    """The widgets of a kind that are on show in this one."""
    if getattr(getattr(widget, "layout", None), "display", None) == "none":
        return []
    inner = [found for child in getattr(widget, "children", ()) for found in within(child, kind)]
    return [widget, *inner] if isinstance(widget, kind) else inner


def complaints(widget):
    return [notice.text for notice in within(widget, Notice) if "sl-bad" in notice.value]


def press_every_button(widget, most=15):
    """Press one button of each label, those that appear on the way too. Returns the labels.

    A fault in a callback fails the test, through `no_hidden_faults`. A game may offer new moves for ever, hence `most`.
    """
    pressed = []
    while len(pressed) < most:
        waiting = [each for each in within(widget, ipw.Button) if not each.disabled and each.description not in pressed]
        if not waiting:
            break
        pressed.append(waiting[0].description)
        waiting[0].click()
    return pressed
