"""A rule of one's own: Python hooks that the readable engine calls as a game goes on."""

from typing import Any

from station.errors import HouseRuleError, StationError, quote, suggest

HOOKS = ("counter_lands", "pawn_arrives", "turn_ends")


class HouseRule:
    """Subclass this and write one or more hooks. Each gets the `step` being played, and may change it.

    Keep no memory in the rule itself: undo, the scrubber and the bots all replay steps out of order.
    """

    @property
    def name(self) -> str:
        """What logs and records call this rule. Set `name = "…"` in the subclass to choose it."""
        return type(self).__name__

    def counter_lands(self, step: Any, chamber: str, colour: str) -> None:
        """Station Escape: a counter has landed, and collapse, ignition and evacuation are yet to come."""

    def pawn_arrives(self, step: Any, seat: int, place: str) -> None:
        """A pawn has moved, or fled, to a chamber or position."""

    def turn_ends(self, step: Any, seat: int) -> None:
        """A seat's turn is over."""

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(type(self))

    def __repr__(self) -> str:
        return f"<house rule {quote(self.name)}>"


def checked(rule: HouseRule | type[HouseRule], hooks: tuple[str, ...]) -> HouseRule:
    """The rule as an object, once it is clear that a game with these hooks would really call it."""
    if isinstance(rule, type) and issubclass(rule, HouseRule):
        rule = rule()
    if not isinstance(rule, HouseRule):
        raise HouseRuleError(f"A house rule is a subclass of station.HouseRule, not {quote(rule)}.")
    kind = type(rule)
    own = [name for name in dir(kind) if name[0] != "_" and callable(getattr(kind, name))]
    written = [name for name in own if getattr(kind, name) is not getattr(HouseRule, name, None)]
    for name in written:
        if name not in hooks:
            raise HouseRuleError(
                f"This game has no hook called {quote(name)}, so it would never run. {suggest(name, hooks)} "
                "Begin the name of a helper method with an underscore."
            )
    if not written:
        raise HouseRuleError(f"The house rule {quote(rule.name)} has no hook. Write one of: {', '.join(hooks)}.")
    return rule


def call(rule: HouseRule | None, hook: str, step: Any, *args: Any) -> None:
    """Run one hook, if there is a rule, and name the rule in any error."""
    if rule is None:
        return
    try:
        getattr(rule, hook)(step, *args)
    except Exception as error:
        problem = str(error) if isinstance(error, StationError) else f"{type(error).__name__}: {error}"
        raise HouseRuleError(f"The house rule {quote(rule.name)} failed in {hook}: {problem}") from error
