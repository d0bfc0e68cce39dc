import pytest

import station
from station.design.sharing import pack

CLASSIC, CIRCLE = station.load("classic"), station.load("inner-circle")


class HoldsSix(station.HouseRule):
    def counter_lands(self, step, chamber, colour):
        if len(step.chambers[chamber]) > 6:
            step.collapse(chamber)


class Impatient(station.HouseRule):
    def turn_ends(self, step, seat):
        if step.quiet >= 10:
            step.end_level()


def rule(**hooks):
    return type("Mine", (station.HouseRule,), hooks)


@pytest.mark.parametrize(
    ("variant", "house_rule", "option"), [(CLASSIC, HoldsSix, {"capacity": 6}), (CIRCLE, Impatient, {"patience": 10})]
)
def test_a_house_rule_that_restates_an_option_gives_that_options_results(variant, house_rule, option):
    usual, own, built_in = (
        station.simulate(each, games=60, seed=1)
        for each in (variant, variant.replace(house_rule=house_rule), variant.replace(**option))
    )
    same = ["outcome_0", "outcome_1", "turns", "steps", "choices"]
    assert own.to_frame()[same].equals(built_in.to_frame()[same])
    assert not own.to_frame()[same].equals(usual.to_frame()[same])
    assert (own.engine, built_in.engine) == ("readable", "compiled") and "readable engine" in repr(own)
    assert station.compare(own, built_in).difference.value == 0


def test_what_a_hook_does_is_followed_by_the_usual_consequences():
    arson = rule(pawn_arrives=lambda self, step, seat, place: place == "B1" and step.put_in(place, "orange"))
    moves = station.scenario("escape-reaction").moves
    state = station.Game(CLASSIC.replace(players=2, house_rule=arson), 1, [*moves, "move B1"]).state
    assert state.burning("B1") and state.fleeing == (0,)


@pytest.mark.parametrize("variant", [CLASSIC, CIRCLE])
def test_turn_ends_is_called_once_a_turn(variant):
    game = station.Game(variant.replace(house_rule=rule(turn_ends=lambda self, step, seat: step.say("Tick."))), 1)
    end = game.finish()
    cut_short = variant is CLASSIC  # That game ends in the middle of a turn.
    assert sum(event.rule == "House rule" for event in game.log) == end.turns - cut_short


@pytest.mark.parametrize("variant", [CLASSIC, CIRCLE])
def test_a_misspelt_attribute_of_the_step_is_refused_and_a_private_one_is_dropped(variant):
    def finish(name):
        setter = rule(turn_ends=lambda self, step, seat: setattr(step, name, 1))
        game = station.Game(variant.replace(house_rule=setter), 1)
        game.finish()
        return game

    with pytest.raises(station.HouseRuleError, match=r'"Mine" set step\.activ,'):
        finish("activ")
    assert not any(hasattr(state, "_note") for state in finish("_note").states)


def test_playing_again_and_eliminating():
    moves = [*station.scenario("circle-moving").moves, "lift e6", "move d6"]
    again = rule(pawn_arrives=lambda self, step, seat, place: step.play_again())
    trap = rule(pawn_arrives=lambda self, step, seat, place: step.eliminate(place))
    assert station.Game(CIRCLE.replace(house_rule=again), 1, moves).state.to_move == 0
    assert "d6" not in station.Game(CIRCLE.replace(house_rule=trap), 1, moves).state.pawns


@pytest.mark.parametrize("use", [station.escape.lifetime, pack, lambda v: v.to_toml(), lambda v: v.to_dict()])
def test_it_is_never_dropped_in_silence(use):
    with pytest.raises(station.HouseRuleError, match="HoldsSix"):
        use(CLASSIC.replace(house_rule=HoldsSix).replace(players=4))


def test_a_record_names_its_rule_and_opens_only_with_it():
    game = station.Game(CLASSIC.replace(house_rule=HoldsSix), 1)
    game.finish()
    assert station.Game.from_json(game.to_json(), HoldsSix).state == game.state
    for wrong in (None, rule(turn_ends=lambda *_: None)):
        with pytest.raises(station.HouseRuleError, match="HoldsSix"):
            station.Game.from_json(game.to_json(), wrong)


@pytest.mark.parametrize(
    ("variant", "house_rule", "said"),
    [
        (CLASSIC, rule(counter_land=lambda *_: None), 'Did you mean "counter_lands"'),
        (CIRCLE, HoldsSix, "never run"),
        (CLASSIC, rule(), "no hook"),
        (CLASSIC, print, "subclass"),
    ],
)
def test_a_rule_that_would_never_run_is_refused(variant, house_rule, said):
    with pytest.raises(station.HouseRuleError, match=said):
        variant.replace(house_rule=house_rule)


def test_a_failing_hook_is_named_and_leaves_the_game_as_it_was():
    broken = rule(counter_lands=lambda self, step, chamber, colour: step.take_out(chamber, "pink"))
    game = station.Game(CLASSIC.replace(house_rule=broken), 1, ["start B1", "start B2", "start B3"])
    with pytest.raises(station.HouseRuleError, match=r'"Mine" failed in counter_lands.*pink'):
        game.roll()
    assert game.cursor == 3
