import json

import station


def test_check_warns_of_a_rule_that_cannot_fire(command, tmp_path):
    station.load("alien").replace(**{"bag.black": 0}).save(tmp_path / "idle.toml")
    code, out, _ = command("check", tmp_path / "idle.toml")
    assert code == 0 and out.count("Warning") == 1 and "“Kind: alien” cannot fire" in out and "Airing" in out
    assert "Warning" not in command("check", "alien")[1] + command("check", "classic")[1]


def test_simulate_says_how_often_each_rule_fired(command):
    words = ("simulate", "crew", "--games", 200, "--seed", 1)
    results, found = station.simulate("crew", games=200, seed=1), json.loads(command(*words, "--json")[1])
    assert list(found["fired"]) == [key for key in results.variant.rules_in_force() if key != "rules.ignition"]
    assert found["fired"]["roles.scout"]["per_game"] == results.fired("roles.scout").per_game > 0
    assert found["rates"]["won"]["all"]["value"] == results.rate().value < found["rates"]["escaped"]["all"]["value"]
    assert "\nRole: scout " in command(*words)[1]


def test_options_take_dotted_keys(command):
    out = command("sweep", "escape-pods", "--vary", "chambers.B1.capacity=04,6", "--games", 9, "--json")[1]
    assert [point["settings"] for point in json.loads(out)] == [{"chambers.b1.capacity": n} for n in (4, 6)]
    words = ("--set", "roles.Scout.player=2", "--goal", "turns=1..", "--vary", "draws", "--games", 1_000, "--json")
    assert json.loads(command("tune", "classic", *words)[1])["start"]["variant"]["roles"] == {"Scout": {"player": 2}}
