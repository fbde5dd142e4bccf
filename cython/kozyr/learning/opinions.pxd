# What a network alone makes of a position, from what the seat on turn knows.

from libc.stdint cimport uint16_t

from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.calls cimport call_legal_moves, call_play
from kozyr.dispatch.game cimport is_over, side
from kozyr.dispatch.inputs cimport valued_as
from kozyr.dispatch.knowledge cimport conceal, unseen_by
from kozyr.dispatch.rules cimport MAX_MOVES, Position, has_secrets
from kozyr.search.expert.network cimport Network
from kozyr.search.expert.values cimport (
    Evaluator, Value, evaluate_moves, evaluator_with, expected_returns, is_settled, plausibility,
    settled_returns,
)
from kozyr.search.playout.players cimport moves_after_chance, shuffle_moves


cdef struct Opinion:
    int move_count
    uint16_t moves[MAX_MOVES]
    float values[MAX_MOVES]  # The mover's expected return after each.
    float priors[MAX_MOVES]
    float returns[MAX_SEATS]  # Each seat's, after the best.


cdef inline int network_move(const Position* game, const Network* network, Rng* rng) noexcept nogil:
    cdef Evaluator evaluator = evaluator_with(game, network)
    cdef uint16_t moves[MAX_MOVES]
    cdef Value values[MAX_MOVES]
    cdef int size = call_legal_moves(game, game.turn, moves)
    if size > 1 and has_secrets(game):
        size = moves_after_chance(game, game.turn, moves, size, rng)
    shuffle_moves(moves, size, rng)
    return (
        moves[evaluate_moves(game, game.turn, moves, size, &evaluator, values) if size > 1 else 0]
    )


cdef inline void form_opinion(
    const Position* game, int seat, const Network* network, Opinion* opinion
) noexcept nogil:
    """The seat has a move, unless the game is over."""
    cdef Evaluator evaluator = evaluator_with(game, network)
    cdef Value values[MAX_MOVES]
    cdef float returns[MAX_SEATS]
    cdef Position after = game[0]
    cdef int size = 0 if is_over(game) else call_legal_moves(game, seat, opinion.moves)
    cdef int index, best = 0
    opinion.move_count = size
    if size:
        if has_secrets(game):  # The last move's scores would show whose bluffs were what.
            conceal(&after, seat)
        best = evaluate_moves(&after, seat, opinion.moves, size, &evaluator, values)
        call_play(&after, seat, valued_as(game, opinion.moves[best]))
    for index in range(size):
        opinion.values[index] = values[index].value
        opinion.priors[index] = plausibility(values[best].merit - values[index].merit, &evaluator)
    if is_settled(&after, seat):
        settled_returns(&after, returns)
    else:
        expected_returns(&after, seat, unseen_by(game, seat), values[best].value, returns)
    for index in range(game.rules.players):
        opinion.returns[index] = returns[side(game, index)]
