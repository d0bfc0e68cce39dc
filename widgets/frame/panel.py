"""The frame of every view: it brings the theme, and shows on the page whatever a callback raises."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any, ClassVar, Literal

import ipywidgets as ipw

from station.errors import StationError
from widgets.frame.clicks import mind_the_clicks
from widgets.frame.theme import style_sheet

Tone = Literal["info", "good", "warn", "bad"]


def styled(widget: Any, *classes: str) -> Any:
    """The widget, with these CSS classes."""
    for name in classes:
        widget.add_class(name)
    return widget


def row(*children: ipw.Widget) -> ipw.HBox:
    """Widgets side by side, wrapping on a narrow screen."""
    return styled(ipw.HBox(children), "sl-row")


def show(widget: ipw.Widget, visible: bool) -> None:
    """Show or hide a widget."""
    widget.layout.display = None if visible else "none"


def set_menu(menu: Any, options: Iterable[Any], chosen: Any) -> None:
    """Give a menu these options, and choose one."""
    if menu.options != (options := tuple(options)):
        menu.options = options
    menu.value = chosen


def apology(error: Exception) -> str:
    """What a page says of an error that is not the user's doing."""
    return f"Sorry, something went wrong ({type(error).__name__}: {error})."


def note_fault(error: Exception) -> str:
    """The apology for an error in a callback, which is also logged, and kept for the tests."""
    logging.getLogger(__name__).debug("A callback failed", exc_info=error)
    if Panel.strict:
        Panel.faults.append(error)
    return apology(error)


class Notice(ipw.HTML):
    """A line of plain text for the user, which screen readers announce."""

    def __init__(self) -> None:
        super().__init__()
        self.clear()

    def say(self, text: str, tone: Tone = "info") -> None:
        self.text = text
        self.value = f'<div role="alert" class="sl-note sl-{tone}">{escape(text)}</div>' if text else ""
        show(self, bool(text))

    def clear(self) -> None:
        self.say("")


class Remark(ipw.HTML):
    """A line of plain text in small grey type."""

    def __init__(self, text: str = "") -> None:
        super().__init__(escape(text))
        self.add_class("sl-muted")

    def say(self, text: str) -> None:
        self.value = escape(text)


class Panel(ipw.VBox):
    """A themed box. Make its buttons, observers and tasks through it, so that no error goes unseen.

    Put `self.notice` among the widgets given to `arrange`, or it goes on top.
    """

    strict: ClassVar[bool] = False  # Tests set this: a fault is then raised as well as shown.
    faults: ClassVar[list[Exception]] = []  # When strict: every fault, as `button.click()` swallows them.

    def __init__(self, *sheets: str) -> None:
        super().__init__()
        mind_the_clicks()
        self.add_class("sl")
        self.notice = Notice()
        self._style = styled(ipw.HTML(style_sheet(*sheets)), "sl-gone")
        self._quiet = False
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def arrange(self, *children: ipw.Widget) -> None:
        """Set what the panel shows, from top to bottom."""
        on_top = [] if any(_holds(child, self.notice) for child in children) else [self.notice]
        self.children = [self._style, *on_top, *children]

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show an error from the block on the page: a StationError as it is, any other as a fault."""
        try:
            yield
        except StationError as error:
            self.notice.say(str(error), "bad")
        except Exception as error:
            self.notice.say(note_fault(error), "bad")
            if Panel.strict:
                raise

    def guard(self, action: Callable[..., object]) -> Callable[..., None]:
        """`action` as a callback whose errors show on the page."""

        def guarded(*args: Any) -> None:
            with self.reporting():
                action(*args)

        return guarded

    def button(
        self, label: str, action: Callable[[], object], *, primary: bool = False, repeatable: bool = False
    ) -> ipw.Button:
        """A button that clears the notice and calls `action()`. A double click counts twice only if `repeatable`."""

        def press(_: ipw.Button) -> None:
            self.notice.clear()
            action()

        button = ipw.Button(description=label, button_style="primary" if primary else "")
        button.on_click(self.guard(press))
        return styled(button, "sl-repeatable") if repeatable else button

    def watch(self, control: Any, action: Callable[[Any], object]) -> Any:
        """The control, set to call `action(value)` whenever its value changes."""
        control.observe(self.guard(lambda change: self._quiet or action(change.new)), "value")
        return control

    def tick_box(self, label: str, action: Callable[[], object], on: bool = False) -> Any:
        """A box that calls `action()` when it is ticked or unticked."""
        return self.watch(ipw.Checkbox(on, description=label, indent=False), lambda _: action())

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Set controls to match the model, without calling the actions that `watch` gave them."""
        before, self._quiet = self._quiet, True
        try:
            yield
        finally:
            self._quiet = before

    def start(self, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Run `work()` in the background, in place of any task of the same name.

        With no event loop, as in a plain script or test, it runs to its end at once.
        """

        async def run() -> None:
            with self.reporting():
                await work()

        self.stop(name)
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            asyncio.run(run())
        else:
            self._tasks[name] = loop.create_task(run())

    def stop(self, name: str) -> None:
        """Cancel the background task of this name, if there is one."""
        if task := self._tasks.pop(name, None):
            task.cancel()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"  # The usual one spells out every widget inside.

    def close(self) -> None:
        for name in list(getattr(self, "_tasks", ())):
            self.stop(name)
        super().close()


def _holds(box: ipw.Widget, widget: ipw.Widget) -> bool:
    return box is widget or any(_holds(child, widget) for child in getattr(box, "children", ()))


def field(control: Any, help_text: str = "") -> ipw.VBox:
    """A control as wide as the column, with a line of help."""
    note = [Remark(help_text)] if help_text else []
    return styled(ipw.VBox([control, *note]), "sl-field")


def unlabelled(control: Any, name: str) -> Any:
    """The control, with a name that only a screen reader gives."""
    control.description = name
    return styled(control, "sl-unlabelled")
