"""Python that lists no hands, for a question that is all about one number, or about how alike the draws are."""

from collections import Counter

from station.ask.conditions import Condition
from station.ask.python_stages import ExactStages
from station.ask.python_text import Program
from station.ask.question import ChanceQuestion

FEW_DRAWS = 6  # Up to this many, hands are plainer than a binomial.
# The Python's names for a distribution of such numbers, and for one of them.
NAMES = {
    "total": ("totals", "total"), "product": ("products", "product"), "difference": ("gaps", "gap"),
    "minus": ("gaps", "gap"), "highest": ("highest", "n"), "lowest": ("lowest", "n"), "count": ("counts", "count"),
}  # fmt: skip


def one_number(stages: ExactStages, method: str) -> tuple[str, str] | None:
    """If every draw is made afresh and only one number matters: the names of its distribution and of a value."""
    question, program = stages.question, stages.program
    first, draws = question.conditions[0], question.scopes[0].most
    if first.test not in NAMES or draws == 1 or (first.test in ("difference", "minus") and draws > 2):
        return None
    if first.test in ("highest", "lowest") and method == "listed":
        return None
    if any(stage.after or stage.receives or not (stage.put_back or stage.draws == 1) for stage in question.stages):
        return None
    for each in question.conditions:
        other_trait = each.test == "count" and each.what != first.what
        if each.test != first.test or other_trait or (each.stage and len(question.stages) > 1):
            return None
    if first.test == "count":
        return _binomial(stages, first)
    parts = [(stages.one(items, items.stage), items.stage.draws) for items in stages.items]
    singles = [name for name, times in parts for _ in range(times)]
    listed = " + ".join(f"[{name}] * {times}" if times > 1 else f"[{name}]" for name, times in parts)
    name, value = NAMES[first.test]
    if first.test in ("highest", "lowest"):
        better = f"{'max' if name == 'highest' else 'min'}(so_far, new)"
        rest = [f"[{one}] * {n}" for at, (one, times) in enumerate(parts) if (n := times - (at == 0))]
        program.let(name, singles[0])
        step = f"{name} = {name}.map(lambda so_far: draw.map(lambda new: {better}))"
        program.add(f"for draw in {' + '.join(rest)}:", f"    {step}")
        return name, value
    if first.test in ("difference", "minus"):
        made = " - ".join(singles) if first.test == "minus" else f"abs({' - '.join(singles)})"
    elif first.test == "total":
        made = " + ".join(singles) if draws <= 3 else f"sum({listed})"
    else:
        made = " * ".join(singles) if draws <= 3 else program.call("math.prod", listed)
    return program.let(name, made), value


def _binomial(stages: ExactStages, condition: Condition) -> tuple[str, str] | None:
    program, (items, *others) = stages.program, stages.items
    if others or (items.stage.source.is_counted and items.stage.draws <= FEW_DRAWS):
        return None
    items.single = True
    one, about = stages.one(items, items.stage), stages.about_a_stage(0)
    test = program.function("is_one", about.name, about.all_of([Condition(test="nth", what=condition.what)]))
    p = program.let("each", f"{one}.chance({test})")
    return program.let("counts", program.call("station.binomial", items.stage.draws, p)), "count"


def likenesses(stages: ExactStages) -> tuple[str, str]:
    """The names of the distribution of how alike the draws are, and of a value."""
    program = stages.program
    same, different = (chance_of_likeness(program, stages.question, test) for test in ("same", "different"))
    chances = program.table({"same": same, "different": different, "mixed": f"1 - {same} - {different}"})
    return program.let("hands", program.call("station.Distribution", chances)), "hand"


def chance_of_likeness(program: Program, question: ChanceQuestion, test: str) -> str:
    """The name of the chance that all the draws of the one stage are "same", or all "different"."""
    stage = question.stages[0]
    sorts = Counter[str]()
    for item, count in stage.source.counts.items():
        sorts[question.scopes[0].sort_of(item, question.conditions[0].what)] += count
    counts, n = list((+sorts).values()), stage.draws

    def in_order(things: object) -> str:
        return f"{things}**{n}" if stage.put_back else program.call("math.perm", things, n)

    if len(set(counts)) == 1:
        kinds, each = len(counts), counts[0]
        if test == "same":
            ways = f"{kinds} * {in_order(each)}" if each > 1 or not stage.put_back else str(kinds)
        else:
            ways = program.call("math.perm", kinds, n) + (f" * {each}**{n}" if each > 1 else "")
        return program.let(test, program.call("fractions.Fraction", ways, in_order(kinds * each)))
    name = program.let("counts", program.literal(counts))
    if test == "same":
        ways = f"sum({in_order('count')} for count in {name})"
    else:
        program.add(
            f"ways = [1] + [0] * {n}  # ways[k] is for one each from k of the kinds so far.",
            f"for count in {name}:",
            f"    for k in range({n}, 0, -1):",
            "        ways[k] += ways[k - 1] * count",
        )
        ways = f"ways[{n}] * {program.call('math.factorial', n)}"
    return program.let(test, program.call("fractions.Fraction", ways, in_order(f"sum({name})")))
