"""A rule's form, built from the vocabulary's declarations. A control's action is "set", its field, and any place."""

from html import escape
from typing import Any, get_args

from station.design.differences import in_words
from station.design.draft import Draft
from station.drawing import form
from station.escape import layout
from station.escape.variant import MOST_COUNTERS
from station.escape.vocabulary import FIVE, LONGEST_NAME, LONGEST_WORD, MOST_COUNTED, Sign
from station.words import player
from widgets.games.escape import rule_edits as edits
from widgets.games.escape import rule_pictures as pictures

LONGEST_MENU = 30  # Of numbers. A wider range is typed.
FEW_CHAMBERS = 12  # With more, the keyboard gets a menu of them in place of every button on the plan.
HEADINGS = {"has": "If the chamber…", "take": "Then…"}  # Each comes before that field.
# Where a value's own spelling would not read well in a menu.
WORDS: dict[str, dict[Any, str]] = {
    "when": {
        "changed": "a chamber changes",
        "turn_ends": "a turn ends in a chamber",
        "round_ends": "a round ends",
        "collapses": "a chamber collapses",
    },
    "occupied": {None: "with or without a pawn", True: "only with a pawn", False: "only with no pawn"},
    "drives_out": {"no": "no", "after_turn": "after a turn with it", "at_once": "at once"},
    "removal": {"remove": "it can be removed", "push": "it can only be pushed", "never": "nothing shifts it"},
}
RARE = ("lacks", "chambers", "occupied", "take", "spread")  # Until one is used, it is among a young reader's details.
REPEATABLE = ("has", "take", "put", "spread", "contents")  # A name given twice means two.


def fields_of(draft: Draft, key: str, rule: Any) -> str:
    table, _, name = key.partition(".")
    rows = []
    if table == "chambers":
        chambers = layout.cells(edits.plan_of(draft))
        rows.append(pictures.station(draft, name, by_tab=len(chambers) <= FEW_CHAMBERS))
        rows.append('<p class="sl-muted">Click a chamber, or between two for a door or a wall.</p>')
        if len(chambers) > FEW_CHAMBERS:
            options = [(each, each) for each in dict.fromkeys([*chambers, name])]
            rows.append(_row("Chamber", form.menu("station", "Chamber", options, name)))
    elif table == "roles" or (table == "kinds" and name not in FIVE):
        rows.append(_row("Name", form.text_box("rename", "Name", name, LONGEST_WORD)))
    for field in type(rule).model_fields:
        if field in HEADINGS:
            rows.append(f'<h4 data-key="{field}">{HEADINGS[field]}</h4>')
        if field == "colour":
            rows.append("" if name in FIVE else _colour_row(draft, rule.colour))
        elif field != "on" and (_makes_sense(rule, field) or getattr(rule, field)):
            is_spare = table == "cards" and field in RARE and getattr(rule, field) in ((), None)
            row = _field(draft, key, rule, field)
            rows.append(row.replace("sl-rule-field", "sl-rule-field sl-detail", 1) if is_spare else row)
    if table == "cards" and (cards := len(draft["cards"])) > 1:
        earlier = form.button("move -1", "Earlier", enabled=int(name) > 1)
        later = form.button("move 1", "Later", enabled=int(name) < cards)
        rows.append(_row("Order", earlier + later, f"It is card {name} of {cards}."))
    return "".join(rows)


def _makes_sense(rule: Any, field: str) -> bool:
    """A field that makes no sense still shows while it has something in it, so that it can be emptied."""
    if field == "spread":
        return bool(rule.when != "changed")
    if field in ("take", "put", "collapse"):
        return bool(rule.when != "collapses")
    if field == "vented_by":
        return bool(rule.removal == "push")
    if field == "smothered_by":
        return bool(rule.drives_out != "no" or rule.holds or rule.stuns or rule.kills)
    return True


def _row(title: str, controls: str, hint: str = "", about: str = "") -> str:
    hint = hint and f'<span class="sl-muted">{escape(hint)}</span>'
    label = f'<b title="{escape(about)}">{escape(title)}</b>'
    return f'<div class="sl-rule-field" data-key="{escape(title)}">{label}<div>{controls}{hint}</div></div>'


def _colour_row(draft: Draft, colour: str) -> str:
    colours = [(each or "choose…", each) for each in sorted({colour, *edits.free_colours(draft)})]
    number = form.number_box("count", "In the bag", draft["bag"].get(colour, 0), 0, MOST_COUNTERS)
    others = sum(count for other, count in draft["bag"].items() if other != colour)
    in_bag = _row("In the bag", number, f"Among {others:,} other counters.") if colour else ""
    return _row("Colour", form.menu("recolour", "Colour", colours, colour)) + in_bag


def _field(draft: Draft, key: str, rule: Any, field: str) -> str:
    info, value, action = type(rule).model_fields[field], getattr(rule, field), f"set {field}"
    title, about, option = str(info.title), str(info.description), rule.simple_options().get(field)
    if field == "sign":
        return _row(title, _signs(draft, key.partition(".")[2], value), about=about)
    if field == "contents":
        starts: list[tuple[str, Any]] = [("the usual draws", None), ("chosen counters", [])]
        chooser = form.menu(action, "At the start", starts, None if value is None else [])
        return _row(title, chooser + ("" if value is None else _names(draft, key, field, title, value)), about=about)
    if isinstance(value, tuple):
        return _row(title, _names(draft, key, field, title, value), "" if value else about, about)
    if info.annotation is bool:
        words = f'<span class="sl-muted">{escape(about)}</span>'
        return _row(title, f'<label class="sl-tick">{form.tick(action, title, value)}{words}</label>')
    if option is None and isinstance(value, str):
        return _row(title, form.text_box(action, title, value, LONGEST_NAME, edits.rule_name(key, rule)), about=about)
    if option and len(option.values) > LONGEST_MENU:
        return _row(title, form.number_box(action, title, value, option.low, option.high), about)
    return _row(title, form.menu(action, title, _choices(draft, rule, field), value), about=about)


def _choices(draft: Draft, rule: Any, field: str) -> list[tuple[str, Any]]:
    if field in WORDS:
        return [(words, value) for value, words in WORDS[field].items()]
    if field == "player":
        return [(player(number - 1), number) for number in sorted({rule.player, *edits.free_players(draft)})]
    if option := rule.simple_options().get(field):
        return [(in_words(value), value) for value in option.values]
    # What is left is a number that may be left to the option of the same name.
    number, _ = get_args(type(rule).model_fields[field].annotation)
    low, high = number.__metadata__[-1].metadata
    return [(f"as usual ({draft[field]})", None), *((str(n), n) for n in range(low.ge, high.le + 1))]


def _signs(draft: Draft, kind: str, chosen: str) -> str:
    colour = edits.kind_colours(draft)[kind]
    picks = [
        form.pick(
            "set sign",
            f"Sign: {'by its name' if sign == 'auto' else sign}",
            sign,
            pictures.candy(colour, kind if sign == "auto" else sign),
            sign == chosen,
        )
        for sign in get_args(Sign)
        if sign != kind or sign == chosen
    ]
    return f'<div class="sl-picks" role="radiogroup" aria-label="Sign">{"".join(picks)}</div>'


def _names(draft: Draft, key: str, field: str, title: str, names: tuple[str, ...]) -> str:
    """A menu for each name in a list, and one more that adds to it."""
    offered = [name for name in _offered(draft, key, field) if field in REPEATABLE or name not in names]
    chips = []
    for place, name in enumerate(names):
        options = [*((each, each) for each in (offered if name in offered else [name, *offered])), ("(none)", None)]
        picture = "" if field in edits.CHAMBER_LISTS else pictures.counter(draft, name)
        chooser = form.menu(f"set {field} {place}", f"{title} {place + 1}", options, name)
        chips.append(f'<span class="sl-named">{picture}{chooser}</span>')
    if offered and (len(names) < MOST_COUNTED or field in edits.CHAMBER_LISTS):
        options = [("+ add", None), *((each, each) for each in offered)]
        chooser = form.menu(f"set {field} {len(names)}", f"{title}: add", options, None)
        chips.append(f'<span class="sl-named sl-adds">{chooser}</span>')
    return "".join(chips)


def _offered(draft: Draft, key: str, field: str) -> list[str]:
    name, plan = key.partition(".")[2], edits.plan_of(draft)
    if field == "closed_to":
        return list(layout.neighbours(plan, draft["adjacency"] != "sides").get(name, ()))
    if field == "chambers":
        return list(layout.cells(plan))
    kinds = list(edits.kind_colours(draft))
    if field == "smothered_by":
        return [kind for kind in kinds if kind != name]
    return kinds if field in edits.KIND_LISTS else [*kinds, *edits.neutrals(draft)]
