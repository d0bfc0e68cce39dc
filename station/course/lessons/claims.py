"""Lesson 8, Is the rulebook right?: telling a difference from noise."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import ceil, sqrt
from typing import Any

from station.analysis.results import Results
from station.chance.distribution import Distribution
from station.chance.estimates import Estimate, tally_estimate
from station.chance.independent import binomial
from station.core.bags import draws
from station.core.game import Game
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.lessons.shared import Box, closing, opening, usual_rules
from station.course.pooled import Pooled, from_up
from station.course.questions import Numbers, decimal
from station.errors import StationError
from station.words import listing

RUN_LENGTHS = (10, 20, 50, 100)
ROUNDED = Fraction(3, 100)


def gap_between_runs(games: int) -> Distribution:
    """How far apart two runs' wins are, when every game is an even chance."""
    # One run's wins plus the other's losses are the heads in twice as many tosses.
    return binomial(2 * games, Fraction(1, 2)).map(lambda heads: abs(heads - games))


def seat_gap(results: Results) -> Estimate:
    """The first seat's escape rate less the last seat's, in points. The two share each game, so they are paired."""
    first, last = (set(results.where(seat=seat).tolist()) for seat in (0, results.variant.players - 1))
    tally = {100.0: len(first - last), -100.0: len(last - first), 0.0: results.games - len(first ^ last)}
    return tally_estimate(tally)


def nearer_zero(one: Estimate, other: Estimate) -> bool:
    """Whether all of one interval is nearer to zero than any of the other."""
    return 0 not in other and max(abs(one.low), abs(one.high)) < min(abs(other.low), abs(other.high))


def enough_for(used: Mapping[int, int], share: Fraction) -> int:
    """The fewest candies that cover this share of games, from how many games used each number."""
    return min(size for size in used if covered(used, size) >= share * sum(used.values()))


def covered(used: Mapping[int, int], size: int) -> int:
    """How many games used no more than so many candies."""
    return sum(games for candies, games in used.items() if candies <= size)


def in_points(gap: Estimate) -> str:
    """A gap and its interval, all with one decimal, or two if an end would otherwise look like 0."""
    numbers = gap.value, gap.low, gap.high
    decimals = 2 if any(0 < abs(number) < 0.05 for number in numbers) else 1
    return "{} points, with 95% interval {} to {}".format(*(f"{n:+.{decimals}f}".replace("-", "−") for n in numbers))


def working(games: int) -> dict[str, Question]:
    """The steps from one run's variance to the size of a gap of 10 points, for the student to work out."""
    one = Fraction(1, 4 * games)
    error = Fraction(sqrt(2 * one))
    return {
        "The variance of one run's rate": Box(
            kind="number",
            answer=one,
            slips=[Slip(Fraction(1, 4), "That is one game. Divide by the number of games.")],
            hint=f"Here p is 0.5 and n is {games}.",
            working=f"0.5 × 0.5 ÷ {games}",
        ),
        "The standard error of the difference": Box(
            answer=error,
            slack=ROUNDED,
            slips=[
                Slip(2 * one, "That is the variance of the difference. Take its square root."),
                Slip(Fraction(sqrt(one)), "That is the noise in one run. The difference has noise from both."),
                Slip(Fraction(2 * sqrt(one)), "You added standard errors. Add the variances instead."),
            ],
            hint="Add the two runs' variances, then take the square root.",
            working=f"√({decimal(one)} + {decimal(one)})",
        ),
        "A gap of 10 points, in standard errors": Box(
            kind="number",
            answer=Fraction(1, 10) / error,
            slack=ROUNDED,
            slips=[Slip(10 / error, "Use one unit for both: 10 points is 0.1.")],
            hint="10 points is 0.1. Divide that by the standard error.",
            working=f"0.1 ÷ {decimal(error, 3)}",
        ),
    }


def _runs(numbers: Numbers) -> tuple[int, Fraction, Fraction, str]:
    games = numbers.among(50, 100, 200, 400)
    second = games * numbers.between(17, 27) // 50
    first = second + games * numbers.between(3, 8) // 50
    text = f"Player 1 escapes {first} of {games} games with rules A, and {second} of {games} other games with rules B."
    return games, Fraction(first, games), Fraction(second, games), text


def noise(numbers: Numbers) -> Question:
    games, first, second, text = _runs(numbers)
    parts = [first * (1 - first) / games, second * (1 - second) / games]
    terms = " + ".join(f"{decimal(rate)} × {decimal(1 - rate)} ÷ {games}" for rate in (first, second))
    return Question(
        text=f"{text} What is the standard error of the difference between the two rates? "
        "Give a decimal or a percentage.",
        answer=Fraction(sqrt(sum(parts))),
        slack=ROUNDED,
        ideas=["testing", "spread"],
        slips=[
            Slip(
                Fraction(sqrt(parts[0]) + sqrt(parts[1])),
                "You added standard errors. Add their squares instead.",
                "two_noises",
            ),
            Slip(
                Fraction(sqrt(parts[0])),
                "That is the noise in one run. The difference has noise from both.",
                "two_noises",
            ),
            Slip(parts[0] + parts[1], "That is the variance. Take its square root.", "variance_for_sd"),
        ],
        hint="Each run has variance p × (1 − p) ÷ n. Add the two, then take the square root.",
        working=f"Work out √({terms}).",
    )


def how_many_errors(numbers: Numbers) -> Question:
    second, gap, error = numbers.between(35, 55), numbers.between(3, 12), numbers.among(2, 4, 5)
    return Question(
        text=f"Two escape rates are {second + gap}% and {second}%. The standard error of their difference is "
        f"{error} points. How many standard errors is the difference from zero?",
        kind="number",
        answer=Fraction(gap, error),
        ideas=["testing"],
        slips=[
            Slip(Fraction(gap), "That is the difference in points. Measure it against the noise.", "raw_gap"),
            Slip(Fraction(error, gap), "That is upside down. Divide the difference by its standard error.", "raw_gap"),
        ],
        hint="Divide the difference by its standard error.",
        working=f"Work out {gap} ÷ {error}. Beyond about 2, chance alone is a poor explanation.",
    )


def games_needed(numbers: Numbers) -> Question:
    games, factor, target = 50 * numbers.between(1, 4), numbers.between(2, 3), numbers.between(2, 4)
    return Question(
        text=f"After {games} games, a difference has a margin of error of {factor * target} points. "
        f"About how many games would bring the margin down to {target} points?",
        kind="number",
        answer=Fraction(games * factor**2),
        ideas=["samples"],
        slips=[
            Slip(
                Fraction(games * factor),
                "Noise shrinks with the square root of the games, so you need more.",
                "no_root",
            )
        ],
        hint="Half the margin takes four times the games.",
        working=f"The margin must be {factor} times smaller, which takes {factor}² times the games: "
        f"{games} × {factor**2}.",
    )


def false_alarm(numbers: Numbers) -> Question:
    tests = numbers.between(6, 18)
    quiet = Fraction(19, 20) ** tests
    return Question(
        text=f"You test {tests} rule changes, each on fresh games. None of them really matters. Each test has a 5% "
        "chance of a false alarm. What is the chance of at least one false alarm?",
        answer=1 - quiet,
        ideas=["testing", "opposite"],
        slips=[
            Slip(
                Fraction(1, 20), "That is for one test. Every extra test is another chance to be fooled.", "one_trial"
            ),
            Slip(
                Fraction(tests, 20),
                "Adding counts a run with two false alarms twice. Start from the chance of none.",
                "added_tries",
            ),
            Slip(quiet, "That is the chance of no false alarm. You want everything else.", "complement"),
        ],
        hint="Find the chance that every test stays quiet, and take it from 1.",
        working=f"All stay quiet with chance 0.95 to the power {tests}, which is {decimal(quiet, 3)}. Take it from 1.",
    )


def _standard_error(wins_a: int, wins_b: int, games: int) -> float:
    return sqrt(sum(Distribution({1: wins, 0: games - wins}).variance / games for wins in (wins_a, wins_b)))


def _chance_of_gap(p: Fraction, games: int, gap: int) -> Fraction:
    wins = binomial(games, p)
    return sum((wins[a] * wins[b] for a, b in product(wins, repeat=2) if abs(a - b) >= gap), Fraction(0))


def _shuffle_test(wins_a: int, wins_b: int, games: int) -> Fraction:
    wins = wins_a + wins_b
    dealt = draws({"red": wins, "blue": 2 * games - wins}, games, replacement=False, count="red")
    return dealt.chance(lambda to_a: abs(2 * to_a - wins) >= abs(wins_a - wins_b))


EXERCISES = (
    Exercise("standard_error", _standard_error, [(28, 23, 50), (90, 60, 100), (5, 40, 400), (19, 19, 20)]),
    Exercise(
        "chance_of_gap",
        _chance_of_gap,
        [(Fraction(1, 3), 2, 1), (Fraction(1, 2), 5, 2), (Fraction(9, 10), 20, 3), (Fraction(2, 5), 50, 10)],
    ),
    Exercise("shuffle_test", _shuffle_test, [(3, 1, 4), (2, 8, 10), (28, 23, 50), (10, 10, 20), (45, 30, 50)]),
)


def _set_up(rules: Any) -> Game:
    """A game in which the bowls have just had their first candies."""
    game = Game(rules, seed=4)
    while game.state.in_setup:
        if game.state.is_chance:
            game.roll()
        else:
            game.play(game.state.legal_moves()[0])
    return game


def plan_for(rules: Any, games: int) -> LessonPlan:
    """The lesson for these rules of Station Escape, with so many games in a short run."""
    rules = usual_rules(rules)
    if not isinstance(games, int) or games not in RUN_LENGTHS:
        lengths = listing(RUN_LENGTHS, "or")
        raise StationError(f"A short run has {lengths} games, so that each game is a whole number of points.")
    if not 2 <= rules.players <= 3:
        raise StationError("This lesson tries a table of three bowls, so it needs 2 or 3 players.")
    seen = ceil(Fraction(55, 100) * games) * 100 // games
    wide = gap_between_runs(games).chance(lambda gap: 10 * gap >= games)
    one, both = sqrt(0.5 * 0.5 / games), sqrt(2 * 0.5 * 0.5 / games)  # The standard errors of a run and of a gap.
    return LessonPlan(
        number=8,
        title="Is the rulebook right?",
        topic="Significance tests",
        ages="16+",
        standards="CCSS HSS-IC.B.4–6; AP unit 3",
        goals=(
            "See how far two runs of the same rules can differ.",
            "State hypotheses and conditions, and judge a claim by the interval of a difference.",
            "Say whom a verdict holds for, and what “too close to call” means.",
        ),
        timing=(
            *opening(predict=4, try_it=4, simulate=3),
            (6, "Measure the noise"),
            (3, "How often is the gap that big?"),
            (9, "Test a claim: are fewer bowls harder?"),
            *closing(explain=5, practise=9),
        ),
        cut=("Try it", "Simulate", "How often is the gap that big?", "Explain"),
        extension="Play three bowls by hand and pool the class's games (10 minutes). Then the rulebook's other three "
        "claims: neutral candies, a pound of candy and fair layouts. Give one to each group (15 minutes).",
        misconceptions=(
            "Reading noise as a difference.",
            "“Too close to call” taken to mean “no difference”.",
            "Running more games until the verdict is the one you wanted. Fix the number first.",
            "Taking a result about bots as a result about people.",
        ),
        discussion=(
            "Why might more bowls help a team, but hurt you among saboteurs?",
            "A million games can find a difference of half a point. Would a player ever notice it?",
            "How would you rewrite the rulebook's sentence so that it is true?",
        ),
        story="The rulebook of Station Escape makes claims about what makes the game harder. "
        "To test one, you play many games each way and compare how often Player 1 escapes.",
        by_hand=f"Toss a coin for each game: heads is an escape. Do a run of {games}, and compare your escape rate "
        "with a partner's. You both had the same rules. How many points apart are you?",
        count=f"One run has standard error √(0.5 × 0.5 ÷ {games}). Find the standard error of the difference of two "
        "runs. How many standard errors is a gap of 10 points?",
        counted=lambda: (
            f"One run: {one:.3f}. The difference: {both:.3f}. So 10 points is just {0.1 / both:.1f} standard errors."
        ),
        explain=f"A friend plays {games} games each way, sees {seen}% against {seen - 10}%, and says: “My new rule "
        "makes it harder.” What would you tell them, and how does that compare with your first guess?",
        rubric=(
            f"Says that the same rules often differ that much in {games} games, and asks for an interval or for more "
            "games, fixed beforehand. Does not claim that the rule has no effect.",
            "Says that it could be chance, without saying how to find out.",
            "Accepts the claim, or gives no reason.",
        ),
        position=lambda: _set_up(rules),
        predict=lambda: [
            Prediction(
                name="same-rules",
                text=f"Say Player 1 escapes half of all games. You play {games} games, then {games} more with the same "
                "rules. What is the chance that the two escape rates differ by 10 points or more?",
                truth=wide,
                why="Short runs are noisy, and a difference carries the noise of both.",
                edges=(5, 15, 30, 50),
            ),
            Prediction(
                name="fewer-bowls",
                text="The rulebook says that fewer bowls make it harder to escape. Is it right?",
                choices={"yes": "Yes", "no": "No", "depends": "It depends on how people play"},
                truth=None,
                why="Run the test with helpers and with saboteurs, and compare the verdicts.",
            ),
        ],
        pool=lambda: [Pooled("runs", "Gap, in points", wide, from_up(10), "A gap of 10 points or more")],
        practice=(noise, how_many_errors, games_needed, false_alarm),
        exercises=EXERCISES,
        setup={"rules": rules.unusual(), "games": games},
        remake=lambda rules, games: plan_for({"game": "escape"} | rules, games),
    )
