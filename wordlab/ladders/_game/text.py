"""The game's wording, in a bundled language or a user's own translation."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wordlab import _checks
from wordlab._checks import brief, counted, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.json_text import parse_json
from wordlab._files.source import FileLike, decode, read_source
from wordlab.ladders._rules import Rules

Translation = Mapping[str, Any] | FileLike | None
LANGUAGES = ("en", "de", "uk", "id")
DEFAULT_TITLE = "Word ladder"
_PLURALS = ("zero", "one", "two", "few", "many", "other")  # Unicode's, as a browser's Intl.PluralRules gives them
_BLANK = re.compile(r"\{(\w+)\}")
_UNSHOWABLE = re.compile("[\0\ud800-\udfff]")


def bundled(language: str) -> dict[str, Any]:
    path = Path(__file__).parent / "web" / "text" / f"{_checks.one_of('language', language, LANGUAGES)}.json"
    return json.loads(path.read_text(encoding="utf-8"))


def wording(language: str, translation: Translation) -> dict[str, Any]:
    """The phrases for a word list in that language, and the language that they are in."""
    if translation is None:
        translation = language if language in LANGUAGES else "en"
    if isinstance(translation, str) and re.fullmatch("[a-z]{2,3}", translation):
        if translation not in LANGUAGES:
            raise WordlabError(
                f"The game has no translation into {translation!r}. Give `translation=` one of "
                f"{', '.join(LANGUAGES)}, or a JSON file of your own."
            )
        return {"language": translation, "phrases": bundled(translation)}
    phrases, own = bundled(language if language in LANGUAGES else "en"), _read(translation, language)
    if language not in LANGUAGES and (missing := [name for name in phrases if name not in own]):
        warn(f"The translation lacks {counted(len(missing), 'phrase')}, which will be in English: {listed(missing)}.")
    return {"language": language, "phrases": phrases | own}


def _read(translation: Any, language: str) -> dict[str, Any]:
    name, english = "the translation", bundled("en")
    if isinstance(translation, str | os.PathLike) or hasattr(translation, "read"):
        source = read_source(translation)
        name, translation = source.name, parse_json(source.name, decode(source, language)[0])
    if not isinstance(translation, Mapping):
        raise WordlabError(
            f'A translation gives phrases by name, as in {{"hint": "Indice"}}, and {name} is {brief(translation)}. '
            "Start from ladders.Game.phrases()."
        )
    for key, phrase in translation.items():
        if key not in english:
            hint = _checks.did_you_mean(str(key), english) or " Keep the names of ladders.Game.phrases()."
            raise WordlabError(f"The game has no phrase {brief(key)}, as {name} has.{hint}")
        _check_phrase(f"The phrase {key!r} of {name}", phrase, _BLANK.findall(str(english[key])))
    return {key: phrase if isinstance(phrase, str) else dict(phrase) for key, phrase in translation.items()}


def _check_phrase(subject: str, phrase: object, blanks: list[str]) -> None:
    forms = phrase if isinstance(phrase, Mapping) and "n" in blanks else {"other": phrase}
    if "other" not in forms or not set(forms) <= set(_PLURALS):
        raise WordlabError(f"{subject} needs the plural form 'other', and may also have {', '.join(_PLURALS[:-1])}.")
    for form in forms.values():
        if not isinstance(form, str) or not form.strip() or _UNSHOWABLE.search(form):
            raise WordlabError(f"{subject} must be text that can be shown, not {brief(form)}. Mend it, or remove it.")
        for blank in sorted(set(_BLANK.findall(form)) - set(blanks)):
            known = ", ".join(f"{{{one}}}" for one in dict.fromkeys(blanks))
            fix = f"Its blanks are {known}." if known else "It has no blanks."
            raise WordlabError(f"{subject} has the blank {{{blank}}}, which the game cannot fill. {fix}")


def rule_text(rules: Rules, phrases: Mapping[str, Any]) -> str:
    """What a step may do. A user's own move is known by its name."""
    said: list[str] = []
    for move in rules.moves:
        rule = phrases[f"rule_{move.replace('-', '_')}"] if isinstance(move, str) else _as_sentence(move.name.strip())
        said.append(phrases["rule_or"].replace("{rule}", rule[0].lower() + rule[1:]) if said else rule)
    said += [phrases[f"rule_{name}"] for name in ("pure_anagrams", "distinct_letters") if getattr(rules, name)]
    return " ".join(said)


def _as_sentence(name: str) -> str:
    return name[0].upper() + name[1:] + "." * name[-1].isalnum()


def as_name(option: str, name: object) -> str:
    text = " ".join(_checks.instance(option, name, str, "'Daily ladder'").split())
    if not text or _UNSHOWABLE.search(text):
        raise WordlabError(f"`{option}` must be text that can be shown, such as 'Daily ladder', not {brief(name)}.")
    return text


def shown_title(title: str, text: dict[str, Any]) -> str:
    """The default title is translated like any phrase."""
    return text["phrases"]["title"] if title == DEFAULT_TITLE else title
