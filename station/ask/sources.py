"""What a question draws from: a bag, dice, coins, a spinner, cards, given chances, a table or a Venn diagram."""

from functools import cache, cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from station.ask.cross_table import CrossTable
from station.ask.facts import is_counted
from station.ask.given_chances import is_the_rest, read_chances, whole_weights
from station.ask.parts import LONGEST_NAME, QuestionPart, Typed, check_names
from station.ask.traits import Trait, adjective, card_traits, is_a_number, letter_traits
from station.ask.venn_facts import VennFacts
from station.chance.cards import DECK
from station.core.loading import load, presets
from station.errors import StationError, quote
from station.words import how_many, listing

MOST_KINDS, MOST_OF_ONE, MOST_SIDES = 100, 100_000, 366
VERBS = {
    "bag": "draw", "dice": "roll", "coins": "toss", "spinner": "spin", "cards": "deal",
    "chances": "take", "table": "pick", "venn": "pick",
}  # fmt: skip


class DrawSource(QuestionPart):
    """A bag and a spinner have `items`, with a count of each. A bag may have a `name`, and dice have `sides`.

    The other kinds have the field of their own name. Their figures may be unfinished: then `counts` says what to mend.
    """

    kind: Literal["bag", "dice", "coins", "spinner", "cards", "chances", "table", "venn"]
    items: dict[str, Annotated[int, Field(ge=0, le=MOST_OF_ONE, strict=True)]] = Field(default={})
    sides: int = Field(default=6, ge=2, le=MOST_SIDES, strict=True)
    name: str = Field(default="", max_length=100)
    chances: dict[str, Typed] = Field(default={})
    table: CrossTable | None = None
    venn: VennFacts | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if max(len(self.items), len(self.chances)) > MOST_KINDS:
            raise StationError(f"There can be up to {MOST_KINDS} kinds of thing.")
        for item in self.items:
            if not item or item != tidy_item(item) or len(item) > LONGEST_NAME or not item.isprintable():
                raise StationError(f"{quote(item)} will not do as a name. Use 1 to {LONGEST_NAME} small letters.")
        check_names(self.chances)
        for kind, part in (("table", self.table), ("venn", self.venn), ("chances", self.chances or None)):
            if part is not None and self.kind != kind:
                raise StationError(f'A source with "{kind}" needs kind = "{kind}".')
        if self.kind in ("table", "venn") and not self.diagram:
            raise StationError(f'A source of this kind needs its "{self.kind}".')
        return self

    @property
    def diagram(self) -> CrossTable | VennFacts | None:
        return self.table or self.venn

    @cached_property
    def outcomes(self) -> list[str]:
        """The items' names, which are known even while their figures are unfinished."""
        if self.table:
            return list(self.table.sorts)
        if self.venn:
            return list(self.venn.regions)
        faces = [str(face) for face in range(1, self.sides + 1)]
        fixed = {"dice": faces, "coins": ["heads", "tails"], "cards": list(DECK), "chances": list(self.chances)}
        return fixed.get(self.kind, list(self.items))

    @cached_property
    def counts(self) -> dict[str, int]:
        """Each item, and how many equally likely ways there are to get it. Shares are scaled up to whole numbers."""
        if self.diagram:
            filled = self.diagram.filled
            return {item: int(count) for item, count in filled.items()} if self.is_counted else whole_weights(filled)
        if self.kind == "chances":
            return whole_weights(read_chances(self.chances))
        return self.items if self.kind in ("bag", "spinner") else dict.fromkeys(self.outcomes, 1)

    @cached_property
    def size(self) -> int:
        return sum(self.counts.values())

    @cached_property
    def is_counted(self) -> bool:
        """Are its `counts` of real things, which are equally likely? If not, they only stand for chances."""
        return is_counted(self.diagram.facts) if self.diagram else self.kind != "chances"

    @property
    def can_keep_out(self) -> bool:
        """Can what is drawn stay out? A die shows all its faces every time."""
        return self.is_counted if self.diagram else self.kind in ("bag", "cards")

    @cached_property
    def is_numbered(self) -> bool:
        there = [item for item in self.outcomes if self.kind not in ("bag", "spinner") or self.items[item]]
        return bool(there) and all(map(is_a_number, there))

    @cached_property
    def named_traits(self) -> dict[str, Trait]:
        """What its items may be, besides numbers. Which numbers are "5 or more" is for all the stages to say."""
        if self.diagram:
            return self.diagram.traits
        if self.kind == "cards":
            return card_traits()
        names = [item for item in self.outcomes if not (self.is_numbered and is_a_number(item))]
        return {item: adjective(item, [item]) for item in names} | letter_traits(self.outcomes)

    @property
    def sorts(self) -> dict[str, dict[str, str]]:
        """For items that can be alike in more ways than one, each one's sort in each way."""
        return self.table.sorts if self.table else DECK if self.kind == "cards" else {}

    @property
    def likenesses(self) -> tuple[str, ...]:
        """The ways in which two items can be the same. "" is in every way."""
        return {"cards": ("suit", "rank", "colour"), "table": ("row", "column")}.get(self.kind, ("",))

    @property
    def contents(self) -> str:
        """A sentence on what a named bag, a table or a Venn diagram holds. Any other source's `action` says it."""
        if self.diagram:
            figures = "; ".join(f"{fact.name}: {fact.typed.strip()}" for fact in self.diagram.facts)
            independent = (
                f" {listing(self.venn.circles)} are independent." if self.venn and self.venn.independent else ""
            )
            return f"Its figures are {figures}.{independent}" if figures else ""
        held = {item: count for item, count in self.items.items() if count}
        if not (self.name and held):
            return ""
        if len(held) > 2 and len(sizes := set(held.values())) == 1:
            return f"It holds {sizes.pop():,} each of {listing(held)}."
        return f"It holds {listing(map(self._so_many, held))}."

    def _so_many(self, item: str) -> str:
        plural = f"{item}s" if self.is_numbered else item
        return f"{self.items[item]:,} {plural}"

    @property
    def _listed(self) -> str:
        if self.kind == "chances":
            given = {item: "the rest" if is_the_rest(typed) else typed.strip() for item, typed in self.chances.items()}
            return ", ".join(f"{item} ({typed})" for item, typed in given.items())
        held = {item: count for item, count in self.items.items() if count}
        if len(held) > 24 and held == {str(number): 1 for number in range(1, len(held) + 1)}:
            return f"the numbers 1 to {len(held)}"
        return ", ".join(item if n == 1 and self.is_numbered else self._so_many(item) for item, n in held.items())

    def action(self, draws: int, put_back: bool) -> str:
        """The sentence that says what is done."""
        how = "" if draws == 1 else ", putting each back" if put_back else ", putting none back"
        if self.diagram:
            diagram = "table" if self.table else "Venn diagram"
            return f"Pick {draws} at random from the {diagram}{how if self.is_counted else ''}."
        listed = self._listed
        if self.kind == "chances" and draws == 1:
            return f"The chances are {listed or 'not given yet'}."
        bag = self.name or (f"a bag of {listed}" if listed else "an empty bag")
        dice = "die" if draws == 1 else "dice"
        if self.sides != 6:
            dice += f" with {self.sides} sides"
        return {
            "bag": f"Draw {draws} from {bag}{how}.",
            "dice": f"Roll {draws} {dice}.",
            "coins": f"Toss {how_many(draws, 'coin')}.",
            "spinner": f"Spin {how_many(draws, 'time')}, with equal sectors: {listed or 'none yet'}.",
            "cards": f"Deal {how_many(draws, 'card')} from a deck of {len(DECK)}{how}.",
            "chances": f"Take {how_many(draws, 'result')}, with these chances: {listed or 'none yet'}.",
        }[self.kind]


def tidy_item(name: str) -> str:
    """An item's name as a source keeps it, however it was typed."""
    return " ".join(name.replace("−", "-").lower().split())


@cache
def preset_bags() -> dict[str, DrawSource]:
    """Each different bag among the presets, under the name of one that has it.

    A preset with own rules is left out, since its bag alone would not do what its name says.
    """
    found: dict[str, DrawSource] = {}
    for name in sorted(presets("escape"), key=lambda name: name != "classic"):
        preset = load(name)
        items, title = dict(preset.bag), preset.title
        if not preset.has_own_rules and all(items != each.items for each in found.values()):
            found[name] = DrawSource(kind="bag", items=items, name=f"the bag “{title}”" if found else "the classic bag")
    return found
