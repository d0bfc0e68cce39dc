"""Runs one notebook in this process, uses every control on it, and prints what happened as JSON.

    python -m tests.presser NOTEBOOK

This Python is made as bare as a browser's: no threads, no subprocesses, and none of the HEAVY libraries.
"""

import ast
import asyncio
import json
import re
import sys
import threading
from contextlib import redirect_stdout
from pathlib import Path

HEAVY = ("numba", "llvmlite", "scipy", "pandas", "matplotlib", "psutil", "tornado")
SAMPLES = Path(__file__).with_name("samples")
FILES = {  # By the start of an upload button's label.
    "Open a game": "record-1-escape.json",
    "Open a file": "design-1.json",
    "Open CSV": None,
}
# These come last, in this order, as they would close or replace what is still to be pressed.
LAST = (
    "Chance by hand",
    "Autoplay",
    "the next tab",
    "Next ▶",
    "a file",
    "My work",
    "Start again",
    "Undo that",
    "◀ Back",
)
AGAIN = ("the next tab", "Next ▶")  # These are used for as long as they lead somewhere.
MOST = 8  # Uses of one label. Some buttons make themselves anew.
wanted = set()  # The heavy libraries that this project's own code tried to import.


class NoHeavyImports:
    def find_spec(self, name, path, target=None):
        if name in HEAVY:
            frame = sys._getframe(1)
            while frame.f_globals["__name__"].startswith(("importlib", "_frozen")):
                frame = frame.f_back
            if frame.f_globals["__name__"].startswith(("station", "widgets", "notebook")):
                wanted.add(name)
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def strip_python_bare():
    def no_threads(self):
        raise RuntimeError("can't start new thread")

    def no_processes(event, _):
        if event in ("subprocess.Popen", "os.fork", "os.posix_spawn", "os.exec", "os.system"):
            raise OSError("This Python does not support processes.")

    threading.Thread.start = no_threads
    sys.addaudithook(no_processes)
    sys.meta_path.insert(0, NoHeavyImports())


def run_cells(path, shown):
    """Whatever the notebook displays is added to `shown`."""
    import IPython.display

    from station.pages import app_cell

    IPython.display.display = lambda *values, **_: shown.extend(values)
    names = {"__name__": "notebook"}
    notebook = json.loads(Path(path).read_text(encoding="utf-8"))
    played = app_cell(notebook)
    for cell in [{"cell_type": "code", "source": played}] if played else notebook["cells"]:
        if cell["cell_type"] == "code":
            body = ast.parse("".join(cell["source"])).body
            last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None, lineno=1, col_offset=0)
            exec(compile(ast.Module(body, []), path, "exec"), names)
            shown.append(eval(compile(ast.Expression(last), path, "eval"), names))
            repr(shown[-1])
    return names


def visible(widgets):
    for widget in widgets:
        if hasattr(widget, "layout") and widget.layout.display != "none" and not getattr(widget, "disabled", False):
            yield widget
            yield from visible(getattr(widget, "children", ()))


def _use_the_gradebook(marks):
    marks.add("gradebook.json", (SAMPLES / "gradebook-1.json").read_bytes())
    for action in ("tab/ideas", "tab/reading", "lesson/1", "download/workbook", "download/pages"):
        marks.act(action)


def use_of(widget, lesson):
    """A control's label and what a person does with it, or None if the widget is no control."""
    import ipywidgets as ipw

    kind, label = type(widget).__name__, getattr(widget, "description", "")
    if isinstance(widget, ipw.Button):
        return label, widget.click
    if isinstance(widget, ipw.Checkbox | ipw.ToggleButton):
        return label, lambda: setattr(widget, "value", True)
    if isinstance(widget, ipw.ToggleButtons):  # The next tab, once the one that shows is done with.
        following = (widget.index or 0) + 1
        return (
            ("the next tab", lambda: setattr(widget, "index", following)) if following < len(widget.options) else None
        )
    if kind == "Form" and (button := re.search('<button[^>]* value="([^"]*)"', widget.html)):
        guesses = {each.name: (each.choices or ["42%"])[0] for each in lesson.plan.predictions} if lesson else {}
        typed = {"answer": "1/2", "code": (SAMPLES / "work-4.txt").read_text(encoding="utf-8")}
        return "a form", lambda: widget.submit(guesses | typed | {"pressed": button[1]})
    if kind == "LessonPlayer" and widget.at < widget.reach:
        return "Next ▶", lambda: widget.go(widget.at + 1)
    if kind == "Upload" and (names := [FILES[start] for start in FILES if widget.settings["label"].startswith(start)]):
        data = (SAMPLES / names[0]).read_bytes() if names[0] else b"red,green,blue\n9,4,2\n"
        return "a file" if names[0] else "some counts", lambda: widget.receive(names[0] or "counts.csv", data)
    if kind == "Marks" and widget.autosave:
        return "a file", lambda: _use_the_gradebook(widget)
    if hasattr(widget, "room"):  # A chart draws itself once the page has told it its width.
        return "a chart", lambda: setattr(widget, "room", 390)
    return None


async def settle():
    if study := sys.modules.get("widgets.course.study"):
        study.FEWEST_PLAYOUTS = 20
    if measuring := sys.modules.get("station.design.measuring"):
        measuring.Budget.share = lambda budget, games, seconds: games / 40
    if table := sys.modules.get("widgets.table.table"):
        table.Table.wait = lambda self, seconds: asyncio.sleep(0)
    while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        await asyncio.wait(tasks)


async def visit(path):
    import ipywidgets as ipw

    from station.analysis import runners

    runners._readable_speed = lambda game: 0.1  # So that every page plans its smallest run.
    runners.SIZES.insert(0, 4)
    shown, texts = [], set()  # All that the page has said, even for a moment.
    ipw.Widget.on_widget_constructed(
        lambda widget: isinstance(widget, ipw.HTML) and widget.observe(lambda change: texts.add(change.new), "value")
    )
    lesson = run_cells(path, shown).get("lesson") or getattr(shown[-1], "lesson", None)
    from widgets.frame.panel import Panel

    Panel.strict = True
    used, pressed, kinds = set(), [], set()
    while True:
        await settle()
        on_page = list(visible(shown))
        kinds |= {type(widget).__name__ for widget in on_page}
        uses = [(widget, *use) for widget in on_page if (use := use_of(widget, lesson))]
        fresh = [use for use in uses if use[1] in AGAIN or (use[0] not in used and pressed.count(use[1]) < MOST)]
        if not fresh:
            break
        widget, label, act = min(fresh, key=lambda use: LAST.index(use[1]) if use[1] in LAST else -1)
        used.add(widget)
        pressed.append(label)
        act()
    return {
        "pressed": pressed,
        "faults": [*map(repr, Panel.faults), *(text for text in texts if "something went wrong" in text)],
        "kinds": sorted(kinds),
        "says_slow": any("readable engine" in text for text in texts),
        "wanted": sorted(wanted),
        "numpy": "numpy" in sys.modules,
    }


if __name__ == "__main__":
    strip_python_bare()
    with redirect_stdout(sys.stderr):
        report = asyncio.run(visit(sys.argv[1]))
    print(json.dumps(report))
