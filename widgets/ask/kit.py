"""Controls for the menus, each written down together with what it does."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any, NamedTuple, TypeVar

from station.ask.answers import LONGEST, AnswerError, read_answer
from station.ask.typed_cells import LONGEST_PASTE
from station.drawing import form
from station.errors import StationError, quote

Part = TypeVar("Part")
Put = Callable[[Part], object]  # It takes a part of the question, as a control has changed it.


class Refusal(NamedTuple):
    action: str
    typed: Any
    why: str


@dataclass
class MenuState:
    """All that the menus know besides the question. Each key is a control's action."""

    handlers: dict[str, Callable[[Any], object]] = field(default_factory=dict)
    opened: set[str] = field(default_factory=set)
    unread: dict[str, str] = field(default_factory=dict)  # Text that waits for the button beside it.
    refusal: Refusal | None = None
    revealed: bool = True  # If not, no figure is filled in, since it may be the answer.


@dataclass(frozen=True)
class Kit:
    """Each method gives a control's HTML. Its action is its `place` and its label, as in "Stage 2/Draws".

    A control whose label may change, such as a table's cell, has a `key` to use for that.
    """

    state: MenuState
    place: str = ""

    def within(self, name: str) -> "Kit":
        return replace(self, place=f"{self.place}{name}/")

    def group(self, label: str, *parts: str, look: str = "") -> str:
        """The controls of this place, and under them why one of them has just been refused."""
        refusal = self.state.refusal
        is_own = refusal and refusal.action.rpartition("/")[0] == self.place.removesuffix("/")
        why = form.note(refusal.why, "bad") if refusal and is_own else ""
        about = f'role="group" aria-label="{escape(label)}" data-key="{escape(self.place)}"'
        return f'<div class="sl-group {look}" {about}>{"".join(parts)}{why}</div>'

    def button(self, text: str, press: Callable[[], object], label: str = "", key: str = "", **looks: Any) -> str:
        return form.button(self._bind(key or label or text, lambda _: press()), text, label, **looks)

    def link(self, text: str, press: Callable[[], object]) -> str:
        return self.button(text, press, look="sl-add")

    def cross(self, label: str, press: Callable[[], object], key: str = "") -> str:
        return self.button("×", press, label, key, look="sl-remove")

    def opener(self, text: str) -> str:
        """A button that opens and shuts a part of the menus."""
        return self.button(
            text, lambda: self.state.opened.symmetric_difference_update([self.place + text]), on=self.is_open(text)
        )

    def is_open(self, text: str) -> bool:
        return self.place + text in self.state.opened

    def menu(self, label: str, options: Mapping[Any, str] | Collection[str], chosen: Any, put: Put[Any]) -> str:
        """`options` has the words for each value, or just words."""
        words = options if isinstance(options, Mapping) else {each: each for each in options}
        action = self._bind(label, lambda value: value in words and value != chosen and put(value))
        return form.menu(action, label, ((text, value) for value, text in words.items()), chosen)

    def tick(self, label: str, on: bool, put: Put[bool]) -> str:
        return f'<label class="sl-tick">{form.tick(self._bind(label, put), label, on)}{escape(label)}</label>'

    def text(
        self,
        label: str,
        text: str,
        put: Put[str],
        key: str = "",
        hint: str = "",
        *,
        wrong: bool = False,
        longest: int = LONGEST,
    ) -> str:
        """What was refused stays in its box, to be mended."""
        action, refusal = self._bind(key or label, lambda typed: put(str(typed))), self.state.refusal
        if refusal and refusal.action == action:
            text, wrong = refusal.typed, True
        return form.text_box(action, label, text, longest, hint, wrong=wrong)

    def whole(self, label: str, number: int, low: int, high: int, put: Put[int], key: str = "") -> str:
        def take(typed: str) -> None:
            try:
                value = read_answer(typed, "number").value
            except AnswerError:
                value = None
            if value is None or value.denominator > 1 or not low <= value <= high:
                raise StationError(f"{quote(label)} takes a whole number from {low:,} to {high:,}, not {quote(typed)}.")
            put(int(value))

        return self.text(label, str(number), take, key)

    def stepper(self, label: str, number: int, low: int, high: int, put: Put[int]) -> str:
        box = self.whole(label, number, low, high, put)
        return self.stepped(label, box, lambda by: low <= number + by <= high and put(number + by))

    def stepped(self, label: str, box: str, step: Put[int]) -> str:
        """The box, with a button on each side that is large enough for a finger."""
        less = self.button("−", lambda: step(-1), f"{label}: one less", look="sl-repeatable")
        more = self.button("+", lambda: step(1), f"{label}: one more", look="sl-repeatable")
        return f'<span class="sl-stepper" data-key="{escape(label)}">{less}{box}{more}</span>'

    def entry(self, label: str, hint: str, verb: str, read: Put[str], lines: int = 1, *, keep: bool = False) -> str:
        """A box whose text is read when its button is pressed. Text that cannot be read stays there.

        With `keep`, so does text that can, since a slip of the finger may be read as something else.
        """
        unread, action = self.state.unread, self.place + label
        self._bind(label, lambda typed: unread.update({action: str(typed)}))

        def press() -> None:
            if (typed := unread.get(action, "")).strip():
                read(typed)
                unread[action] = typed if keep else ""

        text = unread.get(action, "")
        longest = LONGEST_PASTE + 1  # So a paste that is too long is refused, and not cut.
        box = (
            form.text_area(action, label, text, longest, lines, hint)
            if lines > 1
            else form.text_box(action, label, text, longest, hint)
        )
        return line(box, self.button(verb, press, look="sl-submit"), look="sl-submits")

    def _bind(self, name: str, handler: Callable[[Any], object]) -> str:
        self.state.handlers[self.place + name] = handler
        return self.place + name


def line(*parts: str, look: str = "") -> str:
    """Controls side by side, wrapping if they must."""
    return f'<div class="sl-line {look}">{"".join(parts)}</div>' if any(parts) else ""


def said(text: str, look: str = "") -> str:
    return f'<span class="{look}">{escape(text)}</span>'


def spliced(items: list[Part], place: int, *new: Part) -> list[Part]:
    """The list with these in place of one of its items."""
    return [*items[:place], *new, *items[place + 1 :]]


def unused(pattern: str, taken: Collection[str]) -> str:
    """A name such as "Row 3" that is not yet taken."""
    folded = {name.casefold() for name in taken}
    names = (pattern.format(number) for number in range(len(taken) + 1, 2 * len(taken) + 2))
    return next(name for name in names if name.casefold() not in folded)
