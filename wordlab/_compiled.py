"""What the numba kernels of all families share."""

from __future__ import annotations

from typing import Any

from numba import njit, types
from numba.extending import intrinsic

kernel = njit(cache=True, nogil=True)
# For a small kernel that makes no array. Counting references to its arguments would cost more than its work.
leaf = njit(cache=True, nogil=True, _nrt=False)  # type: ignore[call-overload]


def _count_bits(_: Any, value: Any) -> Any:
    return types.uint64(types.uint64), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


popcount: Any = intrinsic(_count_bits)
