"""Shared tables, with no server."""

import json

import pytest

import station
from station.design.sharing import pack
from station.errors import IllegalMoveError, StationError
from station.live import news, requests
from station.live.messages import FROM_A_PAGE
from station.live.shared_table import Disguise

TINY = station.load("tiny-bag")


@pytest.fixture
def ask(group):
    """Ana has opened table 1 for three, and Ben has the second seat. Cy has none. "" is the teacher."""
    ids = {name: group.join(name, name).id for name in ("Ana", "Ben", "Cy")} | {"": ""}

    def ask(name, kind, away=(), **facts):
        usual = {"token": "t", "rules": pack(TINY.replace(players=3)), "bot": "loner", "pace": "fast"}
        message = FROM_A_PAGE.validate_python({"kind": kind, **(usual if kind == "open" else {"table": 1}), **facts})
        present = {(ids[each], 1) for each in ids if each and each not in away}
        return requests.at_a_table(group, message, ids[name], not name, present)

    ask("Ana", "open"), ask("Ben", "sit")
    ask.ids = ids
    return ask


def finish(group, ask, number=1):
    names, table = {id: name for name, id in ask.ids.items()}, group.tables.all[number]
    while not table.is_over:
        if table.goes_on:
            with group.tables.changing(number):
                table.step()
        else:
            state = table.game.state
            name = names[table.record.seats[state.to_move].student]
            ask(name, "move", table=number, step=len(table.record.moves), move=state.legal_moves()[-1])
    return table


def test_every_request_can_be_repeated(group, ask):
    for _ in range(2):
        ask("Ana", "open"), ask("Ben", "sit"), ask("Ana", "begin"), ask("Ana", "move", step=0, move="start A1")
    (table,) = group.tables.all.values()
    assert table.record.moves == ["start A1"]
    assert [(seat.student, seat.bot) for seat in table.record.seats] == [
        (ask.ids["Ana"], False),
        (ask.ids["Ben"], False),
        ("", True),
    ]


@pytest.mark.parametrize(
    ("name", "kind", "facts", "why"),
    [
        ("Cy", "sit", {"seat": 0}, "Someone else"),
        ("Cy", "sit", {"seat": 0, "away": ["Ana"]}, "Someone else"),
        ("Ben", "sit", {"seat": 2}, "have a seat"),
        ("Cy", "sit", {"seat": 3}, "no such seat"),
        ("", "sit", {}, "join the class"),
        ("Cy", "move", {"step": 0, "move": "start A1"}, "watching"),
        ("", "move", {"step": 0, "move": "start A1"}, "watching"),
        ("Ben", "move", {"step": 0, "move": "start A1"}, "not your choice"),
        ("Ben", "vacate", {"seat": 0}, "only if its player is away"),
        ("Cy", "vacate", {"seat": 0, "away": ["Ana"]}, "Only the players"),
        ("Cy", "begin", {}, "Take a seat"),
        ("Cy", "close", {}, "Only the teacher"),
        ("Ana", "close", {}, "Only the teacher"),
        ("Ana", "begin", {"table": 9}, "closed"),
        ("Cy", "open", {"bot": "search"}, "too long"),
        ("Cy", "open", {"bot": "mine"}, "no bot"),
        ("Cy", "open", {"rules": "classic"}, "damaged"),
    ],
)
def test_what_is_refused_changes_nothing(group, ask, name, kind, facts, why):
    ask("Ben", "begin")
    before = [table.record.model_dump() for table in group.tables.all.values()]
    with pytest.raises(StationError, match=why):
        ask(name, kind, **facts)
    assert [table.record.model_dump() for table in group.tables.all.values()] == before


def test_the_engine_checks_each_move_and_nobody_picks_for_chance(group, ask):
    ask("Ana", "begin")
    with pytest.raises(IllegalMoveError):
        ask("Ana", "move", step=0, move="start Z9")
    ask("Ana", "move", step=0, move="start A1"), ask("Ben", "move", step=1, move="start B1")
    (table := group.tables.all[1]).step()
    with pytest.raises(IllegalMoveError, match="not your choice"):
        ask("Ana", "move", step=3, move=table.game.state.legal_moves()[0])
    assert table.game.state.is_chance


def test_a_pause_and_the_limit_on_tables(group, ask):
    ask("Ana", "open", token="second")
    with pytest.raises(StationError, match="two tables"):
        ask("Ana", "open", token="third")
    group.set(paused=True)
    with pytest.raises(StationError, match="paused"):
        ask("Ana", "begin")


def test_a_bot_plays_for_one_who_drops_and_that_seat_is_not_counted_as_a_persons(group, ask):
    ask("Ana", "begin"), ask("Ben", "vacate", seat=0, away=["Ana"])
    (table := group.tables.all[1]).step()
    ask("Ana", "sit")
    assert not table.goes_on and len(table.record.moves) == 1
    record = json.loads(finish(group, ask).to_json())
    assert record["seats"] == ["loner", "person", "loner"]
    list(group.tables.bots_playing())
    (ours, bots), (turns, _) = (group.tables.results()[0].figures[n] for n in ("People's seats win", "Turns a game"))
    game = station.Game.from_json(table.to_json())
    assert (ours.value, ours.n, turns.value) == (1 in game.state.winners, 1, game.state.turns)
    ends = [station.Game(table.variant, seed).finish("loner") for seed in range(bots.n)]
    assert bots.value == sum(1 in end.winners for end in ends) / bots.n


def test_a_page_is_told_no_seed_and_no_id_until_the_record(group, ask):
    ask("Ana", "begin")
    table = group.tables.all[1]
    told = json.dumps([news.game(group, table, ask.ids["Cy"], set()), news.lobby(group, ask.ids["Cy"], set())])
    assert [each for each in (str(table.record.seed), ask.ids["Ana"], ask.ids["Ben"]) if each in told] == []
    assert str(table.record.seed) in news.game(group, finish(group, ask), "", set())["record"]


@pytest.mark.parametrize("dots", ["hidden", "covered", "open"])
def test_the_moves_that_a_page_gets_show_the_same_and_do_not_depend_on_the_secret(dots):
    rules, told, doubts = station.load("inner-circle").replace(dots=dots, pawns=4, patience=15), {}, 0
    for seed in range(12):
        game, disguise = station.Game(rules, seed), Disguise(rules.start())
        while game.state.outcome is None:
            truth = game.step(lambda view, rng: view.legal_moves()[0]) if game.cursor < 12 else game.step("greedy")
            disguise.follow(game.moves[-1], truth)
            assert told.setdefault((truth.view(0), tuple(game.log)), disguise.moves) == disguise.moves
            doubts += disguise.moves != game.moves
        shown = station.Game(rules, moves=disguise.moves)
        assert [each.view(0) for each in shown.states] == [each.view(0) for each in game.states]
        assert shown.log == game.log
    assert doubts or dots != "hidden"
