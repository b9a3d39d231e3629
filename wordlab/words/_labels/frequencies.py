"""How often words are written, from wordfreq."""

from __future__ import annotations

import gzip
import math
from collections.abc import Mapping
from functools import cache
from typing import Any


@cache
def has_frequencies(language: str) -> bool:
    import wordfreq

    return _wordfreq_code(language) in wordfreq.available_languages()


def common_words(language: str, count: int = 50_000) -> list[str]:
    import wordfreq

    return wordfreq.top_n_list(_wordfreq_code(language), count, "small") if has_frequencies(language) else []


def commonness(words: frozenset[str], language: str) -> dict[str, float]:
    """The Zipf frequencies of those words that reach 3. This is far quicker to load than `zipf`."""
    import wordfreq

    if not has_frequencies(language):
        return {}
    forms = {word.casefold(): word for word in words}  # as wordfreq has them
    bands = enumerate(wordfreq.get_frequency_list(_wordfreq_code(language), "small"))
    return {forms[form]: 9 - centibels / 100 for centibels, band in bands for form in forms.keys() & band}


def no_frequencies(language: str) -> str:
    return (
        f"wordfreq has no data for the language {language!r}, so every word counts as familiar. "
        "To tell them apart, give the list a frequency column."
    )


def _wordfreq_code(language: str) -> str:
    return {"no": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "tl": "fil"}.get(language, language)


@cache
def _frequencies(language: str) -> Mapping[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict(_wordfreq_code(language)) if has_frequencies(language) else {}


def zipf(word: str, language: str) -> float:
    # wordfreq.zipf_frequency tokenizes each word, which is slow and needs more packages for some languages.
    frequencies = _frequencies(language)
    if not frequencies:
        return math.nan
    frequency = frequencies.get(word)
    if frequency is None and not word.isascii():
        from wordfreq.preprocess import preprocess_text

        code: Any = _wordfreq_code(language)  # wordfreq takes a string here, though its annotation does not
        frequency = frequencies.get(preprocess_text(word.translate(_simplified()) if code == "zh" else word, code))
    return round(math.log10(frequency) + 9, 2) if frequency else 0.0


@cache
def _simplified() -> dict[int, str]:
    """wordfreq counts Chinese in simplified characters. Its own function for that needs the tokenizer jieba."""
    import msgpack
    from wordfreq.util import data_path

    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        return msgpack.load(file, strict_map_key=False)
