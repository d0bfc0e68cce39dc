"""A probability tree for a few draws."""

from fractions import Fraction
from functools import partial
from typing import Any

from station.chance.counting import OTHER, branch_label, branches, tree
from station.chance.exact_numbers import check_whole
from station.chance.item_pictures import Signs
from station.chance.item_tokens import token_of
from station.chance.items import check_item, holds
from station.core.bags import draws
from station.course.filling.task import FillTask
from station.course.filling.tree import tree_task
from station.drawing.tokens import Token
from station.drawing.tree import LONGEST, tree_scene
from station.errors import TooLargeError, quote
from widgets.frame.panel import row
from widgets.views.counting.blanks import Boxes, blank_tree
from widgets.views.counting.pictured import PicturedView
from widgets.views.parts import HELD_BACK, exact, fact, facts, p_of

MOST_PATHS = 150


class ProbabilityTree(PicturedView):
    """Multiply along the branches, and add up the paths on which the event happens.

        ProbabilityTree({"orange": 2, "yellow": 1, "brown": 1}, burning)
        ProbabilityTree("classic", at_least(2, "red"), n=3, colours=["red"])

    `colours` keeps a branch for just those items and one for all the rest. `event` may be a list, which becomes
    a menu. `paths` has the chance of each path, and `exact` that of the event.
    With `fill_in=True` the student types the branches, the paths and the event's chance.
    """

    def __init__(
        self,
        bag: Any = "classic",
        event: Any = None,
        *,
        n: int = 2,
        colours: Any = None,
        replacement: bool | None = None,
        revealed: bool = True,
        fill_in: bool = False,
        signs: Signs = None,
    ) -> None:
        super().__init__(bag, revealed, fill_in)
        self._signs = signs
        self.n = check_whole(n, "The number of draws in a tree", 1, 4)
        kept = [colours] if isinstance(colours, str) or holds(self.variant, colours) else colours
        self._kept = kept and [check_item(self.variant, item) for item in kept]
        self.event = self._event_menu("Mark", event, "the event")
        self.replacement = self._switch(replacement)
        self._begin_with_chart([row(self.event, self.replacement)], "probability-tree")

    def _work_out(self) -> None:
        put_back, event, counts = self.replacement.value, self.event.chosen, branches(self._bag, self._kept)
        if len(counts) ** self.n > MOST_PATHS:
            example = f"colours=[{quote(next(iter(self._bag)))}]"
            raise TooLargeError(f"This tree has too many paths to draw. Group its branches, as with {example}.")
        hands = draws(self.variant, self.n, replacement=put_back)
        self._tree = tree(hands, counts, put_back, event)
        self.paths = {names: Fraction(path.ways, path.total) for names, path in self._tree.items()}
        self.exact = Fraction(0) if event is None else hands.chance(event)

    def _make_task(self) -> FillTask:
        return tree_task(self._tree, branches(self._bag, self._kept), self.replacement.value, self.event.chosen)

    def _blank(self, boxes: Boxes) -> str:
        return blank_tree(boxes, self._tree, self.variant, self.replacement.value, self._signs)

    def _show_answer(self) -> None:
        event, revealed, paths = self.event.chosen, self.revealed, self._tree
        marked = [names for names, path in paths.items() if revealed and path.happens]
        total = next(iter(paths.values())).total
        terms = [f"{paths[names].ways:,}/{total:,}" for names in marked]
        short = total <= LONGEST
        added = f": {' + '.join(terms)}" if short and 1 < len(terms) <= 8 else "."
        working = f"Add the ticked paths{added}" if terms else ""
        answer = fact(p_of(event), exact(self.exact, total if short else None) if revealed else HELD_BACK, working)
        self.summary.value = facts(answer) if event is not None else ""
        words = [", ".join(branch_label(name, self._bag) for name in names) for names in paths]
        if revealed:
            words = [f"{names}: {chance}" for names, chance in zip(words, self.paths.values(), strict=True)]
        steps = {names: path.steps if revealed else () for names, path in paths.items()}
        height = 44 + len(paths) * (80 if len(paths) <= 4 else 38 if len(paths) <= 12 else 28)
        alt = f"A tree of {len(paths)} paths. {'; '.join(words)}."
        self.chart.show(partial(tree_scene, steps, marked, self._token), alt, height=height)

    def _token(self, branch: Any) -> Token:
        return Token(OTHER, "rest") if branch == OTHER else token_of(branch, self._bag, self._signs)
