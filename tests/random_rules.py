"""Random kinds, chambers, roles and cards for Station Escape, which between them use every key."""

from typing import get_args

from station.escape.chamber import collapse_cause
from station.escape.vocabulary import FIVE, MOST_CARDS, MOST_KINDS, Sign, When

NEW_KINDS = ["alien", "kit", "foam", "ice", "acid", "rock"]
SPARE_COLOURS = ["black", "white", "grey", "teal", "gold", "lime"]


def with_own_rules(variant, rng):
    def some(things, most):
        return rng.sample(list(things), rng.randint(0, min(most, len(things))))

    def sparse(chance, **keys):
        return {key: value for key, value in (keys | {"on": rng.random() < 0.7}).items() if rng.random() < chance}

    new = some(NEW_KINDS, rng.choice([2, MOST_KINDS]))
    names = [*FIVE, *new]
    kinds = {
        name: sparse(
            0.35,
            sign=rng.choice(get_args(Sign)),
            hazard=rng.random() < 0.3,
            drives_out=rng.choice(["no", "after_turn", "at_once"]),
            holds=rng.random() < 0.5,
            stuns=rng.random() < 0.7,
            kills=rng.random() < 0.4,
            removal=rng.choice(["remove", "push", "push", "never"]),
            vented_by=some(names, 3),
            smothered_by=some(names, 2),
        )
        for name in [*new, *some(FIVE, 2)]
    }
    in_bag = [colour for colour in variant.bag if colour not in variant.kind_of]
    bag = dict(variant.bag)
    for name, colour in zip(new, [*some(in_bag, 2), *SPARE_COLOURS], strict=False):
        kinds[name]["colour"] = colour
        if len(bag) < 12 and rng.random() < 0.7:
            bag[colour] = rng.randint(1, 20)
    variant = variant.replace(kinds=kinds, bag=bag)
    drawn = [colour for colour in bag if bag[colour]]
    counters = [*names, *drawn, *(variant.kind_of.get(colour, colour) for colour in drawn)]

    def few(least, most):
        return rng.choices(counters, k=rng.randint(least, most))

    chambers, starts = {}, rng.sample(list(variant.cells), variant.players)
    for name in some(variant.cells, len(variant.cells)):
        doors = some(variant.neighbours[name], 2)
        chambers[name] = sparse(0.45, capacity=rng.randint(3, 12), launches=False, starts=False, closed_to=doors)
        contents = few(0, 2)
        if rng.random() < 0.3 and not collapse_cause(variant, tuple(variant.colour_of[each] for each in contents)):
            chambers[name]["contents"] = contents
        if name in starts:
            chambers[name].pop("starts", None)
    chambers.get(rng.choice(list(variant.cells)), {}).pop("launches", None)

    roles = {
        f"Role {player}": {"player": player}
        | sparse(
            0.5, draws=rng.randint(1, 6), actions=rng.randint(1, 3), moves=rng.randint(0, 3), ignores=some(names, 3)
        )
        for player in some(range(1, 6), 4)
    }

    def card(number):
        when = rng.choice(get_args(When))
        deeds = {"take": few(1, 2), "put": few(1, 2), "spread": few(1, 2), "collapse": True}
        allowed = {"changed": ["take", "put"], "collapses": ["spread"]}.get(when, ["take", "put", "spread"])
        chosen = rng.sample(allowed, rng.randint(1, len(allowed)))
        if when != "collapses" and rng.random() < 0.15:
            chosen = [*chosen[1:], "collapse"]
        made = {"name": f"Rule {number}", "when": when, "has": few(int("collapse" in chosen), 2)}
        made |= {deed: deeds[deed] for deed in chosen}
        needed = {variant.colour_of[name] for name in made["has"] + made.get("take", [])}
        lacks = [name for name in few(1, 2) if variant.colour_of[name] not in needed]
        occupied, where = rng.random() < 0.5, some(variant.cells, 3)
        return made | sparse(0.25, lacks=lacks, chambers=where, occupied=occupied, from_round=rng.randint(1, 4))

    cards = [card(number) for number in range(rng.randint(0, rng.choice([3, MOST_CARDS])))]
    return variant.replace(chambers=chambers, roles=roles, cards=cards)
