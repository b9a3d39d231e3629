"""``wordlab calendar``."""

from __future__ import annotations

from typing import Any

import click

from wordlab._files.source import as_path
from wordlab.cli._game import keyed_words, module_options
from wordlab.cli._options import (
    comma_list,
    number_or_text,
    refuse_overwrite,
    rule_options,
    take_lexicon,
    take_rules,
    word_list_options,
)
from wordlab.words import Vectors


@click.command()
@click.option("--start", required=True, metavar="DATE", help="The first day, such as 2027-01-04.")
@click.option("--days", type=int, default=365, help="The number of days.")
@click.option("--output", "-o", metavar="FILE", help="A .json, .csv, .xlsx or .js file.  [default: print CSV]")
@click.option("--seed", type=int, default=0, help="Shuffles the weeks.")
@click.option("--theme", metavar="WORDS", help="Prefer pairs about this, such as food.")
@click.option("--cooldown", default="auto", metavar="DAYS", help="Before a word returns; or never, or auto.")
@click.option("--avoid", metavar="WORDS", default="", help="Words not to use, with commas between.")
@click.option("--weekday-bands", default="1,2,3,4,5,6,7", metavar="LIST", help="Bands from Monday on; any for any.")
@click.option("--by", metavar="MEASURE", help="What the bands follow.  [default: routes; for mixed pars, solve_chance]")
@click.option("--edges", metavar="LIST", help="Band edges, as rising values of the measure.  [default: septiles]")
@click.option("--par", metavar="LIST", help="The pars to use.  [default: what suits the rules]")
@click.option("--familiar-only/--allow-unfamiliar", default=True, help="Which words may start or end a puzzle.")
@click.option(
    "--need-familiar-route/--any-route",
    default=None,
    help="Whether familiar words must be enough.  [default: wherever they can be]",
)
@click.option("--allow-inflected/--no-inflected", default=False)
@click.option("--allow-blocked/--no-blocked", default=False)
@click.option(
    "--max-shared-letters", default="auto", metavar="N", help="Letters in both start and target; or any, or auto."
)
@click.option(
    "--vectors",
    metavar="NAME",
    help="A spaCy model, a file, multilingual or bundled.  [default: the language's spaCy model]",
)
@click.option("--audience", default="family", metavar="NAME", help="Whom the words must suit: family, general or any.")
@click.option("--target", metavar="WORD", help="One target for every day.")
@click.option(
    "--themes",
    metavar="DATES=THEME",
    multiple=True,
    help="As in 2027-10-31=halloween or 2027-12-20..2027-12-26=christmas.",
)
@click.option("--maximise", default="relatedness", metavar="COLUMN", help="relatedness, similarity or familiarity.")
@click.option("--spelling", default="american", metavar="NAME", help="american or british.")
@click.option("--aim", metavar="LIST", help="A solve rate or a time, or seven from Monday on, in place of bands.")
@click.option("--calibration", metavar="FILE", help="What predicts the aim.  [default: the simulated player]")
@click.option("--verdicts", metavar="FILE", help="An earlier calendar: its verdicts hold, and its pairs are spent.")
@module_options
@rule_options
@word_list_options
def calendar(output: str | None, vectors: str | None, for_game: str | None, advent: str | None, **options: Any) -> None:
    """Schedule daily ladders: related in meaning, easy on Monday and hard on Sunday."""
    from wordlab import ladders

    if advent and not for_game:
        raise click.UsageError("--advent is for a game's module. Give --for-game too.")
    output = output or (for_game and "words.mjs")
    if output is not None:
        refuse_overwrite(output, None if for_game else options["wordlist"], vectors, options["verdicts"], advent)
    lexicon = keyed_words(take_lexicon(options), for_game)
    graph = ladders.Graph(lexicon, take_rules(options))
    for name in ("weekday_bands", "edges", "par"):
        options[name] = comma_list(options[name])
    options["edges"] = options["edges"] and [_fraction(edge) for edge in options["edges"]]
    if options["weekday_bands"] == [None]:
        options["weekday_bands"] = None
    options["max_shared_letters"] = number_or_text(options["max_shared_letters"])
    options["cooldown"] = None if options["cooldown"] == "never" else number_or_text(options["cooldown"])
    options["themes"] = [_dated_theme(text) for text in options["themes"]]
    meaning = None if vectors is None else _open_vectors(vectors, lexicon.language)
    series = ladders.Calendar.load(advent, lexicon.language) if advent else None

    days = ladders.schedule(graph, vectors=meaning, **options)
    if output is None:
        return click.echo(days.dumps("csv").encode(), nl=False)
    if for_game:
        ladders.save_game(graph, days, output, for_game=for_game, advent=series)
    else:
        days.save(output)
    return click.echo(f"Wrote {output}. {days.describe()}")


def _dated_theme(text: str) -> tuple[str, str, str]:
    dates, _, theme = text.partition("=")
    if not theme:
        raise click.UsageError(f"--themes needs dates and a theme, as in 2027-10-31=halloween, not {text!r}.")
    first, _, last = dates.partition("..")
    return first, last or first, theme


def _open_vectors(name: str, language: str) -> Vectors:
    """By the name that a user types: "bundled", "multilingual", a file, or a spaCy model."""
    if name == "bundled":
        return Vectors.bundled()
    if name == "multilingual":
        return Vectors.multilingual(language)
    is_model = as_path(name).is_dir() or (name.isidentifier() and not as_path(name).exists())
    return Vectors.from_spacy(name, language) if is_model else Vectors.load(name, language)


def _fraction(edge: object) -> object:
    """A number where the text is one, and else what was typed, for the library to judge."""
    try:
        return float(edge) if isinstance(edge, str) else edge
    except ValueError:
        return edge
