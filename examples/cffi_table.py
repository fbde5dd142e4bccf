"""kozyr's C API through its capsule, with cffi and no compiler.

python examples/cffi_table.py
"""

import ctypes
from pathlib import Path
from typing import Any

from cffi import FFI

import kozyr

header = Path(kozyr.get_include(), "kozyr.h").read_text(encoding="utf-8")
ffi = FFI()
ffi.cdef(header[header.index("/* Declarations begin.") : header.index("/* Declarations end.")])


def function_table() -> Any:
    prototype = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    pointer_in = prototype(("PyCapsule_GetPointer", ctypes.pythonapi))
    return ffi.cast("const kozyr_api *", pointer_in(kozyr.C_API, b"kozyr.C_API"))


def position_of(state: kozyr.Game | kozyr.View) -> Any:
    return ffi.new("kozyr_position *", {"bytes": kozyr.c_position(state)})


api = function_table()


def best_by_playouts(view: kozyr.View, seat: int) -> int:
    """Flat Monte Carlo: try every move on the same fifty samples."""
    seen, sample, after = position_of(view), *(ffi.new("kozyr_position *") for _ in range(2))
    moves, totals = ffi.new("uint16_t[KOZYR_MAX_MOVES]"), ffi.new("kozyr_totals *")
    worth = dict.fromkeys(moves[0 : api.legal_moves(seen, seat, moves)], 0.0)
    for seed in range(50):
        api.sample(sample, seen, seed)
        for move in worth:
            after[0] = sample[0]
            if api.play(after, seat, move) < 0 or api.playouts(after, 20, seed, totals) < 0:
                raise RuntimeError(f"kozyr refused move {move}")
            worth[move] += totals.mean_returns[seat]
    return max(worth, key=worth.__getitem__)


if __name__ == "__main__":
    ending = kozyr.Durak.from_position(["9s Jc Qh", "9d 9h Qd"], "h")
    print(ending.rules.move(best_by_playouts(ending.view(0), 0)))
