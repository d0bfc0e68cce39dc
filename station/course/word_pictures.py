"""The picture of each word of the glossary."""

from station.drawing.scene import Scene
from station.drawing.sketches import bars, candies, circles, dice, grid, line, settling, tree

_DIE = range(1, 7)
_FIVE = ["orange", "orange", "blue", "blue", "blue"]

PICTURES: dict[str, Scene] = {
    "chance": line(0.7),
    "probability": line(0.7),
    "impossible": line(0),
    "unlikely": line(0.04, 0.46),
    "even chance": line(0.5),
    "likely": line(0.54, 0.96),
    "certain": line(1),
    "equally likely": dice(_DIE),
    "fair": dice(_DIE, {1, 2, 3}),
    "outcome": dice(_DIE, {4}),
    "event": dice(_DIE, {2, 4, 6}),
    "fraction": candies(_FIVE, {0, 1}, "2/5"),
    "percentage": grid(10, lambda down, across: down < 5 and across < 5),
    "decimal": candies(["orange", "blue", "blue", "blue"], {0}, "1/4 = 0.25"),
    "multiple": dice(_DIE, {3, 6}),
    "at least": dice(_DIE, {5, 6}),
    "difference": dice([5, 2], under="5 − 2 = 3"),
    "expect": candies(["orange", "blue"], {0}, "½ × 20 = 10"),
    "simulate": settling(),
    "relative frequency": candies(["red", "blue", "red", "red", "blue"], {0, 2, 3}, "3/5"),
    "share": candies(_FIVE, {0, 1}, "2/5"),
    "average": dice([2, 6], under="(2 + 6) ÷ 2 = 4"),
    "at random": candies([*_FIVE[:2], "", *_FIVE[2:]], {2}, "?"),
    "chi-square": bars([5, 8, 3, 6, 5], {1, 2}),
    "p-value": bars([2, 6, 10, 8, 5, 3, 2, 1], {6, 7}),
    "tally": candies(["red", "red", "red"], under="| | |"),
    "streak": candies(["blue", "red", "red", "red", "blue"], {1, 2, 3}),
    "sample": candies(["red", "blue", "green", "orange", "blue", "yellow", "red"], {1, 3, 4}),
    "sample space": grid(4, lambda down, across: down < 2 or across < 2),
    "tree": tree(1),
    "replacement": candies(["orange", "", "blue", "blue"], {1}, "↺"),
    "independent": dice([6, 3]),
    "complement": candies(_FIVE, {2, 3, 4}, "1 − 2/5 = 3/5"),
    "Venn diagram": circles("either"),
    "overlap": circles("both"),
    "mutually exclusive": circles("either", apart=True),
    "estimate": settling(),
    "interval": line(0.55, 0.8),
    "evidence": bars([3, 7], {1}),
}
