"""The menus for one draw: what it is from, and how many."""

from collections.abc import Collection, Mapping
from functools import partial
from html import escape

from station.ask.sources import MOST_OF_ONE, MOST_SIDES, DrawSource
from station.ask.stages import MOST_DRAWS, NOUNS, Draw
from station.ask.typed_items import read_typed
from station.errors import StationError, quote
from widgets.ask.diagram_menus import PutSource, chances_menus, table_menus, venn_menus
from widgets.ask.kit import Kit, Put, line, said

OWN, CHANGE = "your own bag", "Change what it holds"


def source_menus(
    kit: Kit, source: DrawSource, put: PutSource, bags: Mapping[str, DrawSource], named: Collection[str]
) -> str:
    """`bags` are those to choose from, and `named` is what the question asks about."""
    kit = kit.within("Source")
    if source.kind == "chances":
        return kit.group("The chances", chances_menus(kit, source, put))
    if source.table:
        return kit.group("The table", table_menus(kit, source, source.table, put))
    if source.venn:
        return kit.group("The Venn diagram", venn_menus(kit, source, source.venn, put))
    if source.kind == "dice":
        sides = kit.stepper("Sides", source.sides, 2, MOST_SIDES, lambda sides: put(source.changed(sides=sides)))
        return kit.group("The dice", line(said("Sides"), sides))
    if source.kind not in ("bag", "spinner"):
        return ""
    choice = line(_which_bag(kit, source, put, bags) if source.kind == "bag" else "", kit.opener(CHANGE))
    return kit.group(f"The {source.kind}", choice, _items(kit, source, put, named) if kit.is_open(CHANGE) else "")


def draws_menus(kit: Kit, draw: Draw, put: Put[Draw], is_waiting: bool) -> str:
    """In a wait for a single draw, whether it goes back is asked with the wait."""
    name = NOUNS[draw.source.kind][1].title().replace("Results", "Tries")
    draws = kit.stepper("Number of draws", draw.draws, 1, MOST_DRAWS, lambda draws: put(draw.changed(draws=draws)))
    back = kit.tick("Put each back", draw.replacement, lambda on: put(draw.changed(replacement=on)))
    return line(said(name), draws, back if draw.source.can_keep_out and not (is_waiting and draw.draws == 1) else "")


def _which_bag(kit: Kit, source: DrawSource, put: PutSource, bags: Mapping[str, DrawSource]) -> str:
    name = next(
        (name for name, bag in bags.items() if bag == source), OWN if source.name in bags else source.name or OWN
    )
    return kit.menu("Which bag", [*bags, name], name, lambda chosen: put(bags[chosen]))


def _items(kit: Kit, source: DrawSource, put: PutSource, named: Collection[str]) -> str:
    def fill(items: Mapping[str, int], new: bool = False) -> None:
        put(source.changed(items=items, name=""), new=new)

    def count(item: str, number: int) -> None:
        fill(source.items | {item: number})

    def add(typed: str) -> None:
        """Adding also clears away whatever has been set to 0, unless the question is about it and others are left."""
        items = {item: count for item, count in source.items.items() if count or (item in named and source.size)}
        for item, count in read_typed(typed, source.items).items():
            items[item] = items.get(item, 0) + count
            if items[item] > MOST_OF_ONE:
                raise StationError(f"That makes {items[item]:,} of {quote(item)}. The most is {MOST_OF_ONE:,}.")
        fill(items, new=not source.size)

    boxes = "".join(
        f'<label data-key="{escape(item)}"><span>{escape(item)}</span>'
        f"{kit.whole(item, number, 0, MOST_OF_ONE, partial(count, item), 'Count of ' + item.replace('/', '∕'))}</label>"
        for item, number in source.items.items()
    )
    empty = kit.button("Empty it", lambda: fill({item: 0 for item in source.items if item in named}))
    adding = line(kit.entry("New item", "such as 5 red, 3 blue", "Add", add), empty)
    more = said("Or type “1 to 49”, “letters of BANANA” or “3 of 12 are flat”.", "sl-muted")
    return f'<div class="sl-card"><div class="sl-boxes sl-counts">{boxes}</div>{adding}{more}</div>'
