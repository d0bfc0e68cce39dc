"""A kernel's machine code as bytes. Like `jit.py`, this leans on the inside of Numba.

Numba's own files are not used. It loads them unchecked, and where it cannot write it turns to `__pycache__`,
which may hold the rules as they were before an update.
"""

import pickle
from typing import Any

from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult


class MachineCode(NullCache):
    """What Numba asks before it compiles a kernel, and tells afterwards. It touches no disk."""

    def __init__(self, kept: bytes | None) -> None:
        self._pieces: dict[Any, Any] = pickle.loads(kept) if kept else {}  # By argument types and processor.

    def __bytes__(self) -> bytes:
        return serialize.dumps(self._pieces)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        piece = self._pieces.get((sig, target_context.codegen().magic_tuple()))
        return piece and CompileResult._rebuild(target_context, *piece)

    def save_overload(self, sig: Any, cres: Any) -> None:
        self._pieces[sig, cres.codegen.magic_tuple()] = cres._reduce()


def code_of(kernel: Any, kept: bytes | None) -> MachineCode:
    """The kernel's store of machine code. The first time, it is filled from what was kept."""
    if not isinstance(kernel._cache, MachineCode):
        kernel._cache = MachineCode(kept)
    return kernel._cache
