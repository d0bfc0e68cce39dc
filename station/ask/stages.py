"""The stages of an experiment, and what a condition can see of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import Literal, Self

from pydantic import Field, model_validator

from station.ask.number_tests import Number
from station.ask.parts import QuestionPart, check_names
from station.ask.sources import DrawSource
from station.ask.traits import Trait, number_traits
from station.chance.draws import check_draws
from station.chance.events import ORDINALS
from station.errors import StationError, quote, suggest

MOST_STAGES, MOST_DRAWS, MOST_BRANCHES = 5, 100, 12
NOUNS = {
    "bag": ("draw", "draws"), "dice": ("die", "dice"), "coins": ("coin", "coins"), "spinner": ("spin", "spins"),
    "cards": ("card", "cards"), "chances": ("result", "results"), "table": ("pick", "picks"), "venn": ("pick", "picks"),
}  # fmt: skip

Items = tuple[str, ...]
Hands = tuple[Items, ...]  # One go of the experiment: a hand for each stage. A stage that is not reached has ().


class Draw(QuestionPart):
    """So many draws from one source."""

    source: DrawSource
    draws: int = Field(default=1, ge=1, le=MOST_DRAWS, strict=True)
    replacement: bool = Field(default=False, strict=True)

    @property
    def put_back(self) -> bool:
        return self.replacement or not self.source.can_keep_out

    @property
    def action(self) -> str:
        return self.source.action(self.draws, self.put_back)

    def check(self, extra: int = 0) -> None:
        """`extra` things are moved into the source first."""
        kind, size = self.source.kind, self.source.size + extra
        if not size:
            thing = {"chances": "list of chances", "venn": "Venn diagram"}.get(kind, kind)
            raise StationError(f"The {thing} is empty. Put something in it.")
        if kind == "cards" and self.draws > size and not self.put_back:
            raise StationError(f"A deck of {size} cannot give {self.draws}. Deal fewer, or put each back.")
        check_draws(self.draws, size, self.put_back)


class DrawStage(Draw):
    """A draw that may depend on the stage before, in one of two ways.

    - `after` says what to do instead if that stage's item has a trait: another draw, or "stop". The first fit counts.
    - If it `receives`, what that stage drew is first put into this one's bag.
    """

    name: str = ""
    after: dict[str, Draw | Literal["stop"]] = Field(default={}, max_length=MOST_BRANCHES)
    receives: bool = Field(default=False, strict=True)

    @model_validator(mode="after")
    def _check(self) -> Self:
        check_names(filter(None, [self.name]))
        return self

    @property
    def branches(self) -> list[Draw]:
        """Each draw that it may be."""
        return [self, *(each for each in self.after.values() if isinstance(each, Draw))]


class Scope:
    """The draws that a condition is about: those of stage `number`, counting from 1, or with 0 those of every stage."""

    def __init__(self, stages: Sequence[DrawStage], number: int, pays: Callable[[Hands], Number]) -> None:
        self.stages, self.number, self.pays = stages, number, pays
        self.places = [number - 1] if number else list(range(len(stages)))
        self.most = sum(max(each.draws for each in stages[place].branches) for place in self.places)
        self.fewest = sum(map(self._fewest_in, self.places))
        self.sources = [source for place in self.places for source in self._sources_of(place)]
        self.is_numbered = all(source.is_numbered or not source.outcomes for source in self.sources)
        alike = {source.likenesses for source in self.sources}
        self.likenesses = alike.pop() if len(alike) == 1 else ("",)

    def hand(self, hands: Hands) -> Items:
        return hands[self.places[0]] if len(self.places) == 1 else tuple(chain(*hands))

    @cached_property
    def traits(self) -> dict[str, Trait]:
        numbers = [item for source in self.sources if source.is_numbered for item in source.outcomes]
        traits = number_traits(numbers) if numbers else {}
        for source in self.sources:
            for name, trait in source.named_traits.items():
                traits[name] = (
                    traits[name]._replace(items=traits[name].items | trait.items) if name in traits else trait
                )
        return traits

    def sort_of(self, item: str, likeness: str) -> str:
        return self._sorts[item][likeness] if likeness else item

    @cached_property
    def _sorts(self) -> dict[str, dict[str, str]]:
        return {item: sorts for source in self.sources for item, sorts in source.sorts.items()}

    @cached_property
    def label(self) -> str:
        """What a sentence calls these draws, such as "the die" or "the second spin". For all of them it is ""."""
        if not self.number or len(self.stages) == 1:
            return ""
        if name := self.stages[self.number - 1].name:
            return name
        nouns = [NOUNS[stage.source.kind] for stage in self.stages]
        own = nouns[self.number - 1]
        if nouns.count(own) == 1:
            return f"the {own[self.most > 1]}"
        if self.most > 1:
            return f"the {own[1]} in stage {self.number}"
        return f"the {ORDINALS[nouns[: self.number].count(own) - 1]} {own[0]}"

    def _fewest_in(self, place: int) -> int:
        may_stop = any("stop" in stage.after.values() for stage in self.stages[: place + 1])
        return 0 if may_stop else min(each.draws for each in self.stages[place].branches)

    def _sources_of(self, place: int) -> list[DrawSource]:
        stage = self.stages[place]
        moved = self._sources_of(place - 1) if stage.receives and place else []
        return [each.source for each in stage.branches] + moved


def draw_after(scopes: Sequence[Scope], so_far: Hands) -> Draw | None:
    """What is done next, or None if the experiment has stopped."""
    stage = scopes[0].stages[len(so_far)]
    if not so_far:
        return stage
    if not (last := so_far[-1]):
        return None
    if stage.receives:
        items = dict(Counter(stage.source.items) + Counter(last))
        source = DrawSource.model_construct(kind="bag", items=items)  # Its parts were checked, and this is quicker.
        return Draw(source=source, draws=stage.draws, replacement=stage.replacement)
    for what, instead in stage.after.items():
        if last[0] in scopes[len(so_far)].traits[what].items:
            return instead if isinstance(instead, Draw) else None
    return stage


def check_stages(scopes: Sequence[Scope]) -> None:
    stages = scopes[0].stages
    check_names(filter(None, (stage.name for stage in stages)))
    for place, stage in enumerate(stages):
        try:
            _check_stage(stage, scopes[place] if place else None)
        except StationError as error:
            if len(stages) == 1:
                raise
            raise StationError(f"{stage.name or f'Stage {place + 1}'}: {error}") from None


def _check_stage(stage: DrawStage, before: Scope | None) -> None:
    if before is None:
        if stage.after or stage.receives:
            raise StationError("The first stage has no stage before it to depend on.")
        return stage.check()
    if stage.receives and (stage.after or any(each.kind != "bag" for each in (stage.source, *before.sources))):
        raise StationError("Things can only be moved from one bag into one other bag.")
    if stage.after and before.most > 1:
        raise StationError("It can depend on the stage before only if that has just one draw.")
    for what, instead in stage.after.items():
        if what not in before.traits:
            raise StationError(f"The stage before cannot be {quote(what)}. {suggest(what, before.traits)}")
        try:
            if isinstance(instead, Draw):
                instead.check()
        except StationError as error:
            raise StationError(f"After {quote(what)}: {error}") from None
    moved = min(each.draws for each in before.stages[before.number - 1].branches) if stage.receives else 0
    return stage.check(moved)


def stages_in_words(scopes: Sequence[Scope], with_contents: bool = False) -> str:
    """What is done, from the first stage to the last."""

    def told(draw: Draw | str) -> str:
        if not isinstance(draw, Draw):
            return "stop."
        action = f"{draw.action} {draw.source.contents if with_contents else ''}".strip()
        return action[0].lower() + action[1:]

    sentences = []
    for place, stage in enumerate(scopes[0].stages):
        before, steps = scopes[place], []
        known = {what: instead for what, instead in stage.after.items() if what in before.traits}
        for what, instead in known.items():
            steps.append(f"if {before.label} is {before.traits[what].one}, {told(instead)}")
        if stage.receives:
            steps.append(f"put what was drawn into the next bag, and {told(stage)}")
        else:
            steps.append(f"otherwise {told(stage)}" if steps else told(stage))
        first, *others = steps
        opening = f"{stage.name}: " if stage.name else "then " if place else ""
        sentences += [opening + first, *others]
    return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences)
