"""Beat the odds in a live class: who is in it, what is kept, and what each page is told."""

import json
import re

import pytest

from station.beat.packs import shipped_packs
from station.errors import StationError
from station.live import rows
from station.live.school import School
from station.live.store import ClassFileError
from station.words import percent
from tests.live.clients import Pupil, words

PACK = shipped_packs()[0]


def begin(group, *names):
    """To the first round's guesses."""
    ids = [group.join(name, name).id for name in names]
    group.set(playing=True)
    group.beat.act(f"beat/pack/{group.beat.contest.moment}/{PACK.key}", None)
    group.beat.welcome(ids)
    go_on(group)
    return ids


def go_on(group, times=1):
    for _ in range(times):
        group.beat.act(f"beat/on/{group.beat.contest.moment}", None)


def guess(group, id, value):
    group.beat.guess(id, f"beat/guess/{group.beat.contest.moment}", value)


def guesses(group):
    group.beat.follow_roster()
    return {player.name: player.guesses for player in group.beat.contest.present}


def test_a_game_is_as_it_was_after_a_restart(tmp_path, school, group, lessons):
    ana, _ = begin(group, "Ana", "Ben")
    guess(group, ana, 70)
    go_on(group, 2)
    school.file.close()
    again = School(tmp_path / "classes.sqlite", lessons)
    again.open()
    assert again.running.in_a_game and again.running.beat.contest.to_text() == group.beat.contest.to_text()
    assert again.file._select("PRAGMA user_version") == [(4,)]
    again.file.close()


def test_a_change_that_cannot_be_stored_is_not_made(group, monkeypatch):
    [ana] = begin(group, "Ana")
    guess(group, ana, 70)

    def full(*_):
        raise ClassFileError("The disk is full.")

    monkeypatch.setattr(group.file, "write", full)
    for change in (lambda: guess(group, ana, 10), lambda: go_on(group)):
        with pytest.raises(ClassFileError):
            change()
    assert (guesses(group), group.beat.screen.contest.stage) == ({"Ana": {0: 70}}, "guessing")


def test_a_guess_that_is_in_can_be_sent_again_after_the_close_but_not_changed(group):
    [ana] = begin(group, "Ana")
    action = f"beat/guess/{group.beat.contest.moment}"
    group.beat.guess(ana, action, 70)
    go_on(group)
    group.beat.guess(ana, action, 70)
    with pytest.raises(StationError, match="have closed"):
        group.beat.guess(ana, action, 71)


def test_the_game_follows_the_class_list(group):
    ana, twin, ben = begin(group, "Ana", "ana b", "Ben")
    guess(group, twin, 10), guess(group, ben, 30)
    go_on(group, 5)
    guess(group, ana, 80), guess(group, twin, 20)
    apart = guesses(group)
    rows.merge(group, twin, ana)
    assert guesses(group) == {"Ana": {0: 10, 1: 80}, "Ben": {0: 30}}
    rows.unmerge(group, twin)
    assert guesses(group) == apart

    group.roster.rename(ben, "Benedict")
    rows.remove(group, ben, True)
    assert "Benedict" not in guesses(group)
    rows.remove(group, ben, False)
    group.beat.welcome([ben])
    assert guesses(group)["Benedict"] == {0: 30}
    rows.remove(group, ben, True)
    rows.erase(group, ben)
    guesses(group)
    assert not re.search(f"Benedict|{ben}".encode(), group.file.path.read_bytes())


def test_a_new_game_leaves_out_whoever_is_away(group):
    ana, _ = begin(group, "Ana", "Ben")
    group.beat.act(f"beat/end/{group.beat.contest.moment}", None)
    assert not group.in_a_game
    group.beat.act(f"beat/pack/{group.beat.contest.moment}/{PACK.key}", None)
    group.beat.welcome([ana, "nobody"])
    assert guesses(group) == {"Ana": {}}


@pytest.mark.parametrize("change", [{"lesson": 2}, {"at_tables": True}, {"screen": "games"}, {"playing": False}])
def test_sending_the_class_elsewhere_puts_the_game_aside(group, change):
    [ana] = begin(group, "Ana")
    guess(group, ana, 70)
    group.set(**change)
    assert not group.in_a_game
    group.set(playing=True)
    assert group.in_a_game and guesses(group) == {"Ana": {0: 70}}


def test_a_damaged_game_is_set_aside_and_the_class_opens(tmp_path, school, group, lessons):
    begin(group, "Ana")
    school.file._select("UPDATE documents SET json = replace(json, '\"code\":\"e', '\"code\":\"x') WHERE kind = 'beat'")
    school.file.close()
    again = School(tmp_path / "classes.sqlite", lessons)
    again.open()
    assert again.running.damage == ["the game of Beat the odds"] and not again.running.in_a_game
    again.file.close()


def press(teacher, kind):
    action = re.search(rf'data-action="(beat/{kind}/[^"]+)"', teacher.view("projector"))[1]
    assert teacher.ask("act", action=action)["kind"] == "done"


def test_no_page_hears_the_chance_or_a_name_before_its_time(server, teacher):
    ana, ben = Pupil(server, "Anastasia"), Pupil(server, "Benedict")
    projector, situation = teacher.connect("/class/projector/line"), PACK.rounds[0].situation
    teacher.ask("set", playing=True)
    press(teacher, "pack"), press(teacher, "on")
    action = re.search(
        r'name="(beat/guess/[^"]+)"', ana.line.wait_for("game", where=lambda m: "range" in m["html"])["html"]
    )[1]
    ana.line.send("play", action=action, value=71)
    assert "71% is in" in words(ana.line.wait_for("game")["html"])
    secrets = [percent(situation.chance), str(situation.chance), situation.why, *situation.counted]

    def heard(line):
        return " ".join(each.get("html") or json.dumps(each) for each in line.settle())

    for stage in ("guessing", "guesses"):
        told, shown = heard(ben.line), heard(projector)
        assert f'data-stage="{stage}"' in told and f'data-stage="{stage}"' in shown
        assert [each for each in [*secrets, "seed", "It happened", "Red."] if each in told + shown] == []
        assert not re.search("Anastasia|Benedict", shown) and not re.search("Anastasia|71%", told)
        press(teacher, "on")
    assert not re.search("It happened|It did not|points</b>", heard(ben.line))  # The projector is still playing it out.
    press(teacher, "on")
    assert percent(situation.chance) in heard(ben.line) and situation.counted[-1] in heard(projector)

    ben.line.send("play", action=action, value=100)
    assert "have closed" in ben.line.wait_for("game")["why"]
    press(teacher, "on")
    assert "Anastasia" not in heard(projector)
    assert re.search(r"You are (1st|2nd)", heard(ben.line))
    teacher.ask("act", action="beat/names", value=True)
    assert "Anastasia" in heard(projector)


def test_a_student_cannot_work_the_teachers_controls(server, teacher):
    ana = Pupil(server, "Ana")
    teacher.ask("set", playing=True)
    press(teacher, "pack")
    ana.line.send("play", action="beat/on/1.0.lobby", value=0)
    assert "not part of this game" in ana.line.wait_for("game", where=lambda message: "why" in message)["why"]
    assert 'data-stage="lobby"' in teacher.view("projector")
