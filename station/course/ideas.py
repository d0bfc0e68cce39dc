"""The ideas that a unit teaches. Each question is about some of them, and each kind of slip belongs to one or two."""

from collections.abc import Sequence
from typing import NamedTuple

from station.errors import StationError, quote, suggest


class Idea(NamedTuple):
    id: str  # Problem sets hold it, so it never changes.
    name: str


# In the order of teaching. The kinds of slip are those of station/ask/slips/kinds.py.
_IDEAS = {
    Idea("share", "Chance as a share"): "odds equally_likely count_for_share whole_gap",
    Idea("outcomes", "Sample spaces"): "equally_likely one_order any_order one_way one_match boundary not_prime",
    Idea("opposite", "The opposite"): "complement added_tries wrong_opposite",
    Idea("replacement", "Replacement"): "put_back kept_out top_only bottom_only",
    Idea("and", "“And” and independence"): (
        "added independent not_dependent no_weights pooled one_part one_trial exclusive overdue"
    ),
    Idea("overlap", "“Or” and the overlap"): "overlap_twice and_or wrong_region",
    Idea("conditional", "Conditionals"): "reversed and_for_given ignored_given base_rate wide_top which_one how_known",
    Idea("expected", "Expected value"): (
        "chance_for_number no_cost plain_average cost_returned wrong_sign likeliest shared_out sure_prize mean_as_usual"
    ),
    Idea("spread", "Spread"): "variance_for_sd sd_for_variance mean_square mean_for_spread",
    Idea("repeats", "Repeated tries"): "one_trial exactly no_last_try extra_miss no_misses one_order any_order",
    Idea("samples", "Samples and intervals"): "no_luck no_root margin share_for_chance",
    Idea("testing", "Testing a claim"): "gaps raw_gap two_noises",
}
IDEAS = {idea.id: idea for idea in _IDEAS}
SLIP_KINDS = {idea.id: kinds.split() for idea, kinds in _IDEAS.items()}


def idea_ids(ideas: str | Sequence[str]) -> tuple[str, ...]:
    """One id or several, checked."""
    ids = tuple(dict.fromkeys([ideas] if isinstance(ideas, str) else ideas))
    for each in filter(None, ids):
        if each not in IDEAS:
            raise StationError(f"There is no idea called {quote(each)}. {suggest(each, IDEAS)}")
    return tuple(filter(None, ids))
