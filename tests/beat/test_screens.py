"""What the projector and a player's device show, and what they keep back."""

import re
from fractions import Fraction
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from station.beat.charts import ShownGuess, guess_line
from station.beat.contest import Contest
from station.beat.nicknames import Badge
from station.beat.packs import shipped_packs
from station.beat.player import player_act, player_html
from station.beat.rounds import Round
from station.beat.show import ContestScreen
from station.beat.totals import leaders
from station.errors import StationError
from tests.beat.games import ROUNDS, go_to, play, started
from widgets.beat.page import BeatTheOdds
from widgets.home import Home


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", re.sub("</?small>", "", html))).split())


def pages(game):
    return [ContestScreen(game).html(), ContestScreen(game).html(controls=False), player_html(game, "a")]


def action(html, name):
    return re.search(f'"(beat/{name}/[^"]*)"', html)[1]


def test_a_game_starts_in_two_clicks_and_each_may_be_doubled():
    screen = ContestScreen(Contest())
    for name in ("pack", "on"):
        for pressed in [action(screen.html(), name)] * 2:
            screen.act(pressed, None)
    assert (screen.contest.moment, screen.contest.title) == ("1.0.guessing", shipped_packs()[0].title)


def test_a_pasted_link_starts_a_game_and_a_bad_one_stays_in_its_box():
    screen, code = ContestScreen(Contest()), next(each.code for each in ROUNDS if each.code)
    screen.act("beat/link", "</textarea> no link")
    with pytest.raises(StationError, match="Paste a link"):
        screen.act(action(screen.html(), "pasted"), None)
    assert "&lt;/textarea&gt; no link" in screen.html()
    screen.act("beat/link", f"https://school.example/ask.html?q={code}")
    screen.act(action(screen.html(), "pasted"), None)
    assert [each.code for each in screen.contest.rounds] == [code]


@pytest.mark.parametrize("mode", ["single", "teams", "paper"])
def test_no_page_depends_on_the_chance_or_the_draw_before_its_time(mode, monkeypatch):
    game, real = started(mode=mode), {}
    play(game, {0: 70} if mode == "paper" else {"a": 70}, True)
    for stage in ("guessing", "guesses", "draw", "chance"):
        real[stage] = go_to(game, stage).model_copy(deep=True), pages(game)
    first, second = (each.situation for each in game.rounds[:2])
    other = second._replace(chance=Fraction(1, 97), counted=["Another"], count_picture="<svg/>", why="Other")
    monkeypatch.setattr(Round, "situation", property(lambda round: first if round.why == ROUNDS[0].why else other))
    assert [stage for stage, (then, shown) in real.items() if pages(then) != shown] == ["chance"]
    other = other._replace(draw=None)
    assert all(pages(then) == shown for then, shown in (real["guessing"], real["guesses"]))


def test_a_device_does_not_spoil_the_draw():
    game = go_to(started(), "draw")
    before = player_html(game, "a")
    game.draws[0].happened ^= True
    assert player_html(game, "a") == before


def test_the_projector_counts_the_guesses_and_shows_none_until_they_close():
    game, shown = started(), set()
    for guess in (3, 97):
        player_act(game, "a", action(player_html(game, "a"), "guess"), guess)
        shown.add(ContestScreen(game).html(controls=False))
    (html,) = shown
    assert "1 of 3 has guessed" in words(html)
    assert "The guesses: 97%." in ContestScreen(go_to(game, "guesses")).html()


def test_a_player_sees_what_a_guess_would_win_and_then_their_points():
    game = started()
    game.guess("a", game.moment, 73)
    html = player_html(game, "a")
    assert "If it happens 92.71 points ✗ If it doesn’t 46.71 points" in words(html)
    prizes = re.search('data-prizes="([^"]*)"', html)[1].split()
    assert list(map(Fraction, prizes)) == [100 - Fraction(100 - guess, 10) ** 2 for guess in range(101)]
    assert "It did not happen +46.71 points You said 73%" in words(player_html(play(game, {}, False), "a"))
    assert "You scored 196.71 points" in words(player_html(go_to(game, "podium"), "a"))


@pytest.mark.parametrize("real_names", [False, True])
def test_only_leaders_are_named_and_their_names_stay_text(real_names):
    names = [f"<img src=x>Pupil {letter}" for letter in "ABCDEFGHIJ"]
    game = started(names, rounds=ROUNDS[:2])
    screen, nearest = ContestScreen(game), round(100 * ROUNDS[0].situation.chance)
    screen.act("beat/names", real_names)
    play(game, {name: nearest - 2 * place for place, name in enumerate(names)}, True)
    named = set()
    while game.stage != "choosing":
        html = screen.html(controls=False)
        assert "<img" not in html + player_html(game, names[0]) and "data-action" not in html
        named |= {name for each in game.present for name in (each.name, each.nickname) if name in unescape(html)}
        game.go_on(game.moment)
    assert named == {name if real_names else game.players[name].nickname for name in names[:5]}


def test_the_ending_sets_points_won_against_points_deserved():
    round = next(each for each in ROUNDS if each.situation.chance == Fraction(1, 6))
    game = play(started("", "paper", 3, [round]), {0: 20, 1: 90, 2: 10}, True)
    screen = ContestScreen(go_to(game, "luck"))
    assert "luck beat the best judge" in words(screen.html()) and "Dolphins Most points 32.33 +66.67 99" in words(
        screen.html()
    )
    assert "Foxes Best judge 86 −50 36" in words(screen.html())
    assert "exact chance deserves 86.11. Always saying 50% gets 75." in words(screen.html()).replace(" .", ".")
    assert "10% 17% 100% 1 20% 17% 100% 1 90% 17% 100% 1" in words(ContestScreen(go_to(game, "calibration")).html())


def test_every_team_is_shown_even_with_no_guess_unless_the_teacher_asks():
    screen = ContestScreen(go_to(play(started("", "paper", 4), {0: 90, 1: 10, 2: 80}, True), "leaders"))
    assert "3 🦉 Owls +75 75 4 🐬 Dolphins +19 19" in words(screen.html())
    screen.act("beat/every-team", False)
    assert re.findall("Foxes|Dolphins|Turtles|Owls", screen.html()) == ["Foxes", "Turtles"]
    screen.act("beat/every-team", True)
    go_to(screen.contest, "podium")
    assert "Dolphins 169" in words(screen.html())


@given(st.lists(st.sampled_from([0, 20, 50, 60, 100]), min_size=2, max_size=8))
def test_no_screen_leaves_out_just_one_player(guesses):
    names = "abcdefgh"[: len(guesses)]
    game = go_to(play(started(names), dict(zip(names, guesses, strict=True)), True), "leaders")
    for stage in ("leaders", "podium", "luck"):
        html = ContestScreen(game if stage == "leaders" else go_to(game, stage)).html()
        assert sum(player.nickname not in html for player in game.present) != 1, stage


def test_only_a_leader_is_told_their_place():
    game = go_to(play(started("abcd"), {"a": 80, "b": 90, "c": 10, "d": 20}, True), "podium")
    told = [re.findall(r"You are \d\w+", player_html(game, id, leaders(game))) for id in "abcd"]
    assert told == [["You are 2nd"], ["You are 1st"], [], []]


@pytest.mark.parametrize(
    "typed, guess",
    [
        ("70", 70),
        (" 70 % ", 70),
        ("0.7", 70),
        ("62.5", 63),
        ("1,5", 2),
        ("33.333", 33),
        ("1", 1),
        ("0", 0),
        ("100", 100),
        ("1/6", 17),
        ("1 in 8", 13),
        ("", None),
    ],
)
def test_a_teams_paper_is_read_as_it_is_written(typed, guess):
    screen = ContestScreen(started("", "paper"))
    for text in ("40", typed):
        screen.act(action(screen.html(), "paper"), text)
    assert (screen.contest.papers[0].get(0), screen.unread_now) == (guess, [])


@pytest.mark.parametrize("typed", ["700", "100.5", "-5", "7o", "3/2", '"><b>'])
def test_a_paper_that_cannot_be_read_holds_the_round_up(typed):
    screen = ContestScreen(started("", "paper"))
    box, onward = action(screen.html(), "paper"), action(screen.html(), "on")
    screen.act(box, typed)
    assert "Foxes: " in words(screen.html()) and '""><b>' not in screen.html()
    with pytest.raises(StationError, match="marked box"):
        screen.act(onward, None)
    screen.act(box, "70")
    screen.act(onward, None)
    assert screen.contest.stage == "guesses"


def test_a_pile_of_equal_guesses_stays_in_the_picture():
    line = guess_line([ShownGuess(50, Badge("", ""))] * 60, 360)
    dots = [(float(y), float(radius)) for y, radius in re.findall('cy="([^"]*)" r="([^"]*)"', line)]
    assert len(set(dots)) == 60 and all(radius <= y <= 360 for y, radius in dots)


def test_the_page_keeps_a_game_that_was_left_for_a_new_one():
    page = BeatTheOdds()
    for name in ("pack", "on", "end", "pack"):
        page.controls.act(action(page.controls.html, name), None)
    (left,) = page.autosave.versions.versions
    page.autosave.bring_back(left)
    page.controls.act(action(page.controls.html, "back"), None)
    assert page.screen.contest.moment == "1.0.guessing"


@pytest.mark.parametrize("in_a_room", [False, True])
def test_the_home_page_leads_to_the_game_unless_a_class_is_being_served(in_a_room, monkeypatch):
    monkeypatch.setenv("STATION_ROOM", str(int(in_a_room)))
    assert ("beat.ipynb" in Home().children[-1].value) != in_a_room
