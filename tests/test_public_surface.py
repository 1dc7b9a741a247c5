"""Programs keep working: a line or a word may join public_surface.txt, but never leave it.

A line is an export as `module:name`, a name or a member with its parameters, or a command with its arguments
and flags. After `*` come those that are given by name.
"""

import importlib
import inspect
import pkgutil
from itertools import takewhile
from pathlib import Path

import pytest
import typer.main

import yazdah
from yazdah.cli import app


def parameters_of(function):
    placed, named = [], []
    for each in inspect.signature(function).parameters.values():
        word = str(each.replace(annotation=each.empty)).replace(" ", "")
        (named if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else placed).append(word)
    return [*placed, "*", *named] if named else placed


def members_of(name, value):
    if inspect.isfunction(value):
        yield name, parameters_of(value)
    for owner in reversed(value.__mro__) if inspect.isclass(value) else ():
        for member in vars(owner) if owner.__module__.startswith("yazdah") else ():
            found = getattr(value, member, None) if member == "__init__" or member[0] != "_" else None
            if inspect.isfunction(found) or inspect.ismethod(found):
                if found.__module__ != "typing":
                    yield f"{name}.{member}", parameters_of(found)
            elif member[0] != "_":
                yield f"{name}.{member}", []


def exports():
    modules = [found.name for found in pkgutil.walk_packages(yazdah.__path__, "yazdah.")]
    for module in map(importlib.import_module, ["yazdah", *modules]):
        for name in module.__all__:
            yield f"{module.__name__}:{name}", getattr(module, name)


def commands(name, command):
    arguments = [each.name for each in command.params if each.param_type_name == "argument"]
    flags = [flag for each in command.params for flag in each.opts + each.secondary_opts if flag[0] == "-"]
    yield name, [*arguments, "*", *flags]
    for word, below in getattr(command, "commands", {}).items():
        yield from commands(f"{name}/{word}", below)


def surface():
    found = dict(commands("yazdah", typer.main.get_command(app)))
    for path, value in exports():
        found[path] = []
        found.update(members_of(path.partition(":")[2], value))
    return found


@pytest.fixture(scope="module")
def promised():
    lines = Path(__file__).with_name("public_surface.txt").read_text().splitlines()
    return {name: words for name, *words in map(str.split, lines)}


def still_fits(then, now):
    placed = list(takewhile(lambda word: word != "*", then))
    optional = all("=" in word or word[0] in "*-" for word in set(now) - set(then))
    return now[: len(placed)] == placed and set(then) - {"*"} <= set(now) and optional


def test_every_promised_name_parameter_default_and_flag_is_there(promised):
    now = surface()
    assert [name for name, then in promised.items() if name not in now] == []
    assert {name: now[name] for name, then in promised.items() if not still_fits(then, now[name])} == {}


def test_nothing_is_exported_without_a_promise(promised):
    assert [name for name, _ in exports() if name not in promised] == []
