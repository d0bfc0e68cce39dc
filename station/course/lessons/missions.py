"""The missions of the lessons for ages up to 13."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial

from station.chance.events import at_least
from station.core.bags import draws
from station.course.missions import BagDraw, Choose, FillBag, Mission, Scoop, ShareOut, TuneCard, Zone
from station.escape.bag import bag_variant, collapsed

DIE = range(1, 7)
HAZARDS = {"yellow": "gas", "orange": "fire", "green": "spill"}
KIT, RED, BLUE = at_least(1, "pink"), at_least(1, "red"), at_least(1, "blue")
NO_FIRE = ~at_least(1, "orange")
TROUBLE = at_least(1, "yellow") | at_least(1, "orange")


def _twice_as_much_blue(bag: Mapping[str, int]) -> str:
    return "" if bag["blue"] == 2 * bag["green"] else "Red is right! But blue is not twice as likely as green."


PACK_THE_POD = Mission(
    title="Pack the pod",
    about="Students fill and choose bags. The share of repair kits wins, and their number alone loses.",
    signs={"pink": "kit", "orange": "fire"},
    levels=[
        FillBag(
            name="probably",
            title="A likely escape",
            story="The crew draws one candy. A repair kit lets them escape. Add kits to make that likely.",
            event="a repair kit",
            zone=Zone("3/5", 1),
            draw=BagDraw({"pink": 1, "orange": 3}, KIT),
            fixed=["orange"],
            most=14,
            hint="Count the kits. Then count all the candies, with the fires too.",
            moral="The chance is the kits out of all the candies.",
        ),
        Choose(
            name="best_bag",
            title="The best bag",
            story="The crew may take just one bag, and draw one candy. Pick the best bag for a repair kit.",
            event="a repair kit",
            zone=Zone("7/10", 1),
            choices=[
                BagDraw({"pink": 7, "orange": 7}, KIT),
                BagDraw({"pink": 4, "orange": 2}, KIT),
                BagDraw({"pink": 3, "orange": 1}, KIT),
                BagDraw({"pink": 6, "orange": 4}, KIT),
            ],
            hint="Having more kits is not enough. How many kits are there for each fire?",
            moral="The bag with the fewest kits had the biggest share of them.",
        ),
        FillBag(
            name="same_chance",
            title="Just as good",
            story="The old bag had 2 kits and 1 fire. This one has 4 fires. Make it just as good.",
            event="a repair kit",
            zone=Zone("2/3", "2/3"),
            draw=BagDraw({"pink": 2, "orange": 4}, KIT),
            fixed=["orange"],
            most=14,
            hint="The old bag had 2 kits for every fire.",
            moral="A bigger bag with the same shares gives the same chance.",
        ),
        FillBag(
            name="to_order",
            title="Made to order",
            story="The captain has two orders. Red must hit the goal. And blue must be twice as likely as green.",
            event="red",
            zone=Zone("1/4", "1/4"),
            draw=BagDraw({"red": 1, "blue": 1, "green": 1}, RED),
            also=_twice_as_much_blue,
            hint="One candy in every four is red. Each green needs two blues.",
            moral="Bags of 4, 8 or 12 can all do it.",
        ),
    ],
)

_race = partial(ShareOut, event="you moving", zone=Zone("1/2", "1/2"))

MEND_THE_RACE = Mission(
    title="Mend the race",
    about="Students share out the results of dice. Counting squares wins, and giving each side as many results loses.",
    levels=[
        _race(
            name="odd_die",
            title="The odd die",
            story="Roll this odd die. You move on your numbers. Your rival moves on the rest. Make it fair.",
            dice=[[1, 1, 1, 2, 3, 4]],
            result=int,
            yours=[1, 2],
            hint="Two numbers each is not fair here. Count the faces.",
            moral="Each side has three faces. That is what makes it fair.",
        ),
        _race(
            name="difference",
            title="The difference",
            story="Roll two dice, and take the smaller from the bigger. Share out the results so the race is fair.",
            dice=[DIE, DIE],
            result=lambda first, second: abs(first - second),
            yours=[0, 1, 2],
            hint="Some results fill more squares. You need half of the squares.",
            moral="A fair race gives each side as many squares.",
        ),
        _race(
            name="higher",
            title="The higher die",
            story="A new race! Roll two dice, and use the higher number. Make this one fair too.",
            dice=[DIE, DIE],
            result=max,
            yours=[1, 3, 5],
            hint="Count the squares for each result. Three results each can never work here.",
            moral="One side has fewer results, and the race is still fair.",
        ),
        _race(
            name="totals",
            title="Beat the pirate",
            story="Roll two dice and add them. The pirate lets you have only 5 totals. Take the best ones!",
            zone=Zone("2/3", 1),
            dice=[DIE, DIE],
            result=lambda first, second: first + second,
            yours=[8, 9, 10, 11, 12],
            most=5,
            hint="Which totals fill the most squares?",
            moral="The pirate has more totals, but you have more squares.",
        ),
    ],
)


def _after(seen: str, red: int, blue: int, *, eaten: bool = False) -> BagDraw:
    """The next draw after a streak, such as "rrr"."""
    streak = ["red" if letter == "r" else "blue" for letter in seen]
    return BagDraw({"red": red, "blue": blue}, BLUE, put_back=not eaten, seen=streak)


FIND_THE_FUEL = Mission(
    title="Find the fuel",
    about="Students pick a draw after a streak. Looking in the bag wins, and thinking that blue is due loses.",
    levels=[
        Choose(
            name="put_back",
            title="Is blue due?",
            story="Blue is fuel, and you get one draw. Each bag has had a streak. Pick the best bag.",
            event="blue next",
            zone=Zone("3/5", 1),
            choices=[_after("rrrr", 4, 4), _after("bbb", 3, 5), _after("rrrrr", 5, 3), _after("rr", 2, 2)],
            hint="Every candy went back. So look at the bag, and not at the streak.",
            moral="A bag cannot remember a streak that was put back.",
        ),
        Choose(
            name="eaten",
            title="Someone is snacking",
            story="You see each bag as it was at the start. Some candies have been eaten since! Pick the best bag now.",
            event="blue next",
            zone=Zone("3/5", 1),
            choices=[
                _after("rrrrr", 4, 4),
                _after("bbb", 3, 5, eaten=True),
                _after("rrr", 6, 2, eaten=True),
                _after("rr", 4, 4, eaten=True),
            ],
            hint="Take the eaten candies out of the bag. What is left?",
            moral="Eating changes the bag, so it changes the chance.",
        ),
        Choose(
            name="even",
            title="An even chance",
            story="You see each bag as it was at the start. Pick every bag where blue now has an even chance.",
            event="blue next",
            zone=Zone("1/2", "1/2"),
            every=True,
            choices=[
                _after("rrrr", 3, 3),
                _after("rr", 4, 4, eaten=True),
                _after("rr", 5, 3, eaten=True),
                _after("rr", 4, 2),
            ],
            hint="You need as many blues as reds in the bag right now.",
            moral="Only what is in the bag now can matter.",
        ),
        FillBag(
            name="plan_ahead",
            title="The hungry pilot",
            story="Fill the bag. The pilot will eat 2 of the reds. Then you draw one candy.",
            event="blue next",
            zone=Zone("2/3", "2/3"),
            draw=_after("rr", 4, 1, eaten=True),
            fixed=["red"],
            hint="How many reds will be left? You need two blues for each.",
            moral="You counted the bag as it will be when you draw.",
        ),
    ],
)

_two = partial(BagDraw, event=NO_FIRE, n=2)

KEEP_THE_FIRE_OUT = Mission(
    title="Keep the fire out",
    about="Students choose and fill bags for two draws. Counting pairs of candies wins, and counting colours loses.",
    signs={"orange": "fire"},
    levels=[
        Choose(
            name="safest",
            title="The safest chamber",
            story="Each chamber gets two draws from its own bag. One orange starts a fire. Pick the safest.",
            event="no fire",
            zone=Zone("1/2", 1),
            choices=[
                _two({"orange": 2, "brown": 1, "purple": 1}),
                _two({"orange": 2, "brown": 3}),
                _two({"orange": 1, "brown": 3}),
                _two({"orange": 3, "brown": 1, "purple": 1, "pink": 1}),
            ],
            hint="Count candies, and not colours. Both draws must miss the orange.",
            moral="More safe colours did not help. A bigger share of safe candies did.",
        ),
        FillBag(
            name="drill",
            title="Fire drill",
            story="The captain wants a hard fire drill. There are two draws, and the first goes back. Fill the bag.",
            event="no fire",
            zone=Zone("1/4", "1/4"),
            draw=_two({"orange": 1, "brown": 3}),
            hint="Think of the tree. Which fraction times itself makes the goal?",
            moral="Each draw is safe half of the time. Half of a half is a quarter.",
        ),
        Choose(
            name="safe_enough",
            title="Safe enough",
            story="Some chambers keep their first candy out. Pick every chamber that is safe enough.",
            event="no fire",
            zone=Zone("1/2", 1),
            every=True,
            choices=[
                _two({"orange": 1, "brown": 3}, put_back=False),
                _two({"orange": 1, "brown": 1, "purple": 1}),
                _two({"orange": 2, "brown": 2, "purple": 1, "pink": 1}, put_back=False),
                _two({"orange": 1, "brown": 4}),
            ],
            hint="Multiply along the safe path. A candy that is kept out cannot come again.",
            moral="A safe first draw is not enough. The second must be safe too.",
        ),
        FillBag(
            name="kept_out",
            title="No second chances",
            story="There are two draws, and the first candy stays out. Add browns to hit the goal.",
            event="no fire",
            zone=Zone("2/5", "2/5"),
            draw=_two({"orange": 2, "brown": 1}, put_back=False),
            fixed=["orange"],
            hint="After one brown, the bag has one brown less and one candy less.",
            moral="You counted the second draw from a smaller bag.",
        ),
    ],
)


def _packets(blue: int, red: int, *found: tuple[int, int]) -> list[Scoop]:
    """For a label with these shares, packets with so many blues among so many candies."""
    return [Scoop({"blue": blues, "red": size - blues}, {"blue": blue, "red": red}, "blue") for blues, size in found]


_suspect = partial(Choose, event="so many blues or more", zone=Zone(0, "1/20", in_percent=True))

LABEL_DETECTIVE = Mission(
    title="Label detective",
    about="Students pick the packets that a true label would rarely give. Suspecting every gap loses.",
    levels=[
        _suspect(
            name="one_suspect",
            title="One suspect",
            story="The label says half are blue. The bars show what honest packets get. Pick the real surprise.",
            choices=_packets(1, 1, (3, 3), (8, 12), (9, 10), (3, 4)),
            hint="Find the packet's blues under the bars. Add that bar and all those to its right.",
            moral="All four had a gap. Only one was too big for luck.",
        ),
        _suspect(
            name="line_up",
            title="The line-up",
            story="The label still says half are blue. Pick every packet that is really surprising.",
            every=True,
            choices=_packets(1, 1, (8, 8), (7, 12), (4, 5), (11, 12)),
            hint="Surprising means 5 or fewer of 100 honest packets get that far.",
            moral="Honest packets have gaps too. Only rare gaps are clues.",
        ),
        _suspect(
            name="rare_blue",
            title="A new label",
            story="This label says 1 in 6 is blue. Pick every packet that is really surprising.",
            every=True,
            choices=_packets(1, 5, (4, 12), (6, 12), (4, 6), (2, 6)),
            hint="Twice the label's share can be plain luck. Add up the bars to check.",
            moral="With this label, even half blue can be a surprise.",
        ),
        _suspect(
            name="same_share",
            title="Four look-alikes",
            story="The label says 1 in 3 is blue. These packets have double that. Pick every real surprise.",
            every=True,
            choices=_packets(1, 2, (2, 3), (8, 12), (4, 6), (6, 9)),
            hint="Small packets swing more. Add up the bars for each one.",
            moral="The same share is a stronger clue in a bigger packet.",
        ),
    ],
)

_trouble = partial(BagDraw, event=TROUBLE)

DOUBLE_TROUBLE = Mission(
    title="Double trouble",
    about="Students choose and fill bags for gas or fire. The complement wins, and adding the two chances loses.",
    signs=HAZARDS,
    levels=[
        FillBag(
            name="drill",
            title="Safety drill",
            story="A chamber gets two draws, each put back. Brown is safe. Add browns to set up the drill.",
            event="gas or fire",
            zone=Zone("3/4", "3/4"),
            draw=_trouble({"yellow": 1, "orange": 1, "brown": 0}, n=2),
            fixed=["yellow", "orange"],
            hint="Find the chance of two safe draws. Then take it away from 1.",
            moral="Gas or fire is everything but two safe draws.",
        ),
        Choose(
            name="safest",
            title="The safest chamber",
            story="Each chamber has its own bag. Gas or fire will drive you out. Pick the safest.",
            event="gas or fire",
            zone=Zone(0, "3/4"),
            choices=[
                _trouble({"yellow": 5, "brown": 4}, n=2),
                _trouble({"yellow": 2, "orange": 2, "brown": 2}, n=2),
                _trouble({"orange": 3, "brown": 2}, n=2),
                _trouble({"yellow": 2, "orange": 2, "brown": 4}, n=2),
            ],
            hint="Adding gas and fire counts some hands twice. Look at the share of safe candies.",
            moral="Two hazards can be safer than one. The share of safe candies decides.",
        ),
        Choose(
            name="no_way_out",
            title="No way out",
            story="Some chambers have no hope. Pick every one where gas or fire is certain.",
            event="gas or fire",
            zone=Zone(1, 1),
            every=True,
            choices=[
                _trouble({"yellow": 2, "orange": 2, "brown": 1}, n=2),
                _trouble({"yellow": 2, "orange": 1}, n=2),
                _trouble({"yellow": 1, "orange": 1, "brown": 2}, n=3, put_back=False),
                _trouble({"yellow": 1, "orange": 1, "brown": 2}, n=3),
            ],
            hint="Could every draw be brown? Then trouble is not certain.",
            moral="Two chances can add to more than 1, and still leave a way out.",
        ),
        FillBag(
            name="three_draws",
            title="Three draws",
            story="Now a chamber gets three draws, each put back. Add browns to hit the goal.",
            event="gas or fire",
            zone=Zone("1/2", "11/20", in_percent=True),
            draw=_trouble({"yellow": 1, "orange": 1, "brown": 2}, n=3),
            fixed=["yellow", "orange"],
            hint="Multiply the safe share three times. Then take it away from 1.",
            moral="The complement works for any number of draws.",
        ),
    ],
)


def _survives(bag: Mapping[str, int], n: int, has: Sequence[str]) -> Fraction:
    """By the game's own rules, with this one card."""
    variant = bag_variant(bag).replace(cards=[{"when": "changed", "has": list(has), "collapse": True}])
    return draws(variant, n, replacement=True).chance(~collapsed)


_tune = partial(TuneCard, event="escape", survives=_survives)
_SIX = {"yellow": 3, "orange": 2, "green": 1}

TUNE_THE_CARD = Mission(
    title="Tune the card",
    about="Students change a card until escape has a given chance. Trusting what one game showed loses.",
    signs=HAZARDS,
    levels=[
        _tune(
            name="one_draw",
            title="Bad luck",
            story="The crew escapes unless the card collapses their chamber. "
            "Sam lost once, and says this card is hard enough. Tune it.",
            zone=Zone("1/2", "1/2"),
            bag={"yellow": 2, "orange": 4, "green": 1, "brown": 1},
            n=1,
            card={"yellow": 0, "orange": 0, "green": 1},
            hint="One game tells you very little. Which colour fills half of the bag?",
            moral="Sam was just unlucky. The bag shows what a card really does.",
        ),
        _tune(
            name="two_draws",
            title="Beginner's luck",
            story="Now two candies land. Sam escaped once, and says this card is fine. Make about half escape.",
            zone=Zone("1/2", "3/5"),
            bag={"yellow": 4, "orange": 1, "green": 2, "brown": 1},
            n=2,
            card={"yellow": 1, "orange": 0, "green": 0},
            hint="Two draws give the card two tries. So a rarer colour will do.",
            moral="Sam was just lucky. More draws make the same card harder.",
        ),
        _tune(
            name="pair",
            title="It takes two",
            story="A card can ask for two candies. Then the chamber must get both. Hit the goal exactly.",
            zone=Zone("2/3", "2/3"),
            bag=_SIX,
            n=2,
            card={"yellow": 0, "orange": 1, "green": 0},
            hint="The card must catch 12 of the 36 pairs. Two colours can land in either order.",
            moral="A card that asks for more candies acts less often.",
        ),
        _tune(
            name="three_draws",
            title="The perfect card",
            story="Three candies land. Sam played twice and escaped once. That is no proof! Make exactly half escape.",
            zone=Zone("1/2", "1/2"),
            bag=_SIX,
            n=3,
            card={"yellow": 1, "orange": 1, "green": 0},
            hint="Gas is like heads on a coin. How often do three coins show two heads or more?",
            moral="A small change to a card can tune a whole game.",
        ),
    ],
)
