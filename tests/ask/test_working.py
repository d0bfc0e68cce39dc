import re
from collections import Counter
from fractions import Fraction
from math import prod

import pytest

from station.ask.question import ChanceQuestion
from station.ask.solving import Solution
from station.ask.told import in_money, working_in_words
from station.ask.working.figures import percent_after, rounded
from station.ask.working.offered import ways_counted, workings
from station.ask.working.parts import WorkedGrid, WorkedStep, WorkedTable, WorkedTree, WorkedVenn
from tests.ask.questions import random_case
from tests.ask.written_sums import check_equation, check_figure, is_near, rounds_to, worth

DICE, COINS, CARDS = ({"kind": kind} for kind in ("dice", "coins", "cards"))


def bag(**items):
    return {"kind": "bag", "items": items}


def chances(**typed):
    return {"kind": "chances", "chances": typed}


def ask(source, draws, *event, **more):
    return Solution(ChanceQuestion(source=source, draws=draws, event=list(event), **more))


def share_marked(cells):
    """Of (look, size) pairs: the shaded, out of all that are not ruled out."""
    sizes = Counter()
    for look, size in cells:
        sizes[look] += size
    return Fraction(sizes["shaded"]) / (sizes["shaded"] + sizes["plain"])


def size_of(text):
    return worth(text.removeprefix("≈ "))


def check_share(cells, chance):
    share = share_marked((look, size_of(text)) for look, text in cells)
    assert is_near(share, chance) if any("≈" in text for _, text in cells) else share == chance


def check_piles(pairs, distribution):
    piles = Counter()
    for text, size in pairs:
        piles[worth(text)] += size
    assert piles.keys() == distribution.keys()
    assert all(is_near(size / piles.total(), distribution[pile]) for pile, size in piles.items())


def check_tree(tree, name, solution):
    forks = {}
    for path in tree.paths:
        for length, figure in enumerate(path.figures):
            forks.setdefault(path.names[:length], {})[path.names[length]] = size_of(figure)
        check_figure(path.result, worth(path.product))
        assert name == "frequencies" or worth(path.product) == prod(map(worth, path.figures))
    everyone = worth(re.search("Out of ([0-9,]+),", tree.caption)[1]) if name == "frequencies" else 1
    for node, branches in forks.items():
        before = forks[node[:-1]][node[-1]] if node and name == "frequencies" else everyone
        assert sum(branches.values()) == before
        assert name == "tree" or all(count.denominator == 1 for count in branches.values())
    if tree.paths[0].value:
        kept = [(path.value, worth(path.product)) for path in tree.paths if path.look != "ruled out"]
        check_piles(kept, solution.distribution)
    else:
        check_share([(path.look, path.product) for path in tree.paths], solution.chance_once)


def check_grid(grid, solution):
    squares = [(cell, item) for row in grid.rows for cell, item in zip(row, grid.across, strict=True)]
    if solution.question.repeat or solution.question.ask in ("chance", "how_many"):
        assert share_marked((cell.look, 1) for cell, _ in squares) == solution.chance_once
    else:
        check_piles([(cell.text, Fraction(1)) for cell, _ in squares if cell.look == "plain"], solution.distribution)


def check_table(table, solution):
    head, *rows, totals = table.rows
    for at in range(1, len(head)):
        column = [row[at].text for row in rows]
        added, total = sum(map(size_of, column)), size_of(totals[at].text)
        if "≈" in "".join([*column, totals[at].text]):
            assert abs(added - total) <= sum(abs(size_of(each)) for each in column) / 500
        else:
            assert added == total
    if head[0].text != "x":
        assert all(sum(worth(cell.text) for cell in row[1:-1]) == worth(row[-1].text) for row in (*rows, totals))
        return check_share([(cell.look, cell.text) for row in rows for cell in row[1:-1]], solution.chance_once)
    source = solution.question.stages[0].source
    for x, *figures in (row for row in rows if row[0].text != "the rest"):
        value = worth(x.text)
        of_one = "its number" in table.caption
        ways = sum(count for item, count in source.counts.items() if of_one and count and Fraction(item) == value)
        chance = Fraction(ways, source.size) if of_one else solution.distribution[value]
        for power, cell in enumerate(figures):
            check_figure(cell.text, value**power * chance)


def check_steps(steps, solution):
    results = []
    for step in (step for step in steps if step.sum):
        sides = re.split(" [=≈] ", step.sum.removeprefix("≈ "))
        if step.says == "add these up":
            number, _, each = sides[0].partition(" × ")
            terms = list(map(worth, sides[0].split(" + ") if " + " in sides[0] else [each] * int(number)))
            assert terms == results[-len(terms) :]
        results.append(check_equation(step.sum))
    if solution.answer is not None:
        check_equation(steps[-1].sum, solution.answer)
        if solution.question.ask == "chance" and (also := percent_after(solution.answer)):
            check_figure(also.removeprefix(" =").strip(), solution.answer)


def check_everything(solution):
    """The names of its workings, after checking every figure in each."""
    offered = list(workings(solution))
    for name, lines in offered:
        steps = [line for line in lines if isinstance(line, WorkedStep)]
        check_steps(steps, solution)
        assert solution.answer is None or (lines[-1] is steps[-1] and not steps[-1].drawn)
        assert solution.once.equally_likely or "equally likely" not in str(lines)
        for line in lines:
            if isinstance(line, WorkedTree):
                check_tree(line, name, solution)
            elif isinstance(line, WorkedGrid):
                check_grid(line, solution)
            elif isinstance(line, WorkedTable):
                check_table(line, solution)
            elif isinstance(line, WorkedVenn):
                check_share([(cell.look, cell.text) for cell in line.regions.values()], solution.chance_once)
    words = working_in_words(solution)
    assert all(f"{line.sum}." in words for line in offered[0].lines if isinstance(line, WorkedStep))
    assert len(words) < 2_000, words
    if counted := ways_counted(solution):
        assert solution.once.equally_likely and Fraction(*counted) == solution.chance
    names = [name for name, _ in offered]
    assert len(set(names)) == len(names)
    return names


def test_every_figure_in_every_working_is_right():
    seen = Counter()
    for seed in range(200):
        question, listed = random_case(seed)
        if listed.rows and (solution := Solution(question)).is_exact:
            seen.update(check_everything(solution))
    assert min(seen[name] for name in ("grid", "tree", "frequencies", "table", "venn", "formula")) >= 3


SIX, ACE, HEADS = {"what": "6"}, {"what": "ace"}, {"what": "heads"}
TEST = [
    {"source": chances(ill="1%", well="rest")},
    {"source": chances(flagged="5%", clear=""), "after": {"ill": {"source": chances(flagged="98%", clear="")}}},
]
BAYES = {"stages": TEST, "event": [{"what": "ill", "stage": 1}], "given": [{"what": "flagged", "stage": 2}]}


def venn(figures, **more):
    return {"kind": "venn", "venn": {"circles": ["A", "B"], "figures": figures, **more}}


def wait(how, number=1, **more):
    return {"until": True, "test": {"how": how, "number": number}, **more}


@pytest.mark.parametrize(
    ("source", "draws", "event", "more", "best", "shown"),
    [
        (bag(red=3, blue=2), 2, {"what": "red"}, {}, "tree", "Red, then blue: 3/5 × 2/4 = 6/20."),
        (chances(hit="0.7", miss=""), 2, {"what": "hit"}, {}, "tree", "0.21 + 0.21 = 0.42."),
        (chances(a="0.1", b="x", c="2x"), 1, {"what": "c"}, {}, "formula", "x is (1 − 0.1) ÷ 3 = 0.3."),
        (DICE, 2, {"test": "product", "number": 12}, {}, "grid", "(2, 6), (3, 4), (4, 3), (6, 2)"),
        (DICE, 4, {"test": "highest", "number": 5}, {}, "formula", "(5/6)⁴ − (4/6)⁴"),
        (DICE, 100, {"test": "total", "how": "at most", "number": 300}, {}, "formula", "one draw at a time"),
        (DICE, 30, {"test": "highest"}, {"ask": "sd"}, "table", "square root"),
        (DICE, 100, {"test": "total"}, {"ask": "variance"}, "formula", "100 × 35/12"),
        (chances(**{"0.01": "1"}), 3, {"test": "product"}, {"ask": "variance"}, "table", "expected value: 0."),
        (DICE, 60, SIX, {"ask": "mean"}, "formula", "n × p: 60 × 1/6 = 10."),
        (COINS, 100, HEADS | {"how": "at least", "number": 60}, {}, "formula", "C(100, 60) × (1/2)⁶⁰ × (1/2)⁴⁰ ≈"),
        (COINS, 100, HEADS | {"how": "at least"}, {}, "formula", "(1/2)¹⁰⁰ ≈ 7.889 × 10⁻³¹"),
        (CARDS, 5, ACE | {"number": 2}, {}, "formula", "C(4, 2) × C(48, 3) = 103,776."),
        (CARDS, 5, {"test": "different", "what": "rank"}, {}, "formula", "52/52 × 48/51 × 44/50"),
        (CARDS, 52, ACE | {"test": "nth", "number": 2}, {}, "tree", "later draws make no difference"),
        (DICE | {"sides": 365}, 23, {"test": "different", "negated": True}, {}, "formula", "× … × 343/365 ≈ 0.4927"),
        (bag(**{f"k{n}": n for n in range(1, 40)}), 9, {"test": "different"}, {}, "formula", "All different: ≈"),
        (DICE, 2, SIX | {"number": 2}, {"repeat": {"times": 24}}, "grid", "(35/36)²⁴ ≈ 0.5086"),
        (DICE, 20, SIX | {"number": 20}, {"repeat": {"times": 500}}, "formula", "Now do it 500 times."),
        (DICE, 20, SIX | {"number": 20}, {"repeat": wait("at most", 9)}, "formula", "× 10⁻¹⁵"),
        (DICE, 1, SIX, {"repeat": wait("odd")}, "formula", "+ … = 1/6 ÷ (1 − (5/6)²)"),
        (DICE, 1, SIX, {"repeat": wait("at most", 3)}, "formula", "1 − 125/216 = 91/216"),
        (DICE, 1, SIX, {"repeat": wait("odd"), "ask": "mean"}, "formula", "1 ÷ (1/6) = 6."),
        (CARDS, 1, ACE, {"repeat": wait("exactly", 4, keep_out=True)}, "formula", "48/52 × 47/51 × 46/50 × 4/49"),
        (CARDS, 1, ACE, {"repeat": wait("even", keep_out=True), "ask": "mean"}, "formula", "48 ÷ 5 + 1"),
        (venn({"A": "40%", "B": "50%", "neither": "15%"}), 1, {"what": "both"}, {}, "venn", "= 5%."),
        (venn({"A": "0.4", "B": "0.5"}, independent=True), 1, {"what": "both"}, {}, "venn", "0.4 × 0.5 = 0.2."),
    ],
)
def test_a_textbook_problem_has_its_textbook_working(source, draws, event, more, best, shown):
    solution = ask(source, draws, event, **more)
    assert check_everything(solution)[0] == best
    assert shown in working_in_words(solution)


def test_bayes_rule_has_a_tree_as_typed_and_natural_frequencies():
    solution = Solution(ChanceQuestion(**BAYES))
    assert check_everything(solution) == ["tree", "frequencies", "formula", "venn"]
    tree, counts = (lines[0] for _, lines in list(workings(solution))[:2])
    assert tree.paths[0][:5] == (("ill", "flagged"), ("1%", "98%"), "0.01 × 0.98", "0.0098", "shaded")
    assert "10,000" in counts.caption and [path.result for path in counts.paths] == ["98", "2", "495", "9,405"]
    assert ways_counted(solution) is None


def test_an_easy_problem_is_told_simply():
    assert working_in_words(ask(bag(red=3, blue=2), 1, {"what": "red"})) == (
        "Count all the equally likely outcomes: 5.\nCount those where it is red: 3.\nSo the chance is 3/5."
    )


@pytest.mark.parametrize(
    ("prize", "cost", "tries", "told"),
    [
        ("£9", "£2", 1, "a loss of £0.50"),
        ("10", "$4", 1, "a loss of about $2.33"),
        ("€10", "", 1000, "a gain of about €1,666.67"),
        ("£12", "£2", 1, ""),
        ("9", "2", 1, ""),
    ],
)
def test_what_a_game_is_worth_is_told_as_money(prize, cost, tries, told):
    payout = {"prizes": [{"when": [{"what": "6"}], "amount": prize}], "cost": cost}
    game = {"stages": [{"source": {"kind": "dice"}}], "event": [{"test": "payout"}], "payout": payout}
    solution = Solution(ChanceQuestion(**game, ask="mean", tries=tries))
    assert in_money(solution) == told
    assert working_in_words(solution).partition("\nOn average, that is ")[2].rstrip(".") == told


def test_ways_are_counted_as_real_things():
    assert ways_counted(ask(DICE | {"sides": 20}, 1, {"what": "even"})) == (10, 20)
    assert ways_counted(ask(bag(red=3, blue=2), 2, {"what": "red"})) == (12, 20)
    assert ways_counted(ask(DICE, 2, {"test": "total", "number": 8}, given=[{"what": "3", "how": "at least"}])) == (
        2,
        11,
    )


def test_a_question_that_is_only_simulated_has_no_working():
    solution = ask(DICE, 1, SIX, repeat=wait("prime"))
    assert list(workings(solution)) == [] and "try it many times" in working_in_words(solution)


def test_rounding():
    values = [6**100, 99_999 * 10**12, Fraction(-2, 3), Fraction(11_245, 10**5), 1 - Fraction(1, 3 * 10**5)]
    assert [rounded(each)[2:] for each in values] == [
        "6.533 × 10⁷⁷",
        "1.000 × 10¹⁷",
        "−0.6667",
        "0.1125",
        "0.999996667",
    ]
    assert not rounds_to(Fraction(2, 3), "0.6666")


@pytest.mark.parametrize("wrong", ["1/3 = 0.3333", "2 × 3 + 1 = 8", "1/3 ≈ 0.34", "C(5, 2) = 20"])
def test_the_reader_of_sums_finds_a_wrong_one(wrong):
    with pytest.raises(AssertionError):
        check_equation(wrong)
