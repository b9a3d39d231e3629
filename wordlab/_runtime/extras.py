"""The packages that wordlab works without."""

from __future__ import annotations

import importlib
from types import ModuleType

from wordlab._errors import WordlabError


def optional_module(name: str, need: str, extra: str) -> ModuleType:
    """Import a module, or say which extra brings it."""
    try:
        return importlib.import_module(name)
    except ImportError:
        raise WordlabError(
            f"{need} needs the package {name.partition('.')[0]}. "
            f"Install it with pip install '.[{extra}]' in wordlab's folder."
        ) from None
