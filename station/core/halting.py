"""Stopping work in a thread once nobody waits for it. Python cannot end a thread, so the work has to look."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")


class Halt:
    """A request to stop. It is one byte, so that compiled code can watch it too."""

    def __init__(self) -> None:
        self.flag = bytearray(1)

    def is_set(self) -> bool:
        return bool(self.flag[0])

    def set(self) -> None:
        self.flag[0] = 1

    def run(self, work: Callable[..., T], *args: Any) -> T:
        """Do the work. Once this is set, its next `check()` ends it."""
        token = current.set(self)
        try:
            return work(*args)
        finally:
            current.reset(token)


current = ContextVar("halt", default=Halt())  # noqa: B039 (nobody sets the default one)


def check() -> None:
    if current.get().is_set():
        raise CancelledError


async def in_thread(work: Callable[..., T], *args: Any) -> T:
    """Like `asyncio.to_thread`, but cancelling the task also stops any games that the thread is playing."""
    import asyncio

    halt = Halt()
    try:
        return await asyncio.to_thread(halt.run, work, *args)
    finally:
        halt.set()
