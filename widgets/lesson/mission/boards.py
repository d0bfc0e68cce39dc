"""What a student works on in each kind of level, as HTML."""

from collections.abc import Mapping
from fractions import Fraction
from html import escape
from typing import Any

from station.chance.item_pictures import chip, die, pouch
from station.course.missions import BagDraw, Choose, FillBag, Level, Scoop, ShareOut, TuneCard
from station.course.missions.levels import Solution, Verdict
from station.drawing.form import button
from station.words import how_many

Signs = Mapping[Any, str]


def board(level: Level, solution: Solution, verdict: Verdict | None, signs: Signs) -> str:
    match level:
        case FillBag():
            return _bag_to_fill(level, solution, signs)
        case TuneCard():
            return _card_to_tune(level, solution, signs)
        case ShareOut():
            return _results_to_share(level, solution, lit=verdict is not None)
        case Choose():
            return _choices(level, solution, verdict.chances if verdict else {}, signs)
    raise TypeError(f"A {type(level).__name__} has no board.")


def _bag_to_fill(level: FillBag, solution: Solution, signs: Signs) -> str:
    bag, room = level.bag(solution), level.most - sum(solution)
    left = f"Room for {room} more" if room else "The bag is full"
    steppers = _steppers(level, solution, list(bag), signs)
    return (
        f'<div class="sl-packing"><div>{pouch(bag, signs=signs)}</div><div>{steppers}'
        f"<p><b>{sum(solution)}</b> in the bag. {left}.</p>{_how_drawn(level.draw, signs)}</div></div>"
    )


def _card_to_tune(level: TuneCard, solution: Solution, signs: Signs) -> str:
    has = "".join(chip(colour, level.bag, signs=signs) for colour in level.colours(solution))
    card = f'<div class="sl-rule-card">If the chamber has all these<p>{has or "?"}</p>it collapses.</div>'
    back = ", each put back" if level.n > 1 else ""
    drawn = f"<p>{_counts(level.bag, signs)}<br><b>{how_many(level.n, 'draw')}</b>{back}</p>"
    steppers = _steppers(level, solution, list(level.card), signs)
    return (
        f'<div class="sl-packing sl-with-card"><div>{pouch(level.bag, signs=signs)}{drawn}</div>'
        f"<div>{card}{steppers}</div></div>"
    )


def _steppers(level: Level, solution: Solution, colours: list[str], signs: Signs) -> str:
    """A button at its limit stays enabled, so that the keyboard never moves to its opposite."""
    rows = []
    for place, (colour, count) in enumerate(zip(colours, solution, strict=True)):
        name = signs.get(colour, colour)
        less, more = (
            button(
                f"{level.name} press {place} {by}",
                sign,
                f"One {word} {name}",
                look="sl-repeatable" + (" sl-spent" if level.pressed(solution, place, by) == solution else ""),
            )
            for by, sign, word in ((-1, "−", "less"), (1, "+", "more"))
        )
        number = f'<b aria-live="polite">{count}</b>'
        dial = less + number + more if level.limits[place][1:] else f"<i></i>{number}<small>fixed</small>"
        rows.append(
            f'<div class="sl-candy-dial">{chip(colour, colours, signs=signs)}<span>{escape(name)}</span>{dial}</div>'
        )
    return "".join(rows)


def _counts(bag: Mapping[str, int], signs: Signs) -> str:
    return ", ".join(f"{escape(signs.get(colour, colour))}&nbsp;×{count}" for colour, count in bag.items())


def _how_drawn(draw: BagDraw, signs: Signs) -> str:
    seen = "".join(chip(colour, draw.bag, signs=signs) for colour in draw.seen)
    return f'<span class="sl-how">{draw.words}<span>{seen}</span></span>' if draw.words else ""


def _choices(level: Choose, solution: Solution, shown: Mapping[str, Fraction], signs: Signs) -> str:
    cards = []
    for place, (letter, choice, is_picked) in enumerate(zip(level.chances, level.choices, solution, strict=True)):
        below = _honest_packets(choice, letter in shown) if isinstance(choice, Scoop) else _how_drawn(choice, signs)
        words = escape(choice.words) if isinstance(choice, Scoop) else _counts(choice.bag, signs)
        chance = level.zone.written(shown[letter]) if letter in shown else ""
        bag = pouch(choice.bag, signs=signs)
        if letter in shown and isinstance(choice, BagDraw) and not choice.put_back:
            bag = pouch({colour: choice.left[colour] for colour in choice.bag}, gone=choice.seen, signs=signs)
        picture = (
            f'<span class="sl-bag-card-top"><b translate="no">{letter}</b><em>{chance}</em><i></i></span>'
            f'{bag}<span class="sl-bag-holds">{words}</span>{below}'
        )
        action = f"{level.name} press {place} {-1 if is_picked else 1}"
        cards.append(_toggle(action, "sl-bag-card", picture, is_picked))
    has_bars = " sl-packets" if isinstance(level.choices[0], Scoop) else ""
    return f'<div class="sl-bag-cards{has_bars}">{"".join(cards)}</div>'


def _honest_packets(scoop: Scoop, lit: bool) -> str:
    """A bar for each number of the colour: how many of 100 packets a true label would be expected to give."""
    usual = scoop.usual
    tallest, bars = max(usual.values()), []
    for count, chance in usual.items():
        far = ' class="sl-far"' if lit and count >= scoop.bag[scoop.colour] else ""
        height = float(chance / tallest)
        bars.append(f'<span{far}>{round(100 * chance) or ""}<i style="--high:{height:.2f}"></i><b>{count}</b></span>')
    about = ", ".join(f"{round(100 * chance)} have {count}" for count, chance in usual.items())
    colour = escape(scoop.colour)
    return (
        f'<span class="sl-honest"><span role="img" aria-label="Of 100 honest packets, about {about}">{"".join(bars)}'
        f"</span><small>{colour.capitalize()}s in 100 honest packets</small></span>"
    )


def _results_to_share(level: ShareOut, solution: Solution, lit: bool) -> str:
    """The squares light up only after a launch. Until then the student counts them."""
    taken = level.taken(solution)
    *first, across = level.dice

    def square(*faces: int) -> str:
        result = level.result(*faces)
        return f'<td class="sl-your-square">{result}</td>' if lit and result in taken else f"<td>{result}</td>"

    head = "".join(f'<th scope="col">{die(face)}</th>' for face in across)
    if first:
        rows = [
            f'<th scope="row">{die(down)}</th>{"".join(square(down, face) for face in across)}' for down in first[0]
        ]
    else:
        rows = ["".join(map(square, across))]
    grid = "".join(f"<tr>{row}</tr>" for row in [("<td></td>" if first else "") + head, *rows])
    toggles = "".join(
        _toggle(
            f"{level.name} press {place} {-1 if is_taken else 1}",
            "sl-side-swap",
            f"<b>{result}</b> {'You' if is_taken else 'Rival'}",
            is_taken,
        )
        for place, (result, is_taken) in enumerate(zip(level.ways, solution, strict=True))
    )
    yours, squares = sum(level.ways[result] for result in taken), sum(level.ways.values())
    counted = f"You have <b>{yours} of the {squares}</b> squares." if lit else "Tap a result to swap its side."
    return (
        f'<div class="sl-sharing-out{"" if first else " sl-one-die"}"><table aria-label="Every roll">{grid}</table>'
        f"<div><p>{counted}</p><div>{toggles}</div></div></div>"
    )


def _toggle(action: str, look: str, html: str, is_on: int) -> str:
    return f'<button class="{look}" data-action="{action}" aria-pressed="{str(bool(is_on)).lower()}">{html}</button>'
