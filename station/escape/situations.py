"""Station Escape in Beat the odds: could the coming Danger draw harm a chamber?"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from random import Random

from station.chance.draws import draw_hand
from station.core.situation import DrawFrame, PlayedOut, Situation
from station.drawing import large, pieces
from station.escape.chamber import Counters
from station.escape.hands import next_hands, told_apart
from station.escape.odds import Threat, threats
from station.escape.state import EscapePosition
from station.words import how_many, listing, percent, with_article

HARMS = {"burn": "set {} on fire", "collapse": "collapse {}", "deadly": "make {} deadly"}
MOST_NEEDS = 3  # With more ways to do the harm, it takes too long to tell.
NEUTRAL = "neutral"  # Any colour that does nothing of its own.


def situations(position: EscapePosition) -> dict[str, Callable[[], Situation]]:
    if position.awaiting != "draw" or position.hand:
        return {}
    found: dict[str, Callable[[], Situation]] = {}
    for name, harms in threats(position).items():
        for harm in HARMS:
            threat = getattr(harms, harm)
            if 0 < threat.ways < threat.total and len(needs := _needs(position, threat)) <= MOST_NEEDS:
                found[f"{name} {harm}"] = partial(_situation, position, name, harm, threat, needs)
    return found


def _sorts(position: EscapePosition, hand: Sequence[str]) -> Counter[str]:
    apart = told_apart(position.variant)
    return Counter(colour if colour in apart else NEUTRAL for colour in hand)


def _needs(position: EscapePosition, threat: Threat) -> list[Counter[str]]:
    """The least that a hand must have, in each way, to do the harm."""
    harmless = [_sorts(position, hand) for hand in next_hands(position) if hand not in threat.hands]
    needs: list[Counter[str]] = []
    for size in range(1, len(next(iter(threat.hands))) + 1):
        for part in (_sorts(position, part) for hand in threat.hands for part in set(combinations(hand, size))):
            if not any(need <= part for need in needs) and not any(part <= hand for hand in harmless):
                needs.append(part)
            if len(needs) > MOST_NEEDS:
                return needs
    return sorted(needs, key=lambda need: (need.total(), sorted(need)))


def _situation(position: EscapePosition, name: str, harm: str, threat: Threat, needs: list[Counter[str]]) -> Situation:
    size, put_back = len(next(iter(threat.hands))), position.variant.rules.replacement
    deed = HARMS[harm].format(f"chamber {name}")
    ways = [listing(with_article(sort) if n == 1 else f"{n} {sort}s" for sort, n in need.items()) for need in needs]
    takes = (", or " if any(len(need) > 1 for need in needs) else " or ").join(ways)
    back = "" if size == 1 else ", putting each back" if put_back else ""

    def draw(seed: int) -> PlayedOut:
        hand = draw_hand(position.bag, size, put_back, Random(seed))
        met = [way for way, need in zip(ways, needs, strict=True) if need <= _sorts(position, hand)]
        words = ["Into the bag…", *(f"{colour.capitalize()}…" for colour in hand[:-1])]
        verdict = f"They have {met[0]}!" if met else "That is not what they need."
        words.append(f"{', then '.join(hand).capitalize()}. {verdict}")
        return PlayedOut(
            [DrawFrame(_picture(position, name, hand[:n], size), said) for n, said in enumerate(words)], bool(met)
        )

    return Situation(
        story=f"Station Escape. Your rival draws {how_many(size, 'counter')}{back}. To {deed}, they need {takes}.",
        question="What is the chance that they get what they need?",
        picture=_picture(position, name, (), size),
        chance=threat.chance,
        counted=_count(position, threat, needs, takes),
        draw=draw,
    )


def _count(position: EscapePosition, threat: Threat, needs: list[Counter[str]], takes: str) -> list[str]:
    """If one counter is enough, by the chance that every draw misses."""
    if any(need.total() > 1 for need in needs):
        return [f"Of the {threat.total:,} equally likely draws, {threat.ways:,} have {takes}."]
    bag, size = _sorts(position, list(Counter(position.bag).elements())), len(next(iter(threat.hands)))
    total, hits = bag.total(), sum(bag[sort] for need in needs for sort in need)
    if size == 1:
        return [f"The counters that would do it are {hits:,} of the {total:,} in the bag."]
    gone = [0] * size if position.variant.rules.replacement else range(size)
    misses = " × ".join(f"{total - hits - n}/{total - n}" for n in gone)
    return [
        f"Of the {total:,} counters, {hits:,} would do it and {total - hits:,} would miss.",
        f"Every draw misses: {misses} ≈ {percent(1 - threat.chance)}.",
        f"At least one does it: 100% − {percent(1 - threat.chance)} = {percent(threat.chance)}.",
    ]


def _picture(position: EscapePosition, name: str, drawn: Counters, size: int) -> str:
    def counter(colour: str) -> large.Thing:
        return lambda at, high: pieces.counter(position.variant, colour, at, high / 2)

    scene, inside, bag = large.stage(), position.chambers[name], +Counter(position.bag)
    room = large.panel(scene, large.Area(0, 0, 470, 420), f"The bag: {bag.total():,}")
    large.heap(scene, room, [(counter(colour), count) for colour, count in bag.items()])
    room = large.panel(scene, large.Area(490, 0, 410, 200), f"Chamber {name}" + ("" if inside else " is empty"))
    large.row(scene, room, list(map(counter, inside)), highest=110)
    large.row(scene, large.Area(490, 215, 410, 200), [*map(counter, drawn), *[large.hidden] * (size - len(drawn))])
    held = listing(f"{count:,} {colour}" for colour, count in bag.items())
    so_far = f" Drawn: {listing(drawn)}." if drawn else ""
    return scene.to_svg(f"The bag holds {held}. Chamber {name} holds {listing(inside) or 'nothing'}.{so_far}")
