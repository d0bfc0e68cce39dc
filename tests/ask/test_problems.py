"""Sixty textbook problems, each built as it is worded, against an answer worked out without the engine."""

import re
from collections import Counter
from fractions import Fraction as F
from itertools import combinations, product
from math import comb, perm, sqrt

import pytest

from station.ask.gallery import gallery
from station.ask.question import ChanceQuestion
from station.ask.said_numbers import numbers_in
from station.ask.solving import Solution
from station.site.python_side import own_files
from tests.ask.problems import BUILT, CANNOT, RESTATED, TYPED

TWO_DICE = list(product(range(1, 7), repeat=2))


def share(outcomes, test):
    outcomes = list(outcomes)
    return F(sum(map(test, outcomes)), len(outcomes))


# The figure at the back of the book, and the working.
ANSWERS = {
    "A bag of counters": ("3/4", F(5 + 4, 12)),
    "Letters of a word": ("6/13", share("PARALLELOGRAM", lambda letter: letter in "AL")),
    "Raffle tickets": ("7/15", share(range(1, 31), lambda n: n % 3 == 0 or n % 5 == 0)),
    "A prime on a spinner": ("5/12", F(len([2, 3, 5, 7, 11]), 12)),
    "A heart or a picture card": ("11/26", F(13 + 12 - 3, 52)),
    "A square, given even": ("1/5", share(range(2, 21, 2), lambda n: n in (4, 16))),
    "How many to expect": ("50", 150 * F(2, 6)),
    "Socks in the dark": ("7/15", F(6 * 5 + 4 * 3, 10 * 9)),
    "One of each colour": ("21/50", 2 * F(7, 10) * F(3, 10)),
    "A toffee and then a mint": ("5/33", F(5, 12) * F(4, 11)),
    "Flat batteries": ("41/55", 1 - F(comb(9, 4), comb(12, 4))),
    "A committee": ("60/143", F(comb(8, 3) * comb(6, 2), comb(14, 5))),
    "Five of one suit": ("33/16660", F(4 * comb(13, 5), comb(52, 5))),
    "Looking back at the first pen": ("1/2", F(4 * 5, 4 * 5 + 5 * 4)),
    "Three coins": ("1/2", share(product("HT", repeat=3), lambda coins: coins.count("H") >= 2)),
    "Two children": ("1/3", share(["GG", "GB", "BG"], lambda pair: pair == "GG")),
    "A shared birthday": ("0.5073", 1 - F(perm(365, 23), 365**23)),
    "More red than white": (
        "19/42",
        share(combinations("RRRRWWWPP", 3), lambda roses: roses.count("R") > roses.count("W")),
    ),
    "The total of two dice": ("5/18", share(TWO_DICE, lambda dice: sum(dice) >= 9)),
    "An even product": ("3/4", 1 - F(3, 6) ** 2),
    "The difference of two dice": ("1/2", share(TWO_DICE, lambda dice: abs(dice[0] - dice[1]) in (1, 2))),
    "The highest of three dice": ("61/216", F(5**3 - 4**3, 6**3)),
    "Coins from a purse": (
        "2/3",
        share(combinations([10, 10, 10, 20, 20, 50], 2), lambda coins: 30 <= sum(coins) <= 60),
    ),
    "A six, given the total": ("7/10", share([dice for dice in TWO_DICE if sum(dice) > 8], lambda dice: 6 in dice)),
    "A coin and a die": ("1/6", F(1, 2) * F(2, 6)),
    "Two different spinners": (
        "1/2",
        share(product([1, 2, 3], [2, 4, 6, 8]), lambda spins: sum(spins) in (3, 5, 7, 11)),
    ),
    "Who rolls higher?": ("5/16", share(product(range(1, 7), range(1, 9)), lambda dice: dice[0] > dice[1])),
    "Choose a bag, then draw": ("14/45", F(2, 6) * F(3, 5) + F(4, 6) * F(1, 6)),
    "Which box was it?": ("3/13", F(2, 8) / (F(2, 8) + F(5, 6))),
    "Moving a marble": ("9/28", F(4, 7) * F(3, 8) + F(3, 7) * F(2, 8)),
    "Two free throws": ("0.29", F("0.7") * F("0.2") + F("0.3") * F("0.5")),
    "Two sets of lights": ("11/20", 1 - F(3, 5) * F(3, 4)),
    "A second attempt": ("0.78", F("0.45") + F("0.55") * F("0.6")),
    "A double six in 24 rolls": ("0.4914", 1 - F(35, 36) ** 24),
    "Three archers": ("11/24", F(1 * 2 * 1 + 1 * 1 * 3 + 1 * 2 * 3, 2 * 3 * 4)),
    "The missing chance": ("60", 240 * (1 - F("0.15") - F("0.4") - F("0.2"))),
    "Twice as likely": ("0.48", (1 - F("0.28")) * F(2, 3)),
    "A biased coin": ("0.3456", comb(5, 3) * F("0.6") ** 3 * F("0.4") ** 2),
    "Seeds that fail": ("0.7879", sum(comb(20, k) * F("0.08") ** k * F("0.92") ** (20 - k) for k in range(3))),
    "A screening test": ("2/7", F(2 * 98, 2 * 98 + 98 * 5)),
    "Three machines": ("8/19", F(20 * 4, 50 * 1 + 30 * 2 + 20 * 4)),
    "Rain and lateness": ("38", 200 * (F("0.3") * F("0.4") + F("0.7") * F("0.1"))),
    "Getting to school": ("13/20", F(13, 7 + 13)),
    "A child or a tea drinker": ("0.6", 1 - F("0.4")),
    "A table with gaps": ("14/45", F((90 - 38) - 24, 90)),
    "Neither a cat nor a dog": ("0.15", 1 - (F("0.4") + F("0.5") - F("0.05"))),
    "French and Spanish": ("6/19", F(19 + 14 - (32 - 5), 19)),
    "A but not B": ("0.4", F("0.7") - F("0.3")),
    "Three clubs": ("17/30", F((28 - 10 - 8 + 3) + (25 - 10 - 7 + 3) + (22 - 8 - 7 + 3), 60)),
    "The first six": ("25/216", F(5, 6) ** 2 * F(1, 6)),
    "Calls until a sale": ("0.4437", F("0.85") ** 5),
    "Dealing to the first ace": ("53/5", sum(F(comb(48, k), comb(52, k)) for k in range(49))),
    "Trying the keys": ("5/7", 1 - F(comb(5, 3), comb(7, 3))),
    "The third win": ("0.124416", comb(6, 2) * F("0.4") ** 3 * F("0.6") ** 4),
    "Is the game worth it?": ("-11/18", 20 * F(1, 36) + 5 * F(6, 36) - 2),
    "The mean from a table": ("1.25", F("0.45") + 2 * F("0.25") + 3 * F("0.1")),
    "The variance from a table": (
        "611/144",
        (F(1, 4) + 4 * F(1, 4) + 25 * F(1, 6)) - (-F(1, 4) + 2 * F(1, 4) + 5 * F(1, 6)) ** 2,
    ),
    "Guessing in a quiz": ("3", sqrt(48 * F(1, 4) * F(3, 4))),
    "An insurance policy": ("-21", 700 * F("0.03") + 150 * F("0.12") - 60),
}
DISTRIBUTION = "The lower of two dice"
# Numbers that a story gives in other words.
IMPLIED = {
    "Letters of a word": set(Counter("PARALLELOGRAM").values()),  # Ask counts the letters that are typed.
    "Who rolls higher?": {0},
}


def test_at_least_57_of_the_60_can_be_built():
    assert sorted([*BUILT, *CANNOT]) == sorted([*ANSWERS, DISTRIBUTION])
    assert len(BUILT) + len(CANNOT) == 60 and len(BUILT) - len(RESTATED) >= 57


@pytest.mark.parametrize("title", ANSWERS)
def test_the_engine_gives_the_answer_that_was_worked_out(title):
    figure, worked = ANSWERS[title]
    assert F(figure) == (round(worked, len(figure.partition(".")[2])) if "." in figure else worked)
    if title not in CANNOT:
        assert Solution(BUILT[title].question).answer == worked


def test_the_engine_gives_the_whole_distribution():
    lowest = Counter(map(min, product(range(1, 5), repeat=2)))
    assert lowest == {1: 7, 2: 5, 3: 3, 4: 1}
    assert Solution(BUILT[DISTRIBUTION].question).distribution == {x: F(ways, 16) for x, ways in lowest.items()}


def numbers_typed(data):
    """Every number in a question's data, but for which stage is meant."""
    if isinstance(data, dict):
        return {number for key, value in data.items() if key != "stage" for number in numbers_typed([key, value])}
    if isinstance(data, list):
        return {number for each in data for number in numbers_typed(each)}
    return {next(iter(each.forms)) for each in numbers_in(re.sub(r"(?<=\d)x", "", str(data)))}


def numbers_not_in(story, question):
    """A story need not say 1: it is "a" draw, and one of each number on a spinner."""
    said = {value for each in numbers_in(story) for value in each.forms}
    for low, high in re.findall(r"numbered from (\d+) to (\d+)", story):
        said |= set(range(int(low), int(high)))
    return numbers_typed(question.model_dump(exclude_defaults=True)) - said - {1}


@pytest.mark.parametrize("title", BUILT)
def test_no_sum_is_done_before_a_problem_is_built(title):
    story, question = BUILT[title].story, BUILT[title].question
    worked_out_by_ask = set(question.stages[0].source.items.values()) if title in TYPED else IMPLIED.get(title, set())
    assert numbers_not_in(story, question) <= worked_out_by_ask
    assert numbers_typed(TYPED.get(title, "")) <= numbers_typed(story.split())


def test_a_sum_that_was_done_first_would_be_noticed():
    batteries = ChanceQuestion(source={"kind": "bag", "items": {"flat": 3, "good": 9}}, event=[{"what": "flat"}])
    assert numbers_not_in(BUILT["Flat batteries"].story, batteries) == {9}


def test_the_gallery_has_every_topic_and_every_kind_of_source():
    assert {each.topic for each in gallery()} == {each.topic for each in BUILT.values()}
    kinds = {source.kind for each in gallery() for source in each.question.scopes[0].sources}
    assert kinds == {"bag", "dice", "coins", "spinner", "cards", "chances", "table", "venn"}


def test_the_gallery_is_on_the_site():
    assert "station/_bundled/seeds/gallery.toml" in own_files(with_kernels=False)
