"""One go of an experiment, as Python: every result with its chance, or one result at random."""

from station.ask.conditions import Condition
from station.ask.python_conditions import ConditionWriter
from station.ask.python_items import StageItems, as_an_overlap, chances_of, items_of, own_value
from station.ask.python_text import WIDTH, Program
from station.ask.question import ChanceQuestion
from station.ask.sources import preset_bags
from station.ask.stages import Draw
from station.chance.events import ORDINALS

# For each kind of source, the Python's names for it, for one draw from it, and for several.
NAMES = {
    "bag": ("bag", "item", "hand"), "dice": ("die", "face", "dice"), "coins": ("coin", "side", "coins"),
    "spinner": ("spinner", "sector", "spins"), "cards": ("deck", "card", "cards"),
    "chances": ("chances", "outcome", "outcomes"), "table": ("table", "pick", "picks"),
    "venn": ("venn", "pick", "picks"),
}  # fmt: skip


class StageWriter:
    """What the exact Python and the simulation have in common: how a stage depends on the one before."""

    simulated = False

    def __init__(self, program: Program, question: ChanceQuestion) -> None:
        self.program, self.question, self.items = program, question, items_of(question, self.simulated)

    def about(self, name: str, parts: dict[int, str]) -> ConditionWriter:
        return ConditionWriter(self.program, self.question, self.items, name, parts)

    def about_a_go(self) -> ConditionWriter:
        if len(self.items) > 1:
            return self.about("result", {place: f"result[{place}]" for place in range(len(self.items))})
        return self.about_a_stage(0)

    def about_a_stage(self, place: int) -> ConditionWriter:
        stage = self.items[place]
        name = NAMES[stage.stage.source.kind][1] if stage.single else "hand"
        return self.about(name, {place: name})

    def depends(self, place: int) -> bool:
        stage = self.items[place]
        return bool(stage.stage.after or stage.stage.receives or stage.may_stop)

    def stage(self, place: int) -> str:
        """The Python for a stage. If it depends on the one before, that is a call of a function."""
        items, stage = self.items[place], self.items[place].stage
        if not self.depends(place):
            return self.draw(items, stage)
        before, last = self.items[place - 1], ORDINALS[place - 1]
        stop, body = self.certainly("None" if items.single else "()"), []
        if before.may_stop:
            body += [f"if {last} is None:" if before.single else f"if not {last}:", f"    return {stop}"]
        for what, instead in stage.after.items():
            test = self.about(last, {place - 1: last}).all_of([Condition(test="nth", what=what, stage=place)])
            body += [f"if {test}:", f"    return {self.draw(items, instead) if isinstance(instead, Draw) else stop}"]
        if stage.receives:
            body += [f"filled = {self._filled(items, before, last)}", f"return {self.draw(items, stage, 'filled')}"]
        else:
            body.append(f"return {self.draw(items, stage)}")
        return f"{self.program.define(f'{ORDINALS[place]}_stage', last, *body)}({last})"

    def _filled(self, items: StageItems, before: StageItems, last: str) -> str:
        """A bag with what was drawn before put into it."""
        program, moved = self.program, f"[{last}]" if before.single else last
        if any(items.values[item] != value for item, value in before.values.items()):
            kinds = {value: program.literal(items.values[item]) for item, value in before.values.items()}
            moved = f"{program.let('kind_of', program.table(kinds))}[item] for item in {moved}"
        bag = program.let("bag", items.counted(program, items.stage.source, listed=False))
        return f"{program.call('collections.Counter', bag)} + Counter({moved})"

    def draw(self, items: StageItems, draw: Draw, bag: str = "") -> str:
        """A draw from its own source, or from the dict that is called `bag`."""
        raise NotImplementedError

    def certainly(self, value: str) -> str:
        raise NotImplementedError


class ExactStages(StageWriter):
    def results(self) -> tuple[str, ConditionWriter]:
        """The name of the distribution of one go, and how to write about its values."""
        program, places = self.program, range(len(self.items))
        stages = [self.stage(place) for place in places]
        if len(stages) == 1:
            return stages[0], self.about_a_go()
        if not any(map(self.depends, places)):
            return program.let("results", program.call("station.joint", *stages)), self.about_a_go()
        if len(stages) == 2 and all(each.stage == 2 for each in self.question.conditions):
            return program.let("results", f"{stages[0]}.map(second_stage)"), self.about_a_stage(1)
        steps = [f"{stage}.map(lambda {name}:" for stage, name in zip(stages, ORDINALS, strict=False)]
        steps.append(f"({', '.join(ORDINALS[: len(stages)])}){')' * len(stages)}")
        lines = [f"{'    ' * depth}{step}" for depth, step in enumerate(steps)]
        paths = " ".join(steps) if len(" ".join(steps)) < WIDTH else "\n".join(lines)
        return program.let("results", paths), self.about_a_go()

    def one(self, items: StageItems, draw: Draw) -> str:
        """The distribution of a single draw."""
        program, source = self.program, draw.source
        name = NAMES[source.kind][0]
        if len(self.items) == 1 and items.is_whole(source) and (overlap := as_an_overlap(program, items)):
            return self._named(items, name, overlap)
        if source.is_counted:
            return self._named(items, name, program.call("station.Distribution", items.counted(program, source)))
        made = program.call("station.Distribution", chances_of(program, source))
        if not items.is_whole(source):
            there = [item for item, count in source.counts.items() if count]
            kinds = {own_value(source, item): program.literal(items.values[item]) for item in there}
            made += f".map({program.table(kinds)})"
        return self._named(items, name, made)

    def draw(self, items: StageItems, draw: Draw, bag: str = "") -> str:
        program, source = self.program, draw.source
        if items.single:
            return program.call("station.Distribution", bag) if bag else self.one(items, draw)
        options = [items.draws_in(draw), f"replacement={draw.put_back}", *([] if items.ordered else ["ordered=False"])]
        if bag:
            return program.call("station.draws", bag, *options)
        if not source.is_counted:
            bag = self.one(items, draw)
        elif named := [name for name, each in preset_bags().items() if each.items == source.items]:
            bag = program.literal(named[0]) if items.is_whole(source) else ""
        name = NAMES[source.kind][2] if len(self.items) > 1 else "hands"
        return self._named(items, name, program.call("station.draws", bag or items.counted(program, source), *options))

    def _named(self, items: StageItems, name: str, made: str) -> str:
        """A short draw is plainest just where it is chosen, under its `if`. Any other gets a name."""
        return made if items.stage.after and len(made) < WIDTH else self.program.let(name, made)

    def certainly(self, value: str) -> str:
        return self.program.call("station.Distribution", f"[{value}]")


class RandomStages(StageWriter):
    simulated = True

    def go(self) -> str:
        """The Python that tries it once."""
        stages = [self.stage(place) for place in range(len(self.items))]
        if len(stages) == 1:
            return stages[0]
        steps = [f"{name} = {stage}" for name, stage in zip(ORDINALS, stages, strict=False)]
        return f"{self.program.define('go', '', *steps, 'return ' + ', '.join(ORDINALS[: len(stages)]))}()"

    def draw(self, items: StageItems, draw: Draw, bag: str = "") -> str:
        program, source, listed = self.program, draw.source, False
        if not bag:
            written = items.counted(program, source) if source.is_counted else chances_of(program, source)
            bag, listed = program.let(NAMES[source.kind][0], written), not written.startswith("{")
        if items.single and listed:
            return program.call("random.choice", bag)
        put_back = draw.put_back or items.single
        among = [bag] if listed else [f"list({bag})", f"{'weights' if put_back else 'counts'}={bag}.values()"]
        drawn = program.call("random.choices" if put_back else "random.sample", *among, f"k={items.draws_in(draw)}")
        return f"{drawn}[0]" if items.single else drawn

    def certainly(self, value: str) -> str:
        return value
