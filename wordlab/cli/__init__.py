"""The ``wordlab`` command. Each subcommand imports its solvers only when it runs."""

from __future__ import annotations

import io
import re
import sys
from typing import Any

import click

from wordlab._errors import WordlabError, collect_warnings
from wordlab._version import __version__
from wordlab.cli._audit import audit
from wordlab.cli._calendar import calendar
from wordlab.cli._game import game
from wordlab.cli._generate import generate
from wordlab.cli._grids import boggle, find, hunt
from wordlab.cli._lab import lab
from wordlab.cli._ladder import ladder
from wordlab.cli._pairs import pairs
from wordlab.cli._rack import rack

__all__ = ["main"]


class _Group(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        # Windows gives a redirected stream its code page, which lacks arrows and most alphabets.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with collect_warnings() as warnings:
            try:
                return super().invoke(ctx)
            except WordlabError as error:
                raise click.ClickException(self._with_flags(ctx, str(error))) from None
            finally:
                for message in warnings:
                    click.echo(f"Warning: {self._with_flags(ctx, message)}", err=True)

    def _with_flags(self, ctx: click.Context, message: str) -> str:
        """Name the command's flags where a message names Python arguments."""
        command = self.commands.get(ctx.invoked_subcommand or "")
        options = {param.name: param for param in getattr(command, "params", ()) if isinstance(param, click.Option)}

        def flag(match: re.Match[str]) -> str:
            name, value = match["name"], match["value"]
            option = options.get(name)
            if option is None:
                return match[0]
            if value in ("True", "False") and option.secondary_opts:
                return (option.opts if value == "True" else option.secondary_opts)[0]
            return f"{option.opts[0]} {value or ''}".strip()

        message = message.replace("vectors=Vectors.bundled()", "vectors=bundled").replace(" in the Rules", "")
        message = re.sub(r"Rules\((\w+=\w+)\)", r"\1", message).replace(" A Lexicon's .skipped lists them all.", "")
        return re.sub(
            r"\b(?P<name>[a-z_]+)=(?P<value>'[^']*'|\w+)?|\bmax_steps\b",
            lambda m: flag(m) if m["name"] else "--max-steps",
            message,
        )


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(__version__, prog_name="wordlab")
def main() -> None:
    """Make word puzzles and tune their difficulty."""


for _command in (lab, ladder, pairs, calendar, audit, game, hunt, find, boggle, generate, rack):
    main.add_command(_command)
