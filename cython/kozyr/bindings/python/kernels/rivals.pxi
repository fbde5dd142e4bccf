# A network or the expert, as a batch's rivals.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from kozyr.base.moves cimport NO_MOVE
from kozyr.base.rng cimport Rng, rng_next
from kozyr.bindings.consulting cimport Consultation, consult_expert, open_consultation
from kozyr.bindings.twins.any_batch cimport any_network_move
from kozyr.dispatch.any_game cimport AnyGame, any_common, any_turn, any_unseen_by
from kozyr.search.expert.network cimport Network
from kozyr.search.stop cimport Stop, stop_when
from kozyr.tracking.sampler cimport Sampler, Source


cdef struct RivalSettings:
    AnyGame blank
    const Network* network  # The expert may have none.
    int level  # 0 for the network alone.
    uint64_t iterations
    bint out_of_memory


cdef int rivals_move(void* state, const void* game, Rng* rng) noexcept nogil:
    """The searches never look at where the unseen cards lie, so the game can stand for a view."""
    cdef RivalSettings* rivals = <RivalSettings*>state
    cdef Source source
    source.position.kind = rivals.blank.kind
    memcpy(&source.position.of, game, any_common(&rivals.blank).size)
    if not rivals.level:
        return any_network_move(&source.position, rivals.network, rng)
    return experts_move(rivals, &source, rng_next(rng))


cdef int experts_move(RivalSettings* rivals, Source* source, uint64_t seed) noexcept nogil:
    cdef Stop stop = stop_when(NULL, NULL)
    cdef Consultation asked
    source.seat, source.sampler = any_turn(&source.position), Sampler(NULL, NULL)
    source.unseen = any_unseen_by(&source.position, source.seat)
    open_consultation(&asked, source, rivals.network, rivals.iterations, seed, &stop)
    if asked.query.move_count == 1:
        return asked.query.moves[0]
    cdef int move = consult_expert(&asked, rivals.level)
    if move == NO_MOVE:
        rivals.out_of_memory = True
    return asked.query.moves[0] if move == NO_MOVE else move


@cython.final
@cython.auto_pickle(False)
cdef class Rivals:
    """The network suits the rules."""

    cdef RivalSettings settings
    cdef NetworkCore network

    def __cinit__(
        self, RulesCore rules not None, NetworkCore network, int level, uint64_t iterations
    ):
        if network is None and not level:
            raise ValueError("there is neither a network nor a level")
        rules.copy_blank(&self.settings.blank)
        self.network, self.settings.level, self.settings.iterations = network, level, iterations
        self.settings.network = NULL if network is None else &network.network
