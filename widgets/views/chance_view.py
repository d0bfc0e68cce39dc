"""What every shared view has: a variant that can be changed, and an exact answer that can be held back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as ipw
import traitlets

from station.chance.draws import check_colour
from station.chance.events import Event, at_least, named
from station.escape.bag import bag_variant
from widgets.frame.files import chart_link
from widgets.frame.panel import Panel, show, styled


class Menu(ipw.Dropdown):
    """A drop-down list in which "" stands for nothing, because None would leave it blank."""

    @property
    def chosen(self) -> Any:
        return None if self.value == "" else self.value


class ChanceView(Panel):
    """Set `view.variant` to a variant, a preset's name or a plain bag, and every number follows.

    While `view.revealed` is False, no exact answer is on the page, or even sent to it.
    Both are traits, so `traitlets.dlink((sampler, "variant"), (tree, "variant"))` keeps two views in step.
    """

    variant = traitlets.Any()
    revealed = traitlets.Bool(True)

    def __init__(self, variant: Any, revealed: bool, *sheets: str) -> None:
        super().__init__("views/views", *sheets)
        self.add_class("sl-view")
        self.variant, self.revealed = variant, revealed
        names = map(str, variant) if isinstance(variant, list | tuple | Mapping) else ()
        self._spellings = {name.strip().lower(): name for name in names if name != name.strip().lower()}
        self._updating = False

    def reveal(self) -> None:
        """Show the exact answer."""
        self.revealed = True

    def _begin(self, controls: Sequence[ipw.Widget], body: Sequence[ipw.Widget]) -> None:
        """Finish building. The body is hidden whenever its numbers cannot be worked out, so they are never stale."""
        self._body = ipw.VBox(body)
        self.arrange(*controls, *[self.notice] * (self.notice not in controls), self._body)
        self.observe(self.guard(lambda _: self._update(fresh=True)), "variant")
        self.observe(self.guard(lambda _: self._update()), "revealed")
        self._update(fresh=True)

    def _downloadable(self, picture: ipw.HTML, name: str = "chart") -> list[ipw.Widget]:
        """A chart that is made of HTML, and under it the buttons that save it as SVG or PNG."""
        self.download, buttons = ipw.HTML(), partial(chart_link, sheet="views/views", name=name)
        traitlets.dlink((picture, "value"), (self.download, "value"), lambda html: html and buttons(html))
        return [picture, self.download]

    @traitlets.validate("variant")
    def _validate_variant(self, proposal: Any) -> Any:
        return self._read(proposal.value)

    def _read(self, source: Any) -> Any:
        return bag_variant(source)

    def _work_out(self) -> None:
        """Start again from the variant and the controls."""

    def _show(self) -> None:
        raise NotImplementedError

    def _update(self, fresh: bool = False) -> None:
        if self._updating:  # Working out may set a control, which would call this again.
            return
        self._updating = True
        try:
            self.notice.clear()
            if fresh or self._body.layout.display == "none":
                self._work_out()
            self._show()
            show(self._body, True)
        except Exception:
            show(self._body, False)
            raise
        finally:
            self._updating = False

    def _control(self, control: Any, fresh: bool = True) -> Any:
        """The control, set to update the view. Unless it is `fresh`, trials so far are kept."""
        return self.watch(styled(control, "sl-control"), lambda _: self._update(fresh))

    def _menu(self, label: str, options: Sequence[Any], value: Any = None, fresh: bool = True) -> Menu:
        """A menu, which shows only if there is a choice."""
        menu = Menu(description=label, options=options, **({} if value is None else {"value": value}))
        show(menu, len(options) > 1)
        return self._control(menu, fresh)

    def _event_menu(self, label: str, events: Any, unnamed: str) -> Menu:
        """A menu of one event or a list of them. A colour stands for drawing it, and None for no event."""
        listed = events if isinstance(events, list | tuple) else [events]
        found = ["" if event is None else self._as_spelt(as_event(event, unnamed)) for event in listed]
        return self._menu(label, [(str(event) or "nothing", event) for event in found])

    def _as_spelt(self, event: Event) -> Event:
        """The event, set to see each colour as the user's own bag spelt it."""
        if not self._spellings:
            return event
        return replace(event, test=lambda hand, bag: event.test(tuple(self._spellings.get(c, c) for c in hand), bag))

    def _colour_menu(self, colour: str | None, fresh: bool = True) -> Menu:
        first = check_colour(self.variant, colour) if colour else next(iter(self._bag))
        menu = self._menu("Watch", list(dict.fromkeys([*self._bag, first])), first, fresh)
        self.observe(lambda _: self._quietly(offer, menu, list(self._bag)), "variant")
        return menu

    def _switch(self, replacement: bool | None) -> ipw.Checkbox:
        """The replacement switch. It follows the variant's own rule whenever that changes."""
        on = self.variant.rules.replacement if replacement is None else bool(replacement)
        switch = self._control(ipw.Checkbox(on, description="Put each candy back", indent=False))

        def follow(change: Any) -> None:
            if change.old.rules.replacement != change.new.rules.replacement:
                self._quietly(setattr, switch, "value", change.new.rules.replacement)

        self.observe(follow, "variant")
        return switch

    def _quietly(self, change: Callable[..., object], *arguments: Any) -> None:
        """Change a control without updating the view."""
        before, self._updating = self._updating, True
        try:
            change(*arguments)
        finally:
            self._updating = before

    @property
    def _bag(self) -> dict[str, int]:
        return {colour: count for colour, count in self.variant.bag.items() if count}


def as_event(event: Any, unnamed: str = "the event") -> Event:
    """An event with a name: its own, its function's, or else `unnamed`."""
    if isinstance(event, Event):
        return event
    if isinstance(event, str):
        return at_least(1, event)
    name = getattr(event, "__name__", "<lambda>")
    return named(unnamed if name == "<lambda>" else name.replace("_", " "), event)


def offer(menu: ipw.Dropdown, options: list[Any]) -> None:
    """Give a menu new options, keeping its choice if that is still among them."""
    chosen, menu.options = menu.value, options
    menu.value = chosen if chosen in options else options[0]
    show(menu, len(options) > 1)
