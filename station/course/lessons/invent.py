"""Lesson 14, Invent a rule: designing a simulation, and estimating a chance from it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from station.core.loading import load
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.invention import ENOUGH, HIGH, LOW, HandedDesign, Invention, design_code, set_up
from station.course.lessons.missions import TUNE_THE_CARD
from station.course.pooled import Pooled
from station.course.questions import Numbers
from station.errors import StationError
from station.escape.sentences import card_sentence
from station.formats.checking import validated

# A short game, long enough for a card to matter. Two players are one crew: both escape, or both lose.
RULES: Any = load("classic").replace(name="My rule", players=2, win="all", draws=1, starting_counters=4, max_rounds=10)
SAMS_CARD = {"name": "Wildfire", "when": "round_ends", "has": ["fire"], "spread": ["fire"]}
CALM_SEED = 7
# None lets about half escape as it comes, and each does after one change.
CARDS = (
    {"name": "Countdown", "when": "round_ends", "from_round": 6, "collapse": True},
    {"name": "Cracks", "when": "turn_ends", "from_round": 5, "put": ["breach"]},
    {"name": "Gas leak", "when": "round_ends", "put": ["gas", "gas"]},
    {"name": "Explosion", "when": "changed", "has": ["fire", "gas"], "from_round": 2, "collapse": True},
    {"name": "My own card", "when": "round_ends", "put": ["overload"], "from_round": 5},
)


def handed_design(kept: Mapping[str, Any]) -> HandedDesign | None:
    """The student's card in words, with their own count for it."""
    if "card" not in kept:
        return None
    try:
        invention: Invention = validated(Invention, kept["card"])
        variant = RULES.replace(cards=[invention.card])
    except StationError:
        return HandedDesign("The card is unfinished, so it cannot be played.")
    card, crews = variant.cards[0], invention.version.crews
    words = f"“{card.name or 'Card 1'}”. {card_sentence(card)} {crews.words}."
    return HandedDesign(words, design_code(variant, crews))


def estimate_it(numbers: Numbers) -> Question:
    sent = numbers.among(20, 40, 50)
    escaped = numbers.between(sent // 5, 2 * sent // 5)
    lost = sent - escaped
    return Question(
        text=f"Mia tests her card. {escaped} crews escape, and {lost} do not. Estimate the chance of escape.",
        answer=Fraction(escaped, sent),
        ideas=["share"],
        slips=[
            Slip(Fraction(escaped, lost), "You compared with the lost crews. Compare with all the crews.", "odds"),
            Slip(Fraction(lost, sent), "That is the chance of not escaping.", "complement"),
            Slip(Fraction(1, 2), "There are two results, but they are not equally likely.", "equally_likely"),
        ],
        hint="First find how many crews she sent in all.",
        working=f"She sent {escaped} + {lost} = {sent} crews. So the estimate is {escaped}/{sent}.",
    )


def how_many_escape(numbers: Numbers) -> Question:
    escaped, sent = numbers.among(15, 20, 30, 35, 65, 70, 80), numbers.among(200, 300, 400, 600)
    return Question(
        text=f"With Leo's card, {escaped} of 100 crews escaped. He sends {sent} more. "
        "How many of those do you expect to escape?",
        answer=Fraction(escaped * sent, 100),
        kind="number",
        ideas=["expected"],
        slips=[
            Slip(Fraction(escaped), f"That is for 100 crews. He sends {sent}.", "one_trial"),
            Slip(Fraction((100 - escaped) * sent, 100), "That is how many you expect to be lost.", "complement"),
            Slip(Fraction(sent, 2), "Half is only our goal. Use what his test found.", "equally_likely"),
        ],
        hint=f"How many hundreds are in {sent}?",
        working=f"Expect {escaped} in each hundred. Work out {escaped} × {sent // 100}.",
    )


def put_together(numbers: Numbers) -> Question:
    few, many = numbers.between(8, 9), numbers.between(28, 42)
    return Question(
        text=f"Two friends test one card. Ana sees {few} of 10 crews escape. Ben sees {many} of 90. "
        "Use all their games to estimate the chance of escape.",
        answer=Fraction(few + many, 100),
        ideas=["share", "samples"],
        slips=[
            Slip(
                (Fraction(few, 10) + Fraction(many, 90)) / 2,
                "That is halfway between them. But Ben played more games, so give his test more weight.",
                "plain_average",
            ),
            Slip(Fraction(few, 10), "That is only Ana's test. Ten games can be very lucky.", "no_luck"),
            Slip(Fraction(many, 90), "That is only Ben's test. Ana's games count too.", "one_part"),
        ],
        hint="Add up the crews that escaped. Then add up all the crews.",
        working=f"In all, {few} + {many} crews escaped, out of 10 + 90.",
    )


def _share(games: Sequence[bool]) -> Fraction:
    return Fraction(sum(games), len(games))


def _nearest(tests: Mapping[str, tuple[int, int]]) -> str:
    return min(tests, key=lambda name: abs(Fraction(*tests[name]) - Fraction(1, 2)))


def _so_far(games: Sequence[bool]) -> list[Fraction]:
    return [_share(games[:count]) for count in range(1, len(games) + 1)]


_GAMES = [([True, False, False, True, False],), ([True],), ([False, False, True],), ([False, True, True, True],)]
_TESTS = [
    {"Cracks": (30, 100), "Gas leak": (55, 100), "Countdown": (80, 100)},
    {"Meteors": (50, 200), "Slime": (9, 20)},
    {"Sparks": (7, 10), "Ice": (144, 300), "Quake": (0, 100)},
]
EXERCISES = (
    Exercise("share_escaped", _share, _GAMES),
    Exercise("nearest_half", _nearest, [(tests,) for tests in _TESTS]),
    Exercise("shares_so_far", _so_far, _GAMES),
)


def plan_for() -> LessonPlan:
    return LessonPlan(
        number=14,
        title="Invent a rule",
        topic="A project: test your own card",
        ages="12+",
        standards="CCSS 7.SP.C.6, C.8c; GCSE P1, P5",
        goals=(
            "Estimate a chance from many games, when it is too hard to count.",
            "Change one thing at a time, and test again.",
            "Back up a claim with a count and the number of games.",
        ),
        timing=(
            (3, "Predict"),
            (3, "Simulate"),
            (4, "Choose a card"),
            (7, "Guess, then play once"),
            (9, "Test and adjust"),
            (5, "Explain"),
            (7, "Practise"),
            (5, "Mission"),
            (2, "Look back and hand in"),
        ),
        cut=("Simulate", "Guess, then play once", "Mission"),
        extension="Swap links with a partner. Guess what their card does, then test it in the workbench (10 minutes).",
        misconceptions=(
            "One game shows what a rule does: a win means that it is harmless, and a loss that it is too hard.",
            "A fair card must give exactly 50 of 100. Two tests of one card often differ by 5 or more.",
            "Changing several things at once, so that nobody can say which one mattered.",
        ),
        discussion=(
            "Whose one game gave the wrong idea of their card?",
            "Two students tested the same card, and got different counts. Is one of them wrong?",
            "The computer plays every crew in the same way. Would people escape as often?",
        ),
        story="Two players are one crew. They win only if both escape. With no card, about 9 in 10 crews do. "
        "You will add one card, so that only about half escape. Sam's card, Wildfire, makes fire spread each round.",
        by_hand="With no screen, use a die. A crew rolls 2 times. It is lost if it ever rolls a 1. "
        "Play once. Then play 20 times, and tally the crews that escape.",
        count="Change the number of rolls, until about half of the crews escape. Test each rule 20 times. "
        "Your best rule is your card. Add your tally to those of classmates with the same card.",
        counted=lambda: (
            f"With 2 rolls, {Fraction(5, 6) ** 2} of crews escape ({(5 / 6) ** 2:.0%}), which is too many. "
            f"With 3 rolls it is {Fraction(5, 6) ** 3} ({(5 / 6) ** 3:.0%}). With 4 rolls it is "
            f"{Fraction(5, 6) ** 4} ({(5 / 6) ** 4:.0%}), which is nearest to half. Twenty games cannot tell 3 "
            "rolls from 4, so add up the class's tallies. On screen, one change mends each card. "
            "Countdown: from round 3. Cracks: from round 3. Gas leak: put one gas. Explosion: take gas out of “Has”. "
            "My own card: from round 1."
        ),
        explain="Does your card let about half of the crews escape? Give your evidence. "
        "Say why one game was not enough.",
        rubric=(
            f"Gives a count out of {ENOUGH} or more crews, and says whether that is about half ({LOW:.0%} to "
            f"{HIGH:.0%}). Says that one game can go either way by luck.",
            "Gives a count with too few crews or no total, or does not say why one game is not enough.",
            "Judges the card by one game, or gives no evidence.",
        ),
        position=lambda: set_up(RULES, CALM_SEED),
        predict=lambda: [
            Prediction(
                name="one-game",
                text="Sam adds a card that makes fire spread. Sam plays once, and the crew escapes. "
                "What does that show?",
                choices={
                    "harmless": "The card does no harm",
                    "most": "Most crews will escape",
                    "little": "Only that a crew can escape",
                },
                truth="little",
                why="Even an unlikely thing happens sometimes. It takes many games to see how often.",
            ),
            Prediction(
                name="sams-card",
                text="Another crew plays with Sam's card. What is the chance that it escapes?",
                truth=None,
                why="About 3 in 10 crews escape with Sam's card. Sam was lucky.",
            ),
        ],
        pool=lambda: [
            Pooled("sam", "Escaped", title="Crews that escaped with Sam's card"),
            Pooled("card", "First", title="Crews that escaped with our first cards"),
            Pooled("card", "Now", title="Crews that escaped with our cards now"),
        ],
        practice=(estimate_it, how_many_escape, put_together),
        exercises=EXERCISES,
        mission=TUNE_THE_CARD,
        design=handed_design,
    )
