"""What the readers of calendars and of play logs share."""

from __future__ import annotations

import re
import unicodedata

PAIR_COLUMNS = {
    "start": ("start", "start_word", "from", "source", "starting_word", "from_word", "source_word"),
    "target": ("target", "target_word", "end", "end_word", "to", "goal", "ending_word", "to_word", "goal_word"),
}
_EMOJI_MARKS = re.compile("[\ufe0e\ufe0f\u20e3]")


def split_words(text: str) -> list[str]:
    """The words of a route, whatever stands between them. Numbers beside words only count the steps."""
    text = _EMOJI_MARKS.sub("", text)
    parts = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    return [part for part in parts if not part.isdigit()] or parts
