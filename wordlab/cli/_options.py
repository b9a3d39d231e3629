"""The options that several commands share."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from wordlab._files.source import as_path
from wordlab.words import Lexicon

if TYPE_CHECKING:
    from wordlab.ladders import Calendar, Graph, Rules

Command = Callable[..., None]
RULES = ("length", "move", "max_steps", "distinct_letters", "pure_anagrams", "longer_routes")


def bundle(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


word_list_options = bundle(
    click.option("--wordlist", metavar="FILE", help="Your own list, in place of the bundled English."),
    click.option("--level", type=int, help="The rarest level of the bundled English, up to 80.  [default: 70]"),
    click.option("--language", metavar="CODE", help="The list's language, such as de.  [default: en]"),
    click.option("--column", help="The name or 0-based position of the list's column of words."),
    click.option("--familiarity", metavar="COLUMN", help="The list's column of familiarity, or wordfreq."),
    click.option("--encoding", help="The list's encoding, where it cannot be told."),
    click.option("--sheet", help="The sheet of an xlsx list."),
)

rule_options = bundle(
    click.option("--rules", default="pick-and-mix", metavar="NAME", help="pick-and-mix, pick-and-mix-live or classic."),
    click.option("--length", metavar="N", help="The letters in a word, such as 5, 3-5 or 4,6."),
    click.option("--move", metavar="LIST", multiple=True, help="anagram, substitute or add-drop, or several."),
    click.option("--max-steps", metavar="N", help="The cap on a route's steps, or none."),
    click.option("--distinct-letters/--repeated-letters", default=None, help="Whether a word's letters must differ."),
    click.option("--pure-anagrams/--no-pure-anagrams", default=None, help="Whether only rearranging is a move."),
    click.option("--longer-routes/--no-longer-routes", default=None, help="Whether a player may exceed the cap."),
)

date_options = bundle(
    click.option("--day-first/--month-first", default=None, help="How to read 03/04/2027, where no date settles it."),
    click.option("--timezone", metavar="NAME", help="The game's, such as Europe/Berlin, for times written in UTC."),
)

output_options = bundle(
    click.option("--json", "as_json", is_flag=True, help="Print JSON."),
    click.option("--csv", "as_csv", is_flag=True, help="Print CSV."),
)


def take(options: dict[str, Any], *names: str) -> dict[str, Any]:
    """Those options, which are removed."""
    return {name: options.pop(name) for name in names}


def typed(options: dict[str, Any]) -> dict[str, Any]:
    """The options that the user gave, without those left at their defaults."""
    source = click.get_current_context().get_parameter_source
    return {name: value for name, value in options.items() if source(name) is not ParameterSource.DEFAULT}


def take_style(options: dict[str, Any]) -> str:
    styles = [style for style in ("json", "csv") if options.pop(f"as_{style}")]
    if len(styles) > 1:
        raise click.UsageError("Choose one of --json and --csv.")
    return styles[0] if styles else "text"


def take_lexicon(options: dict[str, Any]) -> Lexicon:
    """The lexicon that `word_list_options` describe. Those options are removed."""
    path, level = options.pop("wordlist"), options.pop("level")
    reading = take(options, "language", "column", "familiarity", "encoding", "sheet")
    if path is None:
        if given := [name for name, value in reading.items() if value is not None]:
            raise click.UsageError(f"--{given[0]} describes your own list. Give that with --wordlist.")
        return Lexicon.default() if level is None else Lexicon.default(level)
    if level is not None:
        raise click.UsageError("--level is for the bundled English. Leave out --level or --wordlist.")
    for name in ("column", "familiarity"):
        reading[name] = number_or_text(reading[name])
    return Lexicon.load(path, **reading)


def take_words(options: dict[str, Any]) -> Lexicon | str:
    """As `take_lexicon`, but a list that needs no options stays a path, so that it can be streamed."""
    needs_loading = ("level", "column", "familiarity", "encoding", "sheet")
    is_file = options["wordlist"] is not None and as_path(options["wordlist"]).is_file()
    if not is_file or any(options[name] is not None for name in needs_loading):
        return take_lexicon(options)
    return options["wordlist"]


def take_rules(options: dict[str, Any], ends: Sequence[int] = (), saved: Rules | None = None) -> Rules:
    """The rules that `rule_options` describe. Those options are removed.

    Where they are silent, the rules are the saved ones, or have the lengths of a ladder's two `ends`.
    """
    from wordlab.ladders import Rules

    changes = {name: value for name, value in take(options, *RULES).items() if value not in (None, ())}
    for name, read in (("length", _lengths), ("move", _moves), ("max_steps", number_or_text)):
        if name in changes:
            changes[name] = read(changes[name])
    if ends and all(ends):
        grows = "add-drop" in changes.get("move", ())
        changes.setdefault("length", range(min(ends), max(ends) + 1) if grows else ends[0])
    preset = take(options, "rules")
    return replace(saved, **changes) if saved and not typed(preset) else Rules.preset(preset["rules"], **changes)


def _lengths(text: str) -> list[Any]:
    lengths: list[Any] = []
    for part in comma_list(re.sub(r"\s*(?:[-–]|\.\.|to)\s*", "-", text)) or ():
        span = re.fullmatch(r"(\d{1,3})-(\d{1,3})", str(part))
        lengths += range(min(map(int, span.groups())), max(map(int, span.groups())) + 1) if span else [part]
    return lengths


def _moves(given: Sequence[str]) -> list[str]:
    return " ".join(given).replace(",", " ").lower().split()


def take_graph_for(calendar: Calendar, options: dict[str, Any]) -> Graph:
    """The graph that the options describe, with the calendar's own rules and language where they are silent."""
    from wordlab.ladders import Graph

    if options["wordlist"] is not None and options["language"] is None and calendar.language != "en":
        options["language"] = calendar.language
    return Graph(take_lexicon(options), take_rules(options, saved=calendar.rules))


def refuse_overwrite(output: str | None, *inputs: str | None) -> None:
    for name in filter(None, inputs):
        if output and as_path(name).resolve() == as_path(output).resolve():
            raise click.UsageError(f"--output would replace {name}, which is being read. Give it another name.")


def number_or_text(text: str | None) -> int | str | None:
    """A whole number, None for "none" or "any", or else the text, for the library to judge."""
    if text is None or text.strip().lower() in ("none", "any"):
        return None
    return int(text) if text.strip().isdecimal() and len(text) < 100 else text


def comma_list(text: str | None) -> list[Any] | None:
    return None if text is None else [number_or_text(part) for part in text.replace(",", " ").split()]
