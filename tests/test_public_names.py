"""The public surface is on record, so that no change to it is an accident. Run this file to renew the record."""

import inspect
import re
from functools import cached_property
from pathlib import Path

import click
from numpydoc.docscrape import NumpyDocString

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


def lacking(function):
    """What its docstring leaves out. Any function with arguments can refuse them; a method need not."""
    sections, names = NumpyDocString(inspect.getdoc(function) or ""), [one.name for one in arguments(function)]
    described = {word for one in sections["Parameters"] for word in re.findall(r"\w+", one.name)}
    yield from (name for name in names if name not in described)
    if function.__annotations__.get("return") not in (None, "None") and not (sections["Returns"] or sections["Yields"]):
        yield "Returns"
    if names and "." not in function.__qualname__ and not sections["Raises"]:
        yield "Raises"


def test_the_public_names_are_those_on_record():
    assert list(surface()) == RECORD.read_text(encoding="utf-8").splitlines()


def test_every_public_function_describes_its_parameters_its_result_and_its_errors():
    functions = {name: one for name, one, documented in public("wordlab", wordlab) if one and one is documented}
    assert {name: missing for name, one in functions.items() if (missing := list(lacking(one)))} == {}


if __name__ == "__main__":
    RECORD.write_text("\n".join(surface()) + "\n", encoding="utf-8")
