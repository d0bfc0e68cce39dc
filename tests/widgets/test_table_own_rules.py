"""Station Escape's table under a designer's own rules."""

import random

import pytest

import station
from station.drawing import pieces
from station.errors import IllegalMoveError
from station.escape.telling import standing
from station.escape.vocabulary import Sign
from tests.lessons.pages import words
from tests.random_rules import with_own_rules
from tests.widgets.test_table import click, no_pauses  # noqa: F401
from widgets import Table
from widgets.games.escape.drawing import paint_station
from widgets.games.registry import views_of

CLASSIC = station.load("classic")
NASTY = '<b>x</b> {0} $a$ "q" =1+1'
EMPTY = CLASSIC.replace(players=2, starting_counters=0, draws=1)


def staged(*moves, **changes):
    """Two pawns in the top row of an empty station of four chambers."""
    return station.Game(EMPTY.replace(**changes), 1, ["start A1", "start B1", *moves])


def reacting(**changes):
    return staged("draw brown", "place brown A2", **changes)


def labels(scene):
    return [shape.text for shape in [*scene.shapes, *scene.frame(1)] if hasattr(shape, "text")]


def refusal(state, move):
    with pytest.raises(IllegalMoveError) as refused:
        state.play(move)
    return refused.value


def positions(seed):
    rng = random.Random(seed)
    options = {key: option for key, option in CLASSIC.options().items() if key not in ("capacity", "collapse_hazards")}
    picks = {key: rng.choice(list(option.values)[:4]) for key, option in options.items()}
    game = station.Game(with_own_rules(CLASSIC.replace(**picks | {"max_rounds": 3}), rng), seed)
    game.finish()
    return game.states


def clickable(scene):
    spots = ((t.x, t.y + down * t.height) for t in scene.targets for down in (0, 0.42))
    return {scene.action_at(*spot) for spot in spots}


def is_true(reason, state, move):
    """Whether what a refusal says is so. A reason that is not listed here fails."""
    variant, book, seat = state.variant, state.variant.book, state.to_move
    here, there, colour = state.pawns[seat].at, move.split()[-1], move.split()[1]
    colour = book.pushed_unnamed if move == f"push {there}" else colour
    mine, doors = state.chambers.get(here, ()), {name: book.chambers[name].closed_to for name in book.chambers}
    claims = {
        "has left play": lambda: there in state.gone,
        "No pawn may start": lambda: not book.chambers[there].starts,
        "is taken": lambda: state.aboard(there),
        "only in or next to": lambda: variant.rules.placing == "near" and there not in [here, *state.adjacent(here)],
        "counter in hand": lambda: colour not in state.hand,
        "already": lambda: there == here,
        "a wall between": lambda: there in doors[here] and here in doors[there],
        "one way only": lambda: there in doors[here] and here not in doors[there],
        "not adjacent": lambda: there not in [*doors[here], *state.adjacent(here)],
        "is burning": lambda: state.burning(there, seat),
        "no move in any turn": lambda: book.roles[seat].moves == 0,
        "cannot move now": lambda: not state.moves_left,
        "who cannot move": lambda: any(kind.name in reason for kind in state.acting_on(seat, book.holding)),
        "gets no action": lambda: state.stunned_by and state.stunned_by in reason,
        "no action left": lambda: not state.actions_left,
        "There is no": lambda: colour not in mine,
        "only pushed": lambda: book.removal(colour) == "push",
        "only removed": lambda: book.removal(colour) == "remove",
        "neither removed nor pushed": lambda: book.removal(colour) == "never",
        "not a pod": lambda: not book.chambers[there].launches,
        "not empty": lambda: state.chambers[there],
        "only its own chamber": lambda: variant.rules.jettison == "inside" and there != here,
    }
    return next((bool(claim()) for said, claim in claims.items() if said in reason), False)


def tries(state):
    variant = state.variant
    starts = [state.awaiting]
    if state.awaiting == "place":
        starts = [f"place {colour}" for colour in (*state.hand, "green")]
    if state.awaiting != "react":
        return [f"{start} {name}" for start in starts for name in variant.cells]
    pushed = [colour for colour in variant.colours if variant.book.removal(colour) == "push"]
    pushed += variant.colours if set(pushed) - {"green"} else []
    starts = ["move", "jettison", "push", *map(variant.push_of, pushed)]
    return [f"{start} {name}" for start in starts for name in variant.cells] + [f"remove {c}" for c in variant.colours]


@pytest.mark.parametrize("seed", range(12))
def test_every_legal_move_can_be_clicked_and_every_other_gets_a_true_reason(seed):
    states = positions(seed)
    for state in [each for n, each in enumerate(states) if each.awaiting not in ("fill", "draw") or n % 8 == 0]:
        legal = state.legal_moves()
        scene = paint_station(state, legal)
        assert scene.to_svg(str(state)) and scene.frame(0.5) is not None
        reached = clickable(scene)
        for action in [each for each in reached if each.startswith("hold ")]:
            reached |= clickable(paint_station(state, legal, action.removeprefix("hold ")))
        assert set(legal) <= reached, str(state)
        for move in set(tries(state)) - set(legal) if state.to_move is not None else ():
            reason = refusal(state, move).reason
            assert is_true(reason, state, move), f"{move}: {reason}\n{state}"


def test_every_sign_is_drawn_and_kinds_without_one_are_told_apart():
    assert {"auto", *pieces.SIGNS} == set(Sign.__args__)
    colours = {"acid": "pink", "acorn": "tan", "collapse": "grey"}
    variant = CLASSIC.replace(kinds={name: {"colour": colour} for name, colour in colours.items()})
    assert [pieces.counter(variant, colour, (0, 0), 18)[-1].text for colour in colours.values()] == ["Ac", "Ao", "Co"]


def test_one_of_several_kinds_is_pushed_by_clicks_and_named_in_the_menu():
    kinds = {"rock": {"colour": "purple", "removal": "push"}}
    game = reacting(kinds=kinds, chambers={"A1": {"contents": ["rock", "spill"]}, "B1": {"launches": False}})
    table = Table(game, "person")
    assert {"Push purple to B1", "Push spill to B1"} <= set(table.moves.labels.values())
    assert "push a counter" in table.prompt.value and "click the spill" not in table.prompt.value
    for action in ("hold green", "hold purple", "push purple B1"):
        click(table, action)
    assert game.states[5].chambers["B1"] == ("purple",)


def test_a_person_reaches_into_the_bag_once_a_turn_however_many_they_draw():
    game = station.Game(station.load("crew").replace(draws_rise=1, max_rounds=3, capacity=30, collapse_hazards=9), 2)
    game.finish()
    asked = [state.turns for state in game.states if views_of(game.variant).drawer(state) is not None]
    assert asked == sorted({state.turns for state in game.states if state.phase == "draw"}) and len(asked) > 3


def test_when_all_must_escape_nobody_has_won_until_they_have():
    game = reacting(win="all", departed="rest", max_rounds=1)
    game.play("jettison A1")
    assert standing(game.state, [0]) == (
        "Player 1 has escaped, but nobody wins until everyone has. "
        "Players who have left rest, and draw no more counters."
    )
    assert "escaped:" in labels(paint_station(game.state))
    for move in ("draw brown", "place brown A2", "done"):
        game.play(move)
    table = Table(game, "person")
    assert "nobody wins" in table.prompt.value and "escaped, but did not win" in table.prompt.value
    assert "won" not in " ".join([words(table._face.standing), table.prompt.value, *labels(table.canvas.scene)])
    game.undo()
    game.play("jettison B1")
    assert game.state.prompt() == "Game over: everyone escaped, so all win."
    assert labels(paint_station(game.state)).count("escaped and won:") == 2


def test_a_pawn_is_warned_of_what_kills_it_and_its_body_does_not_escape():
    game = reacting(kinds={"collapse": {"colour": "pink", "kills": True}}, chambers={"A1": {"contents": ["pink"]}})
    assert "The collapse in A1 kills Player 1" in standing(game.state, [0])
    game.play("done")
    assert len(paint_station(game.state).sprites) == 1  # A ripple, and no chamber that flies apart.
    for move in ("draw brown", "place brown A2", "move A1", "remove pink", "done", "draw brown", "place brown A2"):
        game.play(move)
    for move in ("draw brown", "place brown A2", "move B1", "jettison A1"):
        game.play(move)
    assert "killed:" in labels(paint_station(game.state))


def test_the_position_as_text_has_walls_doors_pods_and_roles():
    text = str(station.load("escape-pods").replace(roles={"pilot": {"player": 2}}).start())
    assert "A1: empty. Next to B1 and A2. One way only to A2. A pod: it can be jettisoned. No pawn starts here." in text
    assert "Walled off from B2. It holds up to 4." in text and "One way only from A1." in text
    assert "Roles: Player 2 (pilot)." in text


def test_a_card_stands_out_and_typed_names_stay_text():
    cards = [{"name": NASTY, "when": "turn_ends", "spread": ["gas"]}]
    game = reacting(cards=cards, roles={NASTY: {"player": 2}})
    game.play("done")
    table = Table(game, "person")
    assert table.story.value.count("<mark>") == len(table.canvas.scene.sprites) - 1 == 2
    for html in (table.story.value, table.prompt.value, table._face.own_rules.value, table._setup.seats[1].description):
        assert "&lt;b&gt;x" in html and "<b>x" not in html
    assert "spreads to each neighbour" in table._face.own_rules.value and not Table()._face.own_rules.value


def test_a_number_of_players_that_the_chambers_do_not_fit_is_refused_and_nothing_is_lost():
    game = station.Game(CLASSIC.replace(chambers={"B3": {"capacity": 3}}), 1, ["start B3"])
    table = Table(game, "person")
    table._setup.players.value = 4
    assert "do not work with 4 players" in table.notice.text and "B3" in table.notice.text
    assert table.game is game and table._setup.chosen == game.variant
