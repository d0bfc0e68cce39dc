"""The rule builder, worked through the controls that its HTML offers."""

import asyncio
import json
import random
import re
from html import escape, unescape

import pytest

import station
from station.design.draft import Draft
from station.escape.vocabulary import Card, ChamberRule, Kind, Role
from widgets import Workbench
from widgets.games.escape.builder import BUILDER
from widgets.games.registry import VIEWS

CLASSIC = station.load("classic")
NASTY = '<b>x</b> {0} $a$ "q" =1+1'


def make(variant="classic", *, measuring=False):
    """Unless it is `measuring`, the right side shows a tab that plays few games."""
    bench = Workbench(variant)
    bench.games.value = 500
    bench.designer.tabs.value = "Invent"
    if not measuring:
        bench.tabs.value = "Compare"
    return bench


def controls(html):
    """Each control's action, and the values that it offers."""
    found = {action: [None] for action in re.findall(r'<button(?![^>]* disabled)[^>]* data-action="([^"]*)"', html)}
    for action, options in re.findall(r'<select name="([^"]*)"(.*?)</select>', html):
        found[action] = [json.loads(unescape(each)) for each in re.findall('value="([^"]*)"', options)]
    samples = {"checkbox": [True, False], "number": [0, 3, ""], "text": ["slime", "fire", "", NASTY], "radio": ["ice"]}
    found |= {action: samples[kind] for kind, action in re.findall(r'<input type="(\w+)"[^>]* name="([^"]*)"', html)}
    return {unescape(action): values for action, values in found.items()}


def use(form, action, value=None):
    assert action in controls(form.html)
    form._handle_custom_msg({"action": action, "value": value, "id": "1"}, [])


def card_of(bench, key):
    return re.search(f'<section class="sl-rule" data-key="{key}".*?</section>', bench.effects.html)[0]


def test_fire_spreads_in_three_steps_and_says_what_it_does():
    bench = make(measuring=True)
    use(bench.inventor, "new cards")
    use(bench.inventor, "set has 0", "fire")
    use(bench.inventor, "set spread 0", "fire")
    variant = CLASSIC.replace(cards=[{"when": "round_ends", "has": ["fire"], "spread": ["fire"]}])
    off, on = (station.simulate(each, bots="loner", games=500, seed=1) for each in (CLASSIC, variant))
    gap, html = station.compare(off, on, rows=16).difference, card_of(bench, "cards.1")
    assert bench.variant == variant and "fire spreads to each neighbour" in html
    assert gap.value and f'data-value="{gap.value}" data-margin="{gap.margin}"' in html
    assert bench.effects.html.index("Ignition") < bench.effects.html.index("Card 1")

    use(bench.effects, "switch cards.1", False)
    assert "If you switched it on" in card_of(bench, "cards.1") and f'"{gap.value}"' in card_of(bench, "cards.1")
    use(bench.effects, "show 0 cards.1")
    game = bench.table.game
    assert bench.tabs.value == "Play" and game.variant == variant and "cards.1" in game.state.fired
    assert not bench.variant.cards[0].on


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_clicks_gives_a_draft_that_can_be_kept_and_shown(seed):
    rng, draft, key = random.Random(seed), Draft.of(CLASSIC), ""
    for _ in range(120):
        opened = BUILDER.opened(draft, key)
        offered = controls(opened.fields if opened else BUILDER.welcome(draft))
        if rng.random() < 0.2:
            offered = controls(BUILDER.tools(draft)) | {"delete": [None]}
        action = rng.choice(list(offered))
        if action.startswith("open "):
            key = action.removeprefix("open ")
            continue
        before = draft
        try:
            draft, key, _ = BUILDER.edited(draft, key, action, rng.choice(offered[action]))
        except station.VariantError:
            continue
        if before.variant and action.split()[0] in ("new", "rename", "recolour", "move"):
            assert draft.problem == ""
        assert Draft.read(json.loads(json.dumps(draft.values))) == draft
        assert "<b>x" not in (opened.fields if opened else "") and BUILDER.listed(draft)


def test_every_key_of_the_vocabulary_has_a_control():
    draft = Draft.of(station.load("alien")).change(roles={"scout": {"player": 1}})
    for key, model in {"kinds.alien": Kind, "cards.1": Card, "roles.scout": Role, "chambers.B1": ChamberRule}.items():
        actions = controls(BUILDER.opened(draft, key).fields)
        fields = {action.split()[1] for action in actions if action.startswith("set ")}
        assert fields == model.model_fields.keys() - {"on", "colour"}


def test_a_new_kind_goes_in_the_bag_and_takes_its_counters_with_it():
    bench = make()
    use(bench.inventor, "new kinds")
    use(bench.inventor, "count", 12)
    use(bench.inventor, "recolour", "black")
    assert bench.variant == CLASSIC.replace(kinds={"alien": {"colour": "black"}}, **{"bag.black": 12})
    bench.designer.tabs.value = "Bag"
    mixer = bench.designer.part
    assert "alien" in mixer.sliders[-1].description and "black" not in mixer.hazards["gas"].options
    bench.designer.tabs.value = "Invent"
    use(bench.inventor, "delete")
    assert bench.variant == CLASSIC and "The black counters have left the bag" in bench.inventor.html


def test_renaming_a_kind_renames_it_everywhere_and_deleting_it_keeps_the_rules_that_named_it():
    start = station.load("radiation").replace(roles={"medic": {"player": 1, "ignores": ["radiation", "gas"]}})
    bench = make(start)
    bench.effects.act("edit kinds.radiation", None)
    use(bench.inventor, "rename", "fire")
    assert bench.variant == start and "a kind or a colour already" in bench.inventor.html
    use(bench.inventor, "rename", "A Glow!")
    renamed = bench.variant
    assert renamed.kinds["glow"].sign == "radiation" and "one word" in bench.inventor.html
    assert renamed.cards[0].has == ("glow", "glow") and renamed.roles["medic"].ignores == ("glow", "gas")
    use(bench.inventor, "delete")
    assert bench.variant.cards[0] == renamed.cards[0].model_copy(update={"on": False})
    assert bench.variant.roles["medic"].ignores == ("gas",)
    assert "“Radiation spreads”" in bench.inventor.html and "“medic”" in bench.inventor.html
    bench.undo.click()
    assert bench.variant == renamed


def test_removing_a_chamber_says_what_became_of_its_rules():
    bench = make("escape-pods")
    bench.designer.tabs.value = "Board"
    bench.designer.part.toggle("B1")
    chambers, news = bench.variant.chambers, bench.designer.part.news.text
    assert not chambers["B1"].on and chambers["B1"].capacity == 4 and chambers["B2"].closed_to == ()
    assert "“B1”" in news and "“B2”" in news


def test_the_way_between_two_chambers_goes_round_its_four_states():
    bench, seen = make(), []
    use(bench.inventor, "station")
    for _ in range(4):
        use(bench.inventor, "door B1 B2")
        seen.append(("B2" in bench.variant.neighbours["B1"], "B1" in bench.variant.neighbours["B2"]))
    assert seen == [(True, False), (False, True), (False, False), (True, True)] and not bench.variant.chambers


def test_a_large_station_has_a_menu_of_its_chambers():
    draft = Draft.of(CLASSIC).change(layout=["#" * 8] * 8)
    assert len(controls(BUILDER.opened(draft, "chambers.A1").fields)["station"]) == 64
    assert BUILDER.edited(draft, "chambers.A1", "station", "H8").key == "chambers.H8"


def test_cards_are_reordered_and_one_of_the_five_is_changed_and_reset():
    bench = make("explosions")
    first, second = bench.variant.cards
    bench.effects.act("edit cards.2", None)
    use(bench.inventor, "move -1")
    assert bench.variant.cards == (second, first) and bench.effects.opened == "cards.1"
    use(bench.inventor, "open ")
    use(bench.inventor, "open kinds.gas")
    bench.inventor.act("move 1", None)  # From the form before, on a slow line.
    assert "gas" not in bench.variant.kinds
    use(bench.inventor, "set kills", True)
    assert bench.variant.kinds["gas"] == Kind(drives_out="after_turn", kills=True)
    use(bench.inventor, "delete")
    assert "gas" not in bench.variant.kinds


def test_a_contradiction_is_refused_beside_its_rule_and_kept():
    bench = make("wildfire", measuring=True)
    use(bench.effects, "edit cards.1")
    use(bench.inventor, "set name", NASTY)
    use(bench.inventor, "set when", "changed")
    assert "cannot spread" in card_of(bench, "cards.1") and "cannot spread" not in card_of(bench, "rules.ignition")
    assert "data-value" not in bench.effects.html + bench.inventor.html
    assert escape(NASTY) in bench.effects.html and "<b>x" not in bench.effects.html + bench.inventor.html
    other = Workbench()
    other._restore(bench.text(**bench.place()))
    assert other.history.design == bench.history.design and "set spread 0" in controls(other.inventor.html)
    use(bench.effects, "switch cards.1", False)
    assert bench.variant and "Switched on, the design could not be played" in card_of(bench, "cards.1")


def test_a_rule_that_cannot_fire_or_never_did_says_so():
    late = {"when": "round_ends", "from_round": 90, "has": ["fire"] * 9, "collapse": True}
    bench = make(CLASSIC.replace(cards=[late], roles={"ghost": {"player": 5, "moves": 2}}), measuring=True)
    assert "It never fired</b> in 500 games" in card_of(bench, "cards.1")
    assert "It cannot fire.</b> It is for Player 5" in card_of(bench, "roles.ghost")


def test_the_changed_rule_is_measured_first_and_no_old_figure_stays():
    async def change():
        bench = make("crew", measuring=True)
        await bench._tasks["simulate"]
        use(bench.effects, "switch roles.scout", False)
        assert "data-value" not in bench.effects.html
        shown = []
        bench.effects.observe(lambda change: shown.append(change.new), "html")
        await bench._tasks["simulate"]
        bench.seed.value = 2
        bench.halt.click()
        assert "data-value" not in bench.effects.html and "Measuring" not in bench.effects.html
        return [re.search('data-key="(.*?)"', each)[1] for each in shown[0].split("<section") if "data-value" in each]

    assert asyncio.run(change()) == ["roles.scout"]


def test_the_gallery_has_every_example_and_inner_circles_options_are_its_rules():
    bench = make()
    examples = {name for views in VIEWS.values() for name in views.builder.examples}
    assert examples == {name for name, each in bench.presets.items() if {*each.rules_in_force()} - {"rules.ignition"}}
    tiles = re.findall("example [\\w-]+", bench.inventor.html)
    use(bench.inventor, "example circle-hunt")
    assert re.findall("example [\\w-]+", bench.inventor.html) == tiles
    bench.tabs.value = "Effects"
    assert bench.variant == station.load("circle-hunt") and "Games drawn" in card_of(bench, "rules.landing")
    use(bench.effects, "switch rules.die", 6)
    assert bench.variant.rules.die == 6 and "It fired in <b>100%" in card_of(bench, "rules.die")


def test_a_house_rule_stays_on_both_sides_of_an_effect():
    class Quiet(station.HouseRule):
        def turn_ends(self, step, seat):
            pass

    bench = Workbench(CLASSIC.replace(house_rule=Quiet, max_rounds=1, players=2, starting_counters=0))
    bench.read_settings({"games": 4})
    bench.designer.tabs.value = "Invent"
    use(bench.inventor, "new roles")
    assert 'data-games="4"' in card_of(bench, "roles.scout")
    assert all(trial.variant.house_rule for trial in bench.runs._done)


def test_a_rule_gets_the_games_that_bring_it_within_a_point():
    bench = make("crew", measuring=True)
    bench.games.value = 10_000
    found = re.findall(r'data-games="(\d+)" data-value="[^"]*" data-margin="([^"]*)"', bench.effects.html)
    assert all(float(margin) <= 0.01 for _, margin in found) and "no verdict yet" not in bench.effects.html
    assert min(int(games) for games, _ in found) == 10_000 < max(int(games) for games, _ in found)
