# Where a search gets its games.

from kozyr.base.cards cimport Cards
from kozyr.base.rng cimport Rng
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.calls cimport call_redeal
from kozyr.dispatch.rules cimport Position


cdef struct Sampler:
    # Given a copy of the view's position, put the unseen cards in possible places. False ends
    # the search. NULL is a uniform deal.
    bint (*sample)(void* state, void* game, Rng* rng) noexcept nogil
    void* state


# A game, whose cards are all in place, or a seat's view with its sampler.
cdef struct Source:
    AnyGame position
    Cards unseen
    int seat
    Sampler sampler


cdef inline bint draw_sample(
    Position* game, Cards unseen, Sampler sampler, Rng* rng
) noexcept nogil:
    if sampler.sample != NULL:
        return sampler.sample(sampler.state, game, rng)
    call_redeal(game, unseen, rng)
    return True


cdef inline bint draw_from(Position* game, const Source* source, Rng* rng) noexcept nogil:
    game[0] = (<const Position*>&source.position.of)[0]
    return draw_sample(game, source.unseen, source.sampler, rng)
