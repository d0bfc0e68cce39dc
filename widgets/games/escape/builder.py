"""Station Escape's part of the rule builder: its examples, its list of rules, and what each control does."""

from typing import Any

from station.chance.exact_numbers import check_whole
from station.design.draft import Draft
from station.drawing import form
from station.errors import VariantError
from station.escape import layout, sentences
from station.escape.rulebook import IGNITION_KEY
from station.escape.variant import MOST_COUNTERS
from station.escape.vocabulary import FIVE, IGNITION
from widgets.games.building import Edited, Listed, Opened, RuleBuilder
from widgets.games.escape import rule_edits as edits
from widgets.games.escape import rule_pictures as pictures
from widgets.games.escape.rule_fields import fields_of

EXAMPLES = {
    "wildfire": "Fire spreads. Draws start at one, and rise.",
    "alien": "It kills whoever stays. The first one out wins.",
    "explosions": "Gas and fire blow up, and debris flies.",
    "radiation": "A sixth hazard. Two of it spread.",
    "repair-kits": "Brown candies seal breaches.",
    "escape-pods": "Only two chambers can launch.",
    "crew": "Each has a power, and all must get out.",
}
NEW = {"cards": "New card", "kinds": "New kind", "roles": "New role"}
VERBS = {"cards": ("move",), "kinds": ("rename", "recolour", "count"), "roles": ("rename",), "chambers": ()}


def _listed(draft: Draft) -> list[Listed]:
    rules = [_entry(draft, key, edits.read_rule(key, data)) for key, data in edits.written_rules(draft.values)]
    picture = pictures.counter(draft, IGNITION.put[0])
    return [Listed(IGNITION_KEY, "Cards", IGNITION.name, sentences.card_sentence(IGNITION), picture), *rules]


def _entry(draft: Draft, key: str, rule: Any) -> Listed:
    (table, _, name), when_off = key.partition("."), ""
    if table == "cards":
        named = (*rule.spread, *rule.put, *rule.take, *rule.has)
        picture = pictures.counter(draft, named[0]) if named else pictures.CHAMBER
        sentence = sentences.card_sentence(rule)
    elif table == "kinds":
        rules = draft.variant.rules if draft.variant else None
        picture = pictures.counter(draft, name)
        sentence = sentences.kind_sentence(name, rule, edits.kind_colours(draft)[name], rules)
        if name not in FIVE:
            when_off = "When it is off, its counters stay in the bag as neutrals, and its cards rest."
    elif table == "roles":
        picture, sentence = pictures.pawn(rule.player - 1), sentences.role_sentence(name, rule)
    else:
        picture, sentence = pictures.CHAMBER, sentences.chamber_sentence(name, rule)
    return Listed(key, table.capitalize(), edits.rule_name(key, rule), sentence, picture, when_off)


def _option_sentence(key: str, value: Any) -> str:
    """A harder goal can raise the wins, which would be a puzzle without a word about the bots."""
    sentence = sentences.option_sentence(key, value)
    return f"{sentence} The bots then play as a team, which can help them." if value == "all" else sentence


def _tools(draft: Draft) -> str:
    buttons = [form.button(f"new {table}", words) for table, words in NEW.items()]
    return "".join([*buttons, form.button("station", "Chambers")])


def _welcome(draft: Draft) -> str:
    five = [form.button(f"open kinds.{n}", n, f"Change {n}", picture=pictures.counter(draft, n)) for n in FIVE]
    return (
        '<p class="sl-muted">A <b>card</b> says “when, if, then”. A <b>kind</b> is a new counter, such as a monster. '
        "A <b>role</b> is a player's power. Or change a hazard:</p>"
        f'<div class="sl-five">{"".join(five)}</div>'
    )


def _opened(draft: Draft, key: str) -> Opened | None:
    if (data := edits.rule_data(draft, key)) is None:
        return None
    table, _, name = key.partition(".")
    rule, has_a_usual = edits.read_rule(key, data), table == "chambers" or (table == "kinds" and name in FIVE)
    is_listed, deletion = not has_a_usual or name in draft[table], "Reset" if has_a_usual else "Delete"
    return Opened(_entry(draft, key, rule), fields_of(draft, key, rule), is_listed, deletion)


def _has_control(key: str, verb: str, words: list[str]) -> bool:
    table, _, name = key.partition(".")
    if verb == "set":
        return words[0] in edits.MODELS[table].model_fields
    return verb == "delete" or (verb in VERBS[table] and not (table == "kinds" and name in FIVE))


def _edited(draft: Draft, key: str, action: str, value: Any) -> Edited:
    (verb, *words), (table, _, name) = action.split(), key.partition(".")
    if verb == "new":
        return edits.with_new(draft, words[0])
    if verb == "station":
        return Edited(draft, f"chambers.{value or next(iter(layout.cells(edits.plan_of(draft))), '')}")
    if verb == "door":
        return edits.with_next_door(draft, *words)
    if (data := edits.rule_data(draft, key)) is None or not _has_control(key, verb, words):
        return Edited(draft, key)  # The control was in a form that has just gone.
    if verb == "delete":
        return edits.without_rule(draft, key)
    if verb == "move":
        return edits.with_card_moved(draft, int(name), int(words[0]))
    if verb == "rename":
        return (edits.with_kind_renamed if table == "kinds" else edits.with_role_renamed)(draft, name, value)
    if verb == "recolour":
        return edits.with_kind_recoloured(draft, name, value)
    if verb == "count":
        number = check_whole(value, "In the bag", 0, MOST_COUNTERS, VariantError)
        return Edited(draft.change(bag=draft["bag"] | {data["colour"]: number}), key)
    rule, field = edits.read_rule(key, data), words[0]
    if words[1:]:
        names, place = list(getattr(rule, field) or ()), int(words[1])
        names[place : place + 1] = [] if value is None else [value]
        value = names
    elif option := rule.simple_options().get(field):
        value = option.read(value, option.title)
    return Edited(edits.with_field(draft, key, field, value), key)


BUILDER = RuleBuilder(
    examples=EXAMPLES,
    option_sentence=_option_sentence,
    listed=_listed,
    tools=_tools,
    welcome=_welcome,
    opened=_opened,
    edited=_edited,
)
