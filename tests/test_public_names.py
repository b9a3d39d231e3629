"""The public surface is on record, so that no change to it is an accident. Run this file to renew the record."""

import inspect
from functools import cached_property
from pathlib import Path

import click

import wordlab
from wordlab.cli import main

RECORD = Path(__file__).with_name("public_names.txt")


def public(prefix, thing):
    """Each public name, with its function if it has one, and what holds its docstring."""
    if inspect.ismodule(thing):
        for name in thing.__all__:
            yield from public(f"{prefix}.{name}", getattr(thing, name))
    elif inspect.isclass(thing) and not issubclass(thing, BaseException):
        yield prefix, thing.__init__, thing
        own = {name for kind in thing.__mro__ if kind.__module__.startswith("wordlab") for name in vars(kind)}
        for name in sorted(name for name in own if not name.startswith("_")):
            member = inspect.getattr_static(thing, name)
            if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
                if not getattr(thing, name).__name__.startswith("_"):
                    yield f"{prefix}.{name}", getattr(thing, name), getattr(thing, name)
            elif isinstance(member, property | cached_property):
                yield f"{prefix}.{name}", None, member
    else:
        yield prefix, thing if inspect.isfunction(thing) else None, thing


def arguments(function):
    parameters = inspect.signature(function).parameters.values()
    return [one.replace(annotation=one.empty) for one in parameters if one.name != "self"]


def surface():
    for name, function, _ in public("wordlab", wordlab):
        yield f"{name}{inspect.Signature(arguments(function))}" if function else name
    context = click.Context(main)
    for name in main.list_commands(context):
        flags = (flag for one in main.get_command(context, name).params for flag in one.opts + one.secondary_opts)
        yield f"wordlab {name} {' '.join(flags)}"


def test_the_public_names_are_those_on_record():
    assert list(surface()) == RECORD.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    RECORD.write_text("\n".join(surface()) + "\n", encoding="utf-8")
