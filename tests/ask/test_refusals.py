"""Figures that cannot be right are refused, naming the cell."""

import random
import re

import pytest

from station import StationError
from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.sources import DrawSource
from tests.ask.questions import random_table


def chances(**typed):
    return {"kind": "chances", "chances": typed}


def table(*lines):
    cells = [line.split("|") for line in lines]
    return {"kind": "table", "table": {"rows": ["Girl", "Boy"], "columns": ["Walk", "Bus"], "cells": cells}}


def venn(independent=False, **figures):
    figures = {name.replace("_", " "): typed for name, typed in figures.items()}
    return {"kind": "venn", "venn": {"circles": ["A", "B"], "figures": figures, "independent": independent}}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (chances(a="0.3", b="0.3", c="0.3"), 'add up to 0.9, not 1. If the others are right, "c" should be 0.4'),
        (chances(a="60%", b="50%", c="5%"), 'add up to 115%, not 100%. If the others are right, "b" should be 35%'),
        (chances(a="1/2", b="2/3", c="rest"), 'add up to 7/6, not 1. Make "b" or another of them smaller'),
        (chances(a="0.5", b="rest", c=""), 'Neither "b" nor "c" has a chance'),
        (chances(a="0.5", b="x", c="2y"), 'Neither "b" nor "c" has a chance'),
        (chances(a="1.5", b="rest"), 'The chance of "a" will not do'),
        (chances(a="rest", b="-0.1"), 'The chance of "b" will not do'),
        (chances(a="likely", b="rest"), 'The chance of "a" will not do'),
        (table("1|2|4", "3|4|", "||"), '"Girl, total" is 4, but the other figures make it 3'),
        (table("1|2|", "3|4|", "|7|"), '"Bus, total" is 7, but the other figures make it 6'),
        (table("1|2|", "3|4|", "||11"), '"total" is 11, but the other figures make it 10'),
        (table("5||4", "3|4|", "||"), 'make "Girl, Bus" -1, which is below 0'),
        (table("1|2|", "3||", "||"), 'not enough to work out "Boy, Bus"'),
        (table("||3", "||7", "4|6|10"), 'not enough to work out "Girl, Walk"'),
        (table("10%|20%|", "30%|50%|", "||"), '"Boy, Bus" is 50%, but the other figures make it 40%'),
        (table("1|two dozen?|", "3|4|", "||"), '"Girl, Bus" is "two dozen?"'),
        (table("1|-2|", "3|4|", "||"), '"Girl, Bus" is "-2"'),
        (table("0|0|", "0|0|", "||"), "The table is empty"),
        (venn(A="40%", B="50%", both="45%"), 'make "only A" -5%, which is below 0'),
        (venn(A="0.7", B="0.5", both="0.1"), 'make "neither" -0.1, which is below 0'),
        (venn(A="0.4", B="0.5", both="0.1", neither="0.3"), '"neither" is 0.3, but the other figures make it 0.2'),
        (venn(A="0.4", B="0.5"), 'not enough to work out "only A"'),
        (venn(A="18", B="15", both="7"), 'not enough to work out "neither"'),
        (venn(total="30", A="25%", B="10", both="2"), 'make "only A" 5.5, which is not a whole number'),
        (venn(A="0.4", B="0.5", A_given_B="3"), '"A given B" is a share'),
        (venn(independent=True, A="0.4", B="0.5", both="0.1"), "they are not independent"),
    ],
)
def test_figures_that_cannot_be_right_name_their_cell(source, words):
    with pytest.raises(StationError, match=re.escape(words)):
        ChanceQuestion(source=source, event=[{"test": "same"}])


def test_in_a_later_stage_the_refusal_names_that_too():
    second = {"source": chances(hit="0.5", miss="rest"), "after": {"heads": {"source": chances(hit="0.9", miss="0.2")}}}
    with pytest.raises(StationError, match=r'^Stage 2: After "heads": The chances add up to 1.1.*"miss" should be 0.1'):
        ChanceQuestion(stages=[{"source": {"kind": "coins"}}, second], event=[{"what": "hit"}])


def test_any_wrong_figure_in_a_full_table_is_refused():
    rng = random.Random(1)
    for made in filter(lambda each: each.loose, (random_table(rng) for _ in range(60))):
        counts, wide = list(made.things.values()), len(made["table"]["columns"])
        lines = [counts[at : at + wide] for at in range(0, len(counts), wide)]
        lines = [[*line, sum(line)] for line in [*lines, list(map(sum, zip(*lines, strict=True)))]]
        rng.choice(lines)[rng.randrange(wide + 1)] += 1
        source = DrawSource(kind="table", table=made["table"] | {"cells": [list(map(str, line)) for line in lines]})
        with pytest.raises(StationError, match=r'total" is \d+, but the other figures make it \d+'):
            assert source.counts


@pytest.mark.parametrize(
    ("event", "repeat", "words"),
    [
        ({"test": "total", "number": 7}, {"until": True}, "It cannot be that the number is 7. Wait for something else"),
        ({"what": "6"}, {"times": 3, "given": {"number": 4}}, "It cannot be that the number of times is 4"),
        ({"what": "6"}, {"until": True, "given": {"number": 0}}, "It cannot be that the number of tries is 0"),
        ({"what": "6"}, {"until": True, "keep_out": True}, "Only single draws from a bag or a deck"),
    ],
)
def test_a_repeat_that_cannot_be_is_refused(event, repeat, words):
    with pytest.raises(StationError, match=words):
        Solution(ChanceQuestion(source={"kind": "dice"}, event=[event], repeat=repeat))
