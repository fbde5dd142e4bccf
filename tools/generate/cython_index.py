"""What the core's .pxd files define, so that generated code can call it and cimport it."""

import re
import textwrap
from collections import defaultdict
from dataclasses import dataclass

from .declarations import DeclarationError

_PROSE = re.compile(r'(?s)""".*?"""|"[^"\n]*"|#[^\n]*')
_FUNCTION = re.compile(r"(?ms)^cdef inline ([^(\n]+?) ?(\w+)\((.*?)\)[^():]*:$")
_TYPE = re.compile(r"(?m)^ *c(?:type)?def (?:struct|union|enum|fused) (\w+):")
_ALIAS = re.compile(r"(?m)^ *ctypedef (?:.*?\(\*(\w+)|[^:(\n]*?(\w+) *$)")
_ENUM = re.compile(r"(?m)^( *)(?:cdef )?enum\b.*:\s*?((?:\n\1 .*)+)")
_EXTERN = re.compile(r"(?m)^cdef extern .*((?:\n(?: .*)?)+)")
_EXTERN_NAME = re.compile(r"(?m)^    (?!ctypedef)\w[\w *]*?[ *](\w+) *(\(|\[|$)")
_C_LIBRARY = {
    "libc.stddef": "ptrdiff_t",
    "libc.stdint": "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
    "libc.string": "memcmp memcpy memmove memset",
}


@dataclass
class Function:
    name: str
    returns: str
    parameters: list[str]

    @property
    def arguments(self) -> list[str]:
        return [re.findall(r"\w+", parameter)[-1] for parameter in self.parameters]


def functions_in(code: str) -> list[Function]:
    return [
        Function(name, returns, [p.strip() for p in parameters.split(",") if p.strip()])
        for returns, name, parameters in _FUNCTION.findall(code)
    ]


def _definitions(code: str) -> tuple[set[str], set[str]]:
    """The names that are called, and the types and constants."""
    externs = _EXTERN_NAME.findall("".join(_EXTERN.findall(code)))
    called = {function.name for function in functions_in(code)}
    called |= {name for name, follows in externs if follows == "("}
    named = {*_TYPE.findall(code), *map("".join, _ALIAS.findall(code))}
    named |= {name for name, follows in externs if follows != "("}
    for _, members in _ENUM.findall(code):
        named |= set(re.findall(r"(?m)^ +([A-Z]\w*)", members))  # The others go by `Key.name`.
    return called, named


def _cimport(module: str, names: set[str]) -> str:
    listed = ", ".join(sorted(names, key=lambda name: (not name.isupper(), name)))
    if len(line := f"from {module} cimport {listed}") <= 100:
        return line
    lines = textwrap.fill(f"{listed},", 100, initial_indent="    ", subsequent_indent="    ")
    return f"from {module} cimport (\n{lines}\n)"


class Index:
    def __init__(self) -> None:
        self.functions: dict[str, Function] = {}
        self._called: defaultdict[str, list[str]] = defaultdict(list)
        self._named = {n: module for module, names in _C_LIBRARY.items() for n in names.split()}

    def add(self, module: str, text: str) -> None:
        code = _PROSE.sub("", text)
        called, named = _definitions(code)
        self.functions |= {function.name: function for function in functions_in(code)}
        for name in called:
            self._called[name].append(module)
        self._named |= dict.fromkeys(named, module)

    def _module_of(self, function: str) -> str | None:
        first, *others = self._called.get(function) or [None]
        if others:
            raise DeclarationError(f"{first} and {others[0]} both define {function}: rename one")
        return first

    def cimports_for(self, text: str) -> str:
        code = _PROSE.sub("", text)
        own = set.union(*_definitions(code))
        needed = defaultdict(set)
        uses = re.findall(r"(<Function>)?(?<![.\w])(\w+)(\(|\[Position\])?", code)
        for cast, name, call in uses:
            if name in own:
                continue
            if module := self._named.get(name) or ((cast or call) and self._module_of(name)):
                needed[module].add(name)
        blocks = (
            [
                _cimport(module, needed[module])
                for module in sorted(needed)
                if module.startswith(top)
            ]
            for top in ("libc.", "kozyr.")
        )
        return "\n\n".join("\n".join(block) for block in blocks if block)
