"""What every shared view has: a bag that can be changed, and an exact answer that can be held back.

A view's `variant` is a `Bag` of any items, or a variant that has one. A view asks it only for `.bag`, and asks
`station.core.bags` for its rules.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import ipywidgets as ipw
import traitlets

from station.chance.events import Event, at_least, named
from station.chance.items import HasBag, Nouns, check_item, holds, item_name, nouns
from station.core.bags import is_endless, puts_back, read_bag, usual_event
from station.errors import TooLargeError
from widgets.frame.panel import Panel, set_menu, show, styled

MOST_KINDS, MOST_ITEMS = 400, 10**18  # A year of birthdays fits, and `random` can draw from so many.
USUAL: Any = object()  # In place of an event: the bag's `usual_event`.


class Menu(ipw.Dropdown):
    """A drop-down list in which "" stands for nothing, because None would leave it blank."""

    @property
    def chosen(self) -> Any:
        return None if self.value == "" else self.value


class ChanceView(Panel):
    """Set `view.variant` to a variant, a preset's name, a plain bag of any items or a die, and every number follows.

    While `view.revealed` is False, no exact answer is on the page, or even sent to it.
    Both are traits, so `traitlets.dlink((sampler, "variant"), (tree, "variant"))` keeps two views in step.
    """

    variant = traitlets.Any()
    revealed = traitlets.Bool(True)

    def __init__(self, variant: Any, revealed: bool, *sheets: str) -> None:
        super().__init__("views/views", *sheets)
        self.add_class("sl-view")
        self.variant, self.revealed = variant, revealed

    def reveal(self) -> None:
        """Show the exact answer."""
        self.revealed = True

    def _begin(self, controls: Sequence[ipw.Widget], body: Sequence[ipw.Widget]) -> None:
        """Finish building. The body is hidden whenever its numbers cannot be worked out, so they are never stale."""
        self._body = ipw.VBox(body)
        above = controls if self.notice in controls else [*controls, self.notice]
        self.arrange(*above, self._body)
        self.observe(self.guard(lambda _: self._update(fresh=True)), "variant")
        self.observe(self.guard(lambda _: self._update()), "revealed")
        self._update(fresh=True)

    @traitlets.validate("variant")
    def _validate_variant(self, proposal: Any) -> Any:
        return self._read(proposal.value)

    def _read(self, source: Any) -> Any:
        bag = read_bag(source)
        if len(bag.bag) > MOST_KINDS or sum(bag.bag.values()) > MOST_ITEMS:
            raise TooLargeError(f"This bag is too large to show. Keep to {MOST_KINDS} kinds, and smaller counts.")
        return bag

    def _work_out(self) -> None:
        """Start again from the variant and the controls."""

    def _show(self) -> None:
        raise NotImplementedError

    def _update(self, fresh: bool = False) -> None:
        if self._quiet:  # Working out may set a control, which would call this again.
            return
        with self.quietly():
            self.notice.clear()
            try:
                if fresh or self._body.layout.display == "none":
                    self._work_out()
                self._show()
            except Exception:
                show(self._body, False)
                raise
            show(self._body, True)

    def _control(self, control: Any, fresh: bool = True) -> Any:
        """The control, set to update the view. Unless it is `fresh`, trials so far are kept."""
        return self.watch(styled(control, "sl-control"), lambda _: self._update(fresh))

    def _menu(self, label: str, options: Sequence[Any], value: Any = None, fresh: bool = True) -> Menu:
        """A menu, which shows only if there is a choice."""
        menu = Menu(description=label, options=options, **({} if value is None else {"value": value}))
        show(menu, len(options) > 1)
        return self._control(menu, fresh)

    def _event_menu(self, label: str, events: Any, unnamed: str) -> Menu:
        """A menu of one event or a list of them. An item stands for drawing it, and None for no event."""
        if events is USUAL:
            events = usual_event(self.variant)
        several = isinstance(events, list | tuple) and not holds(self.variant, events)
        found = ["" if event is None else as_event(event, unnamed) for event in (events if several else [events])]
        return self._menu(label, [(str(event) or "nothing", event) for event in found])

    def _colour_menu(self, item: Any, fresh: bool = True) -> Menu:
        """A menu of the bag's items, which starts at this one or else the first."""
        first = next(iter(self._bag)) if item is None else check_item(self.variant, item)
        menu = self._menu("Watch", _labelled([*self._bag, first]), first, fresh)

        def follow(_: Any) -> None:
            bag = self._bag
            with self.quietly():
                set_menu(menu, _labelled(bag), menu.value if menu.value in bag else next(iter(bag)))
            show(menu, len(bag) > 1)

        self.observe(follow, "variant")
        return menu

    def _switch(self, replacement: bool | None) -> ipw.Checkbox:
        """The replacement switch. It follows the bag's own rule whenever that changes, and a die has none."""
        switch = self._control(ipw.Checkbox(puts_back(self.variant, replacement), indent=False))

        def describe() -> None:
            switch.description = f"Put each {self._nouns.one} back"
            show(switch, not is_endless(self.variant))

        def follow(change: Any) -> None:
            describe()
            if is_endless(change.new) or puts_back(change.old) != puts_back(change.new):
                with self.quietly():
                    switch.value = puts_back(change.new)

        describe()
        self.observe(follow, "variant")
        return switch

    @property
    def _bag(self) -> dict[Any, int]:
        return {item: count for item, count in self.variant.bag.items() if count}

    @property
    def _nouns(self) -> Nouns:
        return nouns(self.variant.colours)


def is_item(bag: HasBag, asked: Any) -> bool:
    """Whether it is meant as one item, and not as an event or a list of events."""
    return holds(bag, asked) or not (callable(asked) or isinstance(asked, list | tuple))


def as_event(event: Any, unnamed: str = "the event") -> Event:
    """An event with a name: its own, its function's, or else `unnamed`. An item stands for drawing it."""
    if isinstance(event, Event):
        return event
    if not callable(event):
        return at_least(1, event)
    name = getattr(event, "__name__", "<lambda>")
    return named(unnamed if name == "<lambda>" else name.replace("_", " "), event)


def _labelled(items: Iterable[Any]) -> list[tuple[str, Any]]:
    return [(item_name(item), item) for item in dict.fromkeys(items)]
