# What games and views have in common: a position, and the facts that any seat may know.
# A view's position has stand-ins for `unseen_cards`, so those are masked out of every answer.

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF, PyObject
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.stdint cimport uint16_t

from kozyr.base.bits cimport count, rarely
from kozyr.base.cards cimport Cards
from kozyr.base.endings cimport CONCEDED, ENDINGS, Endings, ending_key, is_closed
from kozyr.base.io.sink cimport Sink
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.dispatch.any_game cimport (
    NO_GAME, AnyGame, any_awaited, any_common, any_copy, any_exposed, any_legal_moves,
    any_seat_returns, any_seat_score, any_turn,
)
from kozyr.dispatch.game cimport Common, is_over, turn
from kozyr.dispatch.rules cimport MAX_MOVES, awaited, exposed
from kozyr.observation.facts cimport (
    outcome_of_game, tell_all_facts, tell_endings, tell_own_facts, timeout_move,
)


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


cdef list ENDING_NAMES = [KEYS[ending_key(way)] for way in range(ENDINGS)]


cdef inline void copy_endings(State copy, State state) noexcept:
    copy.closed, copy.endings = state.closed, state.endings


cdef inline int read_state(State state, AnyGame* position, Endings* endings) except -1:
    """The position and its endings, at one moment."""
    with cython.critical_section(state):
        any_copy(position, &state.position)
        endings[0] = state.endings
    if rarely(position.kind == NO_GAME or state.setup is None):
        return refuse_uninitialised(state)
    return 0


cdef Cards outcome_of(State state, AnyGame* outcome) except? 0:
    cdef AnyGame position
    cdef Endings endings
    read_state(state, &position, &endings)
    outcome_of_game(outcome, &position, endings)
    return state.unseen_cards


cdef dict add_facts(dict facts, State state):
    cdef AnyGame position
    cdef Sink sink
    cdef Endings endings
    read_state(state, &position, &endings)
    tell_all_facts(&position, state.unseen_cards, endings, &sink)
    cdef Items items = items_in(&sink, PLAIN_FORM)
    facts["game"], facts["rules"] = state.setup.name, state.setup._line
    return fill_dict(facts, &items, None)


cdef object default_move_of(State state, int seat):
    cdef AnyGame position
    cdef Endings endings
    cdef int action = NO_MOVE
    read_state(state, &position, &endings)
    if not is_closed(endings):
        action = timeout_move(&position, any_turn(&position) if seat == NOBODY else seat)
    return None if action == NO_MOVE else state.setup.moves[action]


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
        cdef Sink sink
        sink.size = 0
        with cython.critical_section(self):
            tell_endings(self.endings, &sink)
        return dict_in(&sink, PLAIN_FORM)

    def _facts(self):
        """All that any seat may know, ready for JSON."""
        return add_facts({}, self)

    @property
    def turn(self):
        """The seat to move, or None at the end."""
        with cython.critical_section(self):
            turn = NOBODY if self.endings.by[CONCEDED] else common_of(self).turn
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
        return [] if self.closed else listed_bits(any_awaited(&position), None)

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
            return common_of(self).turn == NOBODY or self.endings.by[CONCEDED] != 0

    def exposed(self, seat):
        """The cards in the hand of a `seat` that everyone has seen."""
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


@cython.final
@cython.auto_pickle(False)
cdef class Fact:
    """A read-only property of games and views, which is the game's own fact of that name."""

    cdef int key
    cdef dict __dict__

    def __init__(self, doc=None):
        self.__doc__ = doc

    def __set_name__(self, owner, name):
        self.key = KEYS.index(name.lstrip("_"))

    def __get__(self, state, owner):
        cdef AnyGame position
        cdef Sink sink
        if state is None:
            return self
        cdef Endings endings
        read_state(<State?>state, &position, &endings)
        tell_own_facts(&position, (<State>state).unseen_cards, endings, &sink)
        return value_named(&sink, self.key)

    def __set__(self, state, value):
        raise AttributeError(f"{KEYS[self.key]!r} cannot be set")
