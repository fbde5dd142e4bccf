# What games and views have in common: a position, and the facts that any seat may know.
# A view's position has stand-ins for `unseen_cards`, so those are masked out of every answer.

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF, PyObject
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.stdint cimport uint16_t, uint8_t
from libc.string cimport memcpy

from kozyr.base.bits cimport count, rarely
from kozyr.base.cards cimport Cards
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.dispatch.any_game cimport (
    NO_GAME, AnyGame, any_awaited, any_common, any_concede, any_copy, any_exposed, any_legal_moves,
    any_seat_returns, any_seat_score, any_turn,
)
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.rules cimport MAX_MOVES


cdef int refuse_uninitialised(State state) except -1:
    raise KozyrError(f"this {type(state).__name__} was never initialised")


cdef inline int check_ready(State state) except -1:
    # This holds no lock, so it may see only one of the two while another thread deals.
    if rarely(state.position.kind == NO_GAME or state.setup is None):
        return refuse_uninitialised(state)
    return 0


cdef inline Common common_of(State state) except *:
    check_ready(state)
    return any_common(&state.position)


cdef inline int mover(State state, int seat) noexcept:
    """The seat, or for NOBODY the seat on turn."""
    return any_turn(&state.position) if seat == NOBODY else seat


cdef inline list move_list(State state, int seat):
    cdef uint16_t actions[MAX_MOVES]
    cdef int index, size
    cdef PyObject* move
    check_ready(state)
    with cython.critical_section(state):
        if rarely(state.closed):
            return []
        size = any_legal_moves(&state.position, mover(state, seat), actions)
    moves = PyList_New(size)
    for index in range(size):
        move = PyTuple_GET_ITEM(state.setup.moves, actions[index])
        Py_INCREF(<object>move)
        PyList_SET_ITEM(moves, index, <object>move)
    return moves


cdef tuple ENDING_NAMES = ("conceded", "resigned", "finished")


cdef inline void copy_endings(State copy, State state) noexcept:
    copy.closed = state.closed
    memcpy(copy.endings, state.endings, ENDINGS)


cdef Cards outcome_of(State state, AnyGame* position) except? 0:
    """A snapshot to read the result from. A concession leaves the position itself as it stood."""
    cdef int conceder
    with cython.critical_section(state):
        conceder = state.endings[CONCEDED] - 1  # Read first: from then on, nothing changes.
    cdef Cards unseen = state.snapshot(position)
    if rarely(conceder >= 0):
        any_concede(position, conceder)
    return unseen


@cython.auto_pickle(False)
cdef class State:
    cdef Cards snapshot(self, AnyGame* position) except? 0:
        """Copy the position as it stands, and return the cards that are stand-ins."""
        with cython.critical_section(self):
            check_ready(self)
            any_copy(position, &self.position)
        return self.unseen_cards

    @property
    def rules(self):
        """The rules being played."""
        check_ready(self)
        return self.setup

    @property
    def _endings(self):
        """What has closed the table, in order, each with its seat or else True."""
        cdef uint8_t endings[ENDINGS]
        cdef int way
        with cython.critical_section(self):
            memcpy(endings, self.endings, ENDINGS)
        found = {}
        for way in range(ENDINGS):
            if endings[way]:
                found[ENDING_NAMES[way]] = True if way == FINISHED else endings[way] - 1
        return found

    @property
    def turn(self):
        """The seat to move, or None at the end."""
        with cython.critical_section(self):
            turn = NOBODY if self.endings[CONCEDED] else common_of(self).turn
        return seat_or_none(turn)

    @property
    def ply(self):
        """How many moves have been made."""
        with cython.critical_section(self):
            return common_of(self).ply[0]

    @property
    def dealer(self):
        """The seat that dealt."""
        return common_of(self).dealer[0]

    @property
    def awaited(self):
        """The seats that may move now. Only in free order can there be several."""
        cdef AnyGame position
        self.snapshot(&position)
        return [] if self.closed else seat_list(any_awaited(&position))

    @property
    def hand_sizes(self):
        """How many cards each seat holds."""
        cdef AnyGame position
        self.snapshot(&position)
        shared = any_common(&position)
        return [count(shared.hands[seat]) for seat in range(shared.players)]

    @property
    def stock_size(self):
        """How many cards are still to be dealt or drawn."""
        with cython.critical_section(self):
            return common_of(self).stock.size

    def is_over(self):
        """Whether the deal has ended."""
        with cython.critical_section(self):
            return common_of(self).turn == NOBODY or self.endings[CONCEDED] != 0

    def exposed(self, seat):
        """The cards in a seat's hand that everyone has seen."""
        cdef AnyGame position
        self.snapshot(&position)
        shared = any_common(&position)
        return card_set(shared.hands[seat_number(seat, shared.players)] & any_exposed(&position))

    def scores(self):
        """Each seat's score so far, in the game's own unit. Partners show the same figure."""
        cdef AnyGame position
        cdef Cards unseen = outcome_of(self, &position)
        cdef int players = any_common(&position).players
        return [any_seat_score(&position, seat, unseen) for seat in range(players)]

    def returns(self):
        """Each seat's result: higher is better, the sum is zero, and all are 0 before the end."""
        cdef AnyGame position
        cdef double returns[MAX_SEATS]
        outcome_of(self, &position)
        any_seat_returns(&position, returns)
        return [returns[seat] for seat in range(any_common(&position).players)]


cdef AnyGame position_of(State state, int kind) except *:
    cdef AnyGame position
    state.snapshot(&position)
    if position.kind != kind:
        raise TypeError("this position belongs to another game")
    return position
