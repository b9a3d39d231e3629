"""``wordlab rack``."""

from __future__ import annotations

import json
from typing import Any

import click

from wordlab._files.write import csv_text
from wordlab.cli._options import output_options, take_lexicon, take_style, word_list_options
from wordlab.words import upper

FORMAT_VERSION = 1


def _list_modifiers(context: click.Context, _: object, wanted: bool) -> None:
    if wanted:
        from wordlab import racks

        for row in racks.modifiers(details=True).itertuples():
            click.echo(f"{row.name:<20} {row.effect} ({row.certainty})" + f" [{row.game_name}]" * bool(row.game_name))
        context.exit()


@click.command()
@click.argument("tiles", nargs=-1, required=True)
@click.option("--top", type=int, default=5, help="How many plays.")
@click.option("-m", "--modifier", "modifiers", multiple=True, metavar="NAME", help="Such as no-e, or the game's name.")
@click.option(
    "--list-modifiers",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_list_modifiers,
    help="List them, and stop.",
)
@click.option("--play", metavar="WORD", help="Score this word, or these tiles, and show the breakdown.")
@click.option("--swap", "to", metavar="TO", help="Advise on a swap: vowel, consonant, any, or some letters.")
@click.option("--max-score", type=int, help="Stay within this score.")
@click.option("--min-length", type=int, help="The fewest tiles.")
@click.option("--max-length", type=int, help="The most tiles.")
@click.option("--prefix", help="Letters that the play starts with.")
@click.option("--suffix", help="Letters that it ends with.")
@click.option("--contains", help="Letters that it has in a row.")
@click.option("--familiar-only", is_flag=True, help="Use only familiar words.")
@click.option("--allow-blocked/--no-blocked", default=None, help="Whether to suggest blocked words too.")
@click.option("--emerald", default="mean", metavar="CASE", help="Count emerald tiles at their mean, worst or best.")
@click.option("--first-tile", metavar="TILE", help="The tile that must come first.")
@click.option("--must-play", metavar="TILES", help="Tiles that must be played.")
@click.option("--vowel-slot", type=int, metavar="N", help="The slot, from 1, that must hold a vowel.")
@click.option("--zero-vowels", is_flag=True, help="Vowel tiles score nothing.")
@click.option("--types-off", is_flag=True, help="No tile has a type.")
@click.option("--bag", metavar="FILE", help="The game's customletterbag.txt, for other letters and values.")
@click.option("--without", multiple=True, metavar="WORD", help="A word that the game refused. Repeat it for more.")
@output_options
@word_list_options
def rack(
    tiles: tuple[str, ...], top: int, modifiers: tuple[str, ...], play: str | None, to: str | None, **options: Any
) -> None:
    """The best Word Play plays of TILES: "ETAOIN*", or "QU ING E+5 S:golden *".

    Put them in double quotes, or the shell reads * itself. In bash and zsh, a rack with ! needs single quotes.
    The exit status is 1 if there is nothing to show.
    """
    from wordlab import racks

    if play is not None and to is not None:
        raise click.UsageError("--play scores one play, and --swap looks for others. Leave out one of them.")
    style, lexicon, names = take_style(options), take_lexicon(options), " ".join(modifiers)
    if options["bag"] is not None:
        options["bag"] = racks.Bag.load(options["bag"], language=lexicon.language)
    if options["allow_blocked"] is None:  # a player may play a word that is never suggested
        options["allow_blocked"] = play is not None
    options["without"] = " ".join(options["without"])
    held = (options["bag"] or racks.Bag()).rack(" ".join(tiles).strip("'"))  # cmd.exe passes single quotes on
    facts: dict[str, object] = {"format_version": FORMAT_VERSION, "rack": str(held)}
    if play is not None:
        scored = racks.score(play, held, lexicon, names, **options)
        table, key, text = scored.to_frame().reset_index(), "tiles", str(scored)
        facts |= {name: getattr(scored, name) for name in ("word", "score", "word_score", "bonus", "multiplier")}
    elif to is not None:
        table, key = racks.swaps(held, lexicon, top, names, to=to, **options), "plays"
        lines = (
            f"{r.gain:>+6,}  swap {r.swap} for {r.letter.upper()}: {r.word.upper()}, {r.score:,}"
            for r in table.itertuples()
        )
        text = "\n".join(lines) or "No swap gives a better play."
    elif style == "text":  # without a table, since loading pandas would take longer than all the rest
        found = racks.plays(held, lexicon, top, names, **options)
        width = max((len(one.word) for one in found), default=0)
        lines = (f"{one.score:>6,}  {upper(one.word, lexicon.language):<{width}}  {one.tiles}" for one in found)
        click.echo("\n".join(lines) or "These tiles have no such play.")
        raise click.exceptions.Exit(int(not found))
    else:
        table, key, text = racks.solve(held, lexicon, top, names, **options), "plays", ""

    if style == "json":
        click.echo(json.dumps(facts | {key: table.to_dict("records")}))
    elif style == "csv":
        flat = table.drop(columns="positions", errors="ignore")
        click.echo(csv_text(list(flat.columns), flat.itertuples(index=False)).lstrip("\ufeff"), nl=False)
    else:
        click.echo(text)
    if table.empty:
        raise click.exceptions.Exit(1)
