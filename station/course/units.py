"""The course in the order for teaching it: units by age, and a plan for the youngest."""

from collections.abc import Collection
from typing import NamedTuple


class Unit(NamedTuple):
    title: str
    ages: str
    lessons: tuple[int, ...]


class Period(NamedTuple):
    """One of about 45 minutes."""

    page: str
    words: str
    title: str


UNITS = (
    Unit("First steps in chance", "11 to 13", (12, 13, 1, 2, 6, 10, 14)),
    Unit("What the evidence tells you", "14 and up", (3, 7, 5)),
    Unit("Averages, risks and tests", "15 and up", (4, 11, 9, 8)),
)
ORDER = [number for unit in UNITS for number in unit.lessons]
THREE_WEEKS = (
    (
        Period("lesson-12", "Put chances on a line, and name them with fractions.", "How likely?"),
        Period("lesson-13", "Race with two dice, find out why it is unfair, and mend it.", "Is it fair?"),
        Period("lesson-1", "See that a colour is never due, unless the candies are eaten.", "The bag"),
    ),
    (
        Period("lesson-2", "Count two draws with a grid and a tree.", "Two candies"),
        Period("lesson-6", "Bring a packet of candy for each group, and test its label.", "Our own candy"),
        Period(
            "lesson-10",
            "Find the chance of one thing or another. Under 13, you may prefer more practice.",
            "Gas or fire",
        ),
    ),
    (
        Period("rules-escape", "Learn the rules, then play in pairs. The project uses this game.", "Station Escape"),
        Period("lesson-14", "The project: each student invents a rule, tests it and hands it in.", "Invent a rule"),
        Period("beat", "Look back with the whole class. Then the gradebook shows what to mend.", "Beat the odds"),
    ),
)


def units_of(numbers: Collection[int]) -> list[Unit]:
    """The units, with just these lessons in them. A teacher's own come last."""
    units = [unit._replace(lessons=tuple(each for each in unit.lessons if each in numbers)) for unit in UNITS]
    units.append(Unit("More lessons", "", tuple(sorted(set(numbers) - set(ORDER)))))
    return [unit for unit in units if unit.lessons]


def in_order(numbers: Collection[int]) -> list[int]:
    return [number for unit in units_of(numbers) for number in unit.lessons]


def those_after(number: int) -> list[int]:
    """The lessons that may come next, the best first. A teacher's own follow each other by number."""
    return ORDER[ORDER.index(number) + 1 :] if number in ORDER else [number + 1]
