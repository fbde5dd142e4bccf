"""Functions in machine code, for the searches to call without the GIL."""

import ctypes
import gc
import sys
from numbers import Integral
from typing import Any, NoReturn

from kozyr import _native
from kozyr._base.arguments import initialise_once, number_in
from kozyr._base.errors import KozyrError
from kozyr._base.value import public

_ARGUMENTS = {"kozyr_policy": 5, "kozyr_sampler": 6, "kozyr_evaluator": 7}


def _address_in(capsule: object) -> int:
    name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)
    pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    name = name_of(("PyCapsule_GetName", ctypes.pythonapi))(capsule)
    return int(pointer_in(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, name))


def _place_of(state: Any) -> tuple[int, object]:
    """A state's address, and what keeps it there."""
    if state is None:
        return 0, None
    if type(state).__name__ == "PyCapsule":
        return _address_in(state), state
    if isinstance(state, Integral):
        return number_in(state, "state", 0, 2 * sys.maxsize + 1), None
    if isinstance(state, (ctypes.c_void_p, ctypes._Pointer)):
        return ctypes.cast(state, ctypes.c_void_p).value or 0, state
    try:
        held = (ctypes.c_char * 0).from_buffer(state)
    except TypeError as error:
        raise TypeError(
            f"state must be a capsule, an address or a writable, contiguous buffer: {error}"
        ) from None
    return ctypes.addressof(held), held


def _guarded(pointer: Any) -> Any:
    """The same function. If ctypes made it of a Python one, its exceptions are no longer lost."""
    for thunk in (pointer._objects or {}).values():
        if type(thunk).__name__ == "CThunkObject":  # It has no attribute for its function.
            for held in gc.get_referents(thunk):
                if callable(held) and not isinstance(held, type):
                    return type(pointer)(_native.Guarded(held))
    return pointer


@public
class Callback:
    """A native function for a search to call, of one of the types in `kozyr.h`.

    kozyr can at most count the function's arguments, so one of the wrong type can crash the
    process. A negative result, an illegal move, an impossible deal, a NaN or an unwritten value
    raises a `KozyrError`. So does an exception in a Python function that ctypes has wrapped.

    Args:
        function: A capsule, a ctypes function or a numba `cfunc`. A search with threads calls it
            from several at once.
        state: Its first argument: a capsule, an address, a ctypes pointer, or a writable buffer,
            which is held in place.
    """

    def __init__(self, function: object, state: Any = None) -> None:
        pointer = getattr(function, "ctypes", function)
        if type(function).__name__ == "PyCapsule":
            address = _address_in(function)
        elif isinstance(pointer, ctypes._CFuncPtr):  # type: ignore[attr-defined]
            pointer = _guarded(pointer)
            address = ctypes.cast(pointer, ctypes.c_void_p).value or 0
        else:
            raise TypeError(
                "function must be a capsule, a ctypes function or a numba cfunc, "
                f"not {type(function).__name__}"
            )
        if not address:
            raise KozyrError("function is a null pointer")
        place, state = _place_of(state)
        initialise_once(self)
        self._address, self._state, self._held = address, place, (function, pointer, state)
        self._arguments = getattr(pointer, "argtypes", None)

    def _expect(self, kind: str) -> None:
        if self._arguments and len(self._arguments) != _ARGUMENTS[kind]:
            raise TypeError(
                f"a {kind} takes {_ARGUMENTS[kind]} arguments, "
                f"but this function takes {len(self._arguments)}"
            )

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Callback holds an address, so it cannot be copied or pickled")
