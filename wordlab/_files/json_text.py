"""JSON, also as people type it and as Python prints it."""

from __future__ import annotations

import json
import re
from typing import Any

from wordlab._errors import WordlabError
from wordlab._files.limits import MAX_CELLS, MAX_DEPTH, check_limit

_REMARK = r"(?:#|//|```)[^\n]*+"
_START = re.compile(rf"""(?:\s|{_REMARK})*+(?:\[\s*+["'\[{{]|\{{\s*+["'])""")
_LOOSE = re.compile(rf""""(?:[^"\\\n]|\\.)*+"?|'(?P<single>[^'\\\n]*+)'|{_REMARK}|,(?=\s*+[\]}}])""")


def looks_like_json(text: str) -> bool:
    return _START.match(text) is not None


def parse_json(name: str, text: str) -> Any:
    """Comments, a code fence, single quotes and a comma after the last item are forgiven."""
    check_limit(name, sum(map(text.count, ",[{")), MAX_CELLS, "values")
    try:
        try:
            data = json.loads(text)
        except json.JSONDecodeError:
            data = json.loads(_LOOSE.sub(_strict, text))
        _check_depth(data)
        if re.search(r"\\u[dD][89a-fA-F]", text):
            json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise WordlabError(
            f"{name} is not valid JSON: {error.msg}, at line {error.lineno}. Mend it, or restore a copy."
        ) from None
    except RecursionError:
        raise WordlabError(f"{name} is nested over {MAX_DEPTH} deep, which is the limit. Flatten it.") from None
    except ValueError:
        raise WordlabError(f"{name} holds a huge number, or half of a character. Mend it, or restore a copy.") from None
    return data


def _strict(token: re.Match[str]) -> str:
    if token["single"] is not None:
        return json.dumps(token["single"])
    return token[0] if token[0].startswith('"') else ""


def _check_depth(data: Any) -> None:
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        nests = (nest.values() if isinstance(nest, dict) else nest for nest in level if isinstance(nest, list | dict))
        level = [item for nest in nests for item in nest if isinstance(item, list | dict)]
    if level:
        raise RecursionError
