"""Where wordlab keeps what it can make again."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path


def user_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("WORDLAB_CACHE") or platformdirs.user_cache_dir("wordlab"))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
