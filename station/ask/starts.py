"""Questions to start from: one for each kind of source, and one about a game."""

from functools import cache
from typing import Any

from station.ask.conditions import Condition
from station.ask.cross_table import CrossTable
from station.ask.question import ChanceQuestion
from station.ask.sources import DrawSource, preset_bags
from station.ask.stages import MOST_DRAWS, DrawStage
from station.ask.venn_facts import VennFacts
from station.core.registry import entry_of


@cache
def first_questions() -> dict[str, ChanceQuestion]:
    """For each kind of source, a question to start from."""
    spinner = DrawSource(kind="spinner", items={"red": 3, "blue": 2, "yellow": 1})
    shots = DrawSource(kind="chances", chances={"hit": "0.7", "miss": "rest"})
    cells = [["12", "8", ""], ["6", "14", ""], ["", "", ""]]
    table = CrossTable(rows=["Year 7", "Year 8"], columns=["Walk", "Bus"], cells=cells)
    venn = VennFacts(circles=["A", "B"], figures={"A": "40%", "B": "50%", "both": "5%"})
    starts: list[tuple[DrawSource, int, Condition]] = [
        (preset_bags()["classic"], 3, Condition(number=2, what="red")),
        (DrawSource(kind="dice"), 2, Condition(test="total", number=7)),
        (DrawSource(kind="coins"), 3, Condition(how="at least", number=2, what="heads")),
        (spinner, 2, Condition(test="same")),
        (DrawSource(kind="cards"), 5, Condition(how="at least", what="ace")),
        (shots, 3, Condition(number=2, what="hit")),
        (DrawSource(kind="table", table=table), 1, Condition(what="Walk")),
        (DrawSource(kind="venn", venn=venn), 1, Condition(what="A or B")),
    ]
    return {
        source.kind: ChanceQuestion(stages=[DrawStage(source=source, draws=n)], event=[event])
        for source, n, event in starts
    }


def question_about(position: Any) -> ChanceQuestion | None:
    """A first question about what chance has in store in a game, or None if it has nothing."""
    coming = entry_of(position.variant).next_draw(position)
    if coming is None or not any(coming.items.values()):
        return None
    source = DrawSource(kind="bag", items=coming.items, name=coming.name)
    there = [item for item, count in coming.items.items() if count]
    draws = max(1, min(coming.draws, MOST_DRAWS if coming.replacement else source.size))
    event = Condition(what="red" if "red" in there else there[0])
    return ChanceQuestion(stages=[DrawStage(source=source, draws=draws, replacement=coming.replacement)], event=[event])
