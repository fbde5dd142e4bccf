# Finishing a sampled game: by quick players, and at the very end by the solver.

from libc.stdint cimport int16_t, uint8_t

from kozyr.core.bits cimport count
from kozyr.core.game cimport Position, is_over, play, play_random, side_gains
from kozyr.core.rng cimport Rng, rng_next
from kozyr.core.seats cimport MAX_SEATS
from kozyr.search.alphabeta cimport Search
from kozyr.search.greedy cimport greedy_move
from kozyr.search.hints cimport prepare_root
from kozyr.search.solver cimport first_guess, solve_position
from kozyr.search.tuned cimport MAX_WEIGHTS, tuned_move


cdef enum Style:
    RANDOM_STYLE
    GREEDY_STYLE
    TUNED_STYLE


cdef struct Player:
    uint8_t style
    uint8_t slips  # Of every 256 moves, how many are random.
    int16_t weights[MAX_WEIGHTS]


cdef struct Rollout:
    Player players[MAX_SEATS]
    int solve_cards  # With two sides, solve once at most this many cards are unplayed. 0: never.
    Search* search


cdef inline int unplayed_cards(const Position* game) noexcept nogil:
    cdef int seat, cards = game.stock.size
    for seat in range(game.rules.players):
        cards += count(game.hands[seat])
    return cards


cdef inline void roll_out(Position* game, Rollout* rollout, Rng* rng, int* gains) noexcept nogil:
    """Set each side's gain. They mean nothing if the solver has been stopped."""
    cdef const Player* player
    cdef int action
    while not is_over(game):
        if rollout.solve_cards and unplayed_cards(game) <= rollout.solve_cards:
            prepare_root(game, &rollout.search.stocks)
            gains[0] = solve_position(game, first_guess(game), rollout.search).lower
            gains[1] = -gains[0]
            return
        player = &rollout.players[game.turn]
        if player.style == RANDOM_STYLE or rng_next(rng) >> 56 < player.slips:
            play_random(game, rng)
            continue
        if player.style == GREEDY_STYLE:
            action = greedy_move(game, game.turn)
        else:
            action = tuned_move(game, player.weights)
        play(game, game.turn, action)
    side_gains(game, gains)
