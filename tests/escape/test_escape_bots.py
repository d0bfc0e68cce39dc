"""The quick bots under own rules. They know no kind by name, so the kinds here have made-up ones."""

import random

import pytest

import station
from station.escape.bots import BOTS, STYLES
from tests.escape.test_own_rules import cards, design, stage

EXAMPLES = [name for name in station.presets("escape") if station.load(name).has_own_rules]
GRUE = {"grue": {"colour": "black", "kills": True, "removal": "never"}}


def choices(state, bot):
    return {BOTS[bot](state.view(state.to_move), random.Random(seed)) for seed in range(20)}


@pytest.mark.parametrize("preset", EXAMPLES)
def test_every_quick_bot_clearly_beats_random_on_each_example(preset):
    chance = station.simulate(preset, games=2000, seed=1).rate()
    for bot in STYLES:
        assert station.simulate(preset, bots=bot, games=2000, seed=1).rate().low > chance.high + 0.05


@pytest.mark.parametrize("bot", STYLES)
class TestEachBot:
    def test_leaves_a_deadly_kind_and_does_not_walk_into_one(self, bot):
        assert choices(stage(design(kinds=GRUE), A1="grue", B1="brown " * 8), bot) == {"move B1"}
        assert "move B1" not in choices(stage(design(kinds=GRUE), A1="gas " * 8, B1="grue"), bot)

    def test_does_not_fear_a_kind_that_it_ignores(self, bot):
        kinds = {"grue": {"colour": "black", "kills": True}}
        variant = design(kinds=kinds, roles={"hunter": {"player": 1, "ignores": ["grue"]}})
        assert choices(stage(variant, A1="gas " * 8, B1="grue"), bot) == {"move B1"}

    def test_does_not_stay_for_a_card_that_would_collapse_its_chamber(self, bot):
        variant = cards({"when": "turn_ends", "has": ["brown", "brown"], "collapse": True})
        assert choices(stage(variant, A1="brown brown", B1="gas gas gas"), bot) == {"move B1"}

    def test_heads_for_a_chamber_that_launches(self, bot):
        variant = design(layout="####", chambers={name: {"launches": False} for name in ("A1", "B1", "C1")})
        assert choices(stage(variant, pawns=("B1", "A1"), A1="", B1="", C1="brown " * 3), bot) == {"move C1"}

    def test_uses_an_extra_move_to_reach_an_empty_chamber(self, bot):
        variant = design(roles={"scout": {"player": 1, "moves": 2}})
        assert choices(stage(variant, pawns=("A1", "A1"), B1="brown " * 5, C1=""), bot) == {"move B1"}

    def test_waits_for_one_who_is_about_to_come_or_has_no_other_way_out(self, bot):
        together = design(win="all")
        assert choices(stage(together, pawns=("A1", "B1"), A1="", B1="brown " * 4), bot) == {"done"}
        assert choices(stage(together, A1=""), bot) == {"jettison A1"}
        one_pod = together.replace(chambers={name: {"launches": False} for name in ("B1", "C1")})
        assert choices(stage(one_pod, A1=""), bot) == {"done"}

    def test_does_not_launch_a_rival_when_the_first_out_wins(self, bot):
        assert "jettison C1" not in choices(stage(design(win="first"), C1=""), bot)

    def test_leaves_nobody_without_a_neighbour_to_place_in(self, bot):
        state = stage(design(win="all", placing="near"), pawns=("B1", "C1"), B1="", C1="breach")
        assert choices(state, bot) == {"done"}
