"""Waiting for the simulator without freezing the page."""

import asyncio
from collections.abc import Callable

from station.analysis import kernel_ready, start_compiling
from station.variant import Variant

MESSAGE = "Getting the simulator ready. This happens once on each computer, and takes up to a minute."
PATIENCE = 240  # Half-seconds. After this the simulation itself compiles, and reports whatever is wrong.


async def simulator_ready(variant: Variant, say: Callable[[str], object]) -> None:
    """Return once this variant can be simulated. If that means waiting, `say` is given a message first."""
    if variant.house_rule is not None or kernel_ready(variant):
        return
    say(MESSAGE)
    start_compiling(variant)
    for _ in range(PATIENCE):
        await asyncio.sleep(0.5)
        if kernel_ready(variant):
            return
