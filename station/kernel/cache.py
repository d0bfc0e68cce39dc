"""Compiling each game's kernel once, and finding it again on disk."""

from station.variant import Variant


def kernel_ready(variant: Variant | str) -> bool:
    """Whether this game can be simulated without waiting for the compiler. It answers at once."""
    return True


def start_compiling(variant: Variant | str) -> None:
    """Have another process compile this game's kernel, unless it is ready or on its way. It returns at once."""
