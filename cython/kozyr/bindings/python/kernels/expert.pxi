# The expert and the coach, as Python calls.

from cpython.mem cimport PyMem_Free
from libc.stdint cimport uint64_t

from kozyr.base.moves cimport NO_MOVE
from kozyr.bindings.consulting cimport (
    DEFAULT_ITERATIONS, Advice, Consultation, consult_coach, consult_expert, network_suits,
    open_consultation, recall_move,
)
from kozyr.bindings.twins.any_search cimport any_network_name
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.search.expert.expert cimport TOP_LEVEL
from kozyr.search.expert.network cimport Network
from kozyr.search.expert.opponent_model cimport MAX_PAST_MOVES, PastMove
from kozyr.search.stop cimport Stop
from kozyr.tracking.sampler cimport Source

TOP_EXPERT_LEVEL, EXPERT_ITERATIONS = <int>TOP_LEVEL, <int>DEFAULT_ITERATIONS


def network_for(RulesCore rules not None):
    """The name of the package's network for these rules, or None."""
    cdef AnyGame position = first_position(rules)
    cdef const char* name = any_network_name(&position)
    return None if name == NULL else name.decode("ascii")


def network_fits(NetworkCore network not None, RulesCore rules not None):
    cdef AnyGame position = first_position(rules)
    return network_suits(&position, &network.network)


cdef AnyGame first_position(RulesCore rules) except *:
    cdef AnyGame position
    (<GameCore>rules.deal(0)).snapshot(&position)
    return position


@cython.final
@cython.auto_pickle(False)
cdef class Adviser:
    """One question about a view or a belief. From an information state, the expert also weighs the
    other seats' latest moves."""

    cdef Consultation asked
    cdef PastMove history[MAX_PAST_MOVES]
    cdef Clock clock
    cdef Stop stop
    cdef int cancelled
    cdef object held

    def __cinit__(
        self, given, NetworkCore network, InformationState state, uint64_t seed,
        uint64_t iterations, double seconds, tuple standing=None,
    ):
        cdef const Network* weights = NULL if network is None else &network.network
        cdef Source source
        self.held, self.stop = (given, network), start_clock(&self.clock, &self.cancelled, seconds)
        read_source(given, &source)
        if not open_consultation(&self.asked, &source, weights, iterations, seed, &self.stop):
            raise ValueError("this seat has no move to make")
        if weights != NULL and not network_suits(&source.position, weights):
            raise ValueError("the network does not suit these rules")
        read_standing(standing, &self.asked.query, &source.position)
        while state is not None and state.before is not None and recall_move(
            &self.asked, self.history, &state.before.tracker, &state.tracker
        ):
            state = state.before

    cdef int check(self, bint had_memory) except -1:
        raise_signal()
        if self.asked.query.sampler_failed:
            raise sampler_failed()
        if not had_memory:
            raise MemoryError("could not allocate the expert's search")
        return 0

    def move(self, int level):
        cdef int move
        with nogil:
            move = consult_expert(&self.asked, level)
        self.check(move != NO_MOVE)
        return move

    def advice(self):
        """The fields of each move's `Advice`, the best first."""
        cdef Advice* advice = <Advice*>allocate(self.asked.query.move_count * sizeof(Advice))
        cdef bint finished
        try:
            with nogil:
                finished = consult_coach(&self.asked, advice)
            self.check(finished)
            return [
                (<int>own.move, own.value, own.error, own.chance, own.loss, own.loss_error)
                for own in advice[:self.asked.query.move_count]
            ]
        finally:
            PyMem_Free(advice)
