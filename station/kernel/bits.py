"""Small sets as the bits of a number, with the processor's own instructions for them.

A set of up to 64 members is an int64. A set of up to 128 is kept in a complex128, only because that is
NumPy's one 128-bit type. Both take `&`, `|`, `^` and `~`, and the functions below.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from station.kernel.jit import inline

intrinsic: Any = extending.intrinsic
overload: Any = extending.overload

Bits = Any
WORD, WIDE = types.int64, types.complex128
_I64, _ONE, _TRUE = ir.IntType(64), ir.IntType(64)(1), ir.IntType(1)(1)


def _on_words(build: Callable[..., Any], result: Any = WORD, takes: tuple[Any, ...] = (WORD,)) -> Any:
    """The typing and the code of an intrinsic, from a function of LLVM's builder and the arguments."""
    return result(*takes), lambda context, builder, signature, args: build(builder, *args)


@intrinsic
def _count(typing: Any, word: Any) -> Any:
    return _on_words(lambda builder, x: builder.ctpop(x))


@intrinsic
def _lowest(typing: Any, word: Any) -> Any:
    return _on_words(lambda builder, x: builder.cttz(x, ir.IntType(1)(0)))


@intrinsic
def _rest(typing: Any, word: Any) -> Any:
    return _on_words(lambda builder, x: builder.and_(x, builder.sub(x, _ONE)))


@inline
def _nth_by_dropping(word: int, n: int) -> int:
    for dropped in range(8):  # There are seldom more, and a loop of a fixed length leaves nothing to guess.
        word &= word - (dropped < n)
    for _ in range(8, n):
        word = _rest(word)
    return _lowest(word)


@intrinsic
def _nth(typing: Any, word: Any, n: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if "+bmi2" not in context.codegen().magic_tuple()[2].split(","):
            return context.compile_internal(builder, lambda x, k: _nth_by_dropping(x, k), signature, args)
        kind = ir.FunctionType(_I64, [_I64, _I64])
        deposit = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
        return builder.cttz(builder.call(deposit, [builder.shl(_ONE, args[1]), args[0]]), _TRUE)

    return WORD(WORD, WORD), build


@intrinsic
def _low(typing: Any, wide: Any) -> Any:
    return _on_words(lambda builder, x: builder.bitcast(builder.extract_value(x, 0), _I64), takes=(WIDE,))


@intrinsic
def _high(typing: Any, wide: Any) -> Any:
    return _on_words(lambda builder, x: builder.bitcast(builder.extract_value(x, 1), _I64), takes=(WIDE,))


@intrinsic
def _join(typing: Any, low: Any, high: Any) -> Any:
    def build(builder: Any, *words: Any) -> Any:
        return cgutils.pack_struct(builder, [builder.bitcast(word, ir.DoubleType()) for word in words])

    return _on_words(build, WIDE, (WORD, WORD))


def _by_width(narrow: Any, wide: Any) -> Any:
    """One function for compiled code, written once for each width of set."""

    def function(*args: Any) -> Any:
        raise NotImplementedError("This can only be called from compiled code.")

    options = {"_nrt": False, "forceinline": True}
    overload(function, jit_options=options, strict=False)(lambda *args: wide if args[0] == WIDE else narrow)
    return function


def _wide_nth(s: Bits, n: int) -> int:
    below = _count(_low(s))
    return _nth(_low(s), n) if n < below else 64 + _nth(_high(s), n - below)


count = _by_width(lambda s: _count(s), lambda s: _count(_low(s)) + _count(_high(s)))
some = _by_width(lambda s: s != 0, lambda s: _low(s) | _high(s) != 0)  # Whether it has a member.
nth = _by_width(lambda s, n: _nth(s, n), _wide_nth)  # The member with n below it.
lowest = _by_width(lambda s: _lowest(s), lambda s: _lowest(_low(s)) if _low(s) else 64 + _lowest(_high(s)))
rest = _by_width(  # All but the lowest member.
    lambda s: _rest(s), lambda s: _join(_rest(_low(s)), _high(s) if _low(s) else _rest(_high(s)))
)


def _wide_operator(function: Any, in_place: Any) -> None:
    def both_halves(a: Bits, b: Bits) -> Bits:
        return _join(function(_low(a), _low(b)), function(_high(a), _high(b)))

    for each in (function, in_place):
        overload(each, jit_options={"forceinline": True}, strict=False)(
            lambda a, b: both_halves if a == b == WIDE else None
        )


_wide_operator(operator.and_, operator.iand)
_wide_operator(operator.or_, operator.ior)
_wide_operator(operator.xor, operator.ixor)
overload(operator.invert, jit_options={"forceinline": True})(
    lambda s: (lambda s: _join(~_low(s), ~_high(s))) if s == WIDE else None
)


@intrinsic
def copy_record(typing: Any, target: Any, source: Any, unused: Any) -> Any:
    """Copy a record, but for so many unused bytes at its end."""

    def build(builder: Any, to: Any, origin: Any, left_out: Any) -> None:
        cgutils.raw_memcpy(builder, to, origin, builder.sub(_I64(target.size), left_out), 1)

    return _on_words(build, types.none, (target, source, WORD))


@intrinsic
def is_set(typing: Any, flag: Any) -> Any:
    """Whether a one-byte record is set. The load is atomic, or the optimiser could do it once before a loop."""

    def build(builder: Any, record: Any) -> Any:
        byte = builder.load_atomic(builder.bitcast(record, cgutils.voidptr_t), "monotonic", 1)
        return cgutils.is_not_null(builder, byte)

    return _on_words(build, types.boolean, (flag,))
