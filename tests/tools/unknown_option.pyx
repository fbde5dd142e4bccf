# cython: language_level=3, cdivision=True
"""What the specialised code does with the option `novel`, which the test adds to each game."""

from libc.stdint cimport uint16_t

from kozyr.base.ai.ranking cimport Ranked
from kozyr.base.header cimport kozyr_rules
from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.c.options cimport blank_from
from kozyr.dispatch.any_game cimport (
    DURAK, PISTI, AnyGame, any_deal, any_legal_moves, any_shuffle_deck,
)
from kozyr.dispatch.c_api cimport default_options
from kozyr.dispatch.players cimport greedy_move
from kozyr.dispatch.pruning cimport candidates
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.dispatch.usual cimport is_usual, known_to_lanes


cdef AnyGame blank_with(int kind, bint novel):
    cdef kozyr_rules options
    cdef AnyGame blank
    default_options(&options, kind)
    options.novel = novel
    assert blank_from(&blank, &options) == 0
    return blank


def specialised_for(int kind, bint novel):
    """Whether the lanes and perft's frontier would take it, and the code for the usual rules."""
    cdef AnyGame blank = blank_with(kind, novel)
    if kind == PISTI:
        return known_to_lanes(&blank.of.pisti), is_usual(&blank.of.pisti)
    if kind == DURAK:
        return known_to_lanes(&blank.of.durak), is_usual(&blank.of.durak)
    return known_to_lanes(&blank.of.dost), is_usual(&blank.of.dost)


def durak_leads(int kind, bint novel, int seed):
    """The legal ones, those that the solver would try, and the greedy player's."""
    cdef AnyGame game = blank_with(kind, novel)
    cdef Rng rng = Rng(seed)
    cdef uint16_t moves[MAX_MOVES]
    cdef Ranked tried[MAX_MOVES]
    any_shuffle_deck(&game, &rng)
    any_deal(&game, NOBODY)
    cdef int seat = game.of.durak.turn
    return (
        [move for move in moves[:any_legal_moves(&game, seat, moves)]],
        sorted([move & 0xFFFF for move in tried[:candidates(&game.of.durak, -1, NULL, tried)]]),
        greedy_move(&game.of.durak, seat),
    )
