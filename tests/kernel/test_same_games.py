"""The kernels against the readable engine, move for move."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import station
from station.analysis.batches import play_batch
from station.analysis.plan import make_plan
from station.circle.hexes import grid
from station.core.bots import built_in
from station.core.registry import kernel_of
from station.core.rng import game_seed
from station.kernel.cache import load_kernel
from station.kernel.calling import arguments
from station.kernel.records import TRACE
from tests.random_variants import circle_variants, escape_variants, seeds, variants


@pytest.fixture(autouse=True, scope="module")
def search_without_the_kernel():
    """Left alone, the readable `search` would hand its playouts to the kernel that it is being compared with."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("station.kernel.playouts._kernel_is_at_hand", lambda variant, budget: False)
        yield


def simple_bots(variant):
    names = [name for name in built_in(variant) if name != "search"]
    return st.lists(st.sampled_from(names), min_size=variant.players, max_size=variant.players)


def assert_same_game(variant, bots, seed):
    game = station.Game(variant, game_seed(seed, 0))
    game.finish(bots)
    plan = make_plan(variant, bots, 1, seed)
    table = np.zeros((variant.players + len(plan.number_columns), 1), np.uint32)
    call = arguments(plan.start, plan.bots, seed, 0, None, table)
    load_kernel(variant.game)(*call)
    packing = kernel_of(variant.game).packing()
    steps = range(game.cursor)[-TRACE:]
    traced = [call.desks[0]["trace"][step % TRACE] for step in steps]
    assert traced == [packing.pack_move(variant, move) for move in game.moves[-TRACE:]]
    assert tuple(game.state.OUTCOMES[code] for code in table[: variant.players, 0]) == game.state.outcome
    assert table[variant.players + 1, 0] == game.cursor


def assert_same_measures(variant, bots, seed, start=None, games=2):
    readable, compiled = (
        play_batch(make_plan(variant, bots, games, seed, start, engine), 0, games)
        for engine in ("readable", "compiled")
    )
    assert {k: v.tolist() for k, v in compiled.columns.items()} == {k: v.tolist() for k, v in readable.columns.items()}
    assert compiled.heat.tolist() == readable.heat.tolist()
    assert compiled.fired.tolist() == readable.fired.tolist()


@pytest.mark.parametrize("kind", [escape_variants(), circle_variants()], ids=["escape", "circle"])
@settings(max_examples=150)
@given(data=st.data(), seed=seeds)
def test_random_variants_give_the_same_moves(kind, data, seed):
    variant = data.draw(kind)
    assert_same_game(variant, data.draw(simple_bots(variant)), seed)


@pytest.mark.parametrize("preset", station.presets())
def test_every_bot_gives_the_same_moves_on_every_preset(preset):
    variant = station.load(preset)
    for seed, bot in enumerate(name for name in built_in(variant) if name != "search"):
        assert_same_game(variant, bot, seed)
        assert_same_measures(variant, bot, seed, games=1)


@settings(max_examples=25)
@given(variant=variants, data=st.data(), seed=seeds, budget=st.integers(1, 9))
def test_search_gives_the_same_moves(variant, data, seed, budget):
    variant = variant.replace(max_rounds=2) if variant.game == "escape" else variant.replace(patience=5)
    bots = data.draw(simple_bots(variant))
    bots[seed % variant.players] = f"search:{budget}"
    assert_same_game(variant, bots, seed)


@pytest.mark.parametrize(
    ("variant", "bots"),
    [
        (station.load("classic").replace(players=2, capacity=4), ["search:16", "saboteur"]),
        (station.load("hidden-dots").replace(pawns=2), ["greedy", "search:16"]),
    ],
    ids=["escape", "circle"],
)
def test_search_gives_the_same_moves_in_a_whole_game(variant, bots):
    assert_same_game(variant, bots, 5)
    assert_same_measures(variant, bots, 6, games=1)


@settings(max_examples=120)
@given(variant=variants, data=st.data(), seed=seeds, from_view=st.booleans())
def test_any_position_gives_the_same_measures(variant, data, seed, from_view):
    game = station.Game(variant, seed)
    game.finish()
    state = game.states[seed % len(game.states)]
    assert_same_measures(variant, data.draw(simple_bots(variant)), seed, state.view(0) if from_view else state)


def test_the_largest_station_with_the_most_colours():
    neutrals = dict.fromkeys((f"tint{letter}" for letter in "abcdefghijkl"), 8_000)
    huge = station.load("classic").replace(
        players=5, layout=["#" * 8] * 8, adjacency="sides_and_corners", draws=6, actions=3, max_rounds=4
    )
    for variant in (huge.replace(bag=neutrals, capacity=30), huge.replace(starting_counters=0, capacity=2)):
        for seed in range(3):
            assert_same_game(variant, ["random", "loner", "helper", "saboteur", "random"], seed)
    assert_same_measures(huge.replace(capacity=2, max_rounds=30), "random", 1, games=1)


def test_the_most_of_every_own_rule():
    names = [f"kind{letter}" for letter in "abcdef"]
    huge = station.load("classic").replace(players=5, layout=["#" * 8] * 8, max_rounds=3, collapse_hazards=12)
    variant = huge.replace(
        bag=dict.fromkeys((f"tint{letter}" for letter in "abcdefghijkl"), 50),
        kinds={name: {"colour": f"{name}ish", "removal": "push"} for name in names} | {"gas": {"kills": True}},
        chambers={name: {"capacity": 30, "launches": name == "H8", "contents": names} for name in huge.cells},
        roles={str(player): {"player": player, "moves": 3, "ignores": ["gas"]} for player in range(1, 6)},
        cards=[{"when": "round_ends", "chambers": ["A1", "H8"], "put": ["tintl"] * 30, "spread": names}] * 11
        + [{"when": "collapses", "spread": ["fire", "gas"]}],
        win="all",
        removed="to_bag",
        placing="near",
        departed="rest",
        draws_rise=1,
    )
    assert_same_game(variant, ["random", "loner", "survivor", "random", "helper"], 1)
    assert_same_measures(variant, "random", 2, games=1)


@pytest.mark.parametrize("blocked", ["illegal", "stop_short"])
@pytest.mark.parametrize("radius", [4, 5])
def test_the_largest_stacks(radius, blocked):
    table, rng = grid(radius), np.random.default_rng(radius)
    inner = [name for name in table.names if name not in table.rim]
    levels = [
        table.draw({name: str(rng.integers(1, 5)) for name in table.names} | dict.fromkeys(rng.choice(inner, n), "o"))
        for n in (30, 20, 12, 8, 5, 1)
    ]
    variant = station.load("inner-circle").replace(
        levels=levels, pawns=3 * radius, patience=20, blocked=blocked, dots="hidden", touch_move=radius == 4
    )
    assert_same_game(variant, ["greedy", "random"], 1)
    assert_same_measures(variant, "greedy", 2, games=1)


def test_changing_a_rule_never_recompiles():
    for preset in station.presets():
        station.simulate(preset, games=1, seed=2**64 - 1)
    assert [len(load_kernel(game).signatures) for game in ("escape", "circle")] == [1, 2]  # Sets have two widths.
