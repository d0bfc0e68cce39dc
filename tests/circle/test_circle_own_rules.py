"""The die, bent paths, capture, swap and the extra turn, and all that must follow them."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

import station
from station.ask.starts import question_about
from station.circle import best_play, last_level, turn_chances
from station.circle.bots import greedy
from station.circle.design import why_it_cannot_fire
from station.circle.edits import edits
from station.circle.odds import hopeful, turns_to_safety, ways_to_safety
from station.circle.quiz import QUIZ
from station.circle.reach import Stride, flaws
from station.live.shared_table import Disguise
from tests.circle.test_circle_rules import DEFAULT, TABLE, level, play, refused, stage

DICE, HUNT = station.load("circle-dice"), station.load("circle-hunt")


def ends(state):
    return [move.args[0] for move in state.legal_moves()]


def finished(variant, seed, bots="greedy"):
    game = station.Game(variant, seed)
    game.finish(bots)
    return game


# The rules


def test_a_die_gives_the_count_in_place_of_the_dots():
    lifted = stage({"d1": 0, "g4": 1}, {"die": 3}).play("lift d1")
    assert lifted.chances() == dict.fromkeys(["roll 1", "roll 2", "roll 3"], Fraction(1, 3))
    assert (refused(lifted, "roll 4"), refused(lifted, "move d2")) == ("Rolling", "Rolling")
    rolled = lifted.play("roll 3")
    assert (ends(rolled), rolled.fired, rolled.draws) == (["a1", "d4", "g1"], ("rules.die",), lifted.draws + 1)
    assert refused(rolled, "move d2") == "Moving"
    assert refused(stage({"d1": 0, "g4": 1}), "roll 1") == "Rolling"


@pytest.mark.parametrize("sides", [1, 7, -2, "many"])
def test_a_die_has_two_to_six_sides(sides):
    with pytest.raises(station.VariantError, match="die"):
        DEFAULT.replace(die=sides)


def test_with_a_die_a_pawn_could_move_if_some_roll_would_let_it():
    hemmed_in = {"d1": 0, "c1": 1, "e1": 1, "d2": 0, "d3": 0, "d5": 1}
    assert "d1" not in ends(stage(hemmed_in, {"die": 2, "touch_move": False}))
    state = stage(hemmed_in, {"die": 3, "touch_move": False})
    assert ends(play(state, "lift d1, roll 3")) == ["d4"]
    assert play(state, "lift d1, roll 2").legal_moves() == ("pass",)


def test_a_path_may_bend_once_but_not_straight_back():
    state = stage({"d4": 0, "g4": 1}, {"path": "one_bend"}, d4="2").play("lift d4")
    assert set(ends(state)) == {name for name in TABLE.names if TABLE.distance(name, "d4") in (1, 2)}
    assert (state.play("move d6").fired, state.play("move c5").fired) == ((), ("rules.path",))
    assert (refused(state, "move d4"), refused(state, "move d7")) == ("Moving", "Moving")


def test_a_bent_path_meets_gaps_and_blockers_and_never_stops_short():
    rules = {"path": "one_bend", "blocked": "stop_short"}
    state = stage({"d1": 0, "c1": 1, "e1": 1, "c2": 1, "e2": 1, "d4": 1}, rules, d1="4", c3=".").play("lift d1")
    assert ends(state) == ["d3", "f3"]  # Short of d4 in a straight line, and round the corner at d3.
    assert refused(state, "move b3") == "Blocking"


@pytest.mark.parametrize(("landing", "after"), [("capture", {"d3": 0}), ("swap", {"d3": 0, "d1": 1})])
def test_landing_on_a_loose_pawn(landing, after):
    state = stage({"d1": 0, "d3": 1, "g4": 1}, {"landing": landing, "blocked": "stop_short"}, d1="2").play("lift d1")
    assert "d2" not in ends(state)
    assert (state.play("move d3").pawns, state.play("move d3").fired) == (after | {"g4": 1}, ("rules.landing",))


def test_nobody_lands_on_a_safe_pawn_their_own_or_one_short_of_the_count():
    state = stage({"d2": 0, "b2": 1, "d4": 0, "e2": 1}, {"landing": "capture"}, d2="2").play("lift d2")
    assert state.legal_moves() == ("pass",)
    assert [refused(state, f"move {end}") for end in ("b2", "d4", "e2")] == ["Safe", "Moving", "Moving"]


def test_an_extra_turn_needs_a_spot_a_loose_pawn_and_a_level_that_goes_on():
    rules, to_the_spot = {"extra_turn": True}, "lift b1, move b2"
    state = stage({"b1": 0, "g1": 0, "g4": 1}, rules)
    assert (play(state, to_the_spot).to_move, play(state, to_the_spot).fired) == (0, ("rules.extra_turn",))
    assert play(state, "lift b1, move a1").to_move == 1
    last_pawn = play(stage({"b1": 0, "g4": 1}, rules), to_the_spot)
    assert (last_pawn.to_move, last_pawn.fired) == (1, ())
    last_spot = play(stage({"b1": 0, "g1": 0, "b3": 1}, rules), to_the_spot)
    assert (last_spot.fired, last_spot.play("turn 0").to_move) == ((), 1)


def test_a_rule_that_cannot_fire_says_why():
    plain = stage({"b1": 0}, {"path": "one_bend", "extra_turn": True, "pawns": 1}).variant
    for variant in (plain, plain.replace(pawns=3, levels=[level(d4="o")])):
        results = station.simulate(variant, games=3, seed=1, engine="readable")
        for rule in variant.rules_in_force():
            assert why_it_cannot_fire(variant, rule) and not results.fired(rule).per_game
    assert not any(why_it_cannot_fire(each, rule) for each in (DICE, HUNT) for rule in each.rules_in_force())


# The bots


@pytest.mark.parametrize("variant", [DICE, HUNT], ids=["dice", "hunt"])
@pytest.mark.parametrize("bot", ["greedy", "search:12"])
def test_the_bots_clearly_beat_random(variant, bot):
    results = station.simulate(variant, bots=[bot] + ["random"] * (variant.players - 1), games=100, seed=1)
    assert results.rate("won", 0).value > 0.85


def test_greedy_reckons_with_the_die_bends_and_landings():
    def choices(state):
        return {greedy(state.view(0), random.Random(seed)) for seed in range(8)}

    assert choices(stage({"b1": 0, "d2": 0, "g4": 1}, {"die": 2})) == {"lift b1"}  # Either roll reaches a spot.
    assert choices(stage({"d3": 0, "g1": 0, "g4": 1}, {"path": "one_bend"}, d3="3", g1="2")) == {"lift d3"}
    for landing in ("capture", "swap"):
        assert choices(stage({"d3": 0, "c2": 1}, {"landing": landing}).play("lift d3")) == {"move c2"}


# What follows


@pytest.mark.parametrize("variant", [DICE, HUNT.replace(dots="hidden")], ids=["dice", "hunt"])
def test_the_chance_of_a_spot_is_the_share_of_rolls_or_turns_that_allow_one(variant):
    seen = set()
    for state in finished(variant, 2).states:
        for pawn in hopeful(state) if state.phase == "lift" else ():
            lifted = [replace(state, turn=turn).play(f"lift {pawn}") for turn in state.possible]
            ready = [each.play(roll) for each in lifted for roll in each.chances()] or lifted
            lucky = sum(any(move.args[-1:] == [spot] for move in s.legal_moves() for spot in s.spots) for s in ready)
            seen.add(chance := Fraction(*ways_to_safety(state.view(0), pawn)))
            assert chance == Fraction(lucky, len(ready))
    assert len(seen) > 2


def test_a_roll_is_no_evidence_of_the_turn_and_no_dots_show():
    for turn in range(6):
        state = play(last_level(DICE, {"c2": 0, "c5": 1}, turn), "lift c2, roll 1, move c3")
        assert (len(turn_chances(state.view(0))), state.showing) == (6, {})
    with pytest.raises(station.StationError, match="With a die"):
        turns_to_safety(state, "c5")


def test_a_shared_table_shows_each_roll_and_hides_the_turn():
    game, disguise = finished(DICE, 4), Disguise(DICE.start())
    for move, state in zip(game.moves, game.states[1:], strict=True):
        disguise.follow(move, state)
    differing = [(true.verb, shown) for true, shown in zip(game.moves, disguise.moves, strict=True) if true != shown]
    assert set(differing) == {("turn", "turn 0")}  # The last two sheets look the same under several turns.
    assert station.Game(DICE, 0, disguise.moves).log == game.log


def test_best_play_skips_a_player_whose_last_pawn_is_captured():
    state = last_level(HUNT.replace(path="straight"), {"c2": 0, "c4": 1})
    best = best_play(state.play("lift c2")).moves["move c4"]
    alone = best_play(play(state, "lift c2, move c4"))
    assert (best.winner, best.turns) == (0, alone.turns + 1)


def test_the_quiz_asks_about_the_roll_and_marks_it_by_counting():
    asked = set()
    for step, state in enumerate(finished(DICE, 1).states):
        question = QUIZ.ask(state.view(0), "roll" if state.is_chance else "lift a1", random.Random(step))
        assert (question is not None) == (state.phase == "roll")
        if question:
            marks = [question.came_true([state.play(roll)]) for roll in state.legal_moves()]
            assert 0 < question.ways == sum(marks) < question.total == len(marks)
            asked.add(question.event.split()[-1])
    assert {"spot", "move"} <= asked


def test_ask_is_handed_the_die():
    question = question_about(DICE.start().play("turn 0").view(0))
    assert (question.stages[0].source.items, question.stages[0].replacement) == (dict.fromkeys("1234", 1), True)


def test_a_boards_flaws_and_edits_follow_the_die_and_the_bend():
    too_long = [TABLE.draw(dict.fromkeys(TABLE.names, "4") | {"d4": "o"})]
    assert flaws(too_long, 0).unreachable == ["d4"]
    assert not flaws(too_long, 0, stride=Stride(die=2)).unreachable
    assert not flaws(too_long, 0, stride=Stride(bends=True)).unreachable
    assert [any("dot" in edit.words for edit in edits(variant)) for variant in (HUNT, DICE)] == [True, False]
