# Finishing a sampled game: by quick players, and at the very end by the solver.

from libc.stdint cimport int16_t, uint8_t

from kozyr.core.bits cimport count, has
from kozyr.core.durak cimport Durak
from kozyr.core.game cimport Position, is_over, side_gains, sides
from kozyr.core.rng cimport Rng, rng_next
from kozyr.core.seats cimport Seats, only, team_of
from kozyr.search.alphabeta cimport Search
from kozyr.search.apart cimport Function, apart, call_play, call_play_random
from kozyr.search.greedy cimport greedy_move
from kozyr.search.hints cimport prepare_root
from kozyr.search.playouts cimport call_play_out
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
    Player player
    Player simpleton
    int simple_odds  # In how many samples of 256 the other sides are all the simpleton.
    Seats simple_seats  # In the present sample.
    int solve_cards  # With two sides, solve once at most this many cards are unplayed. 0: never.
    int win_bonus  # Added to the best gain, or gains, of a game played out.
    bint usual  # `is_usual` of the view.
    Search* search


cdef inline int unplayed(const Position* game) noexcept nogil:
    cdef int seat, cards = game.stock.size
    for seat in range(game.rules.players):
        cards += count(game.hands[seat])
    if Position is Durak:
        cards += count(game.table)  # A take would bring them back.
    return cards


cdef inline void cast_rivals(
    const Position* game, int seat, Rollout* rollout, Rng* rng
) noexcept nogil:
    rollout.simple_seats = 0
    if <int>(rng_next(rng) >> 56) < rollout.simple_odds:
        rollout.simple_seats = ~(team_of(seat) if game.rules.teams else only(seat))


cdef inline const Player* player_of(const Rollout* rollout, int seat) noexcept nogil:
    return &rollout.simpleton if has(rollout.simple_seats, seat) else &rollout.player


cdef inline bint slips(const Player* player, Rng* rng) noexcept nogil:
    """Whether the player's next move is a random one."""
    return player.style == RANDOM_STYLE or rng_next(rng) >> 56 < player.slips


cdef inline int intended_move(const Position* game, const Player* player) noexcept nogil:
    if player.style == GREEDY_STYLE:
        return greedy_move(game, game.turn)
    return tuned_move(game, player.weights)


cdef inline void reward_winners(int* gains, int size, int bonus) noexcept nogil:
    cdef int index, best = gains[0]
    for index in range(size):
        best = max(best, gains[index])
    for index in range(size):
        gains[index] += bonus * (gains[index] == best)


cdef inline void finish(Position* game, Rollout* rollout, Rng* rng, int* gains) noexcept nogil:
    cdef const Player* player
    if rollout.player.style == RANDOM_STYLE and not (rollout.simple_seats or rollout.solve_cards):
        call_play_out(game, rng, rollout.usual)
    while not is_over(game):
        if rollout.solve_cards and unplayed(game) <= rollout.solve_cards:
            prepare_root(game, &rollout.search.stocks)
            gains[0] = solve_position(game, first_guess(game), rollout.search).lower
            gains[1] = -gains[0]
            return
        player = player_of(rollout, game.turn)
        if slips(player, rng):
            call_play_random(game, rng)
        else:
            call_play(game, game.turn, intended_move(game, player))
    side_gains(game, gains)
    if rollout.win_bonus:
        reward_winners(gains, sides(game), rollout.win_bonus)


cdef inline void roll_out(Position* game, Rollout* rollout, Rng* rng, int* gains) noexcept nogil:
    """Set each side's gain. They mean nothing if the solver has been stopped."""
    cdef Function call = apart(<Function>finish[Position])
    (<void (*)(Position*, Rollout*, Rng*, int*) noexcept nogil>call)(game, rollout, rng, gains)
