"""The core's structs as Python objects. The parts share one module to keep the wheel small."""

# Cython's guesses at branches, which mostly mark errors, are made certain, so that those paths are
# compiled for size.
cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__has_builtin)
    #if __has_builtin(__builtin_expect_with_probability)
    #define __builtin_expect(value, likely) __builtin_expect_with_probability(value, likely, 1.0)
    #endif
    #endif
    """

include "bindings/native/arguments.pxi"
include "bindings/native/card_set.pxi"
include "bindings/native/cpu.pxi"
include "bindings/native/cancel.pxi"
include "bindings/native/move_ids.pxi"
include "bindings/native/rules.pxi"
include "bindings/native/state.pxi"
include "bindings/native/dealing.pxi"
include "bindings/native/game.pxi"
include "bindings/native/matches.pxi"
include "bindings/native/recall.pxi"
include "bindings/native/view.pxi"
include "bindings/native/belief.pxi"
include "bindings/native/composing.pxi"
include "bindings/games/all.pxi"
include "bindings/native/capsule.pxi"
include "bindings/kernels/all.pxi"
