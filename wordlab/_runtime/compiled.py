"""The decorators of the numba kernels."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from numba import njit, types
from numba.extending import intrinsic

from wordlab._runtime.kernel_cache import KernelCache


def _compiler(cached: bool, **options: bool) -> Callable[[Callable[..., Any]], Any]:
    def compile_lazily(function: Callable[..., Any]) -> Any:
        dispatcher = njit(nogil=True, no_cfunc_wrapper=True, **options)(function)  # type: ignore[call-overload]
        if cached:
            dispatcher._cache = KernelCache(function)
        return dispatcher

    return compile_lazily


kernel = _compiler(True)
# For a kernel that makes no array. Counting references to its arguments would cost more than its work.
leaf = _compiler(True, _nrt=False)
# A leaf that only kernels call. It compiles far sooner, having no entry from Python.
inner = _compiler(False, _nrt=False, no_cpython_wrapper=True)


def _count_bits(_: Any, value: Any) -> Any:
    return types.uint64(types.uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


popcount: Any = intrinsic(_count_bits)
