"""Lesson 9, Luck or skill?: judging a decision apart from its outcome."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from station.chance.distribution import Distribution
from station.chance.draws import FEW_CANDIES
from station.chance.independent import binomial
from station.core.game import Game
from station.course import Exercise, LessonPlan, Prediction, Question, Slip
from station.course.lessons.shared import Box, closing, die_faces, in_words, opening, three_chambers, usual_rules
from station.course.pooled import Pooled, one_of
from station.course.questions import Numbers, decimal
from station.course.rungs import BotLadder
from station.errors import StationError
from station.escape.lifetimes import lifetime
from station.escape.variant import EscapeVariant
from station.words import listing

Chambers = Mapping[str, Sequence[str]]

CHAMBERS = ("A1", "C1")
COLOURS = ("yellow", "red", "green", "blue", "orange", "brown")
LADDER = BotLadder("classic", rungs=("random", "helper", "loner", "saboteur"), others=("loner", "loner"))
_USUAL = EscapeVariant.build({})


def risk(chamber: str, variant: EscapeVariant, chambers: Chambers) -> Fraction:
    """The chance that two candies collapse a staged chamber, once it has the colours of this variant's hazards."""
    colours = {colour: getattr(variant.hazards, hazard) for colour, hazard in _USUAL.hazard_of.items()}
    filler = next((colour for colour in variant.bag if colour not in variant.hazard_of), variant.hazards.breach)
    return _risk_after([colours.get(colour, filler) for colour in chambers[chamber]], variant, 2)


def _risk_after(held: Sequence[str], bag: Any, n: int) -> Fraction:
    return 1 - lifetime(usual_rules(bag).replace(replacement=True), held, n).survives(n)


def threat(held: Sequence[str]) -> str:
    """What stands between a chamber and its collapse."""
    missing = listing(colour for colour in _USUAL.hazard_of if colour not in held) or "no hazard"
    return f"lacks {missing}, and has room for {_USUAL.rules.capacity - len(held)} more"


def bet(fall: Fraction, prize: int, loss: int) -> Question:
    """The expected value of a chamber that collapses with this chance, for the student to work out."""
    return Box(
        kind="number",
        answer=Distribution({prize: 1 - fall, -loss: fall}).mean,
        slack=Fraction(2, 100),
        slips=[
            Slip((1 - fall) * prize + fall * loss, "A loss counts as a minus.", "wrong_sign"),
            Slip((1 - fall) * prize, "That is the winning half of the sum. Take off the expected loss.", "no_cost"),
            Slip(
                Fraction(prize - loss, 2),
                "You gave both results the same weight. Weight each by its chance.",
                "plain_average",
            ),
        ],
        hint=f"It holds with chance {1 - fall}, and collapses with chance {fall}.",
        working=f"{1 - fall} × {prize} − {fall} × {loss}",
    )


def expected_points(numbers: Numbers) -> Question:
    percent, prize, loss = numbers.between(2, 8) * 5, numbers.between(2, 6) * 5, numbers.between(2, 8) * 10
    fall = Fraction(percent, 100)
    return Question(
        text=f"A chamber collapses with chance {percent}%. You win {prize} points if it holds, and lose {loss} if it "
        "collapses. What is the expected value of going in?",
        kind="number",
        answer=(1 - fall) * prize - fall * loss,
        ideas=["expected"],
        slips=[
            Slip(Fraction(prize), "That is the likeliest result. The expected value weighs the loss too.", "likeliest"),
            *bet(fall, prize, loss).slips,
        ],
        hint="Multiply each result by its chance, with the loss as a minus, and add.",
        working=f"Work out {decimal(1 - fall)} × {prize} − {decimal(fall)} × {loss}.",
    )


def break_even(numbers: Numbers) -> Question:
    odds, prize = numbers.between(3, 6), numbers.between(2, 12)
    loss = prize * (odds - 1)
    return Question(
        text=f"A chamber collapses 1 time in {odds}, and then you lose {loss} points. "
        "What prize for surviving makes the expected value exactly zero?",
        kind="number",
        answer=Fraction(prize),
        ideas=["expected"],
        slips=[
            Slip(Fraction(loss), "That would be fair at 50–50. You win more often than you lose.", "plain_average"),
            Slip(
                Fraction(loss, odds),
                "You collect the prize only when the chamber holds, and not every time.",
                "sure_prize",
            ),
        ],
        hint=f"In {odds} typical tries you lose once. How many times do you win?",
        working=f"One loss of {loss} must be paid for by {odds - 1} wins, so work out {loss} ÷ {odds - 1}.",
    )


def fooled(numbers: Numbers) -> Question:
    good, bad = numbers.between(1, 4) * 5, numbers.between(6, 10) * 5
    careful, rash = Fraction(good, 100), Fraction(bad, 100)
    return Question(
        text=f"Ana's chamber collapses with chance {good}%, and Ben's with chance {bad}%. They get separate draws. "
        "What is the chance that Ben survives and Ana does not?",
        answer=careful * (1 - rash),
        ideas=["and", "opposite"],
        slips=[
            Slip(Fraction(0), "The better choice can still lose. It just loses less often.", "no_luck"),
            Slip(careful * rash, "That is both chambers collapsing. Ben's has to hold.", "complement"),
            Slip(careful + 1 - rash, "You added. Both things must happen, so multiply.", "added"),
            Slip(rash * (1 - careful), "That is Ana surviving and Ben not. Swap them round.", "complement"),
        ],
        hint="Ana's chamber must collapse and Ben's must hold. Multiply the two chances.",
        working=f"Work out {decimal(careful)} × {decimal(1 - rash)}.",
    )


def _rash_looks_better(careful: Fraction, rash: Fraction, rounds: int) -> Fraction:
    ana, ben = binomial(rounds, careful), binomial(rounds, rash)
    return sum((ana[hers] * ben[his] for hers, his in product(ana, ben) if his < hers), Fraction(0))


_BETS = [{10: Fraction(3, 4), -30: Fraction(1, 4)}, {5: Fraction(1, 2), 0: Fraction(1, 3), -60: Fraction(1, 6)}]
EXERCISES = (
    Exercise(
        "expected_value",
        lambda chances: Distribution(chances).mean,
        [(chances,) for chances in (*_BETS, {100: Fraction(1, 50), -1: Fraction(49, 50)})],
    ),
    Exercise(
        "risk_after",
        _risk_after,
        [
            (["red", "orange", "yellow"], list(COLOURS), 3),
            (["red", "orange", "green", "blue"], ["yellow", "brown", "brown"], 4),
            (["red", "orange", *["brown"] * 6], list(COLOURS), 3),
            (["red", "orange"], list(COLOURS), 2),
        ],
    ),
    Exercise(
        "rash_looks_better",
        _rash_looks_better,
        [(Fraction(1, 10), Fraction(3, 10), rounds) for rounds in (1, 3, 20)] + [(Fraction(1, 4), Fraction(1, 3), 50)],
    ),
)


def _choosing(bag: Any, chambers: Chambers) -> Game:
    """Player 1 stands in B1, free to move, after the two players have filled the chambers a candy a turn."""
    turns = [
        [f"draw {colour}", f"place {colour} {name}"]
        for name in ("C1", "A1")
        for colour in sorted(chambers[name], key=lambda colour: (colour != "red", colour != "orange"))  # None ignites.
    ]
    if len(turns) % 2 == 0:  # The last turn must be Player 1's.
        turns.insert(0, ["draw red", "place red B1", "remove red"])
    turns[1].append("move B1")
    moves = [move for turn in turns for move in (*turn, "done")]
    return Game(three_chambers(bag), moves=["start B1", "start A1", *moves[:-1]])


def plan_for(bag: Any, chambers: Chambers) -> LessonPlan:
    """The lesson for a list of candies, and a list of what each of A1 and C1 holds."""
    if not isinstance(bag, list | tuple) or len(bag) > FEW_CANDIES or not set(bag) <= set(COLOURS):
        raise StationError(f"The bag must be a list of up to {FEW_CANDIES} candies, each {listing(COLOURS, 'or')}.")
    if not isinstance(chambers, Mapping) or set(chambers) != set(CHAMBERS):
        raise StationError("Give a list of candies for A1, and another for C1.")
    for name, held in chambers.items():
        if not {"red", "orange"} <= set(held):
            raise StationError(f"{name} needs a red and an orange. Otherwise a fire could start, and drive you out.")
        if strange := [colour for colour in held if colour not in bag]:
            raise StationError(f"{name} holds {strange[0]}, but the bag has none.")
    risks, pairs = {name: _risk_after(chambers[name], bag, 2) for name in CHAMBERS}, len(bag) ** 2
    falls = {name: risks[name] * pairs for name in CHAMBERS}
    squares = " ".join(f"{name} {threat(chambers[name])}: {falls[name]} of the {pairs} squares." for name in CHAMBERS)
    safer, worse = sorted(CHAMBERS, key=lambda name: risks[name])
    if not 0 < risks[safer] < risks[worse] < Fraction(1, 2):
        raise StationError(
            "Each chamber must be able to collapse, one more often than the other, and each less than half the time. "
            f"Here {squares}"
        )
    holds = " ".join(f"Chamber {name} holds {in_words(chambers[name])}." for name in CHAMBERS)
    return LessonPlan(
        number=9,
        title="Luck or skill?",
        topic="Expected value and decisions",
        ages="15+",
        standards="CCSS HSS-MD.B.5, B.7; AP 2.9",
        goals=(
            "Compare two choices by their chances, and then by their expected values.",
            "Judge a decision by what was known when it was made.",
            "Split the story of a game into draws and decisions.",
        ),
        timing=(
            *opening(predict=3, try_it=4, simulate=2),
            (4, "Count for A1"),
            (3, "Count for C1"),
            (7, "Add some stakes"),
            (5, "Split a whole game"),
            *closing(explain=6, practise=9),
        ),
        cut=("Try it", "Split a whole game", "Explain"),
        extension="Play a game and split it into luck and skill (10 minutes). In JupyterLab, write a bot and climb "
        "the ladder of built-in ones (20 minutes or more).",
        misconceptions=(
            "Judging a decision by its outcome.",
            "The fuller chamber must be the more dangerous.",
            "The expected value is a result that you should expect to see.",
        ),
        discussion=(
            "Someone crosses a road without looking and is fine. Was it a good decision?",
            "How many rounds would you need to watch to tell the careful player from the rash one?",
            "When would you turn down a bet that has the higher expected value?",
        ),
        story=f"{holds} A chamber collapses when it holds all five hazards (every colour but brown), or more than 10 "
        f"candies. Two candies will land on you, each put back in a bag of {in_words(bag)}.",
        by_hand=f"Pick a chamber. Roll a die with {len(bag)} sides twice, or draw numbered slips: {die_faces(bag)}. "
        "Tally holds or collapses. Do 10 tries for each chamber.",
        count=f"Make a {len(bag)} by {len(bag)} grid of the two draws for each chamber. "
        "Shade the squares that collapse it.",
        counted=lambda: squares,
        explain="Ben picks the more dangerous chamber and survives. He says: “See? Good choice.” Is he right? "
        "How should a choice be judged, yours included?",
        rubric=(
            "Judges the choice by its chances or expected value beforehand, and says that a bad choice often survives.",
            "Says that Ben was lucky, without comparing the chances.",
            "Agrees with Ben, or gives no reason.",
        ),
        position=lambda: _choosing(bag, chambers),
        predict=lambda: [
            Prediction(
                name="safer",
                text="Two candies will land on you. Which chamber is safer?",
                choices=CHAMBERS,
                truth=safer,
                why=f"{safer} collapses {falls[safer]} times in {pairs}, and {worse} collapses {falls[worse]} times.",
            ),
            Prediction(
                name="bad-choice",
                text="A friend picks the more dangerous chamber. What is the chance that they survive anyway?",
                truth=1 - risks[worse],
                why="A bad choice usually gets away with it, so one result says little about the choice.",
            ),
        ],
        pool=lambda: [
            Pooled("by-hand", "Step into A1", risks["A1"], one_of("it collapses"), "A1 collapses"),
            Pooled("by-hand", "Step into C1", risks["C1"], one_of("it collapses"), "C1 collapses"),
            Pooled("runs", "A1 collapses", risks["A1"]),
            Pooled("runs", "C1 collapses", risks["C1"]),
            Pooled("runs", "Both players survive", (1 - risks["A1"]) * (1 - risks["C1"])),
        ],
        practice=(expected_points, break_even, fooled),
        exercises=EXERCISES,
        ladder=LADDER,
        setup={"bag": bag, "chambers": chambers},
        remake=plan_for,
        lasting=["game"],
    )
