# The quick players that a search imagines in the seats.

from libc.stdint cimport uint16_t

from kozyr.base.ai.bot_settings cimport GREEDY_STYLE, RANDOM_STYLE, Style
from kozyr.base.ai.ranking cimport Weights
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng, rng_below, rng_next
from kozyr.base.seats cimport Seats, only, team_of
from kozyr.dispatch.calls cimport call_greedy_move
from kozyr.dispatch.players cimport guessing_move, tuned_move
from kozyr.dispatch.rules cimport Position, secret_as


cdef enum:
    GREEDY_SLIPS = 16
    TUNED_SLIPS = 4


cdef struct Player:
    Style style
    int slips  # Of every 256 moves, how many are random.
    Weights weights  # NULL for the game's own.


# In some samples, the other sides do not search, but play greedily.
cdef struct Rivals:
    int greedy_odds  # In 256.
    Seats greedy_seats  # In the present sample.


cdef inline Player player_with(Style style) noexcept nogil:
    return Player(style, GREEDY_SLIPS if style == GREEDY_STYLE else TUNED_SLIPS, NULL)


cdef inline void cast_rivals(
    const Position* game, int seat, Rivals* rivals, Rng* rng
) noexcept nogil:
    rivals.greedy_seats = 0
    if <int>(rng_next(rng) >> 56) < rivals.greedy_odds:
        rivals.greedy_seats = ~(team_of(seat) if game.rules.teams else only(seat))


cdef inline bint slips(Player player, Rng* rng) noexcept nogil:
    """Whether the player's next move is a random one."""
    return player.style == RANDOM_STYLE or <int>(rng_next(rng) >> 56) < player.slips


cdef inline int intended_move(const Position* game, Player player) noexcept nogil:
    cdef int move = NO_MOVE if player.style == GREEDY_STYLE else tuned_move(game, player.weights)
    return call_greedy_move(game, game.turn) if move == NO_MOVE else move


cdef inline int call_guessing_move(const Position* game, int seat, Rng* rng) noexcept nogil:
    cdef int (*call)(const Position*, int, Rng*) noexcept nogil
    call = guessing_move[Position]
    noinline(&call)
    return call(game, seat, rng)


cdef inline int moves_after_chance(
    const Position* game, int seat, uint16_t* moves, int size, Rng* rng
) noexcept nogil:
    """Cut a list to the `guessing_move` if there is one, and else to the moves that all see."""
    cdef int index, kept = 0, guess = call_guessing_move(game, seat, rng)
    if guess != NO_MOVE:
        moves[0] = guess
        return 1
    for index in range(size):
        moves[kept] = moves[index]
        kept += secret_as(game, moves[index]) == NO_MOVE
    return kept


cdef inline void shuffle_moves(uint16_t* moves, int size, Rng* rng) noexcept nogil:
    """The first of equal moves is played, and in the order of ids it would pick on seat 0."""
    cdef int index, other
    for index in range(1, size):
        other = rng_below(rng, index + 1)
        moves[index], moves[other] = moves[other], moves[index]
