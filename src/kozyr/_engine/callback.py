"""Functions in machine code, for the searches to call without the GIL."""

from __future__ import annotations

import ctypes
import sys
from typing import Any, NoReturn

from kozyr._base.arguments import initialise_once, number_in
from kozyr._base.errors import KozyrError
from kozyr._base.value import public


def _address_in(capsule: object) -> int:
    name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)
    pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    name = name_of(("PyCapsule_GetName", ctypes.pythonapi))(capsule)
    return int(pointer_in(("PyCapsule_GetPointer", ctypes.pythonapi))(capsule, name))


@public
class Callback:
    """A C function of one of the types in `kozyr.h`, and the `state` that it is given first.

    `function` is a capsule, a ctypes function or a numba `cfunc`. `state` is a capsule, an address,
    or a writable buffer, which is held in place. kozyr cannot check the function's type: like all
    native code, a wrong one can crash the process.
    """

    def __init__(self, function: object, state: Any = None) -> None:
        pointer = getattr(function, "ctypes", function)
        if type(function).__name__ == "PyCapsule":
            address = _address_in(function)
        elif isinstance(pointer, ctypes._CFuncPtr):  # type: ignore[attr-defined]
            address = ctypes.cast(pointer, ctypes.c_void_p).value or 0
        else:
            raise TypeError(
                "function must be a capsule, a ctypes function or a numba cfunc, "
                f"not {type(function).__name__}"
            )
        if not address:
            raise KozyrError("function is a null pointer")
        if type(state).__name__ == "PyCapsule":
            place = _address_in(state)
        elif state is None or isinstance(state, int):
            place = number_in(state or 0, "state", 0, 2 * sys.maxsize + 1)
        else:
            state = (ctypes.c_char * 0).from_buffer(state)
            place = ctypes.addressof(state)
        initialise_once(self)
        self._address, self._state, self._held = address, place, (function, state)

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Callback holds an address, so it cannot be copied or pickled")
