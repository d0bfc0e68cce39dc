"""The menus for one stage: its name, its draw, and how it depends on the stage before."""

from collections.abc import Mapping
from functools import partial
from typing import Literal

from station.ask.parts import LONGEST_NAME
from station.ask.question import DraftQuestion
from station.ask.sources import DrawSource
from station.ask.stages import MOST_BRANCHES, Draw, DrawStage
from station.words import listing, one_line
from widgets.ask import edits
from widgets.ask.edits import QuestionEdit
from widgets.ask.kit import Kit, Put, line, said, spliced
from widgets.ask.source_menus import CHANGE, draws_menus, source_menus

SOURCES = {
    "bag": "Bag", "dice": "Dice", "coins": "Coins", "spinner": "Spinner", "cards": "Cards",
    "chances": "Given chances", "table": "Two-way table", "venn": "Venn diagram",
}  # fmt: skip
Branch = Draw | Literal["stop"]


class StageMenus:
    """For the stage at `place`, counting from 0. In its methods, `what` names a branch, and None is its own draw."""

    def __init__(
        self, kit: Kit, question: DraftQuestion, place: int, put: Put[QuestionEdit], bags: Mapping[str, DrawSource]
    ) -> None:
        self._title = f"Stage {place + 1}"
        self._kit, self._question, self._place, self._put, self._bags = (
            kit.within(self._title),
            question,
            place,
            put,
            bags,
        )
        self._stage = question.stages[place]

    def html(self) -> str:
        kit, stage, question = self._kit, self._stage, self._question
        if len(question.stages) == 1 and not (stage.name or stage.after or stage.receives):
            return kit.group("What is drawn", self._draw(kit, None))
        name = kit.text(
            "Name", stage.name, lambda name: self._change(name=one_line(name)), hint=self._title, longest=LONGEST_NAME
        )
        cross = kit.cross("Take this stage away", lambda: self._put(edits.remove_stage(question, self._place)))
        head = line(
            name,
            "" if stage.after else self._kind(kit, None),
            cross if len(question.stages) > 1 else "",
            look="sl-head",
        )
        return kit.group(
            self._title, head, self._dependence(), self._branches() or self._draw(kit, None), look="sl-stage"
        )

    def _change(self, **changes: object) -> None:
        self._put(QuestionEdit(edits.with_stage(self._question, self._place, self._stage.changed(**changes))))

    def _dependence(self) -> str:
        stage, before = self._stage, self._question.scopes[self._place]
        chosen = "after" if stage.after else "receives" if stage.receives else ""
        if not (self._place or chosen):
            return ""
        ways = {"": "is the same whatever came before", "after": "depends on the stage before"}
        if chosen == "receives" or all(each.kind == "bag" for each in (stage.source, *before.sources)):
            ways["receives"] = "first move what was drawn into this bag"

        def choose(way: str) -> None:
            first = self._free_results()[:1] if way == "after" else []
            self._change(after=dict.fromkeys(first, self._own_draw()), receives=way == "receives")

        return line(self._kit.menu("Depends on", ways, chosen, choose))

    def _own_draw(self) -> Draw:
        return Draw(source=self._stage.source, draws=self._stage.draws, replacement=self._stage.replacement)

    def _free_results(self) -> list[str]:
        """What the stage before may be, where no branch has it already."""
        before = self._question.scopes[self._place]
        taken = {item for what in self._stage.after if what in before.traits for item in before.traits[what].items}
        return [what for what in edits.things_in(before) if taken.isdisjoint(before.traits[what].items)]

    def _branches(self) -> str:
        after, free = self._stage.after, self._free_results()
        if not after:
            return ""
        before, pairs, html = self._question.scopes[self._place], list(after.items()), ""
        for at, (what, instead) in enumerate(pairs):
            kit = self._kit.within(f"Branch {at + 1}")
            results = [each for each in dict.fromkeys([*before.traits, what]) if each == what or each not in after]
            move = partial(
                lambda at, instead, new: self._change(after=dict(spliced(pairs, at, (new, instead)))), at, instead
            )
            cross = kit.cross("Take this branch away", partial(self._change, after=dict(spliced(pairs, at))))
            head = line(
                said("After"), kit.menu("After", results, what, move), self._kind(kit, what), cross, look="sl-head"
            )
            look = "sl-branch" if what in before.traits else "sl-branch sl-at-fault"
            html += kit.group(f"After {what}", head, self._draw(kit, what), look=look)
        left = [what for what in free if len(before.traits[what].items) == 1]
        is_named = 0 < len(left) <= 3 and all(before.traits[what].items <= {*left} for what in free)
        otherwise = f"After {listing(left, 'or')}" if is_named else "Otherwise"
        more = ""
        if len(free) > 1 and len(after) < MOST_BRANCHES:
            more = line(self._kit.link("Add a branch", lambda: self._change(after=after | {free[0]: self._own_draw()})))
        own = line(said(otherwise), self._kind(self._kit, None), look="sl-head") + self._draw(self._kit, None)
        return f'{html}{more}<div class="sl-group sl-branch" data-key="otherwise">{own}</div>'

    def _branch(self, what: str | None) -> Branch:
        return self._stage if what is None else self._stage.after[what]

    def _with(self, what: str | None, branch: Branch) -> DrawStage:
        if what is None and isinstance(branch, DrawStage):
            return branch
        return self._stage.changed(after=self._stage.after | {what: branch})

    def _kind(self, kit: Kit, what: str | None) -> str:
        branch = self._branch(what)

        def choose(kind: str) -> None:
            new: Branch = "stop"
            if kind != "stop":
                source = self._stage.source if kind == self._stage.source.kind else edits.source_of_kind(kind)
                new = Draw(source=source) if branch == "stop" else branch.changed(source=source, draws=1)
                kit.state.opened.add(kit.within("Source").place + CHANGE)
            changed = edits.with_stage(self._question, self._place, self._with(what, new))
            self._put(edits.refitted(self._question, changed, self._place))

        kinds = SOURCES if what is None else SOURCES | {"stop": "Stop"}
        return kit.menu("Kind", kinds, branch if branch == "stop" else branch.source.kind, choose)

    def _draw(self, kit: Kit, what: str | None) -> str:
        question, place, draw = self._question, self._place, self._branch(what)
        if not isinstance(draw, Draw):
            return ""

        def put_draw(new: Draw) -> None:
            self._put(edits.within_reach(question, edits.with_stage(question, place, self._with(what, new))))

        def put_source(source: DrawSource, *, names: Mapping[str, str] | None = None, new: bool = False) -> None:
            stage = self._with(what, draw.changed(source=source))
            if names and source.chances:
                stage = edits.with_result_renamed(stage, names)
            changed = edits.with_stage(question, place, stage)
            self._put(edits.refitted(question, changed, place) if new else edits.renamed(changed, place, names or {}))

        named = {each.what for each in question.conditions}.union(*(stage.after for stage in question.stages))
        is_waiting = bool(question.repeat and question.repeat.until)
        return source_menus(kit, draw.source, put_source, self._bags, named) + draws_menus(
            kit, draw, put_draw, is_waiting
        )
