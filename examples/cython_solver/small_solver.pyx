"""Alpha-beta for any of kozyr's games between two sides, with the rules compiled in."""

from libc.stdint cimport uint16_t

from kozyr.api cimport (
    DURAK, MAX_MOVES, MAX_SEATS, PISTI, AnyGame, Position, import_kozyr, is_over, legal_moves, load,
    play, side, side_gains, sides,
)

import_kozyr()


cdef enum:
    UNBEATABLE = 1_000_000
    # With transfers or teams, Durak can go round in circles for a long time.
    DEEPEST = 100
    TOO_DEEP = 2 * UNBEATABLE


cdef int search(const Position* game, int alpha, int beta, int depth) noexcept nogil:
    """Side 0's gain. Turns do not alternate, so each position says who chooses."""
    cdef uint16_t moves[MAX_MOVES]
    cdef int gains[MAX_SEATS]
    cdef Position child
    cdef int index, gain
    if is_over(game):
        side_gains(game, gains)
        return gains[0]
    if depth == DEEPEST:
        return TOO_DEEP
    cdef bint maximising = side(game, game.turn) == 0
    for index in range(legal_moves(game, game.turn, moves)):
        child = game[0]
        play(&child, game.turn, moves[index])
        gain = search(&child, alpha, beta, depth + 1)
        if gain == TOO_DEEP:
            return TOO_DEEP
        if maximising:
            alpha = max(alpha, gain)
        else:
            beta = min(beta, gain)
        if alpha >= beta:
            break
    return alpha if maximising else beta


cdef object value_of(const Position* game):
    cdef int gain
    if sides(game) != 2 or is_over(game):
        raise ValueError("an unfinished game between two sides is needed")
    with nogil:
        gain = search(game, -UNBEATABLE, UNBEATABLE, 0)
    if gain == TOO_DEEP:
        raise ValueError("the game is too long")
    return gain if side(game, game.turn) == 0 else -gain


def value(game):
    """What the seat on turn gets with best play and all cards open."""
    cdef AnyGame position
    if load(game, &position):
        raise ValueError("some of this view's cards are hidden")
    if position.kind == PISTI:
        return value_of(&position.of.pisti)
    if position.kind == DURAK:
        return value_of(&position.of.durak)
    return value_of(&position.of.dost)
