"""Branches with an arm for every game, at compile time and at run time."""

import re
import textwrap

from .cython_index import Function, Index, functions_in
from .declarations import DeclarationError, Game

_QUESTION = re.compile(r"(?m)^    ask the (game|options)(?: or (.*))?$")


def _wrapped(start: str, arguments: list[str], end: str = "") -> str:
    indent = " " * (len(start) - len(start.lstrip()))
    line = f"{start}({', '.join(arguments)}){end}"
    if len(line) <= 100:
        return line
    unbroken = ", ".join(argument.replace(" ", "~") for argument in arguments)
    lines = textwrap.indent(textwrap.fill(unbroken, 96 - len(indent)), f"{indent}    ")
    return f"{start}(\n{lines.replace('~', ' ')}\n{indent}){end}"


def _arms(conditions: list[str], bodies: list[str]) -> str:
    pairs = zip(conditions, bodies, strict=True)
    return "    " + "\n    el".join(f"if {condition}:\n{body}" for condition, body in pairs)


def with_answers(code: str, games: list[Game], index: Index) -> str:
    """Replace each `ask the game` by a call of every game's function of the same name."""
    defined = {*index.functions, *(function.name for function in functions_in(code))}

    def answer(game: Game, hook: Function, asked: str, otherwise: str | None) -> str:
        start = " " * 8 + "return " * (hook.returns != "void")
        name = f"{game.prefix}_{hook.name}"
        if name in defined:
            return _wrapped(start + name, hook.arguments if asked == "game" else ["&game.rules"])
        if otherwise is None:
            raise DeclarationError(f"{game.folder} must define {name}({', '.join(hook.arguments)})")
        return start + otherwise

    def branches(question: re.Match[str]) -> str:
        hook = functions_in(code[: question.start()])[-1]
        answers = [answer(game, hook, question[1], question[2]) for game in games]
        return _arms([f"Position is {game.struct}" for game in games], answers)

    return _QUESTION.sub(branches, code)


def twin(function: Function, games: list[Game], kernel: int | None = None) -> str:
    """`any_f`, which calls the fused `f` on whichever game an `AnyGame` holds.

    A `kernel` has that place in the table, and a module that has the table calls it there.
    """
    position = function.arguments[0]
    parameters = [parameter.replace("Position", "AnyGame") for parameter in function.parameters]
    head = f"cdef inline {function.returns} any_{function.name}"
    start = " " * 8 + "return " * (function.returns != "void")
    conditions = [f"{position}.kind == {game.kind}" for game in games]
    named = list(zip(function.arguments, parameters, strict=True))
    calls = [
        _wrapped(
            start + function.name,
            [f"&{name}.of.{game.prefix}" if "AnyGame" in typed else name for name, typed in named],
        )
        for game in games
    ]
    lines = []
    if kernel is not None:
        pointer = function.name.title().replace("_", "") + "Kernel"
        alias = f"ctypedef {function.returns} (*{pointer})"
        lines.append(_wrapped(alias, parameters, " noexcept nogil\n\n"))
        conditions.insert(0, "CALLS_KERNELS")
        calls.insert(0, _wrapped(f"{start}(<{pointer}>kernel_table[{kernel}])", function.arguments))
    lines += [_wrapped(head, parameters, " noexcept nogil:"), _arms(conditions, calls)]
    if function.returns != "void":
        lines += [f"    cdef {function.returns} nothing"]
        lines += ["    memset(&nothing, 0, sizeof(nothing))", "    return nothing"]
    return "\n".join(lines)
