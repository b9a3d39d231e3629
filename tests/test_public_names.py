"""The public surface is on record, so that no change to it is an accident. Run this file to renew the record."""

import inspect
from functools import cached_property
from pathlib import Path

import wordlab
from wordlab.cli import main

RECORD = Path(__file__).with_name("public_names.txt")


def called(name, function):
    signature = inspect.signature(function)
    bare = [one.replace(annotation=one.empty) for one in signature.parameters.values() if one.name != "self"]
    return f"{name}{inspect.Signature(bare)}"


def names(prefix, thing):
    if inspect.ismodule(thing):
        for name in thing.__all__:
            yield from names(f"{prefix}.{name}", getattr(thing, name))
    elif inspect.isclass(thing) and not issubclass(thing, BaseException):
        yield called(prefix, thing.__init__)
        own = {name for kind in thing.__mro__ if kind.__module__.startswith("wordlab") for name in vars(kind)}
        for name in sorted(name for name in own if not name.startswith("_")):
            member = inspect.getattr_static(thing, name)
            if inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
                yield called(f"{prefix}.{name}", getattr(thing, name))
            elif isinstance(member, property | cached_property):
                yield f"{prefix}.{name}"
    else:
        yield called(prefix, thing) if inspect.isfunction(thing) else prefix


def surface():
    commands = [
        f"wordlab {name} {' '.join(flag for one in command.params for flag in one.opts + one.secondary_opts)}"
        for name, command in sorted(main.commands.items())
    ]
    return [*names("wordlab", wordlab), *commands]


def test_the_public_names_are_those_on_record():
    assert surface() == RECORD.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    RECORD.write_text("\n".join(surface()) + "\n", encoding="utf-8")
