"""``wordlab pairs``."""

from __future__ import annotations

from typing import Any

import click

from wordlab._checks import counted
from wordlab.cli._options import comma_list, number_or_text, rule_options, take_lexicon, take_rules, word_list_options


@click.command()
@click.argument("folder")
@click.option("--par", metavar="LIST", help="The pars to rate.  [default: from that of the puzzles to the cap, or all]")
@click.option("--words", metavar="WORDS", help="Only pairs among these, with commas between.")
@click.option("--familiar-only/--allow-unfamiliar", default=False, help="Which words may start or end a pair.")
@click.option("--allow-inflected/--no-inflected", default=True)
@click.option("--allow-blocked/--no-blocked", default=True)
@click.option("--max-shared-letters", default="any", metavar="N", help="Letters in both start and target, or any.")
@click.option("--edges", metavar="LIST", help="Band edges, as rising route counts.  [default: septiles]")
@click.option("--threads", type=int, help="The most threads to use.  [default: every core]")
@rule_options
@word_list_options
def pairs(folder: str, **options: Any) -> None:
    """Rate every ladder pair into FOLDER, as Parquet. Run it again to resume."""
    from wordlab import ladders

    graph = ladders.Graph(take_lexicon(options), take_rules(options))
    for name in ("par", "edges"):
        options[name] = comma_list(options[name])
    options["max_shared_letters"] = number_or_text(options["max_shared_letters"])
    written = graph.stream_pairs(folder, **options)
    click.echo(f"{folder} holds {counted(len(written), 'pair')}. {written.rules.describe()}")
    if len(written):
        bands = written.histogram().groupby("band").agg({"low": "min", "high": "max", "pairs": "sum"})
        for band, low, high, number in bands.itertuples():
            click.echo(f"Band {band}: {low:,} to {high:,} routes, {counted(number, 'pair')}")
