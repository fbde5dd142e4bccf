"""Everything that users may rely on, as lines of text.

After adding to the API: python tests/public_api.py > tests/data/public-api.txt
"""

import argparse
import inspect
import re
from functools import partial
from importlib import import_module
from pathlib import Path

import kozyr
from kozyr._cli import build_parser

ADAPTERS = {"gymnasium": "gymnasium", "openspiel": "pyspiel", "pettingzoo": "pettingzoo"}
MODULES = ("kozyr", "kozyr.bots", "kozyr.dicts", *(f"kozyr.adapters.{name}" for name in ADAPTERS))


def signature(function):
    """Without annotations, whose spelling is free to change."""
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(bare))


def is_ours(cls):
    return cls.__module__.startswith("kozyr")


def members_of(cls):
    ours = [base for base in cls.__mro__ if is_ours(base)]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return {name for name in names if not name.startswith("_")}


def parameters_of(cls, member):
    value = getattr(cls, member, None)
    return signature(value) if callable(value) else ""


def class_lines(name, cls, public):
    bases = [b for b in cls.__mro__[1:] if b in public or (not is_ours(b) and b is not object)]
    made_here = inspect.isfunction(cls.__init__) or inspect.isfunction(cls.__new__)
    yield f"{name}{signature(cls) if made_here else ''}"
    yield from (f"{name} is a {base.__name__}" for base in bases if base.__name__ != "Generic")
    for member in sorted(members_of(cls)):
        inherited = next((b for b in bases if b in public and member in members_of(b)), None)
        if not inherited or parameters_of(cls, member) != parameters_of(inherited, member):
            yield f"{name}.{member}{parameters_of(cls, member)}"


def module_lines(module_name):
    module = import_module(module_name)
    values = {name: getattr(module, name) for name in sorted(module.__all__)}
    public = [value for value in values.values() if inspect.isclass(value)]
    for name, value in values.items():
        if inspect.isclass(value):
            yield from class_lines(f"{module_name}.{name}", value, public)
        else:
            yield f"{module_name}.{name}{signature(value) if callable(value) else ''}"


def command_lines():
    (commands,) = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name, parser in sorted(commands.choices.items()):
        for action in parser._actions:
            metavar = action.metavar if action.dest == "files" else action.dest.upper()
            if action.dest != "help":
                yield f"$ kozyr {name} {' '.join(action.option_strings) or metavar}"


def header_lines():
    header = Path(kozyr.get_include(), "kozyr.h").read_text(encoding="utf-8")
    declarations = header[header.index("enum {") : header.index("/* Declarations end.")]
    code = " ".join(re.sub(r"(?s)/\*.*?\*/", "", declarations).split())
    for declaration in re.findall(r"(?:[^;{]|\{.*?\})+;", code):
        yield f"kozyr.h {declaration.strip()}"


def cimport_lines():
    text = (Path(__file__).parent.parent / "cython/kozyr/api.pxd").read_text(encoding="utf-8")
    lists = re.findall(r"(?ms)^from kozyr\S+ cimport (\(.*?\)|.*?$)", text)
    names = re.findall(r"\w+", " ".join(lists)) + re.findall(r"(?m)^cdef inline \w+ (\w+)", text)
    names += re.findall(r"(?m)^ctypedef \w+ \(\*(\w+)", text)
    return [f"cimport {name}" for name in sorted(names)]


PARTS = {
    **{module: partial(module_lines, module) for module in MODULES},
    "commands": command_lines,
    "kozyr.h": header_lines,
    "kozyr.api": cimport_lines,
}


if __name__ == "__main__":
    print("\n\n".join("\n".join([f"[{part}]", *lines()]) for part, lines in PARTS.items()))
