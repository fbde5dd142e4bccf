# Where a search from a view gets its games.

from kozyr.base.cards cimport Cards
from kozyr.base.rng cimport Rng
from kozyr.dispatch.rules cimport Position
from kozyr.search.calls cimport call_redeal


cdef struct Sampler:
    # Given a copy of the view's position, put the unseen cards in possible places.
    void (*sample)(void* state, void* game, Rng* rng) noexcept nogil
    void* state


cdef inline void sample_uniformly(const Cards* unseen, Position* game, Rng* rng) noexcept nogil:
    call_redeal(game, unseen[0], rng)


cdef inline Sampler uniform_sampler(const Position* view, const Cards* unseen) noexcept nogil:
    return Sampler(
        <void (*)(void*, void*, Rng*) noexcept nogil>sample_uniformly[Position], <void*>unseen
    )
