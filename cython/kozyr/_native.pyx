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

include "bindings/python/objects/arguments.pxi"
include "bindings/python/objects/card_set.pxi"
include "bindings/python/objects/cpu.pxi"
include "bindings/python/objects/cancel.pxi"
include "bindings/python/objects/moves.pxi"
include "bindings/python/objects/rules.pxi"
include "bindings/python/objects/items.pxi"
include "bindings/python/objects/state.pxi"
include "bindings/python/objects/dealing.pxi"
include "bindings/python/objects/game.pxi"
include "bindings/python/objects/matches.pxi"
include "bindings/python/objects/history.pxi"
include "bindings/python/objects/view.pxi"
include "bindings/python/objects/lines.pxi"
include "bindings/python/objects/belief.pxi"
include "bindings/python/objects/tracker.pxi"
include "bindings/python/objects/probabilities.pxi"
include "bindings/python/objects/capsule.pxi"
include "bindings/python/kernels/all.pxi"
