"""Telling whether a bot is the one that played a checkpoint's deals."""

import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from dis import get_instructions
from hashlib import sha256
from importlib.util import find_spec, resolve_name
from types import CodeType, FunctionType, ModuleType
from typing import Any
from zlib import crc32

from kozyr._arena.playing import Bot
from kozyr._base.arguments import expect
from kozyr.bots import EngineBot

_LIBRARIES = tuple(sysconfig.get_paths()[name] for name in ("stdlib", "purelib", "platlib"))
_PLAIN = type(None), bool, int, float, complex, str, bytes
_READING = re.compile(r"(read|load)(lines?|txt|_\w+)?|from_?(file|pretrained)|connect|urlopen")


def _is_library_file(package: str, file: str | None) -> bool:
    """A library's code is known by its name, so that an upgrade does not end a run."""
    return package in ("kozyr", *sys.stdlib_module_names) or (
        package != "__main__" and (file or "").startswith(_LIBRARIES)
    )


def _is_library(module_name: str | None) -> bool:
    package = (module_name or "").partition(".")[0]
    return _is_library_file(package, getattr(sys.modules.get(package), "__file__", None))


def _names_in(code: CodeType) -> set[str]:
    """Its strings count too, since `getattr` and `getenv` take them as names."""
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    strings = (constant for constant in code.co_consts if isinstance(constant, str))
    return set(code.co_names).union(strings, *map(_names_in, inner))


def _reads_outside(code: CodeType) -> bool:
    """Whether it names a way to read a file or a server. What a constructor read, the bot holds."""
    names = _names_in(code)
    opens_to_read = "open" in names and names.isdisjoint(["a", "ab", "w", "wb"])
    return code.co_name != "__init__" and (opens_to_read or any(map(_READING.fullmatch, names)))


def _is_own_module(thing: object) -> bool:
    return isinstance(thing, ModuleType) and not _is_library(thing.__name__)


def _imported_inside(code: CodeType, space: dict[str, Any]) -> Iterator[ModuleType]:
    """The program's own modules that code imports as it runs. They may not be loaded yet."""
    steps = [step for step in get_instructions(code) if step.opname != "EXTENDED_ARG"]
    for level, listed, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME":
            name = resolve_name("." * level.argval + step.argval, space.get("__package__"))
            spec = find_spec(name.partition(".")[0])
            if spec and not _is_library_file(spec.name, spec.origin):
                yield __import__(name, fromlist=listed.argval or ())
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _imported_inside(constant, space)


def _globals_used(function: FunctionType) -> Iterator[object]:
    code, names = function.__code__, sorted(_names_in(function.__code__))
    spaces = [function.__globals__, *map(vars, _imported_inside(code, function.__globals__))]
    for space in spaces:
        for value in (space[name] for name in names if name in space):
            if not _is_own_module(value):
                yield None if value is os.environ else value
            elif all(vars(value) is not other for other in spaces):
                spaces.append(vars(value))
    if "environ" in names or "getenv" in names:
        yield [(name, os.environ[name]) for name in names if name in os.environ]
    if "argv" in names:
        yield sys.argv[1:]


class _Digest:
    """Of all that can be reached from an object: its state, and any code that is no library's.

    A pickle will not do. It names functions, and equal objects may pickle differently.
    """

    def __init__(self) -> None:
        self._done: dict[int, tuple[object, bytes]] = {}
        self.met_own_code = self.reads_outside = False

    def of(self, thing: object) -> bytes:
        if type(thing) in _PLAIN:
            return thing if type(thing) is bytes else ascii(thing).encode()
        if id(thing) not in self._done:
            self._done[id(thing)] = thing, b"a cycle"
            digest = sha256(type(thing).__qualname__.encode())
            for part in map(self.of, self._parts(thing)):
                digest.update(b"%d " % len(part))
                digest.update(part)
            self._done[id(thing)] = thing, digest.digest()
        return self._done[id(thing)][1]

    def _parts(self, thing: Any) -> Iterator[object]:
        if type(thing) in (list, tuple):
            yield from thing
        elif type(thing) is dict:
            yield from thing.items()
        elif isinstance(thing, (set, frozenset)):
            yield from sorted(map(self.of, thing))
        elif isinstance(thing, ModuleType):
            yield thing.__name__
            if _is_own_module(thing):
                yield from (item for item in vars(thing).items() if not item[0].startswith("__"))
        elif isinstance(thing, CodeType):
            self.met_own_code = True
            self.reads_outside |= _reads_outside(thing)
            yield from (thing.co_code, thing.co_consts, thing.co_names)
        elif isinstance(thing, FunctionType):
            yield from (thing.__qualname__, thing.__defaults__, thing.__kwdefaults__, vars(thing))
            yield from (cell.cell_contents for cell in thing.__closure__ or ())
            if not _is_library(thing.__globals__.get("__name__")):
                yield from (thing.__code__, *_globals_used(thing))
        elif isinstance(thing, type):
            yield thing.__qualname__
            if not _is_library(thing.__module__):
                yield thing.__bases__
                for name, member in vars(thing).items():
                    is_machinery = name.startswith(("__", "_abc_")) and not callable(member)
                    if not is_machinery and not hasattr(member, "__objclass__"):
                        yield getattr(member, "fget", None) or getattr(member, "func", member)
        elif isinstance(thing, (staticmethod, classmethod)):
            yield thing.__func__
        elif hasattr(thing, "__self__") and hasattr(thing, "__func__"):
            yield from (thing.__self__, thing.__func__)
        elif hasattr(thing, "detach") and hasattr(thing, "numpy"):  # Its pickle holds an address.
            yield thing.numpy(force=True)
        else:
            self.reads_outside |= isinstance(thing, EngineBot)  # It may load any code or weights.
            reduced = thing.__reduce_ex__(4)
            if isinstance(reduced, str):  # A library's function, which may wrap another.
                yield from (reduced, getattr(thing, "__wrapped__", None))
            else:
                yield from (type(thing), *reduced[:3], *(list(each or ()) for each in reduced[3:5]))


def _shown(bot: Bot) -> str:
    """The bot's `repr`, or else its class and arguments."""
    text = repr(bot)
    if text == object.__repr__(bot):
        code = getattr(getattr(bot, "__init__", None), "__code__", None)
        names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount] if code else ()
        held = {name: getattr(bot, name, getattr(bot, f"_{name}", None)) for name in names}
        settings = (
            # The order of a set differs from one process to the next.
            f"{name}={sorted(map(repr, value)) if isinstance(value, set | frozenset) else value!r}"
            for name, value in held.items()
            if value is not None
        )
        text = f"{type(bot).__name__}({', '.join(settings)})"
    return re.sub(r" at 0x[0-9A-Fa-f]+", "", text)


class Identity:
    """A bot's `description` for people, and its `mark`: the name that it was given, or a digest.
    That is None if the bot holds something that cannot be looked into, such as a socket, if it
    reads a file as it plays, or if it is another program."""

    def __init__(self, bot: Bot) -> None:
        self.name: str | None = getattr(bot, "checkpoint_name", None)
        if self.name is not None:
            expect(self.name, str, "a bot's checkpoint_name", "a string")
        text, digest = self.name or _shown(bot), _Digest()
        short = f"{text[:180]}... #{crc32(ascii(text).encode()):08x}"
        self.description = text if len(text) <= 200 else short
        self.mark = self.name
        if self.name is None:
            with suppress(Exception):
                mark = digest.of([bot]).hex()
                self.mark = None if digest.reads_outside else mark
        # Checkpoints of release 1.1 have descriptions alone.
        self.is_described_in_full = not (
            self.mark is None
            or digest.met_own_code
            or re.search(r"\.\.\.|<locals>|<lambda>| object>", text)
        )
