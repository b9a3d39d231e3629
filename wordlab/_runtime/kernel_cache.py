"""A disk cache for compiled kernels, in which any fault only costs time.

numba's own cache crashes on a damaged file, can mix up the entries of two processes that write at once, misses a change
to a constant in another file, and fails where nothing is writable. This one has no index: each entry is one file, which
is named after all that went into it and begins with its own checksum.
"""

from __future__ import annotations

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import EnumType
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from wordlab._runtime.cache import digest, user_folder
from wordlab._version import __version__

_CHECKSUM = 32  # bytes
_OPTIONS = Path(__file__).with_name("compiled.py")


class KernelCache(NullCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        self._module, self._name = function.__module__, f"{function.__module__}.{function.__qualname__}"
        self._source = Path(str(sys.modules[self._module].__file__))
        _source(self._source)  # now, since the file may be replaced while this process runs

    def _paths(self, signature: Any, codegen: Any) -> list[Path]:
        """Beside the source, and for an install that is read-only, in the user's cache."""
        flags = [getattr(numba.config, name, None) for name in ("BOUNDSCHECK", "OPT")]
        target = digest(repr((signature, codegen.magic_tuple(), flags, sys.version, numba.__version__, np.__version__)))
        name = f"{self._name}.{_module_digest(self._module)}.{target}.kernel"
        folder = self._source.parent
        return [folder / "__pycache__" / name, user_folder() / f"kernels-{digest(str(folder))}" / name]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        for path in self._paths(sig, target_context.codegen()):
            with suppress(Exception):  # also if a later numba changes these calls
                content = path.read_bytes()
                if hashlib.sha256(content[_CHECKSUM:]).digest() == content[:_CHECKSUM]:
                    rtsys.initialize(target_context)  # all of refresh() that loading needs; the rest takes 0.3 s
                    return CompileResult._rebuild(target_context, *pickle.loads(content[_CHECKSUM:]))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        for path in [] if cres.library.has_dynamic_globals else self._paths(sig, cres.codegen):
            with suppress(Exception):
                content = dumps(cres._reduce())
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(hashlib.sha256(content).digest() + content)  # half a file fails its checksum
                for other in path.parent.glob(f"{self._name}.*.kernel"):
                    if _module_digest(self._module) not in other.name:
                        other.unlink(missing_ok=True)
                return


@cache
def _source(path: Path) -> bytes:
    return path.read_bytes()


@cache
def _module_digest(name: str) -> str:
    """Of the module's source, and of the constants, named tuples and kernels that it may have imported."""
    module = sys.modules[name]
    parts: list[object] = [__version__, _source(Path(str(module.__file__))), _source(_OPTIONS)]
    for key, value in sorted(vars(module).items()):
        if isinstance(value, Dispatcher) and value.py_func.__module__ != name:
            parts.append(_module_digest(value.py_func.__module__))
        elif isinstance(value, EnumType):
            parts.append((key, list(value)))
        elif isinstance(value, np.ndarray):
            parts.append((key, value.tobytes()))
        elif isinstance(value, int | float | np.generic | np.dtype) or hasattr(value, "_fields"):
            parts.append((key, getattr(value, "_fields", value)))
    return digest(repr(parts))
