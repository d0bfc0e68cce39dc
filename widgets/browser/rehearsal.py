"""While the site is built, each page is run once, by the Python that will run it in the browser."""

import asyncio
import builtins
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from widgets.browser.still import ADDRESS, is_hidden, is_plain, still
from widgets.browser.tab import Tab
from widgets.frame import theme
from widgets.frame.assets import WIDGETS
from widgets.frame.maths import mathml
from widgets.frame.panel import Notice

TURNS = 20  # For a page's tasks, which is enough for a simulation to begin.


async def rehearse(keys: Path) -> dict[str, Any]:
    """What each notebook of this folder shows at first, imports and complains of, and what all of them need.

    The teacher's files are in `keys`. They join the folder after the students' pages, which thus show nothing of them.
    """
    students, teachers = (sorted(path.stem for path in folder.glob("*.ipynb")) for folder in (Path.cwd(), keys))
    tab, imports, pages = Tab(lambda *_: None, students + teachers), _Imports(), {}
    lessons, for_lessons = [name for name in students if name.startswith("lesson-")], list(sys.modules)
    for name in dict.fromkeys(lessons + students + teachers):
        if name in teachers:
            shutil.copytree(keys, Path.cwd(), dirs_exist_ok=True)
            invalidate_caches()
        page = tab.begin(name, f"{ADDRESS}{name}.html")
        list(page.run())
        pages[name] = {"still": still(page), "plain": name == "home" and is_plain(page)}  # Another may print dice.
        pages[name]["for_teachers"] = name in teachers
        for _ in range(TURNS):
            await asyncio.sleep(0.005)
        pages[name] |= {"imports": imports.take(), "faults": [*filter(None, [page.fault]), *_complaints(page)]}
        pages[name]["is_lesson"] = name in lessons
        if name in lessons:
            mathml("x")  # No lesson opens with a formula, but each soon comes to one.
            for_lessons = list(sys.modules)
    tab.leave()
    others = sorted((path for path in WIDGETS.rglob("*.css") if path.stem != "base"), key=lambda path: path.stem)
    sheets = [path.relative_to(WIDGETS).with_suffix("").as_posix() for path in others]
    styles = theme.style_sheet(*sheets).removeprefix("<style>").removesuffix("</style>")
    return {"pages": pages, "styles": styles, "for_lessons": for_lessons, "modules": list(sys.modules)}


def _complaints(widget: ipw.Widget) -> Iterator[str]:
    if is_hidden(widget):
        return
    if isinstance(widget, Notice) and ("sl-bad" in widget.value or "sl-warn" in widget.value):
        yield widget.text
    for child in getattr(widget, "children", ()):
        yield from _complaints(child)


class _Imports:
    """Notes every import from now on. `sys.modules` would not tell of those that an earlier page has loaded."""

    def __init__(self) -> None:
        self._usual, builtins.__import__ = builtins.__import__, self._note
        self._asked: set[str] = set()
        self._at_the_top_of: dict[str, set[str]] = defaultdict(set)

    def _note(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        self._asked.add(name)
        if globals and locals is globals:
            self._at_the_top_of[globals.get("__name__")].add(name)
        return self._usual(name, globals, locals, fromlist, level)

    def take(self) -> list[str]:
        """The packages that were asked for since the last time, and those that they need."""
        waiting, found, self._asked = self._asked, set[str](), set()
        while waiting:
            found.add(name := waiting.pop())
            waiting |= self._at_the_top_of[name] - found
        return sorted({name.partition(".")[0] for name in found})
