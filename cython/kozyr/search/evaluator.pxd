# What a search from a view takes a sampled game to be worth.

from kozyr.base.rng cimport Rng


# Set each side's gain. It may play on in the game. False, with no gains, ends the search.
ctypedef bint (*Evaluate)(void* state, void* game, Rng* rng, int* gains) noexcept nogil


cdef struct LeafEvaluator:
    Evaluate evaluate
    void* state
