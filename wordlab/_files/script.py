"""The arrays of strings in a JavaScript or TypeScript file, found without running it."""

from __future__ import annotations

import re

SCRIPTS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx")

_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`)"""
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\n]*+|/\*[\s\S]*?(?:\*/|\Z)")
_DECLARATION = re.compile(
    r"(?m)^(?:(?:export +)?(?:const|let|var) +[\w$]+[^=\n]{,80}=|export default *\[|module\.exports)"
)
# A name, perhaps its type, perhaps a call such as new Set(, and then strings in brackets or one string that is split.
_ARRAY = re.compile(
    rf"""(?<![\w$])([\w$]++)["']?(?:\s*+(?::[\w <>\[\]]{{1,80}}=|[=:])|(?<=default))"""
    r"""\s*+(?:new\s++)?(?:[\w.<>]++\(\s*+)?"""
    rf"""(?:\[((?:\s*+{_STRING}\s*+,?)++)\s*+\]|({_STRING})\s*+\.split\()"""
)
_ESCAPE = re.compile(r"\\(?:u(?![dD][89a-fA-F])([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([^u]))")


def looks_like_script(text: str) -> bool:
    return _DECLARATION.search(text[:5000]) is not None


def without_comments(text: str) -> str:
    """The same lines, less their comments."""
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def script_arrays(text: str) -> dict[str, list[tuple[int, str]]]:
    """The strings of each array, with their line numbers, by the array's name."""
    text = without_comments(text)
    arrays: dict[str, list[tuple[int, str]]] = {}
    line, counted_to = 1, 0
    for array in _ARRAY.finditer(text):
        entries = arrays.setdefault(array[1], [])
        for string in re.compile(_STRING).finditer(text, *array.span(2 if array[2] else 3)):
            line, counted_to = line + text.count("\n", counted_to, string.start()), string.start()
            value = unescaped(string[0][1:-1])
            entries += [(line, part) for part in ([value] if array[2] else re.findall(r"[^\s,;|]+", value))]
    return arrays


def unescaped(text: str) -> str:
    return _ESCAPE.sub(_character, text)


def _character(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2]
    return chr(int(code, 16)) if code else {"n": "\n", "t": "\t"}.get(escape[3], escape[3])
