"""The bundled topics: English words about food, weather, Christmas and so on."""

from __future__ import annotations

import re
from functools import cache

from wordlab.words._labels.bundled import sections


def topics() -> dict[str, tuple[str, ...]]:
    """The words of each bundled topic, the most typical first. They are English, and model-labelled.

    A theme uses them before it turns to word vectors. `Lexicon.topic` gives those that a list has.

    >>> topics()["cheese"][:3]
    ('cheddar', 'brie', 'mozzarella')
    """
    return {heading.split(",")[0]: tuple(words) for heading, words in sections("english/topics").items()}


def find_topic(name: str) -> list[str] | None:
    """The words of the topic with this name or alias, in the singular or the plural."""
    key = _key(name)
    spellings = (key, key + "s", key + "es", re.sub("y$", "ies", key), key.removesuffix("s"), key.removesuffix("es"))
    return next(filter(None, map(_by_alias().get, (*spellings, re.sub("ies$", "y", key)))), None)


def _key(name: str) -> str:
    return re.sub(r"^the |[\W_]", "", name.strip().lower().replace("&", "and"))


@cache
def _by_alias() -> dict[str, list[str]]:
    return {_key(name): words for heading, words in sections("english/topics").items() for name in heading.split(",")}
