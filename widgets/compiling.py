"""The compiled simulator, for a page: waiting for it without freezing, and doing without it."""

import asyncio
from collections.abc import Callable

from station.analysis import kernel_ready, start_compiling
from station.kernel.optional import SLOWER, has_numba, numba_loads
from station.variant import Variant

MESSAGE = "Getting the simulator ready. This happens once on each computer, and takes up to a minute."
PATIENCE = 240  # Half-seconds. After this the simulation itself compiles, and reports whatever is wrong.


def sized(usual: int, without_numba: int) -> int:
    """How many games to plan on this computer."""
    return usual if has_numba() else without_numba


def slow_note() -> str:
    """A sentence to put after others, or nothing if simulation is as fast as usual."""
    return "" if has_numba() else f" {SLOWER}"


async def simulator_ready(variant: Variant, say: Callable[[str], object]) -> None:
    """Return once this variant can be simulated. If that means waiting, `say` is given a message first."""
    if variant.house_rule is not None or not await asyncio.to_thread(numba_loads) or kernel_ready(variant):
        return
    say(MESSAGE)
    start_compiling(variant)
    for _ in range(PATIENCE):
        await asyncio.sleep(0.5)
        if kernel_ready(variant):
            return
