# The expert and the coach, as Python calls.

from cpython.mem cimport PyMem_Free
from libc.stdint cimport uint64_t

from kozyr.base.moves cimport NO_MOVE
from kozyr.bindings.twins.any_search cimport (
    any_analyse_moves, any_expert_move, any_network_name, any_open_expert, any_suits_network,
)
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.search.expert.expert cimport TOP_LEVEL
from kozyr.search.expert.network cimport Network
from kozyr.search.expert.opponent_model cimport MAX_PAST_MOVES, PastMove
from kozyr.search.expert.race cimport Estimate
from kozyr.search.expert.rollouts cimport Expert
from kozyr.search.mcts.query cimport Query
from kozyr.search.stop cimport Stop

TOP_EXPERT_LEVEL, MOST_CLUES = <int>TOP_LEVEL, <int>MAX_PAST_MOVES


def network_for(ViewCore view not None):
    """The name of the network for these rules, or None."""
    cdef AnyGame position
    view.snapshot(&position)
    cdef const char* name = any_network_name(&position)
    return None if name == NULL else name.decode("ascii")


@cython.final
@cython.auto_pickle(False)
cdef class Consultation:
    """One question about a view or a belief. `history` has the other seats' moves, latest first:
    each is the view from before it, the seat and the id."""

    cdef AnyGame position
    cdef Query query
    cdef Expert expert
    cdef PastMove history[MAX_PAST_MOVES]
    cdef Clock clock
    cdef Stop stop
    cdef int cancelled
    cdef object held

    def __cinit__(
        self, source, NetworkCore network, list history not None, uint64_t seed, uint64_t iterations,
        double seconds,
    ):
        cdef const Network* weights = NULL if network is None else &network.network
        cdef PastMove* past
        self.held, self.stop = (source, network), start_clock(&self.clock, &self.cancelled, seconds)
        ask_about(source, &self.position, &self.query)
        self.query.seed, self.query.wanted = seed, iterations
        if weights != NULL and not any_suits_network(&self.position, weights):
            raise KozyrError(DAMAGED_NETWORK)
        any_open_expert(&self.position, &self.expert, weights, &self.stop)
        self.expert.opponents.history = self.history
        for view, mover, move in history[:MAX_PAST_MOVES if weights != NULL else 0]:
            past = &self.history[self.expert.opponents.history_size]
            past.unseen, past.mover, past.move = (<ViewCore?>view).snapshot(&past.view), mover, move
            self.expert.opponents.history_size += 1

    cdef int check(self, bint had_memory) except -1:
        raise_signal()
        if self.query.sampler_failed:
            raise sampler_failed()
        if not had_memory:
            raise MemoryError("could not allocate the expert's search")
        return 0

    def move(self, int level):
        cdef int move
        with nogil:
            move = any_expert_move(&self.position, &self.query, &self.expert, level)
        self.check(move != NO_MOVE)
        return move

    def estimates(self):
        """For each move's id: its expected return, and the standard error, which is 0 if exact."""
        cdef Estimate* estimates = <Estimate*>allocate(self.query.move_count * sizeof(Estimate))
        cdef bint finished
        try:
            with nogil:
                finished = any_analyse_moves(&self.position, &self.query, &self.expert, estimates)
            self.check(finished)
            return {
                estimates[index].move: (estimates[index].mean.value, estimates[index].error)
                for index in range(self.query.move_count)
            }
        finally:
            PyMem_Free(estimates)
