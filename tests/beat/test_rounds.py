"""A round's chance is exact, its draw is as frequent as that says, and no picture is ahead of the draw."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import comb, factorial, prod, sqrt
from xml.etree import ElementTree

import pytest

import station
from station.ask.gallery import gallery
from station.ask.question import ChanceQuestion
from station.beat.asked_pictures import TrialPicture
from station.beat.packs import pack_from, shipped_packs
from station.beat.rounds import Round, RoundPosition
from station.core.game import Game
from station.core.registry import entry_of
from station.course.sets import shipped_sets
from station.drawing.scene import Scene
from station.errors import StationError

SHIPPED = {f"{pack.key} {at}": each for pack in shipped_packs() for at, each in enumerate(pack.rounds, start=1)}
CHANCES = [each for each in gallery() if each.question.ask == "chance"]
EVERY = SHIPPED | {each.title: Round(code=each.question.to_code()) for each in CHANCES}
DIE, SIX = {"kind": "dice"}, [{"what": "6"}]


def link(**question):
    return f"https://school.example/ask.html?q={ChanceQuestion(**question).to_code()}&guess=1"


@cache
def played(name, seed=0):
    game = Game(name, seed)
    game.finish()
    return game


def test_each_age_has_two_packs_whose_chances_are_spread_out():
    assert Counter(pack.ages for pack in shipped_packs()) == {"12+": 2, "14+": 2, "16+": 2}
    for pack in shipped_packs():
        chances = [each.situation.chance for each in pack.rounds]
        assert 6 <= len(chances) <= 8 and min(chances) < 0.3 and max(chances) > 0.7, pack.key


def test_famous_chances_are_as_the_books_have_them():
    assert [SHIPPED[f"famous-surprises {at}"].situation.chance for at in range(1, 7)] == [
        1 - Fraction(5, 6) ** 4,
        1 - Fraction(35, 36) ** 24,
        1 - prod(Fraction(365 - n, 365) for n in range(30)),
        Fraction(90, 90 + 99 * 9),
        Fraction(27, 216),
        Fraction(184_756, 2**20),
    ]


@pytest.mark.parametrize("name", EVERY)
def test_it_happens_as_often_as_its_chance_says(name, monkeypatch):
    situation, tries = EVERY[name].situation, 400
    monkeypatch.setattr(TrialPicture, "svg", lambda *_: "")  # Drawing would take nearly all of the time.
    monkeypatch.setattr(Scene, "to_svg", lambda *_: "")
    share = sum(situation.draw(seed).happened for seed in range(tries)) / tries
    assert abs(share - situation.chance) <= 3.5 * sqrt(situation.chance * (1 - situation.chance) / tries)


@pytest.mark.parametrize("name", EVERY)
def test_a_draw_starts_from_the_picture_and_is_the_same_after_being_stored(name):
    situation = EVERY[name].situation
    assert 1 <= len(situation.counted) <= (3 if name in SHIPPED else 8) and situation.question.endswith("?")
    for seed in range(2):
        frames = situation.draw(seed).frames
        assert frames[0].picture == situation.picture != frames[-1].picture and 2 <= len(frames) <= 9
        ElementTree.fromstring(frames[-1].picture)
    again = Round.model_validate_json(EVERY[name].model_dump_json()).situation
    assert (again.chance, again.draw(1).frames) == (situation.chance, frames)


def figure(text):
    """The value of a sum as it is written on the screen."""
    if run := re.fullmatch(r"(\d+)/(\d+) × \d+/(\d+) × … × (\d+)/(\d+)", text):
        top, bottom, second, last, last_bottom = map(int, run.groups())
        bottoms = [bottom - n * (bottom - second) for n in range(top - last + 1)]
        assert bottoms[-1] == last_bottom
        return Fraction(prod(range(last, top + 1)), prod(bottoms))
    text = re.sub(r"[\d.]+", r"F('\g<0>')", text.replace(",", ""))
    text = re.sub(r"F\('(\d+)'\)!", r"factorial(\1)", re.sub("[⁰¹²³⁴-⁹]+", r"**\g<0>", text))
    python = text.translate(str.maketrans("×÷−⁰¹²³⁴⁵⁶⁷⁸⁹", "*/-0123456789")).replace("%", "/100")
    return eval(python, {"F": Fraction, "factorial": factorial})


def is_rounded(value, text):
    return abs(value - figure(text)) <= Fraction(1, 200) / 10 ** len(text.rstrip("%").partition(".")[2])


@pytest.mark.parametrize(
    "name", [name for name, each in SHIPPED.items() if each.counted or "burn" in str(each.position)]
)
def test_each_sum_in_a_packs_count_is_right_and_the_last_is_the_exact_chance(name):
    situation = SHIPPED[name].situation
    for line in situation.counted:
        if re.search("[=≈]", line):
            left, sign, right = re.fullmatch(r".*: (.+) ([=≈]) (\S+?)(?: [a-z ]+)?\.", line).groups()
            assert figure(left) == figure(right) if sign == "=" else is_rounded(figure(left), right), line
    assert line.endswith(f"{situation.chance}.") or (right.endswith("%") and is_rounded(situation.chance, right))


def test_the_terms_that_the_series_of_games_only_names_are_right():
    named = re.findall(r"[\d.]+%", SHIPPED["the-long-run 6"].counted[1])
    assert named == [f"{comb(7, wins) * 0.6**wins * 0.4 ** (7 - wins):.1%}" for wins in (5, 6, 7)]


def own_round(name):
    return Round(code=SHIPPED[name].code).situation


def test_a_teachers_own_count_names_what_it_adds_and_what_it_takes_from_1():
    series, birthdays = own_round("the-long-run 6").counted, own_round("famous-surprises 3").counted
    assert series[-1].startswith("Add these up") and sum("of the 7" in line for line in series) >= 3
    assert "the opposite" in birthdays[0]


def test_a_draw_ends_with_what_it_all_came_to():
    for seed in range(12):
        played = own_round("the-long-run 6").draw(seed)
        assert (int(re.fullmatch(r"Win: (\d) out of 7\.", played.frames[-1].words)[1]) >= 4) == played.happened
        last = own_round("famous-surprises 3").draw(seed).frames[-1]
        days = Counter(re.findall(r"\d+", re.search("Drawn: [^.]*", last.picture)[0]))
        twice, said = {day for day in days if days[day] > 1}, set(re.findall(r"\d+", last.words))
        assert said == twice or "others" in last.words
        played = SHIPPED["at-the-table 1"].situation.draw(seed)
        hand, verdict = played.frames[-1].words.lower().split(". ")
        assert played.happened == bool(cause := re.match(r"they have an? (\w+)", verdict))
        assert not cause or (cause[1] in hand and cause[1] in ("blue", "orange"))


def test_each_branch_is_headed_with_when_it_is_used():
    assert re.findall(">(If [^<]*)<", own_round("famous-surprises 4").picture) == [
        "If the person is ill",
        "If the person is well",
    ]


def test_a_wait_does_not_show_how_long_it_will_be():
    situation = SHIPPED["the-long-run 1"].situation
    for seed in range(8):
        assert {frame.picture.count(">?<") for frame in situation.draw(seed).frames[:-1]} == {1}


def test_what_is_given_is_shown_first_and_is_always_so():
    situation = SHIPPED["famous-surprises 4"].situation
    assert {situation.draw(seed).frames[1].words for seed in range(20)} == {"Positive…"}


def test_a_teachers_words_stay_text_in_a_picture():
    [round] = pack_from(link(source={"kind": "bag", "items": {"<b>": 1, "a&b": 2}}, event=[{"what": "<b>"}])).rounds
    assert "<b>" not in round.situation.picture and "<b>" in ElementTree.fromstring(round.situation.picture).itertext()


@pytest.mark.parametrize("name", ["lucky-dip 5", "at-the-table 3", "at-the-table 5"])
def test_a_chambers_chance_is_that_of_the_hands_that_harm_it_when_they_are_played(name):
    position = SHIPPED[name].position
    chamber, harm = position.about.split()
    start = Game(station.load(position.variant), 0, position.moves).state

    def harms(hand):
        state = start.play(f"draw {hand[0]}").play(f"draw {hand[1]}")
        for colour in hand:
            state = state.play(f"place {colour} {chamber}")
            if chamber in state.gone if harm == "collapse" else state.burning(chamber):
                return True
        return False

    hands = list(combinations(Counter(start.bag).elements(), 2))
    ways = sum(any(map(harms, permutations(hand))) for hand in hands)
    assert SHIPPED[name].situation.chance == Fraction(ways, len(hands))


def test_a_position_tells_nothing_of_how_the_sheet_is_turned():
    position, seen = SHIPPED["at-the-table 4"].position, set()
    for turn in range(6):
        moves = [f"turn {turn}", *position.moves[1:]]
        situation = RoundPosition(variant=position.variant, moves=moves, about=position.about).situation()
        seen.add((situation.picture, situation.chance, situation.draw(5).happened))
    assert len(seen) == 1


@pytest.mark.parametrize("name", ["classic", "explosions", "crew", "circle-dice", "real-doubt"])
def test_a_saved_game_gives_different_rounds_that_are_in_doubt(name):
    chances = [each.situation.chance for each in pack_from(played(name).to_json().encode()).rounds]
    assert len(set(chances)) == len(chances) > 1 and all(0 < chance < 1 for chance in chances)


@pytest.mark.parametrize("name", ["classic", "radiation", "repair-kits", "wildfire"])
def test_what_a_rival_is_said_to_need_is_what_the_odds_count(name, monkeypatch):
    game, checked = played(name), 0
    monkeypatch.setattr(Scene, "to_svg", lambda *_: "")
    for state in game.states[:40]:
        for make in list(entry_of(game.variant).situations(state.view(0)).values())[:1]:
            situation, checked = make(), checked + 1
            share = sum(situation.draw(seed).happened for seed in range(200)) / 200
            assert share == pytest.approx(float(situation.chance), abs=0.12)
    assert checked


def test_links_among_other_words_become_rounds_and_the_rest_is_named():
    six, mean = link(source=DIE, event=SIX), link(source=DIE, event=[{"test": "total"}], ask="mean")
    pack = pack_from(f"Try {six}, then <{mean}> and {six}.\nask?q={CHANCES[0].question.to_code()}")
    assert [each.situation.chance for each in pack.rounds] == [Fraction(1, 6), Fraction(3, 4)]
    assert pack.rounds[1].story == CHANCES[0].story and pack.left_out.startswith("Link 2 cannot be played.")


@pytest.mark.parametrize("between", ["\n", " and ", ""])
def test_links_of_both_kinds_are_played_in_order_and_none_is_dropped_in_silence(between):
    problems = f"https://school.example/set.html?set={shipped_sets()['screening'].to_code()}"
    six = link(source=DIE, event=SIX)
    pack = pack_from(between.join([problems, six, "https://school.example/lesson-1.html", problems[:80]]))
    assert pack.rounds == pack_from(problems).rounds + pack_from(six).rounds
    assert re.findall(r"(?:In l|L)ink [^.]* cannot", pack.left_out) == [
        "In link 1, problems 4 and 5 cannot",
        "Link 3 cannot",
        "Link 4 cannot",
    ]


def test_a_set_gives_its_chances_from_its_link_or_its_file():
    problems = shipped_sets()["screening"]
    pack = pack_from(f"https://school.example/set.html?set={problems.to_code()}")
    assert pack == pack_from(problems.to_toml().encode("utf-16")) and pack.title == problems.title
    assert [each.situation.chance for each in pack.rounds] == [
        each.answer for each in problems.plan.questions("")[: len(pack.rounds)]
    ]
    assert pack.left_out.startswith("Problems 4 and 5 cannot be played.") and "{" not in pack.rounds[0].story


RARE = [{"how": "exactly", "number": 8, "what": "6"}]
BAD = {
    "": "no round to play",
    "https://school.example/lesson-1.html": "no round to play",
    link(source=DIE, event=SIX)[:60]: "cut short",
    link(source=DIE, event=SIX, repeat={"times": 500}): "too many to play out",
    link(source=DIE, draws=8, event=RARE, repeat={"until": True}): "too many to play out",
    link(source=DIE, draws=8, event=SIX, given=RARE): "too rare",
    Game("classic", 1).to_json(): "No chance was in doubt",
    shipped_sets()["fair-games"].to_toml(): "asks for a chance",
}


@pytest.mark.parametrize("text", BAD, ids=BAD.values())
def test_what_cannot_be_played_is_refused_with_the_reason(text):
    with pytest.raises(StationError, match=BAD[text]):
        pack_from(text)
