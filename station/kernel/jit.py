"""How the kernels are compiled.

Counting references to arrays would cost most of the speed, so it is off. Compiled code therefore cannot
allocate: it works in NumPy records that its caller hands it.
"""

from types import SimpleNamespace
from typing import Any

from numba import njit
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

Record = Any  # One element of a structured array. Its fields are changed in place.


class _Part(JITCodeLibrary):
    """Code that only ever runs as a part of an entry point, and so is optimised there, once.

    Numba would optimise each small function again in every caller, which takes several times as long.
    Like `_nrt`, this leans on the inside of the pinned Numba.
    """

    codegen: Any = SimpleNamespace(set_env=lambda name, env: None)  # A part holds no Python objects to register.

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _PartCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        self.state.library = _Part(self.state.targetctx.codegen(), func.__qualname__)
        self.state.flags.noalias = True  # No function is handed the same record twice.
        return super().compile_extra(func)


_SETTINGS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PART: dict[str, Any] = _SETTINGS | {"no_cpython_wrapper": True, "pipeline_class": _PartCompiler}

inline: Any = njit(**_PART, forceinline=True)  # Costs nothing to call.
compiled: Any = njit(**_PART, forceinline=False)  # Too long to be copied into each caller.
entry: Any = njit(**_SETTINGS, nogil=True)  # Called from Python, by many threads at once.
