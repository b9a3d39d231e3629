"""The ``wordlab`` command. Only the subcommand that is chosen is imported."""

from __future__ import annotations

import atexit
import gc
import importlib
import io
import re
import sys
from collections import UserDict
from typing import Any

import click

from wordlab._errors import Option, WordlabError, collect_warnings, worded
from wordlab._version import __version__

__all__ = ["main"]

# Each command, with its module in this package
_COMMANDS = {
    "lab": "_lab",
    "ladder": "_ladder",
    "pairs": "_pairs",
    "calendar": "_calendar",
    "audit": "_audit",
    "review": "_audit",
    "tune": "_tune",
    "rate": "_audit",
    "game": "_game",
    "hunt": "_grids",
    "find": "_grids",
    "boggle": "_grids",
    "boards": "_boards",
    "generate": "_generate",
    "book": "_generate",
    "rack": "_rack",
}


class _Commands(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        found = self.data[name]
        return getattr(importlib.import_module(f"wordlab.cli.{found}"), name) if isinstance(found, str) else found


class _Group(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        # Windows gives a redirected stream its code page, which lacks arrows and most alphabets.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        if not args and options.get("args") is None:  # a process of its own, whose objects are mostly modules
            gc.set_threshold(100_000)
            atexit.register(gc.freeze)
        return super().main(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        def flag(option: Option) -> str:
            return _flag(self.get_command(ctx, ctx.invoked_subcommand or ""), option)

        with collect_warnings() as warnings:
            try:
                return super().invoke(ctx)
            except WordlabError as error:
                raise click.ClickException(worded(error.marked, flag)) from None
            finally:
                for message in warnings:
                    click.echo(f"Warning: {worded(message, flag)}", err=True)


def _flag(command: click.Command | None, option: Option) -> str:
    """An option as the command spells it."""
    for param in getattr(command, "params", ()):
        if isinstance(param, click.Option) and param.name == option.name:
            if not param.is_flag:
                value = option.value.strip("'")  # which cmd.exe would keep
                value = re.sub(r"range\((\d+), (\d+)\)", lambda span: f"{span[1]}-{int(span[2]) - 1}", value)
                return f"{option.verb}{max(param.opts, key=len)} {value}".strip()
            if option.value == "False" and not param.secondary_opts:
                return f"{option.say('leave out') or 'no '}{param.opts[0]}"
            return option.verb + (param.secondary_opts if option.value == "False" else param.opts)[0]
    return option.text + " (in Python)" * ("=" in option.text)


@click.group(
    cls=_Group,
    commands=_Commands(_COMMANDS),
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="wordlab")
def main() -> None:
    """Make word puzzles and tune their difficulty."""
